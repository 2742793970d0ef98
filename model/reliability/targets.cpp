#include "model/reliability/targets.h"

#include "model/base/arithmetic.h"
#include "model/base/error.h"
#include "model/cabling/trunks.h"
#include "model/fabric/names.h"

#include "model/design/physical_rows.h"
#include <utility>

namespace fabricscape {

namespace {

std::optional<Target> findTransceiver(const Fabric& fabric, std::string_view name)
{
    const std::size_t colon = name.rfind(':');
    const DeviceId device = findDevice(fabric, name.substr(0, colon));
    const std::optional<std::size_t> cage = numberAfter("cage", name.substr(colon + 1));
    if (!device.valid() || !cage)
        return std::nullopt;
    Target target{TargetKind::Transceiver};
    for (const LinkId link : fabric.linksOf(device))
        if (std::cmp_equal((fabric.links[link].portAt(device) - 1) / fabric.devices[device].lanesPerCage + 1, *cage))
            target.links.push_back(link);
    return target.links.empty() ? std::nullopt : std::optional(target);
}

Target gpuTarget(const Fabric& fabric, GpuId gpu)
{
    // An adapter that the GPU shares keeps serving the other GPUs, so its links do not fail.
    Target target{.kind = TargetKind::Gpu, .gpu = gpu};
    for (const LinkId link : fabric.linksOf(fabric.gpus[gpu].server))
        if (fabric.gpuOf(link) == gpu && fabric.gpusOf(link).size() == 1)
            target.links.push_back(link);
    return target;
}

/// Resolves a name such as "gpu-5:up3" in a torus pod, where scale-up links are ordinary links of the fabric.
LinkId findPodLink(const Fabric& fabric, std::string_view name)
{
    const std::size_t colon = name.rfind(':');
    const std::size_t number = numberAfter("up", name.substr(colon + 1)).value_or(0);
    const GpuId chip = number >= 1 && number <= torusLinksPerChip ? findGpu(fabric, name.substr(0, colon)) : GpuId();
    if (!chip.valid() || !fabric.systemOf(chip).isTorusPod())
        return {};
    const DeviceId server = fabric.gpus[chip].server;
    const int port = fabric.placeInServer(chip) * torusLinksPerChip + static_cast<int>(number) - 1;
    return fabric.linkAt(server, fabric.portOf(server, Network::ScaleUp, port));
}

std::optional<Target> findTrunk(const Cluster& cluster, std::string_view name)
{
    constexpr std::string_view byLink = "trunk@";
    const std::optional<std::size_t> number = numberAfter("trunk", name);
    const LinkId link = sameLetters(name.substr(0, byLink.size()), byLink)
                            ? findLink(cluster.fabric, name.substr(byLink.size()))
                            : LinkId();
    if (!number && !link.valid())
        return std::nullopt;
    const Grouped<LinkId> trunks = linksByTrunk(cluster.fabric, cluster.cabling);
    for (std::size_t trunk = 0; trunk < trunks.groupCount(); ++trunk)
        if (number ? *number == trunk + 1 : std::ranges::binary_search(trunks[trunk], link))
            return Target{TargetKind::Trunk, {trunks[trunk].begin(), trunks[trunk].end()}};
    return std::nullopt;
}

/// Returns the text after `prefix`, which is matched in any case, or nothing if the name does not start with it.
std::optional<std::string_view> textAfter(std::string_view prefix, std::string_view name)
{
    name = trimmed(name);
    return sameWord(name.substr(0, prefix.size()), prefix)
               ? std::optional(name.substr(std::min(name.size(), prefix.size())))
               : std::nullopt;
}

Target targetOfRacks(const Fabric& fabric, TargetKind kind, std::vector<RackId> racks)
{
    Target target{.kind = kind, .racks = std::move(racks)};
    std::ranges::sort(target.racks);
    for (const RackId rack : target.racks)
        for (const DeviceId device : fabric.devicesIn(rack))
            target.devices.push_back(device);
    return target;
}

/// Finds the row, pod or hall with the given name.
std::optional<Target> findPlace(const Fabric& fabric, std::string_view name)
{
    const auto racksWhere = [&](auto isWanted) {
        std::vector<RackId> racks;
        for (const RackId rack : fabric.racks.ids())
            if (isWanted(fabric.racks[rack]))
                racks.push_back(rack);
        return racks;
    };
    if (const RackId rack = findRack(fabric, textAfter("row-", name).value_or("")); rack.valid())
        return targetOfRacks(fabric, TargetKind::Row, racksInRowOf(*fabric.design, fabric.racks, rack));
    if (const HallId hall = findHall(*fabric.design, textAfter("hall:", name).value_or("")); hall.valid())
        return targetOfRacks(fabric, TargetKind::Hall, racksWhere([&](const Rack& rack) { return rack.hall == hall; }));
    if (const std::optional<std::size_t> pod = numberAfter("pod", name); pod > 0)
        if (auto racks = racksWhere([&](const Rack& rack) { return std::cmp_equal(rack.groups.pod, *pod); });
            !racks.empty())
            return targetOfRacks(fabric, TargetKind::Pod, std::move(racks));
    return std::nullopt;
}

/// A design without a compute network, such as a torus, has no plane.
std::optional<Target> findPlane(const Fabric& fabric, std::string_view name)
{
    const std::size_t number = numberAfter("plane", name).value_or(0);
    if (number == 0 || std::cmp_greater(number, fabric.planes))
        return std::nullopt;
    Target target = planeTarget(fabric, static_cast<int>(number - 1));
    return target.links.empty() && target.devices.empty() ? std::nullopt : std::optional(std::move(target));
}

} // namespace

std::optional<Target> findPlantUnit(const Fabric& fabric, std::string_view name)
{
    const std::vector<PlantUnit>& plant = fabric.design->plant;
    for (const PlantKind kind : allOf<PlantKind>()) {
        const std::optional<std::size_t> number = numberAfter(nameOf(kind), name);
        for (std::size_t unit = 0; number && unit < plant.size(); ++unit)
            if (plant[unit].kind == kind && std::cmp_equal(plant[unit].number, *number))
                return Target{
                    .kind = targetKindOf(kind), .racks = racksIn(fabric.racks, plant[unit].racks), .plantUnit = unit};
    }
    return std::nullopt;
}

std::optional<Target> findTarget(const Cluster& cluster, std::string_view name)
{
    const Fabric& fabric = cluster.fabric;
    if (const RackId rack = findRack(fabric, name); rack.valid()) {
        Target target{.kind = TargetKind::Rack, .rack = rack};
        for (const DeviceId device : fabric.devicesIn(rack))
            target.devices.push_back(device);
        return target;
    }
    if (const DeviceId device = findDevice(fabric, name); device.valid())
        return Target{fabric.devices[device].isServer() ? TargetKind::Server : TargetKind::Switch, {}, {device}};
    if (const LinkId link = findLink(fabric, name); link.valid())
        return Target{TargetKind::Link, {link}};
    if (std::optional<Target> transceiver = findTransceiver(fabric, name))
        return transceiver;
    try {
        if (const std::optional<Leg> stretch = cluster.cabling.trays.findStretch(name))
            return Target{.kind = TargetKind::Tray, .stretch = stretch};
    } catch (const InputError&) {
        return std::nullopt; // The name starts with a tray's name, but what follows is not a valid position.
    }
    if (const GpuId gpu = findGpu(fabric, name); gpu.valid())
        return gpuTarget(fabric, gpu);
    if (const std::optional<InsidePart> part = findInsidePart(fabric, name))
        return insideTarget(fabric, *part);
    if (const LinkId link = findPodLink(fabric, name); link.valid())
        return Target{TargetKind::Link, {link}};
    if (std::optional<Target> plane = findPlane(fabric, name))
        return plane;
    if (std::optional<Target> place = findPlace(fabric, name))
        return place;
    if (std::optional<Target> unit = findPlantUnit(fabric, name))
        return unit;
    return findTrunk(cluster, name);
}

std::vector<LinkId> linksOf(const Cluster& cluster, const Target& target)
{
    std::vector<LinkId> links = target.links;
    const auto append = [&](std::span<const LinkId> more) { links.insert(links.end(), more.begin(), more.end()); };
    for (const DeviceId device : target.devices)
        append(cluster.fabric.linksOf(device));
    if (target.stretch)
        for (const BundleId bundle : cluster.cabling.bundlesThrough(*target.stretch))
            append(cluster.cabling.linksOf(bundle));
    sortDistinct(links);
    return links;
}

bool hasModuleAt(const Cluster& cluster, LinkId link, DeviceId end)
{
    const CageId cage = cluster.fabric.devices[end].cageOf(cluster.fabric.links[link].portAt(end));
    return isModule(cluster.cabling.cables[link].kind) && cluster.cabling.cageMedia[cage] != noPart;
}

Target planeTarget(const Fabric& fabric, int plane)
{
    Target target{TargetKind::Plane};
    for (const LinkId link : fabric.links.ids())
        if (fabric.links[link].plane == plane && fabric.tierOf(link) == 0)
            target.links.push_back(link);
    for (const DeviceId device : fabric.devices.ids())
        if (fabric.devices[device].plane == plane)
            target.devices.push_back(device);
    return target;
}

std::string planeName(int plane)
{
    return "plane-" + std::to_string(plane + 1);
}

std::string hallTargetName(const Hall& hall)
{
    return "hall:" + hall.name;
}

Target insideTarget(const Fabric& fabric, const InsidePart& part)
{
    if (part.link.valid())
        return {.kind = TargetKind::ScaleUpLink, .inside = part};
    const bool isChip = part.chip.valid() || fabric.layoutOf(part.assembly).switches[part.holder].isOnBoard;
    return {.kind = isChip ? TargetKind::ScaleUpChip : TargetKind::ScaleUpTray, .inside = part};
}

std::string trunkName(const Fabric& fabric, std::span<const LinkId> links)
{
    return "trunk@" + linkName(fabric, links.front());
}

bool isPositional(std::string_view name)
{
    return numberAfter("gpu", name) || numberAfter("gpu", name.substr(0, name.rfind(':'))) ||
           numberAfter("trunk", name);
}

std::string stableName(const Cluster& cluster, std::string_view name)
{
    const std::optional<Target> target = isPositional(name) ? findTarget(cluster, name) : std::nullopt;
    if (target && target->kind == TargetKind::Gpu)
        return gpuName(cluster.fabric, target->gpu);
    if (target && target->inside)
        return nameOfPart(cluster.fabric, *target->inside);
    if (target && target->kind == TargetKind::Link)
        return linkName(cluster.fabric, target->links.front());
    return target && target->kind == TargetKind::Trunk ? trunkName(cluster.fabric, target->links) : std::string(name);
}

} // namespace fabricscape
