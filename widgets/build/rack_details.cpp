#include "widgets/build/rack_details.h"

#include "model/base/quantity.h"
#include "model/design/rack_load.h"
#include "model/edit/type_edits.h"
#include "model/fabric/names.h"
#include "widgets/build/property_dialogs.h"
#include "widgets/build/selection_commands.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/text_table.h"
#include "widgets/files/design_files.h"

#include <fmt/format.h>

namespace fabricscape {
namespace {

QWidget* gauge(const QString& name, const std::string& reading, double share)
{
    auto* made = new PaintedButton(name + " " + qText(reading), 30, [=](QPainter& painter, const QRectF& area) {
        const QRectF line(area.x(), area.y(), area.width(), 18);
        drawLine(painter, line, name, uiFont(13), theme().text);
        drawLine(painter, line, qText(reading), uiFont(12), share > 1 ? theme().error : theme().muted, Qt::AlignRight);
        fillRounded(painter, {0, 21, area.width(), 5}, theme().raised, 2.5);
        fillRounded(painter, {0, 21, area.width() * std::min(1.0, share), 5},
                    share > 1 ? theme().error : theme().accent, 2.5);
    });
    made->setEnabled(false);
    return made;
}

} // namespace

RackDetails::RackDetails(Editor& editor, RackView& view) : m_editor(editor), m_view(view), m_layout(column(this, 8, 6))
{
    setFixedWidth(330);
    connect(&view, &RackView::pickChanged, this, &RackDetails::rebuild);
    connect(&m_editor.selection(), &Selection::changed, this, &RackDetails::rebuild);
    connect(&m_editor.analysis(), &Analysis::snapshotChanged, this, &RackDetails::rebuild);
}

void RackDetails::showEvent(QShowEvent*)
{
    rebuild();
}

void RackDetails::rebuild()
{
    if (!isVisible())
        return;
    clearLayout(m_layout);
    const Elevation front = m_view.elevation();
    addTypeChoice(front.type());
    addGauges(front.type(), m_view.shownRack());
    const auto slot = std::ranges::find(front.type().slots, m_view.pickedSlot(), &Slot::name);
    if (slot == front.type().slots.end()) {
        m_layout->addWidget(wrappedLabel("Click a device to give it a role and see where its ports lead. Drag it to "
                                         "another height, or press Del to take it out.",
                                         "muted"));
        m_layout->addStretch();
        return;
    }
    m_layout->addSpacing(6);
    m_layout->addWidget(wrappedLabel(
        qText(fmt::format("{}: {}, U{}", slot->name, m_editor.availableParts().findPart(slot->part)->name, slot->u)),
        "title"));
    addRoleChoice(*slot);
    m_layout->addLayout(rowOf(
        {button("Edit the part…", m_editor.handler([part = slot->part](Editor& ready) { editPart(ready, part); })),
         button("Take out", [this] { m_view.removePickedSlot(); }), nullptr}));
    if (front.deviceOf(*slot).valid())
        addPorts(front.deviceOf(*slot));
    else
        m_layout->addStretch();
}

void RackDetails::addTypeChoice(const RackType& type)
{
    QStringList names;
    for (const RackType& offered : offeredRackTypes(m_editor.design(), shippedCatalog()))
        names << qText(offered.name);
    m_layout->addLayout(
        rowOf({choiceBox("Rack type", names, static_cast<int>(names.indexOf(qText(type.name))),
                         [this, names](int index) { m_editor.selection().setRackType(names[index].toStdString()); }),
               button("Edit…", m_editor.handler(editRackType))}));
    int racks = 0;
    for (const Row& row : m_editor.design().rows)
        racks += sameLetters(row.type, type.name) ? row.racks : 0;
    const RackId shown = m_view.shownRack();
    if (!shown.valid()) {
        m_layout->addLayout(rowOf(
            {plainLabel("No rack has this type yet.", "muted"), nullptr,
             button(
                 "Place it on the floor", [this] { m_editor.navigation().chooseTool(ToolKind::Racks); }, "link")}));
        return;
    }
    const int number = m_editor.snapshot().cluster->fabric.racks[shown].number;
    m_layout->addWidget(wrappedLabel(
        qText(racks == 1
                  ? fmt::format("{} is the only rack of this type.", rackName(number))
                  : fmt::format("Showing {}. A change here changes all {}.", rackName(number), counted(racks, "rack"))),
        "muted"));
    if (racks > 1)
        m_layout->addWidget(button(
            qText(fmt::format("Make {} its own type", rackName(number))),
            [this, number] { giveOwnType(m_editor, {number}); }, "link"));
}

void RackDetails::addGauges(const RackType& type, RackId rack)
{
    const RackLoad load = loadOf(type, m_editor.availableParts());
    const double powerW = rack.valid() ? m_editor.snapshot().cluster->bill.rackPowerW[rack] : load.powerW;
    m_layout->addWidget(
        gauge("Height", fmt::format("{} of {} U", load.usedU, type.heightU), 1.0 * load.usedU / type.heightU));
    m_layout->addWidget(gauge(rack.valid() ? "Power, with optics" : "Power, before optics",
                              fmt::format("{} of {}", formatPower(powerW), formatPower(type.powerLimitW)),
                              powerW / type.powerLimitW));
    m_layout->addWidget(
        gauge("Weight",
              load.weightKg == 0 && load.usedU > 0
                  ? "not known"
                  : fmt::format("{} of {} kg", formatCount(load.weightKg), formatCount(type.weightLimitKg)),
              load.weightKg / type.weightLimitKg));
}

void RackDetails::addRoleChoice(const Slot& slot)
{
    if (slot.role == Role::Server)
        return;
    const auto assign = [this, slot](Role role, Network network, bool toAll) {
        std::string renamed;
        m_view.editType("Change a switch's role", [&](Design& design, const std::string& type) {
            for (const Slot& other : std::vector(rackTypeNamed(design, type).slots))
                if (other.role != Role::Server && (toAll || other.name == slot.name))
                    if (std::string name = setSlotRole(design, type, other.name, role, network);
                        other.name == slot.name)
                        renamed = std::move(name);
        });
        m_view.pick(renamed);
    };
    m_layout->addLayout(rowOf({choiceBox("Role", titlesOf<Role>().mid(1), static_cast<int>(slot.role) - 1,
                                         [=](int index) { assign(static_cast<Role>(index + 1), slot.network, false); }),
                               choiceBox("Network", titlesOf<Network>(), static_cast<int>(slot.network),
                                         [=](int index) { assign(slot.role, static_cast<Network>(index), false); })}));
    addPlaneChoice(slot);
    if (std::ranges::any_of(m_editor.selection().rackType().slots, [&](const Slot& other) {
            return other.role != Role::Server && (other.role != slot.role || other.network != slot.network);
        }))
        m_layout->addWidget(button(
            "Give all its switches this role", [=] { assign(slot.role, slot.network, true); }, "link"));
}

void RackDetails::addPlaneChoice(const Slot& slot)
{
    const Fabric& fabric = m_editor.snapshot().cluster->fabric;
    if (slot.network != Network::Compute || (fabric.planes == 1 && slot.plane == 0))
        return;
    const RackId rack = m_view.shownRack();
    const int ofRack = rack.valid() ? fabric.racks[rack].plane : 0;
    QStringList choices{ofRack > 0 ? QString("The plane of its rack (%1)").arg(ofRack) : "Any plane that needs it"};
    for (int plane = 1; plane <= std::max(fabric.planes, slot.plane); ++plane)
        choices << QString("Plane %1").arg(plane);
    m_layout->addWidget(choiceBox("Plane", choices, slot.plane, [this, name = slot.name](int plane) {
        m_view.editType("Change a switch's plane",
                        [&](Design& design, const std::string& type) { setSlotPlane(design, type, name, plane); });
    }));
}

void RackDetails::addPorts(DeviceId device)
{
    const Cluster& cluster = *m_editor.snapshot().cluster;
    const Fabric& fabric = cluster.fabric;
    std::map<Port, LinkId> byPort;
    std::set<CageId> cages;
    for (const LinkId id : fabric.linksOf(device)) {
        const Port port = fabric.links[id].a == device ? fabric.links[id].portA : fabric.links[id].portB;
        byPort[port] = id;
        cages.insert(fabric.devices[device].cageOf(port));
    }
    const int allCages = fabric.devices[device].cages;
    m_layout->addWidget(gauge(qText(counted(byPort.size(), "port") + " in use"),
                              fmt::format("{} of {} cages", cages.size(), allCages),
                              1.0 * cages.size() / std::max(1, allCages)));
    auto* table = new TextTable("Ports", {"Port", "Leads to", "Medium", "Run"}, {3}, 2);
    std::vector<QStringList> rows;
    std::vector<Item> links;
    for (const auto& [port, id] : byPort) {
        const Link& link = fabric.links[id];
        rows.push_back({qText(formatPort(fabric.devices[device].nameOfPort(port, link.lanesAt(device)))),
                        qText(link.a == device ? upperEndName(fabric, id) : linkName(fabric, id)),
                        qText(titleOf(cluster.cabling.cables[id].kind)),
                        qText(formatLength(cluster.cabling.routeM(id)))});
        links.push_back({ItemKind::Links, {linkName(fabric, id)}});
    }
    table->setRows(rows);
    table->setToolTip("Double-click a port to see its cable on the floor.");
    connect(table, &QTableView::activated, this,
            [this, links](const QModelIndex& index) { m_editor.goTo(links[index.row()]); });
    m_layout->addWidget(table, 1);
}

} // namespace fabricscape
