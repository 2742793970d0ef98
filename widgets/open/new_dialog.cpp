#include "widgets/open/new_dialog.h"

#include "model/base/quantity.h"
#include "model/report/site_words.h"
#include "widgets/controls/recipe_fields.h"
#include "widgets/controls/theme.h"
#include "widgets/files/design_files.h"

#include <QFileInfo>
#include <fmt/ranges.h>

namespace fabricscape {
namespace {

/// Offers working variants of a failed recipe: more tiers, or another switch. Accepting one stores it in `edited`.
std::vector<PreviewDialog::Offer> offersFor(const Recipe& recipe, const std::shared_ptr<Recipe>& edited)
{
    std::vector<PreviewDialog::Offer> offers;
    const auto offerIfSound = [&](const std::string& title, const Recipe& tried) {
        try {
            requireSound(buildCluster(buildDesign(tried, shippedCatalog())));
        } catch (const InputError&) {
            return false;
        }
        offers.emplace_back(qText(title), [=] { *edited = tried; });
        return true;
    };
    for (Recipe more = recipe; recipe.tiers > 0 && ++more.tiers <= mostTiers;)
        if (offerIfSound("Use " + counted(more.tiers, "tier"), more))
            break;
    for (const SwitchPart& part : shippedCatalog().switches) {
        Recipe larger = recipe;
        larger.leafSwitch = part.id;
        if (offerIfSound("Use the " + part.name, larger))
            break;
    }
    return offers;
}

} // namespace

void showNewDialog(QWidget* parent, std::function<bool(const Design&)> create)
{
    const auto edited = std::make_shared<Recipe>();
    const auto visit = [=](FieldVisitor& fields) { visitRecipe(fields, *edited, shippedCatalog(), RecipeForm::Whole); };
    const auto prepare = [=]() -> PreviewDialog::Job {
        return {[recipe = *edited] { return buildDesign(recipe, shippedCatalog()); },
                [](const Cluster& cluster) {
                    requireSound(cluster);
                    return summarizeDesign(cluster);
                },
                [recipe = *edited, edited] { return offersFor(recipe, edited); }};
    };
    auto* dialog = new PreviewDialog(parent, "New from numbers", "Create", visit, prepare, std::move(create));
    dialog->showFirst({"gpus", "system", "protocol"});
    dialog->open();
}

void showFloorPlanDialog(QWidget* parent, const QString& path, const std::shared_ptr<const DxfDrawing>& drawing,
                         std::function<bool(const Design&)> create)
{
    constexpr std::size_t mostLayersListed = 200;
    constexpr std::size_t longestLabel = 28;
    const auto edited = std::make_shared<DxfChoices>(DxfChoices{guessLayerUses(*drawing)});
    const auto visit = [=](FieldVisitor& fields) {
        fields.number({"scale", Presence::IfSet, "Meters per unit"}, edited->metersPerUnit, {0, 1e6});
        visitScaled(fields, {"hall_mw", Presence::Required, "Power of each hall, MW"}, edited->hallPowerW, 1e6,
                    {0.001, 1e5});
        for (std::size_t layer = 0; layer < std::min(mostLayersListed, drawing->layers.size()); ++layer) {
            const std::string label = "Layer " + qText(drawing->layers[layer]).left(longestLabel).toStdString();
            fields.choice({fmt::format("layer_{}", layer), Presence::Required, label}, edited->uses[layer]);
        }
    };
    const auto prepare = [=]() -> PreviewDialog::Job {
        const auto make = [=, choices = *edited] {
            Design site = siteFromDxf(*drawing, choices, shippedCatalog());
            site.name = QFileInfo(path).completeBaseName().toStdString();
            return site;
        };
        return {make, [=, choices = *edited](const Cluster& cluster) {
                    return fmt::format("{}.\n{}", describeHalls(cluster.design()),
                                       fmt::join(describeAssumed(*drawing, choices), "\n"));
                }};
    };
    (new PreviewDialog(parent, "Import " + QFileInfo(path).fileName(), "Import", visit, prepare, std::move(create)))
        ->open();
}

} // namespace fabricscape
