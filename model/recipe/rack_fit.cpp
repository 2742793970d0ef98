#include "model/recipe/rack_fit.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/design/rack_load.h"

#include "model/base/arithmetic.h"
#include "model/design/added_scale_up.h"
#include <bit>

namespace fabricscape {

RackShare emptyRack(double powerLimitW)
{
    const RackType usual;
    return {static_cast<double>(usual.heightU), powerLimitW, usual.weightLimitKg};
}

RackType bareRackFor(const SystemPart& system, double powerLimitW)
{
    RackType type{.name = system.name.ends_with(" rack") ? system.name : system.name + " rack",
                  .powerLimitW = powerLimitW};
    if (system.rackWidthM > 0) {
        type.weightLimitKg = std::round(type.weightLimitKg * system.rackWidthM / type.widthM);
        type.widthM = std::max(limits::smallestExtentM, system.rackWidthM);
    }
    return type;
}

RackShare emptyRackFor(const SystemPart& system, double powerLimitW)
{
    const RackType type = bareRackFor(system, powerLimitW);
    return {static_cast<double>(type.heightU), powerLimitW, type.weightLimitKg};
}

double usualRackPowerW(const SystemPart& system, const Catalog& parts)
{
    if (!system.isDense)
        return system.rackPowerW;
    const RackShare server = shareOf(system, parts);
    const int servers = howManyFit(server, emptyRackFor(system, limits::rackPowerW));
    return std::max(system.rackPowerW, std::ceil(servers * server.powerW / 1000) * 1000);
}

int addServers(RackType& type, const SystemPart& system, int servers, int gapU)
{
    const int usualBelow = system.inside.serversBelowTrays;
    const int below = usualBelow > 0 ? std::min(servers, usualBelow) : divideUp(servers, 2);
    const int firstU = 1 + system.inside.powerShelves / 2;
    for (int server = 0; server < servers; ++server)
        type.slots.push_back(
            {slotName(Role::Server, Network::Compute, server + 1), system.id,
             firstU + server * system.mountedHeightU() + (server < below ? 0 : system.scaleUpTrays + gapU)});
    return firstU + below * system.mountedHeightU() + system.scaleUpTrays;
}

RackType scaleUpSwitchRack()
{
    return {.name = "Scale-up switch rack",
            .widthM = standard::networkRackWidthM,
            .powerLimitW = Assumptions().airCoolingLimitW,
            .holdsScaleUpSwitches = true};
}

RackShare shareOf(const SystemPart& server, const Catalog& parts)
{
    return {soldHeightU(server) + addedScaleUpOf(server, parts, serversPerAssembly(server)).heightU,
            plannedPowerW(server, parts), server.weightKg / server.serversPerSystem};
}

RackShare shareOf(const SwitchPart& part, const Catalog& parts)
{
    return {static_cast<double>(part.heightU), plannedPowerW(part, parts), part.weightKg};
}

int howManyFit(const RackShare& device, const RackShare& room)
{
    double count = room.heightU / device.heightU;
    if (device.powerW > 0)
        count = std::min(count, room.powerW / device.powerW);
    if (device.weightKg > 0)
        count = std::min(count, room.weightKg / device.weightKg);
    return static_cast<int>(std::max(0.0, count + 1e-9));
}

int switchesPerRack(const SwitchPart& part, const Catalog& parts)
{
    const int fit = howManyFit(shareOf(part, parts), emptyRack(standard::networkRackPowerW));
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(1, fit))));
}

int serversThatFit(const SystemPart& system, const RackShare& room, const Catalog& parts)
{
    const RackShare whole = shareOf(system, parts) * system.serversPerSystem;
    const int systems = howManyFit(whole, room);
    if (systems == 0)
        refuse("one {} needs {} U, {} with its optics and {} kg, and a rack has {} U, {} and {} kg left for it; raise "
               "the rack's "
               "power limit or put the leaves at the end of the row",
               system.name, whole.heightU, formatPower(whole.powerW), formatCount(whole.weightKg),
               std::max(0.0, room.heightU), formatPower(std::max(0.0, room.powerW)),
               formatCount(std::max(0.0, room.weightKg)));
    return system.serversPerSystem > 1 ? system.serversPerSystem : systems;
}

} // namespace fabricscape
