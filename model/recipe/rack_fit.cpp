#include "model/recipe/rack_fit.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/design/rack_load.h"

#include <bit>

namespace fabricscape {

RackShare emptyRack(double powerLimitW)
{
    const RackType usual;
    return {static_cast<double>(usual.heightU), powerLimitW, usual.weightLimitKg};
}

RackShare shareOf(const SystemPart& server, const Catalog& parts)
{
    return {server.heightU + 1.0 * server.scaleUpTrays / server.serversPerSystem, plannedPowerW(server, parts),
            server.weightKg / server.serversPerSystem};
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
