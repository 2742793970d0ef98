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

/// Makes an edit, and then selects the item that `change` returns.
void editAndSelect(Editor& editor, const QString& title, const std::function<Item(Design&)>& change)
{
    Item item;
    if (editor.edit(title, [&](Design& design) { item = change(design); }))
        editor.selection().select(item);
}

Point cornerToCenterOn(Point place, const Box& bounds)
{
    return snapped(place - Point{bounds.widthM / 2, bounds.depthM / 2});
}

Item pasteRacks(Design& design, const Design& copy, std::optional<Point> place)
{
    Box bounds = boundsOf(placeRacks(copy));
    for (const BoxIndex taken = takenFloor(design); !place && taken.anyOverlaps(bounds.grown(standard::tileM));)
        bounds = bounds.moved({0, standard::rowPitchM});
    return racksItem(paste(design, copy, place ? cornerToCenterOn(*place, bounds) : bounds.corner(),
                           naturalCopyScope(design, copy)));
}

Item pasteKeepOuts(Design& design, std::vector<KeepOut> keepOuts, std::optional<Point> place)
{
    if (keepOuts.empty())
        return {};
    Box bounds = keepOuts.front().bounds;
    for (const KeepOut& keepOut : keepOuts)
        bounds = bounds.united(keepOut.bounds);
    const Point by =
        place ? cornerToCenterOn(*place, bounds) - bounds.corner() : Point{standard::tileM, standard::tileM};
    for (KeepOut& keepOut : keepOuts)
        keepOut = {keepOut.bounds.moved(by), keepOut.kind};
    return {ItemKind::Markings, addKeepOuts(design, std::move(keepOuts))};
}

void deleteItem(Design& design, const Item& item)
{
    if (item.kind == ItemKind::Racks)
        return deleteRacks(design, item.rackNumbers());
    if (item.kind == ItemKind::Hall)
        return deleteHall(design, requireHall(design, item.names.front()));
    if (item.isFixtures())
        return deleteFixtures(design, item.names);
    if (item.kind == ItemKind::Place)
        refuse("select the racks or the hall itself to delete them");
    if (item.kind == ItemKind::ScaleUp)
        refuse("scale-up parts come with their system; fail one with the Break tool, or edit the system in Parts");
    if (item.kind == ItemKind::Devices)
        refuse("a device belongs to its rack type; take it out in the Rack view, or select and delete the whole rack");
    const std::optional<std::size_t> tray = findTray(design, item.names.front());
    if (!tray)
        refuse("this tray follows the racks; only cross trays and ducts that were drawn can be deleted");
    design.trays.erase(design.trays.begin() + static_cast<std::ptrdiff_t>(*tray));
}

/// Copies to the clipboard as a design file. Racks form a design of their own, and keep-outs go in a dummy hall at the
/// origin.
void putOnClipboard(const Design& design, const Item& item)
{
    Design copy = copyOf(design, item.rackNumbers());
    if (item.kind == ItemKind::Markings)
        copy.halls = {{.name = "Clipboard", .bounds = {0, 0, 1, 1}, .keepOuts = keepOutsNamed(design, item.names)}};
    if (copy.rows.empty() && (copy.halls.empty() || copy.halls.front().keepOuts.empty()))
        refuse("select racks or keep-outs to copy");
    const std::string json = writeDesign(copy);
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
    editAndSelect(editor, qText("Add " + counted(1.0 * block.rows * block.racksPerRow, "rack")), [&](Design& design) {
        block.type = adoptCurrentRackType(editor, design);
        return racksItem(addRacks(design, block));
    });
}

Editor::Change movingSelection(const Editor& editor, Point by)
{
    return [by, item = editor.selection().item()](Design& design) {
        if (item.kind == ItemKind::Racks) {
            moveRacks(design, item.rackNumbers(), by);
        } else if (item.isFixtures()) {
            moveFixtures(design, item.names, by);
        } else if (item.kind == ItemKind::Hall) {
            moveHall(design, requireHall(design, item.names.front()), by);
        } else if (const auto index =
                       item.kind == ItemKind::Tray ? findTray(design, item.names.front()) : std::nullopt) {
            Tray& tray = design.trays[*index];
            tray.from = tray.from + by;
            tray.to = tray.to + by;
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
    editor.run([item = editor.selection().item()](const Editor& ready) { putOnClipboard(ready.design(), item); });
}

void cutSelection(Editor& editor)
{
    editAndSelect(editor, "Cut", [item = editor.selection().item()](Design& design) {
        putOnClipboard(design, item);
        deleteItem(design, item);
        return Item();
    });
}

void pasteClipboard(Editor& editor, std::optional<Point> place)
{
    editAndSelect(editor, "Paste", [&](Design& design) {
        const QMimeData* data = QGuiApplication::clipboard()->mimeData();
        if (!data || !data->hasFormat(racksMimeType))
            refuse("there are no racks or keep-outs on the clipboard");
        const Design copy = readDesign(data->data(racksMimeType).toStdString(), shippedCatalog());
        return copy.halls.empty() ? pasteRacks(design, copy, place)
                                  : pasteKeepOuts(design, copy.halls.front().keepOuts, place);
    });
}

void duplicateSelection(Editor& editor)
{
    editAndSelect(editor, "Duplicate", [item = editor.selection().item()](Design& design) {
        if (item.kind == ItemKind::Markings)
            return Item{ItemKind::Markings, repeatKeepOuts(design, item.names, {})};
        if (item.kind == ItemKind::Hall) {
            repeatHall(design, requireHall(design, item.names.front()), {});
            return item;
        }
        const RackNumbers racks = item.rackNumbers();
        return racksItem(repeatRacks(design, racks, {1, naturalCopyScope(design, copyOf(design, racks))}));
    });
}

void turnSelectionAround(Editor& editor)
{
    editor.edit("Turn around", [&](Design& design) { turnRacksAround(design, editor.selection().racks()); });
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
        "Forget stale link edits", [&](Design& design) { forgetStaleLinkEdits(design, base.finished->fabric); }, &base);
}

} // namespace fabricscape
