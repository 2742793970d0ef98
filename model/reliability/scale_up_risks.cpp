#include "model/reliability/scale_up_risks.h"

#include "model/reliability/scale_up_failures.h"
#include "model/traffic/scale_up_traffic.h"

namespace fabricscape {
namespace {

struct AlikeAssemblies {
    AssemblyId busiest;
    double busyS = -1;
    std::size_t count = 0;
};

std::vector<AlikeAssemblies> sortAssemblies(const Trials& trials)
{
    const Fabric& fabric = trials.cluster().fabric;
    std::vector<bool> isUsed(fabric.gpus.size());
    for (const GpuId gpu : trials.gpus())
        isUsed[gpu.index()] = true;
    std::map<std::pair<std::uint32_t, int>, AlikeAssemblies> alike;
    for (const AssemblyId assembly : fabric.assemblies.ids()) {
        int used = 0;
        double busyS = 0;
        for (const GpuId gpu : IdRange(fabric.assemblies[assembly].firstGpu, fabric.layoutOf(assembly).gpus)) {
            used += isUsed[gpu.index()] ? 1 : 0;
            for (const RunPhase& phase : trials.healthy().phases)
                busyS += phase.traffic->scaleUpBusyS[gpu];
        }
        AlikeAssemblies& group = alike[{fabric.assemblies[assembly].layout, used}];
        ++group.count;
        if (busyS > group.busyS)
            group = {assembly, busyS, group.count};
    }
    std::vector<AlikeAssemblies> groups;
    std::ranges::transform(alike, std::back_inserter(groups), [](const auto& entry) { return entry.second; });
    return groups;
}

/// The busy time of each link and each chip, and the number of links on each chip.
struct PartLoads {
    IdVector<InsideLinkId, double> linkS;
    IdVector<ChipId, double> chipS;
    IdVector<ChipId, std::size_t> chipLinks;
};

PartLoads loadsOfParts(const Trials& trials, AssemblyId assembly)
{
    const Fabric& fabric = trials.cluster().fabric;
    const InsideLayout& layout = fabric.layoutOf(assembly);
    PartLoads loads;
    loads.linkS.resize(layout.links.size());
    loads.chipS.resize(layout.chips.size());
    loads.chipLinks.resize(layout.chips.size());
    for (const RunPhase& phase : trials.healthy().phases)
        std::ranges::transform(loads.linkS, loadsInside(fabric, {}, *phase.traffic->scaleUp, assembly).busyS,
                               loads.linkS.begin(), std::plus());
    for (const InsideLinkId link : layout.links.ids()) {
        for (const InsideEnd& end : {layout.links[link].a, layout.links[link].b}) {
            if (!end.isGpu()) {
                loads.chipS[end.chip] += loads.linkS[link];
                ++loads.chipLinks[end.chip];
            }
        }
    }
    return loads;
}

void addRisksOf(const Trials& trials, const AlikeAssemblies& group, std::vector<Risk>& risks)
{
    struct Sort {
        InsidePart busiest;
        double busyS = -1;
        std::size_t count = 0;
    };

    const Fabric& fabric = trials.cluster().fabric;
    const InsideLayout& layout = fabric.layoutOf(group.busiest);
    const PartLoads loads = loadsOfParts(trials, group.busiest);
    for (const TargetKind kind : {TargetKind::ScaleUpTray, TargetKind::ScaleUpChip, TargetKind::ScaleUpLink}) {
        // Parts are grouped by whether they are in the second tier, how many links fail with them, and link speed.
        std::map<std::tuple<bool, std::size_t, double>, Sort> sorts;
        for (const InsidePart& part : insidePartsOf(fabric, group.busiest, kind)) {
            if (insideTarget(fabric, part).kind != kind)
                continue; // A chip that is alone in its tray is tried as that tray.
            double busyS = part.link.valid() ? loads.linkS[part.link] : 0;
            std::size_t links = part.link.valid() ? 1 : 0;
            if (!part.link.valid()) {
                const InsideSwitch& holder = layout.switches[part.holder];
                for (const ChipId chip :
                     part.chip.valid() ? IdRange(part.chip, 1) : IdRange(holder.firstChip, holder.chips)) {
                    busyS += loads.chipS[chip];
                    links += loads.chipLinks[chip];
                }
            }
            Sort& sort = part.link.valid()
                             ? sorts[{layout.links[part.link].cable.valid(), links, layout.links[part.link].gbs}]
                             : sorts[{layout.switches[part.holder].isSecondTier, links, 0}];
            ++sort.count;
            if (busyS > sort.busyS * (1 + 1e-9))
                sort = {part, busyS, sort.count};
        }
        for (const auto& [key, sort] : sorts)
            risks.push_back({{kind, std::get<0>(key) ? Role::Spine : Role::Leaf},
                             nameOfPart(fabric, sort.busiest),
                             sort.count * group.count,
                             std::get<1>(key)});
    }
}

} // namespace

std::vector<Risk> listScaleUpRisks(const Trials& trials)
{
    std::vector<Risk> risks;
    for (const AlikeAssemblies& group : sortAssemblies(trials))
        addRisksOf(trials, group, risks);
    return risks;
}

} // namespace fabricscape
