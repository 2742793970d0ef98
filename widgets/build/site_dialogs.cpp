#include "widgets/build/site_dialogs.h"

#include "model/base/quantity.h"
#include "model/design/build_phases.h"
#include "model/edit/add_switches.h"
#include "model/edit/site_edits.h"
#include "model/report/site_words.h"
#include "model/site/pathways.h"
#include "widgets/build/live_preview.h"
#include "widgets/controls/recipe_fields.h"
#include "widgets/controls/theme.h"
#include "widgets/files/design_files.h"
#include "widgets/views/preview_dialog.h"

namespace fabricscape {
namespace {

void visitColumnGrid(FieldVisitor& fields, ColumnGrid& grid)
{
    fields.number({"column_pitch_x_m", Presence::Required, "Columns west to east, every m"}, grid.pitch.xM, {0, 1000});
    fields.number({"column_pitch_y_m", Presence::Required, "Columns north to south, every m"}, grid.pitch.yM,
                  {0, 1000});
    fields.number({"column_side_m", Presence::Required, "Side of a column, m"}, grid.sideM,
                  {limits::smallestExtentM, 10});
}

/// Returns the recipe that the design was planned from. Without one, it uses today's usual system for a large site.
Recipe startingRecipeFor(const Design& site)
{
    Recipe recipe =
        site.recipe.gpus > 0 ? site.recipe : Recipe{.system = "gb300-nvl72", .protocol = FabricProtocol::SpectrumX};
    if (recipe.siting == Siting::Invented)
        recipe.siting = Siting::AsManyAsFit;
    recipe.buildPhases = countBuildPhases(site);
    recipe.halls = 0;
    recipe.hallPowerW = 0;
    return recipe;
}

} // namespace

void askForBuildings(Editor& editor)
{
    const auto buildings = std::make_shared<Buildings>(Buildings{.columns = {{9, 9}}});
    buildings->firstName = nextHallName(editor.design(), buildings->firstName);
    const auto visit = [=](FieldVisitor& fields) {
        using enum Presence;
        constexpr Bounds sides{3, 10'000};
        fields.integer({"count", Required, "How many"}, buildings->count, {1, limits::halls});
        fields.number({"width_m", Required, "Width, m"}, buildings->size.xM, sides);
        fields.number({"depth_m", Required, "Depth, m"}, buildings->size.yM, sides);
        visitScaled(fields, {"power_limit_mw", Required, "IT power of each, MW"}, buildings->powerLimitW, 1e6,
                    {0.001, 1e5});
        visitColumnGrid(fields, buildings->columns);
        visitScaled(fields, {"floor_load_kpa", Required, "Floor load, kPa"}, buildings->floorLoadPa, 1e3, {0.1, 1e3});
        fields.number({"street_m", Required, "Between buildings, m"}, buildings->streetM, {0, 10'000});
        fields.text({"name", Required, "Name of the first"}, buildings->firstName);
    };
    FormDialog* dialog = openWithPreview(
        editor, "Add buildings", "Add", visit, [=](Design& design) { addBuildings(design, *buildings); },
        [=](const Cluster&, const Cluster& after) {
            double limitW = 0;
            for (const Hall& hall : after.design().halls)
                limitW += hall.powerLimitW;
            return qText(fmt::format("The site has {}, and {} in all. For no columns, type 0.",
                                     describeHalls(after.design()), formatPower(limitW)));
        });
    QObject::connect(
        &editor.analysis(), &Analysis::snapshotChanged, dialog, [&editor] { Q_EMIT editor.fitRequested(); },
        Qt::QueuedConnection);
    QObject::connect(dialog, &QDialog::accepted, &editor, [&editor] {
        editor.navigation().setTool(ToolKind::Select);
        editor.fitWhenShown();
    });
}

void askForColumnGrid(Editor& editor)
{
    if (editor.design().halls.empty())
        refuse("there is no hall for the columns; add a building first");
    const std::string hall = editor.selection().hall() ? editor.selection().hall()->name : "";
    const auto grid = std::make_shared<ColumnGrid>(ColumnGrid{{9, 9}});
    const auto change = [=](Design& design) {
        for (const HallId each :
             hall.empty() ? IdRange(HallId(0), design.halls.size()) : IdRange(requireHall(design, hall), 1))
            setColumnGrid(design, each, *grid);
    };
    openWithPreview(
        editor, "Columns of " + (hall.empty() ? "all halls" : qText(hall)), "OK",
        [=](FieldVisitor& fields) { visitColumnGrid(fields, *grid); }, change,
        [](const Cluster&, const Cluster& after) {
            return qText(fmt::format("The site has {}. The grid replaces any columns that are there; for none, type 0.",
                                     describeHalls(after.design())));
        });
}

void askHowToFillSite(Editor& editor)
{
    if (editor.design().halls.empty())
        refuse("there are no halls to fill; choose Build > Add buildings first");
    const std::shared_ptr<const ShownSnapshot> base = editor.analysis().sharedSnapshot();
    const auto edited = std::make_shared<Recipe>(startingRecipeFor(base->design()));
    const auto visit = [=, parts = editor.availableParts()](FieldVisitor& fields) {
        visitRecipe(fields, *edited, parts, RecipeForm::ForSite);
    };
    const auto prepare = [=]() -> PreviewDialog::Job {
        const auto filled = std::make_shared<FilledSite>();
        const auto make = [=, recipe = *edited] {
            Design site = base->design();
            if (site.name == "Untitled")
                site.name.clear();
            *filled = fillSite(site, recipe, shippedCatalog());
            return filled->design;
        };
        const auto describe = [=](const Cluster& cluster) {
            requireSound(cluster);
            const bool replaces = !base->design().rows.empty();
            return describeFilling(*filled, cluster) + "\n" + summarizeDesign(cluster, base->request.hidesPrices) +
                   (replaces ? "\nThis replaces the racks, trays and plant that are there now." : "");
        };
        return {make, describe};
    };
    const auto take = [=, &editor](const Design& filled) {
        if (!editor.attempt([&] {
                editor.editOrRefuse(
                    "Fill the site", [&](Design& design) { design = filled; }, base.get());
            }))
            return true;
        editor.analysis().setFailures({});
        editor.selection().select({});
        editor.navigation().setTool(ToolKind::Pan);
        editor.navigation().setShelf(ShelfKind::Closed);
        editor.fitWhenShown();
        return true;
    };
    auto* dialog = new PreviewDialog(editor.window(), "Fill the site", "Fill", visit, prepare, take);
    dialog->showFirst({"gpus", "system", "protocol", "phases"});
    dialog->open();
}

void askForPlant(Editor& editor)
{
    const auto chosen = std::make_shared<Recipe>(editor.design().recipe);
    const bool replaces = !editor.design().plant.empty();
    openWithPreview(
        editor, "Power and cooling", "OK", [=](FieldVisitor& fields) { visitRedundancy(fields, *chosen); },
        [=](Design& design) { replacePlant(design, chosen->powerRedundancy, chosen->coolingRedundancy); },
        [=](const Cluster&, const Cluster& after) {
            return qText(capitalized(describePlant(after.design())) +
                         (replaces ? ", in place of those that are there now." : "."));
        });
}

void sizeTraysAndDucts(Editor& editor)
{
    if (editor.edit("Size the trays and ducts", [](Design& design) { sizeTrays(design); }))
        editor.notice("Every tray and duct now has a size that its cables fill to a quarter at most.");
}

void layDuctsAnew(Editor& editor)
{
    editor.edit("Lay the ducts anew", [](Design& design) {
        joinHalls(design);
        if (std::ranges::count(design.trays, TrayKind::Duct, &Tray::kind) == 0)
            refuse("ducts join halls that have racks, and the design has fewer than two");
    });
}

} // namespace fabricscape
