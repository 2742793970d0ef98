#include "widgets/build/build_dialogs.h"

#include "model/analysis/search.h"
#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/design/design_file.h"
#include "model/design/rack_load.h"
#include "model/edit/add_switches.h"
#include "model/edit/copy_edits.h"
#include "model/edit/floor_edits.h"
#include "model/options/redrawing.h"
#include "model/report/bill_words.h"
#include "widgets/build/live_preview.h"
#include "widgets/controls/recipe_fields.h"
#include "widgets/controls/report_dialog.h"
#include "widgets/document/edit_dialog.h"
#include "widgets/files/design_files.h"

#include <QFile>
#include <QFileDialog>
#include <QImageReader>
#include <fmt/ranges.h>

namespace fabricscape {

namespace {

/// Describes the design's first error as a line for a preview's note. Empty if there are no errors.
QString describeFirstError(const Cluster& cluster)
{
    const auto error = std::ranges::find(cluster.problems, Severity::Error, &Problem::severity);
    return error == cluster.problems.end() ? QString() : qText(fmt::format("\n⚠ {} {}", error->message, error->remedy));
}

/// Returns a line that lists what adding the switches will replace. Empty if it replaces nothing.
std::string describeReplaced(const Cluster& before, const Cluster& after)
{
    std::vector<std::string> replaced;
    if (before.bill.network(Network::Compute).switches > 0)
        replaced.emplace_back("the compute switches and layers");
    if (!before.design().plant.empty())
        replaced.emplace_back("the coolant units and feeds");
    if (after.fabric.planes > 1 && std::ranges::count(before.design().trays, TrayKind::Duct, &Tray::kind) > 0)
        replaced.emplace_back("the ducts");
    return replaced.empty() ? "" : fmt::format("\nThis replaces what is there now: {}.", fmt::join(replaced, "; "));
}

/// Visits the direction and pitch of a repetition. With `mayFillGrid` the first choice is a grid, which has no
/// direction; typing a pitch with that choice selects east.
void visitDirectionAndPitch(FieldVisitor& fields, Repetition& repetition, bool mayFillGrid)
{
    std::vector<std::optional<Side>> directions{std::nullopt, Side::East, Side::South, Side::West, Side::North};
    std::vector<std::string> titles{"In a grid, on free floor", "To the east", "To the south", "To the west",
                                    "To the north"};
    if (!mayFillGrid) {
        directions.erase(directions.begin());
        titles.erase(titles.begin());
    }
    std::size_t index = (std::ranges::find(directions, repetition.direction) - directions.begin()) % directions.size();
    visitChoiceOf(fields, {"direction", Presence::Required, "Direction"}, index, titles);
    fields.number({"pitch_m", Presence::IfSet, "Pitch, m"}, repetition.pitchM, {0, limits::coordinateM});
    repetition.direction = directions[index] || repetition.pitchM == 0 ? directions[index] : Side::East;
}

/// Returns the recipe of the present network, reduced to the fields that the form asks for.
Recipe networkRecipeOf(const Cluster& cluster)
{
    const Recipe whole = recipeOf(cluster);
    return {.leafSwitch = whole.leafSwitch,
            .topology = whole.topology,
            .planes = whole.planes,
            .oversubscription = whole.oversubscription,
            .media = whole.media,
            .protocol = whole.protocol,
            .optics = whole.optics,
            .powerRedundancy = whole.powerRedundancy,
            .coolingRedundancy = whole.coolingRedundancy};
}

} // namespace

void repeatSelection(Editor& editor)
{
    const Design& now = editor.design();
    const Item item = editor.selection().item();
    const RackNumbers racks =
        item.kind == ItemKind::Hall ? racksInHall(now, findHall(now, item.names.front())) : item.rackNumbers();
    const auto repetition = std::make_shared<Repetition>(
        Repetition{1, racks.empty() ? Scope::Rack : naturalCopyScope(now, copyOf(now, racks))});
    const auto visit = [=](FieldVisitor& fields) {
        fields.integer({"copies", Presence::Required, "Copies to add"}, repetition->copies, {1, 2000});
        visitDirectionAndPitch(fields, *repetition, item.kind != ItemKind::Markings);
        if (item.kind != ItemKind::Racks)
            return;
        constexpr std::array scopes{Scope::Pod, Scope::Unit, Scope::Rack};
        std::size_t index = std::ranges::find(scopes, repetition->as) - scopes.begin();
        fields.choiceIndex({"as", Presence::Required, "Each copy is"}, index,
                           namesInOrder("A pod of its own", "A unit of its own", "More racks of the same group"));
        repetition->as = scopes[index];
        fields.flag({"enlarge", Presence::Required, "Enlarge the hall to fit"}, repetition->enlargesHall);
    };
    const auto repeat = [=](Design& design) {
        if (item.kind == ItemKind::Hall)
            repeatHall(design, requireHall(design, item.names.front()), *repetition);
        else if (item.kind == ItemKind::Racks)
            repeatRacks(design, racks, *repetition);
        else
            repeatKeepOuts(design, item.names, *repetition);
    };
    const auto apply = [=, &editor] {
        editor.editOrRefuse("Repeat", repeat);
        editor.fitWhenShown();
    };
    auto* dialog = new FormDialog(editor.window(), "Repeat " + qText(item.title()), visit, apply, "Repeat");
    const auto count = [=, gpus = countGpus(now), each = countGpus(copyOf(now, racks))] {
        dialog->attempt([&] {
            dialog->setNote(
                racks.empty()
                    ? QString()
                    : qText(fmt::format("Adds {} and makes {} in all. The fiber layers wire each copy like the first.",
                                        counted(1.0 * racks.size() * repetition->copies, "rack"),
                                        counted(gpus + 1.0 * each * repetition->copies, "GPU"))));
        });
    };
    QObject::connect(&dialog->form(), &Form::edited, dialog, count);
    count();
    dialog->open();
}

void addSwitchesForMe(Editor& editor)
{
    const Catalog parts = editor.availableParts();
    const auto recipe = std::make_shared<Recipe>(networkRecipeOf(*editor.snapshot().finished));
    const bool replaces = editor.snapshot().finished->bill.network(Network::Compute).switches > 0;
    const auto keepsCompute = std::make_shared<bool>(false);
    const auto visit = [=](FieldVisitor& fields) {
        visitRecipe(fields, *recipe, parts, RecipeForm::ForDrawnServers);
        if (replaces)
            fields.flag({"keep_compute", Presence::Required, "Keep the compute network"}, *keepsCompute);
    };
    openWithPreview(
        editor, "Add the switches for me", "Add", visit,
        [=](Design& design) {
            *keepsCompute ? addOtherNetworks(design, *recipe, parts) : addSwitches(design, *recipe, parts);
        },
        [=](const Cluster& before, const Cluster& after) {
            return qText(summarizeNetwork(after)) +
                   qText(fmt::format(".\nThe network {}draws {}.{}",
                                     after.bill.pricesAreHidden
                                         ? ""
                                         : "costs about " + formatMoney(after.bill.networkTotals().costUsd) + " and ",
                                     formatPower(after.bill.networkTotals().powerW),
                                     *keepsCompute ? "" : describeReplaced(before, after))) +
                   describeFirstError(after);
        });
}

void loadFloorPlan(Editor& editor, const QString& path)
{
    constexpr qint64 mostBytes = 20'000'000;
    const bool loaded = editor.edit("Add a floor plan", [&](Design& design) {
        if (isFloorPlanSource(path)) {
            design.floorPlan = importFile(path).floorPlan;
            return;
        }
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly) || file.size() > mostBytes)
            refuse("{} cannot be read, or is over the limit of {}", path.toStdString(), formatBytes(mostBytes));
        if (QImageReader reader(path); reader.read().isNull())
            refuse("{} is not a picture that can be read: {}", path.toStdString(), reader.errorString().toStdString());
        const Box floor = editor.snapshot().floor->scale.bounds;
        design.floorPlan = {std::make_shared<const std::string>(file.readAll().toBase64().toStdString()),
                            floor.corner(), floor.widthM};
    });
    if (loaded)
        editor.navigation().chooseTool(ToolKind::ScalePlan);
}

