#include "model/reliability/failures.h"

#include "model/base/arithmetic.h"
#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/base/random.h"
#include "model/bill/plant_supply.h"
#include "model/cabling/trunks.h"
#include "model/design/physical_rows.h"
#include "model/fabric/names.h"
#include "model/reliability/scale_up_failures.h"

namespace fabricscape {

namespace {

void weaken(Damage& damage, const Cluster& cluster, const Target& target, double remaining)
{
    if (remaining >= 1)
        return;
    const std::vector<LinkId> links = linksOf(cluster, target);
    weakenScaleUp(damage, cluster.fabric, target, links, remaining);
    for (const LinkId link : links) {
        damage.remaining.resize(cluster.fabric.links.size(), 1);
        if (damage.remaining[link] == 1)
            damage.links.push_back(link);
        damage.remaining[link] = std::min(damage.remaining[link], static_cast<float>(remaining));
    }
    if (target.gpu.valid())
        damage.slowGpus[target.gpu] = std::min(damage.speedOf(target.gpu), remaining);
    if (remaining == 0)
        damage.devices.insert(damage.devices.end(), target.devices.begin(), target.devices.end());
}

Target namedTarget(const Cluster& cluster, const std::string& name)
{
    std::optional<Target> target = findTarget(cluster, name);
    if (!target)
        refuse("there is no rack, device, link or tray named {}{}", inQuotes(name),
               cluster.fabric.links.empty() ? "" : "; names look like " + exampleNames(cluster));
    return std::move(*target);
}

/// Stops the racks that had enough cooling and power before the coolant units and feeds were weakened, and no longer
/// do.
void starveRacks(Damage& damage, const Cluster& cluster, std::span<const double> remaining)
{
    for (const PlantKind kind : allOf<PlantKind>()) {
        std::vector<RackId> starved;
        std::ranges::set_difference(assessSupply(cluster.fabric, cluster.bill, kind, remaining).starved,
                                    assessSupply(cluster.fabric, cluster.bill, kind).starved,
                                    std::back_inserter(starved));
        Target racks{.kind = TargetKind::Rack, .racks = starved};
        for (const RackId rack : starved)
            for (const DeviceId device : cluster.fabric.devicesIn(rack))
                racks.devices.push_back(device);
        weaken(damage, cluster, racks, 0);
    }
}

/// Returns the damage at a moment when the flapping parts are all up or, with `flappingAreDown`, all down.
Damage damageAtOneTime(const Cluster& cluster, std::span<const Failure> failures, bool flappingAreDown)
{
    Damage damage;
    std::vector<double> plantRemaining;
    for (const Failure& failure : failures) {
        const double remaining = failure.downShare == 0 ? failure.remaining : flappingAreDown ? 0 : 1;
        for (const std::string& name : failure.names) {
            const Target target = namedTarget(cluster, name);
            weaken(damage, cluster, target, remaining);
            if (target.plantUnit) {
                plantRemaining.resize(cluster.design().plant.size(), 1);
                plantRemaining[*target.plantUnit] = std::min(plantRemaining[*target.plantUnit], remaining);
            }
        }
    }
    if (!plantRemaining.empty())
        starveRacks(damage, cluster, plantRemaining);
    sortDistinct(damage.devices);
    return damage;
}

/// The names of all rows, pods, halls, coolant units or feeds.
std::vector<std::string> namesOfPlaces(const Fabric& fabric, TargetKind kind)
{
    const Design& design = *fabric.design;
    std::vector<std::string> names;
    if (kind == TargetKind::Row) {
        for (const PhysicalRow& row : findPhysicalRows(design, fabric.racks))
            names.push_back("row-" + rackName(fabric, row.racks.front()));
    } else if (kind == TargetKind::Pod) {
        for (const Row& row : design.rows)
            if (row.groups.pod > 0)
                names.push_back(fmt::format("pod-{}", row.groups.pod));
        sortDistinct(names);
    } else if (kind == TargetKind::Hall) {
        std::ranges::transform(design.halls, std::back_inserter(names), hallTargetName);
    } else {
        for (const PlantUnit& unit : design.plant)
            if (targetKindOf(unit.kind) == kind)
                names.push_back(unit.name());
    }
    return names;
}

/// The indices of the live parts of one kind, and a function that names a part by its index. Names are built only for
/// the parts that are drawn.
struct Population {
    std::vector<std::uint32_t> alive;
    std::function<std::string(std::uint32_t)> nameOf;
};

Population populationOf(const Cluster& cluster, const Damage& damage, TargetKind kind)
{
    const Fabric& fabric = cluster.fabric;
    Population population;
    const auto among = [&](std::size_t count, const auto& isAlive, const auto& name) {
        for (std::uint32_t index = 0; index < count; ++index)
            if (isAlive(index))
                population.alive.push_back(index);
        population.nameOf = name;
    };
    const auto all = [](std::uint32_t) { return true; };
    const auto carries = [&](LinkId link) {
        return fabric.links[link].network == Network::Compute && damage.shareOf(link) > 0;
    };
    switch (kind) {
    case TargetKind::Link:
        among(
            fabric.links.size(),
            [&](std::uint32_t index) {
                const LinkId link(index);
                return fabric.links[link].network == Network::ScaleUp ? damage.shareOf(link) > 0
                                                                      : fabric.tierOf(link) > 0 && carries(link);
            },
            [&](std::uint32_t link) { return linkName(fabric, LinkId(link)); });
        break;
    case TargetKind::Transceiver: {
        // A cage is identified by the first link end in it. Link i has the ends 2i and 2i + 1.
        std::vector<bool> isSeen(fabric.cageCount);
        const auto endOf = [&](std::uint32_t end) {
            const Link& link = fabric.links[LinkId(end / 2)];
            return end % 2 == 0 ? LinkEnd{link.a, link.portA} : LinkEnd{link.b, link.portB};
        };
        among(
            2 * fabric.links.size(),
            [&](std::uint32_t end) {
                const std::size_t cage = fabric.devices[endOf(end).device].cageOf(endOf(end).port).index();
                const bool isFirst = !isSeen[cage];
                isSeen[cage] = true;
                return isFirst && carries(LinkId(end / 2)) && hasModuleAt(cluster, LinkId(end / 2), endOf(end).device);
            },
            [&fabric, endOf](std::uint32_t end) { return cageName(fabric, endOf(end).device, endOf(end).port); });
        break;
    }
    case TargetKind::Switch:
    case TargetKind::Server:
        among(
            fabric.devices.size(),
            [&](std::uint32_t index) {
                const Device& device = fabric.devices[DeviceId(index)];
                return device.isServer() == (kind == TargetKind::Server) &&
                       (device.network == Network::Compute || device.network == Network::ScaleUp) &&
                       !std::ranges::binary_search(damage.devices, DeviceId(index));
            },
            [&](std::uint32_t device) { return deviceName(fabric, DeviceId(device)); });
        break;
    case TargetKind::Rack:
        among(fabric.racks.size(), all, [&](std::uint32_t rack) { return rackName(fabric, RackId(rack)); });
        break;
    case TargetKind::Tray: {
        const TrayNetwork& trays = cluster.cabling.trays;
        among(
            std::max<std::size_t>(1, trays.stops.size()) - 1,
            [&](std::uint32_t stop) { return trays.stops[StopId(stop)].line == trays.stops[StopId(stop + 1)].line; },
            [&trays](std::uint32_t segment) { return trays.segmentName(SegmentId(segment)); });
        break;
    }
    case TargetKind::Trunk: {
        const Grouped<LinkId> trunks = linksByTrunk(fabric, cluster.cabling);
        among(trunks.groupCount(), all,
              [&fabric, trunks](std::uint32_t trunk) { return trunkName(fabric, trunks[trunk]); });
        break;
    }
    case TargetKind::Plane:
        among(
            fabric.planes, [&](int plane) { return findTarget(cluster, planeName(plane)).has_value(); }, planeName);
        break;
    case TargetKind::Gpu:
        among(
            fabric.gpus.size(), [&](std::uint32_t gpu) { return damage.speedOf(GpuId(gpu)) > 0; },
            [&](std::uint32_t gpu) { return gpuName(fabric, GpuId(gpu)); });
        break;
    case TargetKind::Row:
    case TargetKind::Pod:
    case TargetKind::Hall:
    case TargetKind::CoolantUnit:
    case TargetKind::PowerFeed: {
        const std::vector<std::string> names = namesOfPlaces(fabric, kind);
        among(names.size(), all, [names](std::uint32_t index) { return names[index]; });
        break;
    }
    case TargetKind::ScaleUpLink:
    case TargetKind::ScaleUpChip:
    case TargetKind::ScaleUpTray: break;
    }
    return population;
}

} // namespace

Damage damageFrom(const Cluster& cluster, std::span<const Failure> failures)
{
    Damage damage = damageAtOneTime(cluster, failures, false);
    for (const Failure& failure : failures)
        damage.downShare = std::max(damage.downShare, failure.downShare);
    if (damage.downShare == 0)
        return damage;
    Damage down = damageAtOneTime(cluster, failures, true);
    damage.links = down.links;
    damage.whileDown = std::make_shared<const Damage>(std::move(down));
    return damage;
}

Damage damageFrom(const Cluster& cluster, const Target& target)
{
    Damage damage;
    weaken(damage, cluster, target, 0);
    return damage;
}

std::vector<Failure> randomFailures(const Cluster& cluster, const Damage& damage, TargetKind kind, int count,
                                    std::uint64_t seed)
{
    if (count == 0)
        return {};
    if (isInsideKind(kind))
        return randomScaleUpFailures(cluster.fabric, damage, kind, count, seed);
    auto [alive, nameOfPart] = populationOf(cluster, damage, kind);
    if (count > std::ssize(alive))
        refuse("{} cannot fail at random: the design has {} live {}", formatCount(count), formatCount(alive.size()),
               kind == TargetKind::Link ? "links between switches" : fmt::format("parts of the kind {}", nameOf(kind)));
    Random random(seed);
    std::vector<Failure> failures;
    for (int drawn = 0; drawn < count; ++drawn) {
        std::swap(alive[drawn], alive[drawn + random.below(alive.size() - drawn)]);
        failures.push_back({{nameOfPart(alive[drawn])}});
    }
    return failures;
}

std::string exampleNames(const Cluster& cluster)
{
    const Fabric& fabric = cluster.fabric;
    if (fabric.links.empty())
        return "R1 (a rack) and gpu-0";
    const Link& link = fabric.links.back();
    const bool hasChips = !fabric.assemblies.empty() && !fabric.layoutOf(AssemblyId(0)).chips.empty();
    const std::string scaleUpSwitch =
        hasChips ? nameOfPart(fabric, {AssemblyId(0), InsideSwitchId(0)}) + " (a scale-up switch), " : "";
    return fmt::format("{} (a rack), {} (a device), {} (a link), {} (a transceiver), {} (a tray), trunk-1, plane-1, "
                       "gpu-0, gpu-0:up1 (a scale-up link), {}row-R1, pod-1, hall:NAME, cdu-1 and feed-1",
                       rackName(fabric, RackId(0)), deviceName(fabric, link.b), linkName(fabric, LinkId(0)),
                       cageName(fabric, link.b, link.portB), cluster.cabling.trays.lines.back().name, scaleUpSwitch);
}

Design withStableNames(Design design)
{
    std::vector<std::string*> names;
    const auto collect = [&](std::vector<Failure>& failures) {
        for (Failure& failure : failures)
            for (std::string& name : failure.names)
                names.push_back(&name);
    };
    for (Scenario& scenario : design.scenarios)
        collect(scenario.failures);
    for (Scene& scene : design.scenes) {
        collect(scene.failures);
        collect(scene.task.failures);
        names.insert(names.end(), {&scene.inside.focus, &scene.inside.traceFrom, &scene.inside.traceTo});
        for (Callout& callout : scene.options.callouts)
            names.push_back(&callout.target);
    }
    std::erase_if(names, [](const std::string* name) { return !isPositional(*name); });
    if (!names.empty()) {
        const Cluster cluster = buildCluster(design);
        for (std::string* name : names)
            *name = stableName(cluster, *name);
    }
    return design;
}

} // namespace fabricscape
