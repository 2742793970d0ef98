#include "model/bill/plant_supply.h"

#include "model/base/mapped.h"
#include "model/design/rack_load.h"

namespace fabricscape {

bool isLiquidCooled(const RackType& type, const Design& design)
{
    return loadOf(type, design.parts).powerW > design.assumptions.airCoolingLimitW;
}

std::int64_t countPlant(const Design& design, PlantKind kind)
{
    return std::ranges::count(design.plant, kind, &PlantUnit::kind);
}

std::vector<double> hallDrawsW(const Fabric& fabric, const Bill& bill)
{
    std::vector<double> drawsW(fabric.design->halls.size());
    for (const RackId rack : fabric.racks.ids())
        if (const HallId hall = fabric.racks[rack].hall; hall.valid())
            drawsW[hall.index()] += bill.rackPowerW[rack];
    for (const PlantUnit& unit : fabric.design->plant)
        if (unit.kind == PlantKind::CoolantUnit)
            if (const HallId hall = hallAt(*fabric.design, unit.bounds.center()); hall.valid())
                drawsW[hall.index()] += coolant::drawW;
    return drawsW;
}

Supply assessSupply(const Fabric& fabric, const Bill& bill, PlantKind kind, std::span<const double> remaining)
{
    const Design& design = *fabric.design;
    // For each rack type, the fraction of its power that this kind of unit must handle.
    const std::vector<double> neededShares = mapped(design.rackTypes, [&](const RackType& type) {
        return kind == PlantKind::PowerFeed ? 1 : isLiquidCooled(type, design) ? coolant::shareOfHeat : 0;
    });
    std::vector<double> leftW = mapped(design.plant, &PlantUnit::capacityW);
    for (std::size_t unit = 0; unit < remaining.size(); ++unit)
        leftW[unit] *= remaining[unit];
    const Grouped<std::size_t> unitsOfRack(fabric.racks.size(), [&](auto add) {
        for (std::size_t unit = 0; unit < design.plant.size(); ++unit)
            if (design.plant[unit].kind == kind)
                for (const RackId rack : racksIn(fabric.racks, design.plant[unit].racks))
                    add(rack.index(), unit);
    });

    Supply supply;
    for (const RackId rack : fabric.racks.ids()) {
        double neededW = bill.rackPowerW[rack] * neededShares[fabric.racks[rack].type.index()];
        const std::span<const std::size_t> units = unitsOfRack[rack.index()];
        double offeredW = 0;
        for (const std::size_t unit : units)
            offeredW += leftW[unit];
        if (neededW > offeredW) {
            (units.empty() ? supply.unserved : supply.starved).push_back(rack);
            continue;
        }
        for (const std::size_t unit : units) {
            const double takenW = std::min(neededW, leftW[unit]);
            leftW[unit] -= takenW;
            neededW -= takenW;
        }
    }
    return supply;
}

} // namespace fabricscape