void editFloorPlan(Editor& editor)
{
    if (!editor.design().floorPlan.exists()) {
        if (const QString path =
                askWhatToOpen(editor.window(), "Floor plan", "Drawings and pictures (*.dxf *.png *.jpg *.jpeg *.bmp)");
            !path.isEmpty())
            loadFloorPlan(editor, path);
        return;
    }
    FormDialog* dialog = openEditDialog(editor, "Place the floor plan", editor.design().floorPlan, visitAll,
                                        [](Design& design, const FloorPlan& plan) { design.floorPlan = plan; });
    dialog->addChoice("Scale by a distance", [&editor] { editor.navigation().chooseTool(ToolKind::ScalePlan); });
    dialog->addChoice("Remove", [&editor] {
        editor.editOrRefuse("Remove the floor plan", [](Design& design) { design.floorPlan = {}; });
    });
}

void askFloorPlanScale(Editor& editor, Point from, Point to)
{
    openEditDialog(
        editor, "Scale the floor plan", std::round(std::hypot(to.xM - from.xM, to.yM - from.yM) * 10) / 10,
        [](FieldVisitor& fields, double& meters) {
            fields.number({"distance_m", Presence::Required, "That distance is really, m"}, meters, {0.1, 1e5});
        },
        [=](Design& design, double meters) { scaleFloorPlan(design, from, to, meters); },
        [&editor](double) {
            editor.navigation().chooseTool(editor.design().halls.empty() ? ToolKind::Hall : ToolKind::Select);
            editor.fitWhenShown();
        });
}

void choosePriceList(Editor& editor)
{
    const QString path = askWhatToOpen(editor.window(), "Price list, with the columns part and unit_cost_usd",
                                       "Price lists (*.csv *.tsv *.txt *.xlsx)");
    std::string outcome;
    if (!path.isEmpty() &&
        editor.edit("Load a price list", [&](Design& design) { outcome = loadPriceList(design, path); }))
        editor.notice(qText(outcome));
}

void askWhatToFind(Editor& editor)
{
    const auto text = std::make_shared<std::string>();
    const auto find = [=, &editor] {
        Item item = search(*editor.snapshot().cluster, *text);
        if (item.empty())
            refuse("nothing has the name {}", inQuotes(*text));
        return item;
    };
    auto* dialog = new FormDialog(
        editor.window(), "Find",
        [=](FieldVisitor& fields) {
            fields.text({"name", Presence::Required, "Name"}, *text);
        },
        [=, &editor] { editor.goTo(find()); }, "Go there");
    const QString examples =
        "A rack (R12), device (R12-leaf1), link (R12-leaf1:33), GPU (gpu 500), pod, unit, hall, tray or rack type.";
    dialog->setNote(examples);
    QObject::connect(&dialog->form(), &Form::edited, dialog, [=, &editor] {
        dialog->attempt([&] {
            const Item item = search(*editor.snapshot().cluster, *text);
            dialog->setNote(item.empty() ? examples : "Found " + qText(item.title()) + ".");
        });
    });
    dialog->open();
}

} // namespace fabricscape
