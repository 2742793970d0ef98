#include "model/traffic/inside_router.h"

#include "model/base/arithmetic.h"
#include "model/base/partition.h"

#include <cmath>

namespace fabricscape {

InsideRouter::InsideRouter(const InsideLayout& layout, const InsideDamage& damage)
    : m_layout(layout), m_islandsOfGpu(layout.gpus)
{
    Partition islands(layout.nodes);
    for (const InsideLinkId id : layout.links.ids()) {
        const InsideLink& link = layout.links[id];
        m_capacities.add(link.gbs * 1e9 * damage.shareOf(layout, id));
        // A path enters and leaves each chip, so a slow chip's share must count once over those two links.
        const double weight =
            damage.ownShareOf(id) * std::sqrt(damage.shareOf(link.a.chip) * damage.shareOf(link.b.chip));
        m_edges.push_back({NodeId(link.a.node), NodeId(link.b.node), weight});
        if (weight > 0 && std::max(link.a.node, link.b.node) < layout.forwardingNodes)
            islands.join(link.a.node, link.b.node);
    }
    m_graph = findTwins(layout.nodes, NodeId(layout.forwardingNodes), m_edges);
    for (int gpu = 0; gpu < layout.gpus; ++gpu) {
        for (const InsideLinkId link : layout.linksByGpu[gpu])
            if (m_capacities[link] > 0)
                m_islandsOfGpu[gpu].push_back(islands.find(layout.links[link].b.node));
        sortDistinct(m_islandsOfGpu[gpu]);
    }
}

bool InsideRouter::reach(int from, int to) const
{
    return std::ranges::any_of(m_islandsOfGpu[from], [&](std::uint32_t island) {
        return std::ranges::binary_search(m_islandsOfGpu[to], island);
    });
}

/// A rank is cut off if it has no live link, or if it cannot reach a larger set of ranks. Ranks are in the same set if
/// they reach the same islands, and ties in size are broken by island number.
void InsideRouter::findCutOff(Ranks ranks, std::vector<int>& cutOff) const
{
    std::map<std::vector<std::uint32_t>, std::vector<int>> alike;
    for (const InsideDemands::Rank& rank : ranks)
        alike[m_islandsOfGpu[rank.gpu]].push_back(rank.gpu);
    const auto companyOf = [](const auto& entry) {
        return std::tuple(!entry.first.empty(), entry.second.size(), entry.first);
    };
    for (const auto& here : alike)
        if (here.first.empty() || std::ranges::any_of(alike, [&](const auto& there) {
                return companyOf(here) < companyOf(there) && !reach(here.second.front(), there.second.front());
            }))
            cutOff.insert(cutOff.end(), here.second.begin(), here.second.end());
}

bool InsideRouter::spreadAmongNeighbors(Ranks ranks, double timesWeight, InsideLoads& loads) const
{
    std::vector<bool> isRank(m_layout.gpus);
    for (const InsideDemands::Rank& rank : ranks)
        isRank[rank.gpu] = true;
    const auto joinsRanks = [&](InsideLinkId link) {
        return m_capacities[link] > 0 && isRank[m_layout.links[link].a.gpu] && isRank[m_layout.links[link].b.gpu];
    };
    Partition joined(m_layout.gpus);
    std::vector<double> usable(m_layout.gpus);
    for (const InsideDemands::Rank& rank : ranks) {
        for (const InsideLinkId link : m_layout.linksByGpu[rank.gpu]) {
            if (joinsRanks(link)) {
                joined.join(m_layout.links[link].a.gpu, m_layout.links[link].b.gpu);
                usable[rank.gpu] += m_capacities[link];
            }
        }
    }
    if (std::ranges::any_of(ranks,
                            [&](const auto& rank) { return joined.find(rank.gpu) != joined.find(ranks[0].gpu); }))
        return false;
    for (const InsideDemands::Rank& rank : ranks)
        for (const InsideLinkId link : m_layout.linksByGpu[rank.gpu])
            if (joinsRanks(link))
                loads.bytes[link][m_layout.links[link].a.gpu == rank.gpu ? 0 : 1] +=
                    timesWeight * rank.weight * m_capacities[link] / usable[rank.gpu];
    return true;
}

/// Each chip sends one sum up to the second tier, and gets one back.
void InsideRouter::reduceInSwitches(Ranks ranks, InsideLoads& loads) const
{
    const auto load = [&](InsideLinkId link, double bytes) {
        loads.bytes[link] = {loads.bytes[link][0] + bytes, loads.bytes[link][1] + bytes};
    };
    std::vector<double> sumAtNode(m_layout.forwardingNodes);
    for (const InsideDemands::Rank& rank : ranks) {
        double usable = 0;
        for (const InsideLinkId link : m_layout.linksByGpu[rank.gpu])
            usable += m_capacities[link];
        for (const InsideLinkId link : m_layout.linksByGpu[rank.gpu]) {
            const double bytes = rank.weight * m_capacities[link] / usable;
            load(link, bytes);
            sumAtNode[m_layout.links[link].b.node] = std::max(sumAtNode[m_layout.links[link].b.node], bytes);
        }
    }
    const auto firstChipOf = [&](const auto& rank) {
        return m_layout.links[m_layout.linksByGpu[rank.gpu].front()].b.chip;
    };
    if (firstChipOf(ranks.front()) == firstChipOf(ranks.back()))
        return;
    std::vector<double> upward(m_layout.forwardingNodes);
    for (const InsideLinkId link : m_layout.links.ids())
        if (m_layout.links[link].cable.valid())
            upward[m_layout.links[link].a.node] += m_capacities[link];
    for (const InsideLinkId link : m_layout.links.ids())
        if (const std::uint32_t node = m_layout.links[link].a.node;
            m_layout.links[link].cable.valid() && upward[node] > 0)
            load(link, sumAtNode[node] * m_capacities[link] / upward[node]);
}

void InsideRouter::addGroup(DomainPattern pattern, Ranks ranks, NodeDemands& routed, InsideLoads& loads) const
{
    const std::size_t count = ranks.size();
    const double timesWeight = pattern == DomainPattern::AllPairs ? count - 1.0
                               : pattern == DomainPattern::Tree   ? 2
                                                                  : 1;
    for (const InsideDemands::Rank& rank : ranks)
        loads.sentBytes += timesWeight * rank.weight;
    if (pattern == DomainPattern::AllPairs) {
        NodeExchange& exchange = routed.exchanges.emplace_back();
        for (const InsideDemands::Rank& rank : ranks) {
            exchange.senders.push_back({nodeOf(rank.gpu), 1});
            exchange.receivers.push_back({nodeOf(rank.gpu), rank.weight});
        }
        return;
    }
    const bool hasSwitches = m_layout.kind == ScaleUpKind::Switched;
    if (hasSwitches && pattern == DomainPattern::InSwitches)
        return reduceInSwitches(ranks, loads);
    if (!hasSwitches && spreadAmongNeighbors(ranks, timesWeight, loads))
        return;
    for (std::size_t place = 0; place < count; ++place) {
        const auto [gpu, weight] = ranks[place];
        routed.flows.push_back({nodeOf(gpu), nodeOf(ranks[(place + 1) % count].gpu), weight});
        if (pattern == DomainPattern::Tree)
            routed.flows.push_back({nodeOf(gpu), nodeOf(ranks[(place + count - 1) % count].gpu), weight});
    }
}

void InsideRouter::timeLinks(InsideLoads& loads) const
{
    IdVector<ChipId, double> upwardS(m_layout.chips.size());
    for (const InsideLinkId link : m_layout.links.ids()) {
        loads.busyS.add(m_capacities[link] > 0 ? std::ranges::max(loads.bytes[link]) / m_capacities[link] : 0);
        if (const ChipId chip = m_layout.links[link].a.chip; chip.valid())
            upwardS[chip] = std::max(upwardS[chip], loads.busyS[link]);
    }
    loads.gpuBusyS.resize(m_layout.gpus);
    for (int gpu = 0; gpu < m_layout.gpus; ++gpu) {
        for (const InsideLinkId link : m_layout.linksByGpu[gpu]) {
            const ChipId chip = m_layout.links[link].b.chip;
            const double aboveS = chip.valid() && loads.busyS[link] > 0 ? upwardS[chip] : 0;
            loads.gpuBusyS[gpu] = std::max({loads.gpuBusyS[gpu], loads.busyS[link], aboveS});
        }
    }
}

InsideLoads InsideRouter::route(const InsideDemands& demands) const
{
    InsideLoads loads;
    loads.bytes.resize(m_layout.links.size());
    NodeDemands routed;
    Ranks rest = demands.ranks;
    for (const InsideDemands::Group& group : demands.groups) {
        findCutOff(rest.first(group.size), loads.cutOff);
        if (loads.cutOff.empty())
            addGroup(group.pattern, rest.first(group.size), routed, loads);
        rest = rest.subspan(group.size);
    }
    for (const InsideDemands::Pair& pair : demands.pairs) {
        if (!reach(pair.from, pair.to))
            findCutOff(std::array{InsideDemands::Rank{pair.from}, InsideDemands::Rank{pair.to}}, loads.cutOff);
        routed.flows.push_back({nodeOf(pair.from), nodeOf(pair.to), pair.bytes});
        loads.sentBytes += pair.bytes;
    }
    sortDistinct(loads.cutOff);
    if (loads.cutOff.empty() && !(routed.flows.empty() && routed.exchanges.empty())) {
        const std::vector<double> sprayed = spray(m_graph, m_edges, routed);
        for (const InsideLinkId link : m_layout.links.ids())
            for (const std::size_t way : {0, 1})
                loads.bytes[link][way] += sprayed[std::size_t{2} * link.index() + way];
    }
    timeLinks(loads);
    return loads;
}

std::vector<Usage> InsideRouter::usagesOf(int from, int to) const
{
    const std::vector<double> shares = spray(m_graph, m_edges, {.flows = {{nodeOf(from), nodeOf(to), 1}}});
    std::vector<Usage> usages;
    for (std::uint32_t resource = 0; resource < shares.size(); ++resource)
        if (shares[resource] > 0)
            usages.push_back({resource, static_cast<float>(shares[resource])});
    return usages;
}

} // namespace fabricscape
