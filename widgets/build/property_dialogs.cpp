#include "widgets/build/property_dialogs.h"

#include "model/base/error.h"
#include "model/design/design_file.h"
#include "model/edit/floor_edits.h"
#include "model/edit/link_edits.h"
#include "model/edit/site_edits.h"
#include "model/edit/type_edits.h"
#include "model/fabric/names.h"
#include "widgets/document/edit_dialog.h"

namespace fabricscape {
namespace {

void editRackPlace(Editor& editor)
{
    struct Place {
        Point corner;
        std::size_t type = 0;
    };

    const RackNumbers racks = editor.selection().racks();
    const Point before = boundsOf(chosenRacks(editor.design(), racks)).corner();
    std::vector<std::string> types{"As they are"};
    for (const RackType& type : editor.design().rackTypes)
        types.push_back(type.name);
    const auto visit = [types](FieldVisitor& fields, Place& place) {
        constexpr Bounds floor{-limits::coordinateM, limits::coordinateM};
        fields.number({"x_m", Presence::Required, "X of the west edge, m"}, place.corner.xM, floor);
        fields.number({"y_m", Presence::Required, "Y of the north edge, m"}, place.corner.yM, floor);
        visitChoiceOf(fields, {"type", Presence::Required, "Rack type"}, place.type, types);
    };
    openEditDialog(editor, "Place " + qText(editor.selection().item().title()), Place{before}, visit,
                   [=](Design& design, const Place& place) {
                       moveRacks(design, racks, place.corner - before);
                       if (place.type > 0)
                           setRackType(design, racks, types[place.type]);
                   });
}

void editHall(Editor& editor, const Hall& before)
{
    const auto visit = [](FieldVisitor& fields, Hall& hall) {
        fields.text({"name", Presence::Required, "Name"}, hall.name);
        visitFields(fields, hall.bounds);
        visitScaled(fields, {"power_limit_mw", Presence::Required, "Power limit, MW"}, hall.powerLimitW, 1e6,
                    {0.001, 1e5});
        visitScaled(fields, {"floor_load_kpa", Presence::IfSet, "Floor load, kPa"}, hall.floorLoadPa, 1e3, {0, 1e6});
    };
    const auto change = [name = before.name](Design& design, const Hall& hall) {
        const HallId id = requireHall(design, name);
        moveHall(design, id, hall.bounds.corner() - design.halls[id.index()].bounds.corner());
        resizeHall(design, id, hall.bounds);
        design.halls[id.index()].name = hall.name;
        design.halls[id.index()].powerLimitW = hall.powerLimitW;
        design.halls[id.index()].floorLoadPa = hall.floorLoadPa;
    };
    openEditDialog(editor, "Edit the hall", before, visit, change, [&editor](const Hall& hall) {
        editor.selection().select({ItemKind::Hall, {hall.name}});
    });
}

void editFixture(Editor& editor, const Fixture& fixture)
{
    const FixtureNames name{fixture.name};
    // An edit deletes the old fixture and adds the edited one under the same number.
    const auto removeOld = [name](Design& design) {
        if (fixturesNamed(design, name).empty())
            refuse("{} is no longer in the design", name.front());
        deleteFixtures(design, name);
    };
    const QString title = "Edit " + qText(fixture.name);
    if (fixture.keepOut) {
        openEditDialog(editor, title, keepOutsNamed(editor.design(), name).front(), visitAll,
                       [=](Design& design, const KeepOut& keepOut) {
                           removeOld(design);
                           addKeepOuts(design, {keepOut});
                       });
    } else if (fixture.line) {
        openEditDialog(editor, title, *fixture.line, visitAll, [=](Design& design, const DimensionLine& line) {
            removeOld(design);
            design.dimensionLines.push_back(line);
        });
    } else {
        openEditDialog(editor, title, *fixture.unit, visitAll,
                       [=](Design& design, const PlantUnit& unit) {
                           removeOld(design);
                           design.plant.push_back(unit);
                       })
            ->setNote("Racks are given by their numbers, such as 1-32, 40. Units that serve the same racks stand in "
                      "for each other.");
    }
}

void editLink(Editor& editor, const std::string& name)
{
    struct Override {
        std::size_t medium = 0;
        double lengthM = 0;
    };

    const Fabric& fabric = editor.snapshot().cluster->fabric;
    Override current;
    if (const auto change = fabric.changes.find(findLink(fabric, name)); change != fabric.changes.end())
        current = {change->second.medium.empty() ? 0 : indexOf(parseEnum<MediumKind>(change->second.medium)) + 1,
                   change->second.lengthM};
    std::vector<std::string> media{"The cheapest that reaches"};
    for (const MediumKind kind : allOf<MediumKind>())
        media.emplace_back(titleOf(kind));
    const auto visit = [media](FieldVisitor& fields, Override& edited) {
        visitChoiceOf(fields, {"medium", Presence::Required, "Medium"}, edited.medium, media);
        fields.number({"length_m", Presence::IfSet, "Whole run, m"}, edited.lengthM, {0, 1e6});
    };
    const auto chosen = std::make_shared<Override>(current);
    const QString title = "Override " + qText(name);
    const auto apply = [=, &editor, base = editor.analysis().sharedSnapshot()] {
        const Fabric& wired = base->cluster->fabric;
        const auto medium =
            chosen->medium > 0 ? std::optional(static_cast<MediumKind>(chosen->medium - 1)) : std::nullopt;
        editor.editOrRefuse(
            title, [&](Design& design) { overrideLink(design, wired, findLink(wired, name), medium, chosen->lengthM); },
            base.get());
    };
    auto* dialog = new FormDialog(
        editor.window(), title, [=](FieldVisitor& fields) { visit(fields, *chosen); }, apply);
    dialog->setNote("Links that share a cage with this one take the same medium.");
    dialog->open();
}

void visitRackMeasures(FieldVisitor& fields, RackType& type)
{
    visitFields(fields, type);
    visitScaled(fields, {"power_limit_kw", Presence::Required, "Power limit, kW"}, type.powerLimitW, 1e3, {0.001, 1e4});
}

template <class IdType, class Kind>
void editPartOf(Editor& editor, IdVector<IdType, Kind> Catalog::*list, const Kind& original)
{
    const auto changedKeys = std::make_shared<std::function<std::set<std::string>()>>();
    FormDialog* dialog =
        openEditDialog(editor, "Edit " + qText(original.name), original, visitAll, [=](Design& design, Kind part) {
            for (const std::string& key : (*changedKeys)())
                if (key != "id" && key != "name" && key != "source")
                    part.grades[key] = nameOf(Grade::UsersOwn);
            auto& parts = design.parts.*list;
            const auto known = std::ranges::find(parts, part.id, &Part::id);
            if (known != parts.end() && part.id == original.id)
                *known = part;
            else
                parts.add(part);
        });
    dialog->showFirst({"name", "cost_usd", "power_w"});
    *changedKeys = [dialog] { return dialog->form().changedKeys(); };
    dialog->setNote(
        "The part is saved in this design. Give it a new id to make a new part and leave this one as it is.");
}

} // namespace

bool canEditSelection(const Editor& editor)
{
    const Item& item = editor.selection().item();
    const Fabric& fabric = editor.snapshot().cluster->fabric;
    if (item.kind == ItemKind::Links || item.kind == ItemKind::Devices)
        return item.names.size() == 1 &&
               (findLink(fabric, item.names.front()).valid() || findDevice(fabric, item.names.front()).valid());
    if (item.isFixtures() || item.kind == ItemKind::Place)
        return item.isFixtures() && item.names.size() == 1;
    return item.kind == ItemKind::Tray ? editor.selection().drawnTray() != nullptr : !item.empty();
}

void editSelection(Editor& editor)
{
    const Item& item = editor.selection().item();
    if (item.kind == ItemKind::Racks) {
        editRackPlace(editor);
    } else if (item.isFixtures()) {
        if (const std::vector<Fixture> fixtures = fixturesNamed(editor.design(), item.names); fixtures.size() == 1)
            editFixture(editor, fixtures.front());
    } else if (const Hall* hall = editor.selection().hall()) {
        editHall(editor, *hall);
    } else if (const Tray* tray = editor.selection().drawnTray()) {
        openEditDialog(
            editor, "Edit the " + qText(nameOf(tray->kind)), *tray, visitAll,
            [name = tray->name](Design& design, const Tray& changed) { requireByName(design.trays, name) = changed; });
    } else if (item.kind == ItemKind::Links && canEditSelection(editor)) {
        editLink(editor, item.names.front());
    } else if (const DeviceId device =
                   item.empty() ? DeviceId() : findDevice(editor.snapshot().cluster->fabric, item.names.front());
               device.valid()) {
        editPart(editor, editor.snapshot().cluster->fabric.partOf(device).id);
    }
}

void editDesignProperties(Editor& editor)
{
    const Design& now = editor.design();
    const auto visit = [](FieldVisitor& fields, Design& design) {
        fields.text({"name", Presence::Required, "Name"}, design.name);
        visitFields(fields, design.assumptions);
    };
    openEditDialog(editor, "Name and assumptions", Design{.name = now.name, .assumptions = now.assumptions}, visit,
                   [](Design& design, const Design& changed) {
                       design.name = changed.name;
                       design.assumptions = changed.assumptions;
                   })
        ->showFirst({"name", "pue", "usd_per_kwh"});
}

void editRackType(Editor& editor)
{
    const RackType before = editor.selection().rackType();
    FormDialog* dialog = openEditDialog(
        editor, "Edit the rack type", before, visitRackMeasures,
        [&editor, before](Design& design, const RackType& type) {
            replaceRackType(design, adoptRackType(design, before, editor.availableParts()), type);
        },
        [&editor](const RackType& type) { editor.selection().setRackType(type.name); });
    if (editor.design().findRackType(before.name))
        dialog->addChoice("Delete the type", [&editor, before] {
            editor.editOrRefuse("Delete a rack type", [&](Design& design) { deleteRackType(design, before.name); });
        });
}

void newRackType(Editor& editor)
{
    openEditDialog(
        editor, "New rack type", RackType{.name = freeTypeName(editor.design(), "My rack")}, visitRackMeasures,
        [](Design& design, const RackType& type) { design.rackTypes.push_back(type); },
        [&editor](const RackType& type) {
            editor.selection().setRackType(type.name);
            editor.navigation().setView(ViewKind::Rack);
        });
}

void editPart(Editor& editor, const std::string& id)
{
    const Catalog parts = editor.availableParts();
    if (parts.findSystem(id).valid())
        editPartOf(editor, &Catalog::systems, parts.system(id));
    else if (parts.findSwitch(id).valid())
        editPartOf(editor, &Catalog::switches, parts.switchPart(id));
    else if (parts.findMedium(id).valid())
        editPartOf(editor, &Catalog::media, parts.media[parts.findMedium(id)]);
    else if (parts.findCord(id).valid())
        editPartOf(editor, &Catalog::cords, parts.cords[parts.findCord(id)]);
}

void choosePartToEdit(Editor& editor)
{
    const Catalog parts = editor.availableParts();
    std::vector<std::string> ids;
    std::vector<std::string> titles;
    for (const Part* part : parts.allParts()) {
        ids.push_back(part->id);
        titles.push_back((parts.findSystem(part->id).valid()   ? "Server: "
                          : parts.findSwitch(part->id).valid() ? "Switch: "
                          : parts.findCord(part->id).valid()   ? "Cord: "
                                                               : "Optic or cable: ") +
                         part->name);
    }
    const auto chosen = std::make_shared<std::size_t>(0);
    auto* dialog = new FormDialog(
        editor.window(), "Make or change a part",
        [=](FieldVisitor& fields) {
            visitChoiceOf(fields, {"part", Presence::Required, "Start from"}, *chosen, titles);
        },
        [] {}, "Open");
    QObject::connect(dialog, &QDialog::accepted, editor.window(), [=, &editor] { editPart(editor, ids[*chosen]); });
    dialog->open();
}

} // namespace fabricscape
