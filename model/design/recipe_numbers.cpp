#include "model/design/recipe_numbers.h"

#include "model/design/design.h"

#include <cmath>

namespace fabricscape {

void visitFields(FieldVisitor& fields, Recipe& recipe)
{
    using enum Presence;
    fields.integer({"gpus", IfSet}, recipe.gpus, {0, limits::gpus});
    if (recipe.gpus == 0)
        return;
    fields.text({"system", Defaulted}, recipe.system);
    fields.text({"switch", IfSet}, recipe.leafSwitch);
    fields.text({"spine_switch", IfSet}, recipe.spineSwitch);
    fields.text({"core_switch", IfSet}, recipe.coreSwitch);
    fields.choice({"protocol", IfSet}, recipe.protocol);
    fields.choice({"topology", IfSet}, recipe.topology);
    fields.integer({"tiers", IfSet}, recipe.tiers, {0, mostTiers});
    fields.integer({"planes", Defaulted}, recipe.planes, {1, limits::planes});
    fields.number({"oversubscription", Defaulted}, recipe.oversubscription, {1, HUGE_VAL});
    fields.integer({"pod_gpus", IfSet}, recipe.podGpus, {0, limits::gpus});
    fields.integer({"leaf_downlinks", IfSet}, recipe.leafDownlinks, {0, 64000});
    fields.choice({"leaf_placement", IfSet}, recipe.leafPlacement);
    fields.choice({"media", IfSet}, recipe.media);
    fields.choice({"optics", IfSet}, recipe.optics);
    fields.integer({"scale_up", IfSet}, recipe.scaleUpGpus, {0, mostDomainGpus});
    fields.flag({"dense_racks", IfSet}, recipe.denseRacks);
    fields.flag({"dual_homed", IfSet}, recipe.dualHomed);
    fields.flag({"rail_spines", IfSet}, recipe.railSpines);
    fields.flag({"two_pathways", IfSet}, recipe.twoPathways);
    fields.integer({"patch_panels", IfSet}, recipe.patchPanels, {0, 8});
    fields.number({"rack_power_w", IfSet}, recipe.rackPowerW, {0, 1e7});
    fields.number({"hall_power_w", IfSet}, recipe.hallPowerW, {0, 1e11});
    fields.number({"hall_m2", Defaulted}, recipe.hallAreaM2, {10, 1e7});
    fields.integer({"halls", IfSet}, recipe.halls, {0, limits::halls});
    visitCountFromOne(fields, "phases", recipe.buildPhases, limits::buildPhases);
    fields.choice({"site", IfSet}, recipe.siting);
    fields.choice({"power_redundancy", IfSet}, recipe.powerRedundancy);
    fields.choice({"cooling_redundancy", IfSet}, recipe.coolingRedundancy);
    std::vector<std::string> networks;
    networks.reserve(recipe.otherNetworks.size());
    for (const Network network : recipe.otherNetworks)
        networks.emplace_back(nameOf(network));
    fields.texts({"networks", IfSet}, networks);
    for (const std::string& name : networks)
        recipe.otherNetworks.insert(within("recipe.networks", [&] { return parseEnum<Network>(name); }));
}

} // namespace fabricscape
