#include "model/pattern/pattern_members.h"

#include "model/base/arithmetic.h"
#include "model/base/partition.h"
#include "model/pattern/traffic_pattern.h"
#include "model/traffic/collectives.h"

namespace fabricscape {
namespace {

using GpuRun = std::span<const GpuId>;

/// With more domains than this, their insides are not drawn.
constexpr std::size_t mostOpenedDomains = 4;
constexpr std::size_t usualMembers = 16;

void joinTalkers(const Demands& demands, Partition& sets)
{
    const auto joinAll = [&](std::span<const GpuWeight> members, GpuId to) {
        for (const GpuWeight& member : members)
            sets.join(member.gpu.index(), to.index());
    };
    for (const std::vector<Flow>* flows : {&demands.flows, &demands.inDomains.pairs})
        for (const Flow& flow : *flows)
            sets.join(flow.from.index(), flow.to.index());
    for (const Exchange& exchange : demands.exchanges) {
        joinAll(exchange.senders, exchange.receivers.front().gpu);
        joinAll(exchange.receivers, exchange.receivers.front().gpu);
    }
    for (std::size_t index = 0; index < demands.inDomains.patterns.size(); ++index)
        joinAll(demands.inDomains.ranks[index], demands.inDomains.ranks[index].front().gpu);
}

/// Joins neighboring domains for as long as `keyOf(index)` stays the same.
template <class KeyOf>
std::vector<GpuRun> joinedBy(const std::vector<GpuRun>& domains, KeyOf keyOf)
{
    std::vector<GpuRun> runs;
    for (std::size_t index = 0; index < domains.size(); ++index)
        if (index > 0 && keyOf(index) == keyOf(index - 1))
            runs.back() = {runs.back().begin(), domains[index].end()};
        else
            runs.push_back(domains[index]);
    return runs;
}

/// Cuts each domain into equal parts where its size allows that.
std::vector<GpuRun> openedDomains(const std::vector<GpuRun>& domains)
{
    std::vector<GpuRun> parts;
    for (GpuRun rest : domains) {
        const std::size_t least = divideUp(rest.size(), TrafficPattern::mostMembers / domains.size());
        std::size_t size = least;
        while (rest.size() % size != 0 && size < 2 * least)
            ++size;
        for (; !rest.empty(); rest = rest.subspan(parts.back().size()))
            parts.push_back(rest.first(std::min(size, rest.size())));
    }
    return parts;
}

std::vector<GpuRun> foldedTree(const std::vector<GpuRun>& domains, const std::vector<ChainStep>& edges)
{
    constexpr int deepestShown = 4;

    struct Standing {
        int depth = 0;
        GpuId shownAs;
    };

    std::map<GpuId, Standing> standings{{edges.front().from, {0, edges.front().from}}};
    for (const ChainStep& edge : edges) {
        const Standing parent = standings[edge.from];
        standings[edge.to] = {parent.depth + 1, parent.depth < deepestShown ? edge.to : parent.shownAs};
    }
    return joinedBy(domains, [&](std::size_t index) { return standings[domains[index].front()].shownAs; });
}

} // namespace

TalkingGroup talkingGroupOf(const Fabric& fabric, const Demands& demands, GpuId gpu)
{
    if (demands.ranks.empty() || demands.shape == TrafficShape::Pairs)
        return {demands.ranks, 1};
    Partition sets(fabric.gpus.size());
    joinTalkers(demands, sets);
    const std::uint32_t own =
        sets.find((std::ranges::count(demands.ranks, gpu) > 0 ? gpu : demands.ranks.front()).index());
    TalkingGroup group;
    std::vector<bool> isCounted(fabric.gpus.size());
    for (const GpuId rank : demands.ranks) {
        const std::uint32_t set = sets.find(rank.index());
        group.likeGroups += isCounted[set] ? 0 : 1;
        isCounted[set] = true;
        if (set == own)
            group.gpus.push_back(rank);
    }
    if (demands.shape != TrafficShape::Chain)
        sortDistinct(group.gpus);
    return group;
}

std::vector<ChainStep> firstTreeOf(const Fabric& fabric, const Demands& demands, std::span<const GpuId> group)
{
    const auto first = std::ranges::find(demands.chains, group.front(), &ChainStep::from);
    const auto edges = std::ssize(splitIntoDomains(fabric, group)) - 1;
    return {first, first + std::min(edges, demands.chains.end() - first)};
}

std::vector<std::span<const GpuId>> cutIntoMembers(const Fabric& fabric, const Demands& demands,
                                                   std::span<const GpuId> group)
{
    std::vector<GpuRun> domains = splitIntoDomains(fabric, group);
    if (domains.size() <= mostOpenedDomains)
        return openedDomains(domains);
    if (demands.shape == TrafficShape::Tree)
        if (const std::vector<ChainStep> edges = firstTreeOf(fabric, demands, group); !edges.empty())
            return foldedTree(domains, edges);
    if (domains.size() <= TrafficPattern::mostMembers)
        return domains;
    std::vector<GpuRun> pods = joinedBy(domains, [&](std::size_t index) {
        return fabric.rackOf(fabric.gpus[domains[index].front()].server).groups.pod;
    });
    if (usualMembers / 2 <= pods.size() && pods.size() <= TrafficPattern::mostMembers)
        return pods;
    return joinedBy(domains, [&](std::size_t index) { return index * usualMembers / domains.size(); });
}

} // namespace fabricscape
