#include "widgets/edit/editor.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/design/design_file.h"
#include "model/edit/copy_edits.h"
#include "model/edit/floor_edits.h"
#include "model/edit/free_floor.h"
#include "model/edit/link_edits.h"
#include "model/edit/type_edits.h"
#include "widgets/document/files.h"
#include "widgets/style/theme.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace fabricscape {
namespace {

constexpr auto racksMimeType = "application/x-fabricscape-racks";

} // namespace

Catalog Editor::availableParts() const
{
    return document().design().parts.withDevicesOf(shippedCatalog());
}

std::vector<RackType> Editor::offeredRackTypes() const
{
    return fabricscape::offeredRackTypes(document().design(), shippedCatalog());
}

HallId Editor::selectedHall() const
{
    const Item& item = m_workspace.selection();
    return item.kind == ItemKind::Hall ? findHall(document().design(), item.names.front()) : HallId();
}

const Tray* Editor::selectedTray() const
{
    const Item& item = m_workspace.selection();
    const std::optional<std::size_t> index =
        item.kind == ItemKind::Tray ? findTray(document().design(), item.names.front()) : std::nullopt;
    return index ? &document().design().trays[*index] : nullptr;
}

const Fabric& Editor::currentFabric() const
{
    if (m_workspace.results().inputs.design != document().settled())
        refuse("the links are still being worked out from the last change; try again in a moment");
    return m_workspace.results().cluster->fabric;
}

void Editor::attempt(const std::function<void()>& command) const
{
    try {
        command();
    } catch (const InputError& error) {
        Q_EMIT m_workspace.noticed(qText(capitalized(error.what()) + "."));
    }
}

void Editor::chooseTool(ToolKind tool)
{
    m_workspace.setTool(tool);
    const bool worksInTopology = tool == ToolKind::Pan || tool == ToolKind::Select || tool == ToolKind::Fiber ||
                                 tool == ToolKind::Trace || tool == ToolKind::Break;
    const bool worksHere =
        m_workspace.view() == ViewKind::Topology
            ? worksInTopology
            : m_workspace.view() == ViewKind::Rack && (tool == ToolKind::Select || tool == ToolKind::Break);
    if (!worksHere)
        m_workspace.setView(ViewKind::Floor);
}

void Editor::editRacks(const QString& title, const std::function<RackNumbers(Design&)>& change)
{
    RackNumbers racks;
    if (document().edit(title, [&](Design& design) { racks = change(design); }))
        m_workspace.select(racksItem(racks));
}

void Editor::placeRacks(RackBlock block)
{
    editRacks(qText("Add " + counted(1.0 * block.rows * block.racksPerRow, "rack")), [&](Design& design) {
        block.type = adoptRackType(design, m_workspace.currentRackType(), availableParts());
        return addRacks(design, block);
    });
}

Document::Change Editor::movingSelection(Point by) const
{
    return [by, racks = selectedRacks(), hall = selectedHall(),
            tray = selectedTray() ? selectedTray()->name : ""](Design& design) {
        if (hall.valid())
            moveHall(design, hall, by);
        else if (const std::optional<std::size_t> index = findTray(design, tray))
            design.trays[*index] = {tray, design.trays[*index].kind, design.trays[*index].from + by,
                                    design.trays[*index].to + by};
        else if (!racks.empty())
            moveRacks(design, racks, by);
    };
}

void Editor::selectAll()
{
    m_workspace.select(racksItem(numbersOf(fabricscape::placeRacks(document().design()))));
}

void Editor::selectGroup(Scope scope)
{
    const auto keyOf = [&](const Rack& rack) { return scope == Scope::Pod ? Groups{rack.groups.pod} : rack.groups; };
    std::set<Groups> groups;
    for (const Rack& rack : chosenRacks(document().design(), selectedRacks()))
        groups.insert(keyOf(rack));
    Racks racks = fabricscape::placeRacks(document().design());
    std::erase_if(racks, [&](const Rack& rack) { return !groups.contains(keyOf(rack)); });
    m_workspace.select(racksItem(numbersOf(racks)));
}

void Editor::deleteSelection()
{
    const Item item = m_workspace.selection();
    const bool done = item.empty() || document().edit(qText("Delete " + item.title()), [&](Design& design) {
        if (item.kind == ItemKind::Racks)
            deleteRacks(design, item.rackNumbers());
        else if (selectedHall().valid())
            deleteHall(design, selectedHall());
        else if (selectedTray())
            design.trays.erase(design.trays.begin() + (selectedTray() - document().design().trays.data()));
        else if (item.kind == ItemKind::Links)
            deleteLinks(design, currentFabric(), membersOf(*m_workspace.results().cluster, item).links);
        else if (item.kind == ItemKind::Tray)
            refuse("this tray follows the racks; only cross trays and ducts that were drawn can be deleted");
        else
            refuse(
                "a device belongs to its rack type; take it out in the Rack view, or select and delete the whole rack");
    });
    if (done)
        m_workspace.select({});
}

void Editor::copy() const
{
    if (selectedRacks().empty())
        return;
    auto* data = new QMimeData;
    data->setData(racksMimeType, QByteArray::fromStdString(writeDesign(copyOf(document().design(), selectedRacks()))));
    QGuiApplication::clipboard()->setMimeData(data);
}

void Editor::paste(std::optional<Point> place)
{
    editRacks("Paste", [&](Design& design) {
        const QMimeData* data = QGuiApplication::clipboard()->mimeData();
        if (!data || !data->hasFormat(racksMimeType))
            refuse("there are no racks on the clipboard");
        const Design copy = readDesign(data->data(racksMimeType).toStdString(), shippedCatalog());
        Box bounds = boundsOf(fabricscape::placeRacks(copy));
        for (const FreeFloor floor(design); !place && !floor.isFree(bounds.grown(standard::tileM));)
            bounds = bounds.moved({0, standard::rowPitchM});
        return fabricscape::paste(
            design, copy, place ? snapped(*place - Point{bounds.widthM / 2, bounds.depthM / 2}) : bounds.corner(),
            naturalCopyScope(design, copy));
    });
}

void Editor::duplicate()
{
    if (selectedHall().valid())
        document().edit("Duplicate a hall", [&](Design& design) { repeatHall(design, selectedHall(), 1); });
    else
        editRacks("Duplicate", [&](Design& design) {
            return repeatRacks(design, selectedRacks(), {1, naturalCopyScope(design, copyOf(design, selectedRacks()))});
        });
}

void Editor::rotate()
{
    document().edit("Rotate", [&](Design& design) { rotateRacks(design, selectedRacks()); });
}

void Editor::align(Side side)
{
    document().edit("Align", [&](Design& design) { alignRacks(design, selectedRacks(), side); });
}

void Editor::group(Scope scope)
{
    document().edit(scope == Scope::Campus ? "Ungroup" : "Group as a " + qText(nameOf(scope)),
                    [&](Design& design) { groupRacks(design, selectedRacks(), scope); });
}

void Editor::giveOwnType(const RackNumbers& racks)
{
    std::string type;
    if (!document().edit("Make its own type", [&](Design& design) { type = makeOwnType(design, racks); }))
        return;
    m_workspace.select(racksItem(racks));
    m_workspace.setCurrentRackType(type);
    m_workspace.setView(ViewKind::Rack);
}

void Editor::forgetStaleLinks()
{
    document().edit("Forget stale link edits", [&](Design& design) { forgetStaleLinkEdits(design, currentFabric()); });
}

} // namespace fabricscape
