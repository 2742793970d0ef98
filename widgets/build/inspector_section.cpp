#include "model/base/quantity.h"
#include "model/cabling/trunks.h"
#include "model/fabric/names.h"
#include "model/reliability/targets.h"
#include "widgets/build/build_dialogs.h"
#include "widgets/build/build_feature.h"
#include "widgets/build/property_dialogs.h"
#include "widgets/build/selection_commands.h"
#include "widgets/paint/describe.h"

#include "model/edit/site_edits.h"
#include <fmt/format.h>

namespace fabricscape {
namespace {

class InspectorSection : public Section {
public:
    InspectorSection(Editor& editor, Editor::Command slowDown) : Section(editor), m_slowDown(std::move(slowDown))
    {
        connect(&selection(), &Selection::changed, this, &InspectorSection::refill);
        connect(&navigation(), &Navigation::toolChanged, this, &InspectorSection::refill);
    }

protected:
    void fill() override
    {
        const Item& item = selection().item();
        // The inspector stays empty during a drag, to leave room for the charts that update with it.
        if (item.empty() || navigation().tool() == ToolKind::Trace || analysis().showsPreview())
            return;
        const Description description = describe(snapshot(), item, selection().members());
        addTitle(qText(description.title), button(
                                               "Show", [this] { editor().goTo(selection().item()); }, "link"));
        if (!description.subtitle.empty())
            body().addWidget(wrappedLabel(qText(description.subtitle), "muted"));
        addFacts(description.facts);
        addMembers(item);
        addActions(item);
    }

private:
    void addMembers(const Item& item)
    {
        constexpr std::size_t mostListed = 8;
        const Fabric& fabric = snapshot().cluster->fabric;
        const Members& members = selection().members();
        if (item.kind == ItemKind::Links && members.links.size() == 1)
            addBelongings(members.links.front());
        if (item.kind == ItemKind::Links && members.links.size() > 1 && members.links.size() <= mostListed)
            for (const LinkId link : members.links)
                addEntry(qText(describeEnds(fabric, link)), {}, [this, name = linkName(fabric, link)] {
                    selection().select({ItemKind::Links, {name}});
                });
        if (item.kind == ItemKind::Racks && members.racks.size() == 1)
            addBelongings(members.racks.front());
        if (members.gpus.size() == 1 && fabric.assemblyOf(members.gpus.front()).valid())
            addNamed("First scale-up link", item.names.front() + ":up1");
        if (members.insideParts.size() == 1 && members.insideParts.front().chip.valid())
            addNamed("Tray",
                     nameOfPart(fabric, {members.insideParts.front().assembly, members.insideParts.front().holder}));
    }

    void addNamed(const QString& what, const std::string& name)
    {
        addEntry(what, qText(name), [this, name] { selection().select(itemNamed(*snapshot().cluster, name)); });
    }

    /// Lists the row, pod, coolant units and power feeds that a rack depends on or fails with.
    void addBelongings(RackId id)
    {
        const Rack& rack = snapshot().cluster->fabric.racks[id];
        addNamed("Row", "row-" + rackName(rack.number));
        if (rack.groups.pod > 0)
            addNamed("Pod", fmt::format("pod-{}", rack.groups.pod));
        for (const PlantKind kind : allOf<PlantKind>()) {
            Item units{ItemKind::Plant};
            for (const PlantUnit& unit : snapshot().design().plant)
                if (unit.kind == kind && std::ranges::any_of(unit.racks, [&](const auto& run) {
                        return run.first <= rack.number && rack.number <= run.second;
                    }))
                    units.names.push_back(unit.name());
            if (!units.empty())
                addEntry(kind == PlantKind::CoolantUnit ? "Coolant units" : "Power feeds",
                         qText(units.names.front() +
                               (units.names.size() > 1 ? fmt::format(" +{}", units.names.size() - 1) : "")),
                         [this, units] { selection().select(units); });
        }
    }

    /// Lists the transceivers, GPU, plane and trunk of a link, each of which can be selected and failed.
    void addBelongings(LinkId id)
    {
        const Cluster& cluster = *snapshot().cluster;
        const Link& link = cluster.fabric.links[id];
        for (const DeviceId end : {link.a, link.b})
            if (hasModuleAt(cluster, id, end))
                addNamed("Transceiver", cageName(cluster.fabric, end, link.portAt(end)));
        if (const GpuId gpu = cluster.fabric.gpuOf(id); gpu.valid())
            addNamed("GPU", gpuName(cluster.fabric, gpu));
        if (cluster.fabric.planes > 1 && link.plane != mixed)
            addNamed("Plane", planeName(link.plane));
        const Grouped<LinkId> trunks = cluster.cabling.cables[id].patchPanels > 0
                                           ? linksByTrunk(cluster.fabric, cluster.cabling)
                                           : Grouped<LinkId>();
        for (std::size_t trunk = 0; trunk < trunks.groupCount(); ++trunk)
            if (std::ranges::binary_search(trunks[trunk], id))
                addNamed("Trunk", trunkName(cluster.fabric, trunks[trunk]));
    }

    void addActions(const Item& item)
    {
        QHBoxLayout* row = rowOf({}, 4);
        const auto add = [&](const QString& text, const Editor::Command& command) {
            row->addWidget(commandButton(text, command, "small"));
        };
        const bool isOneRack = selection().members().racks.size() == 1;
        if (item.canFail())
            add(analysis().hasFailed(item) ? "Repair" : "Fail",
                [item](const Editor& ready) { ready.analysis().toggleFailure(item); });
        if (item.canFail() && item.kind != ItemKind::Racks && item.kind != ItemKind::Hall)
            add("Slow…", m_slowDown);
        if (isOneRack && (item.kind == ItemKind::Racks || item.kind == ItemKind::Devices))
            add("Rack", [](const Editor& ready) { ready.navigation().setView(ViewKind::Rack); });
        if (isOneRack && navigation().view() != ViewKind::Inside &&
            firstGpuOf(snapshot().cluster->fabric, selection().members()).valid())
            add("Inside", [](const Editor& ready) { ready.navigation().setView(ViewKind::Inside); });
        if (item.kind == ItemKind::Hall || (item.kind == ItemKind::Racks && !isOneRack) ||
            !keepOutsNamed(snapshot().design(), {item.names.front()}).empty())
            add("Repeat…", repeatSelection);
        if (canEditSelection(editor()))
            add(item.kind == ItemKind::Links     ? "Override…"
                : item.kind == ItemKind::Racks   ? "Place…"
                : item.kind == ItemKind::Devices ? "Part…"
                                                 : "Edit…",
                editSelection);
        if (item.kind != ItemKind::Devices && item.kind != ItemKind::Place && item.kind != ItemKind::ScaleUp &&
            (item.kind != ItemKind::Tray || selection().drawnTray()))
            row->addWidget(button(
                "Delete", [this] { deleteSelection(editor()); }, "small"));
        row->addStretch();
        body().addSpacing(3);
        body().addLayout(row);
    }

    Editor::Command m_slowDown;
};

} // namespace

Section* makeInspectorSection(Editor& editor, Editor::Command slowDown)
{
    return new InspectorSection(editor, std::move(slowDown));
}

} // namespace fabricscape
