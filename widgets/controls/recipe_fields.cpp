#include "widgets/controls/recipe_fields.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/report/bill_words.h"
#include "widgets/controls/form.h"
#include "widgets/controls/theme.h"

namespace fabricscape {
namespace {

/// Picks a part by its name. With `otherwise`, the first choice is that text, and stands for no part.
template <class Parts>
void visitPartChoice(FieldVisitor& fields, const Field& field, std::string& id, const Parts& parts,
                     const char* otherwise = nullptr)
{
    std::vector<std::string> ids(otherwise ? 1 : 0);
    std::vector<std::string> names(ids.size(), otherwise ? otherwise : "");
    for (const auto& part : parts) {
        ids.push_back(part.id);
        names.push_back(part.name);
        if constexpr (requires { part.cages; })
            names.back() +=
                fmt::format(" ({} × {})", part.portsAt(part.fastestPortGbps), formatSpeed(part.fastestPortGbps));
    }
    std::size_t index = (std::ranges::find(ids, id) - ids.begin()) % ids.size();
    visitChoiceOf(fields, field, index, names);
    id = ids[index];
}

} // namespace

void visitRedundancy(FieldVisitor& fields, Recipe& recipe)
{
    const auto visit = [&](const Field& field, Redundancy& redundancy, std::string_view withSpare) {
        std::size_t index = indexOf(redundancy);
        fields.choiceIndex(field, index, namesInOrder(withSpare, "No spares", "A twin of each (2N)"));
        redundancy = static_cast<Redundancy>(index);
    };
    visit({"power_redundancy", Presence::Required, "Power feeds"}, recipe.powerRedundancy, "Four to make three (N+1)");
    visit({"cooling_redundancy", Presence::Required, "Coolant units"}, recipe.coolingRedundancy,
          "A spare to every four (N+1)");
}

void visitRecipe(FieldVisitor& fields, Recipe& recipe, const Catalog& catalog, RecipeForm form)
{
    using enum Presence;
    if (form == RecipeForm::ForSite) {
        std::string gpus = recipe.siting == Siting::AsManyAsFit ? "As many as fit" : formatCount(recipe.gpus);
        fields.text({"gpus", Required, "GPUs"}, gpus);
        const bool isMax = gpus.empty() || sameWord(gpus, "as many as fit") || sameWord(gpus, "max");
        recipe.siting = isMax ? Siting::AsManyAsFit : Siting::GivenHalls;
        recipe.gpus =
            isMax ? limits::gpus : within("GPUs", [&] { return static_cast<int>(parseCount(gpus, 1, limits::gpus)); });
    } else if (form == RecipeForm::Whole) {
        fields.integer({"gpus", Required, "GPUs"}, recipe.gpus, {1, limits::gpus});
    }
    if (form != RecipeForm::ForDrawnServers)
        visitPartChoice(fields, {"system", Required, "System"}, recipe.system, catalog.systems);
    std::size_t protocol = indexOf(recipe.protocol);
    fields.choiceIndex({"protocol", Required, "Protocol"}, protocol,
                       namesInOrder("Any (InfiniBand first)", "InfiniBand", "RoCE", "Spectrum-X", "Ultra Ethernet"));
    recipe.protocol = static_cast<FabricProtocol>(protocol);
    visitPartChoice(fields, {"switch", Required, "Switch"}, recipe.leafSwitch, catalog.switches,
                    "The protocol's usual one");
    std::size_t topology = indexOf(recipe.topology);
    fields.choiceIndex(
        {"topology", Required, "Topology"}, topology,
        namesInOrder("Rail-optimized fat tree", "Top-of-rack fat tree", "Rail-only", "3D torus", "Dragonfly"));
    recipe.topology = static_cast<Topology>(topology);
    std::size_t tiers = recipe.tiers;
    fields.choiceIndex({"tiers", Required, "Tiers"}, tiers, namesInOrder("Fewest that fit", "1", "2", "3", "4"));
    recipe.tiers = static_cast<int>(tiers);
    std::string ratio = fmt::format("{}:1", recipe.oversubscription);
    fields.text({"oversubscription", Required, "Oversubscription"}, ratio);
    recipe.oversubscription = within("Oversubscription", [&] { return parseRatio(ratio); });
    fields.integer({"planes", Required, "Planes"}, recipe.planes, {1, limits::planes});
    fields.choice({"media", Required, "Media"}, recipe.media);
    std::size_t optics = indexOf(recipe.optics);
    fields.choiceIndex({"optics", Required, "Optics"}, optics,
                       namesInOrder("Retimed (DSP)", "Linear (LPO)", "Co-packaged (CPO)"));
    recipe.optics = static_cast<Optics>(optics);
    for (const auto& [network, label] :
         {std::pair(Network::FrontEnd, "Front-end network"), std::pair(Network::Storage, "Storage network"),
          std::pair(Network::Management, "Management network")}) {
        bool isWanted = recipe.otherNetworks.erase(network) > 0;
        fields.flag({nameOf(network), Required, label}, isWanted);
        if (isWanted)
            recipe.otherNetworks.insert(network);
    }
    if (form == RecipeForm::ForDrawnServers)
        return;
    fields.integer({"phases", Required, "Build phases"}, recipe.buildPhases, {1, limits::buildPhases});
    visitRedundancy(fields, recipe);
    fields.integer({"scale_up", IfSet, "GPUs per scale-up domain"}, recipe.scaleUpGpus, {0, mostDomainGpus});
    fields.flag({"dense_racks", Required, "Denser, liquid-cooled racks"}, recipe.denseRacks);
    fields.flag({"dual_homed", Required, "Dual-homed servers"}, recipe.dualHomed);
    fields.flag({"rail_spines", Required, "Spines for each rail"}, recipe.railSpines);
    fields.integer({"patch_panels", IfSet, "Patch panels per link"}, recipe.patchPanels, {0, 8});
    fields.integer({"pod_gpus", IfSet, "GPUs per pod"}, recipe.podGpus, {0, limits::gpus});
    fields.integer({"leaf_downlinks", IfSet, "Downlinks per leaf"}, recipe.leafDownlinks, {0, 64000});
    visitPartChoice(fields, {"spine_switch", Required, "Spine switch"}, recipe.spineSwitch, catalog.switches,
                    "Same as the leaves");
    visitPartChoice(fields, {"core_switch", Required, "Core switch"}, recipe.coreSwitch, catalog.switches,
                    "Same as the leaves");
    std::size_t placement = indexOf(recipe.leafPlacement);
    fields.choiceIndex({"leaf_placement", Required, "Leaves stand"}, placement,
                       namesInOrder("Where they usually do", "At the top of a rack", "In the middle of a rack",
                                    "At the end of a row"));
    recipe.leafPlacement = static_cast<LeafPlacement>(placement);
    visitScaled(fields, {"rack_kw", IfSet, "Rack limit, kW"}, recipe.rackPowerW, 1e3, {0, 1e4});
    if (form == RecipeForm::ForSite)
        return;
    visitScaled(fields, {"hall_mw", IfSet, "Hall limit, MW"}, recipe.hallPowerW, 1e6, {0, 1e5});
    fields.integer({"halls", IfSet, "Halls"}, recipe.halls, {0, limits::halls});
}

void visitSystemChoice(FieldVisitor& fields, const Field& field, std::string& id, const Catalog& catalog,
                       const char* otherwise)
{
    visitPartChoice(fields, field, id, catalog.systems, otherwise);
}

void visitSwitchChoice(FieldVisitor& fields, const Field& field, std::string& id, const Catalog& catalog,
                       const char* otherwise)
{
    visitPartChoice(fields, field, id, catalog.switches, otherwise);
}

} // namespace fabricscape
