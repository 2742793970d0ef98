#include "model/edit/phase_edits.h"

#include "model/site/phase_plan.h"

namespace fabricscape {
namespace {

template <class Relabel>
void relabelRacks(Design& design, const Relabel& relabel)
{
    Fabric fabric = compile(std::make_shared<const Design>(design));
    relabel(fabric);
    setRacks(design, fabric.racks);
}

} // namespace

void planBuildPhases(Design& design, int phases)
{
    relabelRacks(design, [&](Fabric& fabric) { dealIntoPhases(fabric, phases); });
    design.buildPhases.resize(std::min<std::size_t>(design.buildPhases.size(), phases > 1 ? phases : 0));
    if (design.recipe.gpus > 0)
        design.recipe.buildPhases = phases;
}

void setBuildPhase(Design& design, const RackNumbers& racks, int phase)
{
    relabelRacks(design, [&](Fabric& fabric) {
        bool movesServers = false;
        for (const RackId id : fabric.racks.ids()) {
            if (!std::ranges::binary_search(racks, fabric.racks[id].number))
                continue;
            fabric.racks[id].buildPhase = phase;
            movesServers = movesServers || std::ranges::count(fabric.typeOf(id).slots, Role::Server, &Slot::role) > 0;
        }
        if (movesServers)
            giveEachPhaseItsSwitches(fabric);
    });
}

void bringSwitchesInTime(Design& design)
{
    relabelRacks(design, giveEachPhaseItsSwitches);
}

} // namespace fabricscape
