#include "widgets/build/selection_commands.h"

#include "model/base/quantity.h"
#include "model/design/design_file.h"
#include "model/edit/copy_edits.h"
#include "model/edit/floor_edits.h"
#include "model/edit/free_floor.h"
#include "model/edit/link_edits.h"
#include "model/edit/type_edits.h"
#include "widgets/controls/theme.h"
#include "widgets/files/design_files.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace fabricscape {
namespace {

constexpr auto racksMimeType = "application/x-fabricscape-racks";

/// An edit that gives the racks to select afterward.
void editRacks(Editor& editor, const QString& title, const std::function<RackNumbers(Design&)>& change)
{
    RackNumbers racks;
    if (editor.edit(title, [&](Design& design) { racks = change(design); }))
        editor.selection().select(racksItem(racks));
}

void deleteItem(Design& design, const Item& item)
{
    if (item.kind == ItemKind::Racks)
        return deleteRacks(design, item.rackNumbers());
    if (item.kind == ItemKind::Hall)
        return deleteHall(design, requireHall(design, item.names.front()));
    if (item.kind == ItemKind::Devices)
        refuse("a device belongs to its rack type; take it out in the Rack view, or select and delete the whole rack");
    const std::optional<std::size_t> tray = findTray(design, item.names.front());
    if (!tray)
        refuse("this tray follows the racks; only cross trays and ducts that were drawn can be deleted");
    design.trays.erase(design.trays.begin() + static_cast<std::ptrdiff_t>(*tray));
}

void putOnClipboard(const Design& design, const RackNumbers& racks)
{
    const std::string json = writeDesign(copyOf(design, racks));
    auto* data = new QMimeData;
    data->setData(racksMimeType, QByteArray::fromStdString(json));
    QGuiApplication::clipboard()->setMimeData(data);
}

} // namespace

std::string adoptCurrentRackType(const Editor& editor, Design& design)
{
    const RackType type = editor.selection().rackType();
    return design.findRackType(type.name) ? type.name : adoptRackType(design, type, editor.availableParts());
}

void placeRackBlock(Editor& editor, RackBlock block)
{
    editRacks(editor, qText("Add " + counted(1.0 * block.rows * block.racksPerRow, "rack")), [&](Design& design) {
        block.type = adoptCurrentRackType(editor, design);
        return addRacks(design, block);
    });
}

Editor::Change movingSelection(const Editor& editor, Point by)
{
    return [by, item = editor.selection().item()](Design& design) {
        if (item.kind == ItemKind::Racks) {
            moveRacks(design, item.rackNumbers(), by);
        } else if (item.kind == ItemKind::Hall) {
            moveHall(design, requireHall(design, item.names.front()), by);
        } else if (const auto index =
                       item.kind == ItemKind::Tray ? findTray(design, item.names.front()) : std::nullopt) {
            Tray& tray = design.trays[*index];
            tray = {tray.name, tray.kind, tray.from + by, tray.to + by};
        }
    };
}

void selectAllRacks(Editor& editor)
{
    editor.selection().select(racksItem(numbersOf(editor.snapshot().cluster->fabric.racks)));
}

void selectGroup(Editor& editor, Scope scope)
{
    const auto keyOf = [&](const Rack& rack) { return scope == Scope::Pod ? Groups{rack.groups.pod} : rack.groups; };
    Racks racks = editor.snapshot().cluster->fabric.racks;
    std::set<Groups> groups;
    for (const RackId rack : editor.selection().members().racks)
        groups.insert(keyOf(racks[rack]));
    std::erase_if(racks, [&](const Rack& rack) { return !groups.contains(keyOf(rack)); });
    editor.selection().select(racksItem(numbersOf(racks)));
}

void deleteSelection(Editor& editor)
{
    const Item item = editor.selection().item();
    const QString title = qText("Delete " + item.title());
    if (item.kind == ItemKind::Links) {
        editor.run([=](Editor& ready) {
            const Cluster& cluster = *ready.snapshot().cluster;
            ready.edit(title,
                       [&](Design& design) { deleteLinks(design, cluster.fabric, membersOf(cluster, item).links); });
        });
    } else if (item.empty() || !editor.edit(title, [&](Design& design) { deleteItem(design, item); })) {
        return;
    }
    editor.selection().select({});
}

void copySelection(Editor& editor)
{
    editor.run([racks = editor.selection().racks()](const Editor& ready) { putOnClipboard(ready.design(), racks); });
}

void cutSelection(Editor& editor)
{
    editRacks(editor, "Cut", [racks = editor.selection().racks()](Design& design) {
        putOnClipboard(design, racks);
        deleteRacks(design, racks);
        return RackNumbers();
    });
}

void pasteRacks(Editor& editor, std::optional<Point> place)
{
    editRacks(editor, "Paste", [&](Design& design) {
        const QMimeData* data = QGuiApplication::clipboard()->mimeData();
        if (!data || !data->hasFormat(racksMimeType))
            refuse("there are no racks on the clipboard");
        const Design copy = readDesign(data->data(racksMimeType).toStdString(), shippedCatalog());
        Box bounds = boundsOf(placeRacks(copy));
        for (const FreeFloor floor(design); !place && !floor.isFree(bounds.grown(standard::tileM));)
            bounds = bounds.moved({0, standard::rowPitchM});
        const Point corner = place ? snapped(*place - Point{bounds.widthM / 2, bounds.depthM / 2}) : bounds.corner();
        return paste(design, copy, corner, naturalCopyScope(design, copy));
    });
}

void duplicateSelection(Editor& editor)
{
    const Item item = editor.selection().item();
    if (item.kind == ItemKind::Hall)
        editor.edit("Duplicate a hall",
                    [&](Design& design) { repeatHall(design, requireHall(design, item.names.front()), 1); });
    else
        editRacks(editor, "Duplicate", [racks = item.rackNumbers()](Design& design) {
            return repeatRacks(design, racks, {1, naturalCopyScope(design, copyOf(design, racks))});
        });
}

void rotateSelection(Editor& editor)
{
    editor.edit("Rotate", [&](Design& design) { rotateRacks(design, editor.selection().racks()); });
}

void alignSelection(Editor& editor, Side side)
{
    editor.edit("Align", [&](Design& design) { alignRacks(design, editor.selection().racks(), side); });
}

void groupSelection(Editor& editor, Scope scope)
{
    editor.edit(scope == Scope::Campus ? "Ungroup" : "Group as a " + qText(nameOf(scope)),
                [&](Design& design) { groupRacks(design, editor.selection().racks(), scope); });
}

void giveOwnType(Editor& editor, const RackNumbers& racks)
{
    std::string type;
    if (!editor.edit("Make its own type", [&](Design& design) { type = makeOwnType(design, racks); }))
        return;
    editor.selection().select(racksItem(racks));
    editor.selection().setRackType(type);
    editor.navigation().setView(ViewKind::Rack);
}

void forgetStaleLinks(Editor& editor)
{
    const Snapshot& base = editor.snapshot();
    editor.editOrRefuse(
        "Forget stale link edits", [&](Design& design) { forgetStaleLinkEdits(design, base.cluster->fabric); }, &base);
}

} // namespace fabricscape
