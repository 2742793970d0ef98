#include "model/reliability/scale_up_failures.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/base/random.h"
#include "model/fabric/assemblies.h"

namespace fabricscape {
namespace {

IdRange<GpuId> gpusInRack(const Fabric& fabric, RackId rack)
{
    GpuId first;
    std::size_t count = 0;
    for (const DeviceId device : fabric.devicesIn(rack)) {
        first = std::min(first, fabric.devices[device].firstGpu);
        count += fabric.gpusOf(device).size();
    }
    return {first, count};
}

IdRange<GpuId> gpusDrainedByLinkOf(const Fabric& fabric, DeviceId server)
{
    switch (fabric.systemOf(server).inside.linkFailure) {
    case LinkFailure::DrainsServer: return fabric.gpusOf(server);
    case LinkFailure::DrainsRack: return gpusInRack(fabric, fabric.devices[server].rack);
    case LinkFailure::Reroutes:
    case LinkFailure::IsolatesGpu: break;
    }
    return {{}, 0};
}

void drain(Damage& damage, IdRange<GpuId> gpus)
{
    for (const GpuId gpu : gpus)
        damage.slowGpus[gpu] = 0;
}

template <class Key>
void lower(std::map<Key, float>& shares, Key key, double remaining)
{
    float& share = shares.try_emplace(key, 1).first->second;
    share = std::min(share, static_cast<float>(remaining));
}

void killLinksOf(Damage& damage, const Fabric& fabric, GpuId gpu)
{
    const AssemblyId assembly = fabric.assemblyOf(gpu);
    for (const InsideLinkId link : fabric.layoutOf(assembly).linksByGpu[fabric.placeInAssembly(gpu)])
        damage.insides[assembly].links[link] = 0;
}

void weakenPart(Damage& damage, const Fabric& fabric, const InsidePart& part, double remaining)
{
    const InsideLayout& layout = fabric.layoutOf(part.assembly);
    const GpuId first = fabric.assemblies[part.assembly].firstGpu;
    InsideDamage& inside = damage.insides[part.assembly];
    if (part.link.valid())
        lower(inside.links, part.link, remaining);
    else if (part.chip.valid())
        lower(inside.chips, part.chip, remaining);
    else
        for (const ChipId chip : IdRange(layout.switches[part.holder].firstChip, layout.switches[part.holder].chips))
            lower(inside.chips, chip, remaining);
    if (remaining > 0)
        return;
    drain(damage, gpusDrainedBy(fabric, part));
    if (part.link.valid() && layout.links[part.link].a.isGpu() &&
        fabric.systemOf(first).inside.linkFailure == LinkFailure::IsolatesGpu)
        killLinksOf(damage, fabric, first + layout.links[part.link].a.gpu);
}

/// A rack's switch trays fail with the rack. This matters only if they serve GPUs in other racks.
void weakenTraysIn(Damage& damage, const Fabric& fabric, RackId rack, double remaining)
{
    const auto reachesOut = [&](AssemblyId assembly) {
        const InsideLayout& layout = fabric.layoutOf(assembly);
        return !layout.chips.empty() && racksOf(fabric, assembly, {0, layout.gpus}) != std::vector{rack};
    };
    if (std::ranges::any_of(assembliesIn(fabric, rack), reachesOut))
        for (const InsidePart& tray : switchTraysIn(fabric, rack))
            weakenPart(damage, fabric, tray, remaining);
}

/// The GPUs of a torus forward for each other, and a dead one no longer does.
void stopForwarding(Damage& damage, const Fabric& fabric, IdRange<GpuId> gpus)
{
    for (const GpuId gpu : gpus)
        if (const AssemblyId assembly = fabric.assemblyOf(gpu);
            assembly.valid() && fabric.layoutOf(assembly).kind == ScaleUpKind::Torus)
            killLinksOf(damage, fabric, gpu);
}

bool isAlive(const Fabric& fabric, const Damage& damage, const InsidePart& part)
{
    const InsideLayout& layout = fabric.layoutOf(part.assembly);
    const InsideDamage& inside = damage.insideOf(part.assembly);
    if (part.link.valid())
        return inside.shareOf(layout, part.link) > 0;
    return inside.shareOf(part.chip.valid() ? part.chip : layout.switches[part.holder].firstChip) > 0;
}

} // namespace

IdRange<GpuId> gpusDrainedBy(const Fabric& fabric, const InsidePart& part)
{
    const InsideLayout& layout = fabric.layoutOf(part.assembly);
    const GpuId first = fabric.assemblies[part.assembly].firstGpu;
    const Inside& inside = fabric.systemOf(first).inside;
    const auto servedBy = [&](InsideSwitchId holder, bool stops) {
        const Places served = layout.switches[holder].served;
        return IdRange(first + served.first, stops ? served.count : 0);
    };
    if (!part.link.valid())
        return servedBy(part.holder, inside.switchFailure == SwitchFailure::Stops);
    const InsideEnd& lowerEnd = layout.links[part.link].a;
    if (lowerEnd.isGpu())
        return gpusDrainedByLinkOf(fabric, fabric.gpus[first + lowerEnd.gpu].server);
    // A system that cannot route around a GPU's link cannot route around one between its switches either.
    return servedBy(layout.chips[lowerEnd.chip].holder, inside.linkFailure != LinkFailure::Reroutes);
}

void weakenScaleUp(Damage& damage, const Fabric& fabric, const Target& target, std::span<const LinkId> links,
                   double remaining)
{
    if (target.inside)
        weakenPart(damage, fabric, *target.inside, remaining);
    if (target.rack.valid())
        weakenTraysIn(damage, fabric, target.rack, remaining);
    if (!target.plantUnit)
        for (const RackId rack : target.racks)
            weakenTraysIn(damage, fabric, rack, remaining);
    if (remaining > 0)
        return;
    if (target.gpu.valid())
        stopForwarding(damage, fabric, {target.gpu, 1});
    for (const DeviceId device : target.devices)
        stopForwarding(damage, fabric, fabric.gpusOf(device));

    // A torus pod routes around a failed circuit switch, but a cube needs every one of its own links.
    for (const LinkId id : links) {
        const Link& link = fabric.links[id];
        if (link.network != Network::ScaleUp)
            continue;
        const bool lostItsSwitch =
            !fabric.devices[link.b].isServer() && std::ranges::binary_search(target.devices, link.b);
        const IdRange<GpuId> gpus = gpusDrainedByLinkOf(fabric, link.a);
        if (!lostItsSwitch)
            drain(damage, gpus);
    }
}

std::vector<InsidePart> insidePartsOf(const Fabric& fabric, AssemblyId assembly, TargetKind kind)
{
    const InsideLayout& layout = fabric.layoutOf(assembly);
    std::vector<InsidePart> parts;
    if (kind == TargetKind::ScaleUpLink) {
        for (const InsideLinkId link : layout.links.ids())
            parts.push_back({.assembly = assembly, .link = link});
    } else if (kind == TargetKind::ScaleUpChip) {
        for (const ChipId chip : layout.chips.ids())
            parts.push_back(chipPart(fabric, assembly, chip));
    } else {
        for (const InsideSwitchId holder : layout.switches.ids())
            if (!layout.switches[holder].isOnBoard)
                parts.push_back({assembly, holder});
    }
    return parts;
}

std::vector<Failure> randomScaleUpFailures(const Fabric& fabric, const Damage& damage, TargetKind kind, int count,
                                           std::uint64_t seed)
{
    std::map<std::uint32_t, std::vector<InsidePart>> byLayout;
    std::vector<std::uint64_t> partsBefore{0};
    for (const AssemblyId assembly : fabric.assemblies.ids()) {
        const auto [known, isNew] = byLayout.try_emplace(fabric.assemblies[assembly].layout);
        if (isNew)
            known->second = insidePartsOf(fabric, assembly, kind);
        partsBefore.push_back(partsBefore.back() + known->second.size());
    }
    // There may be a hundred million parts, so the shuffle stores only the positions that it has changed.
    std::map<std::uint64_t, std::uint64_t> swapped;
    const auto at = [&](std::uint64_t place) { return swapped.contains(place) ? swapped[place] : place; };
    Random random(seed);
    std::vector<Failure> failures;
    for (std::uint64_t drawn = 0; drawn < partsBefore.back() && std::ssize(failures) < count; ++drawn) {
        const std::uint64_t place = drawn + random.below(partsBefore.back() - drawn);
        const std::uint64_t number = at(place);
        swapped[place] = at(drawn);
        const AssemblyId assembly(std::ranges::upper_bound(partsBefore, number) - partsBefore.begin() - 1);
        InsidePart part = byLayout[fabric.assemblies[assembly].layout][number - partsBefore[assembly.index()]];
        part.assembly = assembly;
        if (isAlive(fabric, damage, part))
            failures.push_back({{nameOfPart(fabric, part)}});
    }
    if (std::ssize(failures) < count)
        refuse("{} cannot fail at random: the design has {} live parts of the kind {}", formatCount(count),
               formatCount(failures.size()), nameOf(kind));
    return failures;
}

} // namespace fabricscape
