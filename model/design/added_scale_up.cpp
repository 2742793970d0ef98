#include "model/design/added_scale_up.h"

#include "model/base/arithmetic.h"
#include "model/design/rack_load.h"
#include "model/parts/inside_layout.h"
#include "model/parts/system_inside.h"

namespace fabricscape {
namespace {

/// One tier's added switches, with their ends of the cables between the tiers.
struct TierNeeds {
    int trays = 0;
    int heightU = 0;
    double powerW = 0;
};

double cableEndW(const SystemPart& system, const Catalog& parts, bool onCopper)
{
    if (const MediumId named = parts.findMedium(system.inside.medium); named.valid())
        return parts.media[named].powerW;
    double copperW = 0;
    for (const MediumPart& medium : parts.media)
        if (medium.kind == MediumKind::ActiveCopper && medium.gbps == parts.scaleUpCableGbps(system))
            copperW = std::max(copperW, medium.powerW);
    return onCopper && copperW > 0 ? copperW : hottestModuleW(parts.scaleUpCableGbps(system), parts);
}

/// Returns what each tier needs, the lower tier first.
std::array<TierNeeds, 2> needsOfTiers(const SystemPart& system, const Catalog& parts, int servers, double endW)
{
    const int enclosureGpus = insideOf(system).gpus;
    std::vector<int> enclosures;
    for (int left = servers * system.gpusPerServer; left > 0; left -= enclosureGpus)
        enclosures.push_back(std::min(left, enclosureGpus));
    const InsideLayout layout = planInside(system, std::move(enclosures), parts.scaleUpCableGbps(system));
    std::array<TierNeeds, 2> tiers;
    if (!layout.secondTier)
        return tiers;
    const double chipW = addedChipOf(system).powerW;
    for (const InsideSwitch& holder : layout.switches) {
        if (holder.isAdded) {
            TierNeeds& tier = tiers[holder.isSecondTier ? 1 : 0];
            tier = {tier.trays + 1, tier.heightU + holder.heightU, tier.powerW + holder.chips * chipW};
        }
    }
    const SecondTier& second = *layout.secondTier;
    const double uplinks = 1.0 * second.sections * second.sectionGpus * layout.chipOfPlane.size();
    for (TierNeeds& tier : tiers)
        tier.powerW += std::ceil(uplinks / second.linksPerCable) * second.cablesPerLink * endW;
    return tiers;
}

/// Spreads `heightU` over the servers, rounded up to whole units per server, or per rack for a system sold as one.
double heightPerServer(int heightU, int servers, const SystemPart& system)
{
    return 1.0 * divideUp(heightU, divideUp(servers, system.serversPerSystem)) / system.serversPerSystem;
}

double usualServersPerRack(const SystemPart& system, const Catalog& parts)
{
    if (system.serversPerSystem > 1)
        return system.serversPerSystem;
    return std::floor(
        std::min(RackType().heightU / soldHeightU(system), system.rackPowerW / plannedPowerW(system, parts)));
}

/// Whether the second tier of a whole domain would push servers out of the racks that they usually fill.
bool needsSwitchRacks(const SystemPart& system, const Catalog& parts)
{
    const int servers = serversPerAssembly(system);
    const auto [lower, upper] = needsOfTiers(system, parts, servers, 0);
    const double usualServers = usualServersPerRack(system, parts);
    const double eachU = soldHeightU(system) + heightPerServer(lower.heightU + upper.heightU, servers, system);
    return servers > usualServers && usualServers * eachU > RackType().heightU + 1e-9;
}

/// The most second-tier trays that fit in one rack, by its height and by what air can cool.
int traysPerSwitchRack(const SystemPart& system, const Catalog& parts, int servers)
{
    const bool isOnCopper = servers <= mostRacksOnCopper * usualServersPerRack(system, parts);
    const TierNeeds upper = needsOfTiers(system, parts, servers, cableEndW(system, parts, isOnCopper))[1];
    const double byHeight = 1.0 * RackType().heightU * upper.trays / upper.heightU;
    const double byPower = Assumptions().airCoolingLimitW * upper.trays / upper.powerW;
    return std::max(1, static_cast<int>(std::min(byHeight, byPower)));
}

} // namespace

int serversPerEnclosure(const SystemPart& system)
{
    return system.isTorusPod() || system.gpusPerServer == 0 ? 1
                                                            : std::max(1, insideOf(system).gpus / system.gpusPerServer);
}

int serversPerAssembly(const SystemPart& system)
{
    if (system.isTorusPod() || system.gpusPerServer == 0)
        return 1;
    return std::max(1, enclosuresPerDomain(system) * insideOf(system).gpus / system.gpusPerServer);
}

AddedScaleUp addedScaleUpOf(const SystemPart& system, const Catalog& parts, int servers, bool onCopper)
{
    if (enclosuresPerDomain(system) == 1 || servers == 0)
        return {};
    const auto [lower, upper] = needsOfTiers(system, parts, servers, cableEndW(system, parts, onCopper));
    if (upper.trays == 0)
        return {};
    AddedScaleUp added{.traysPerSwitchRack = traysPerSwitchRack(system, parts, servers)};
    if (needsSwitchRacks(system, parts)) {
        added.switchRacks = divideUp(upper.trays, added.traysPerSwitchRack);
        added.switchRackW = divideUp(upper.trays, added.switchRacks) * upper.powerW / upper.trays;
        added.heightU = heightPerServer(lower.heightU, servers, system);
        added.powerW = lower.powerW / servers;
    } else {
        added.heightU = heightPerServer(lower.heightU + upper.heightU, servers, system);
        // Trays are dealt out whole, so a server may be left with one more than its share.
        added.powerW = (lower.powerW + upper.powerW) / servers + upper.powerW / upper.trays / system.serversPerSystem;
    }
    return added;
}

} // namespace fabricscape
