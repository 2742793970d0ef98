#include "model/traffic/collectives.h"

#include "model/base/random.h"

#include <bit>
#include <utility>

namespace fabricscape {
namespace {

/// How much of its buffer each rank of a ring sends. A broadcast has no passes, and forwards the whole buffer once.
double ringBufferFraction(int passes, std::size_t ranks)
{
    return passes == 0 ? 1 : passes * (ranks - 1.0) / ranks;
}

using Ranks = std::span<const GpuId>;

/// `weightAt(place)` gives the weight of each of the domain's ranks. A lone rank has nobody to send to.
template <class WeightAt>
void addPattern(Demands& demands, DomainPattern pattern, Ranks domain, WeightAt weightAt)
{
    if (domain.size() < 2)
        return;
    for (std::size_t place = 0; place < domain.size(); ++place)
        demands.inDomains.ranks.append({domain[place], weightAt(place)});
    demands.inDomains.ranks.closeGroup();
    demands.inDomains.patterns.push_back(pattern);
}

/// Adds one ring for each rank of the smallest domain, or `ringLimit` evenly spread rings if that is fewer. A ring
/// visits all of a domain's ranks and crosses to the next domain between ranks at the same position, which keeps it on
/// one rail. `passes` is 0 for a broadcast, in which the data travels once along each ring and the ring is not closed.
void addRings(Demands& demands, const std::vector<Ranks>& domains, double bytes, int passes, std::size_t ringLimit)
{
    const bool leavesDomain = domains.size() > 1;
    const std::size_t ranks = domains.back().end() - domains.front().begin();
    const std::size_t places = std::ranges::min(domains, {}, &Ranks::size).size();
    const std::size_t rings = std::min(places, ringLimit);
    const auto isExit = [&](std::size_t place) {
        return leavesDomain && place < places && place * rings % places < rings;
    };
    const bool isChain = passes == 0;
    const double hopBytes = ringBufferFraction(passes, ranks) * bytes / rings;
    passes = std::max(1, passes);
    for (std::size_t index = 0; index < domains.size(); ++index) {
        const Ranks domain = domains[index];
        addPattern(demands, DomainPattern::Ring, domain,
                   [&](std::size_t place) { return hopBytes * (rings - (isExit(place) ? 1 : 0)); });
        const bool endsChain = isChain && index + 1 == domains.size();
        for (std::size_t place = 0; place < places && !endsChain; ++place)
            if (isExit(place))
                demands.flows.push_back({domain[place], domains[(index + 1) % domains.size()][place], hopBytes});
    }
    demands.networkSteps = std::max(demands.networkSteps, passes * (domains.size() - 1.0));
    demands.stepOrder = StepOrder::Rings;
    demands.shape = isChain ? TrafficShape::Chain : TrafficShape::Ring;
    const std::size_t hops = !leavesDomain ? 0 : isChain ? domains.size() - 1 : domains.size();
    for (std::size_t index = 0; index < hops; ++index)
        demands.chains.push_back(
            {domains[index].front(), domains[(index + 1) % domains.size()].front(),
             index == 0 ? ChainStep::first : static_cast<std::uint32_t>(demands.chains.size() - 1)});
    if (hops > 0)
        demands.chainPasses = std::max(demands.chainPasses, passes * (domains.size() - 1.0) / hops);
    demands.scaleUpSteps = std::max(demands.scaleUpSteps, 1.0 * passes * (ranks - domains.size()));
}

/// Returns the parent of `place` in a binary tree of `count` nodes. Place 0 is the root, and the odd places are leaves.
std::size_t parentInTree(std::size_t place, std::size_t count)
{
    const std::size_t height = std::size_t{1} << std::countr_zero(place);
    const std::size_t above = (place - height) | (2 * height);
    return above < count ? above : place - height;
}

/// Adds two trees over the domains, in which the leaves of one are the inner nodes of the other. On each rail, every
/// edge carries half of `railBytes` down and, if `sumsUp` is set, the same amount up.
void addDoubleTree(Demands& demands, const std::vector<Ranks>& domains, std::size_t rails, double railBytes,
                   bool sumsUp)
{
    const std::size_t count = domains.size();
    demands.stepOrder = StepOrder::Trees;
    demands.shape = TrafficShape::Tree;
    demands.chainPasses = sumsUp ? 2 : 1;
    for (const bool isSecond : {false, true}) {
        const auto domainAt = [&](std::size_t place) {
            return domains[!isSecond ? place : count % 2 == 0 ? count - 1 - place : (place + 1) % count];
        };
        for (std::size_t place = 1; place < count; ++place) {
            for (std::size_t rail = 0; rail < rails; ++rail) {
                const GpuId child = domainAt(place)[rail];
                const GpuId parent = domainAt(parentInTree(place, count))[rail];
                if (sumsUp)
                    demands.flows.push_back({child, parent, railBytes / 2});
                demands.flows.push_back({parent, child, railBytes / 2});
            }
        }
        // The more trailing zero bits a place has, the higher it is in the tree, so this loop goes from the root down.
        std::vector<std::uint32_t> stepTo(count, ChainStep::first);
        for (std::size_t height = std::bit_floor(count); height > 0; height /= 2) {
            for (std::size_t place = height; place < count; place += 2 * height) {
                const std::size_t parent = parentInTree(place, count);
                stepTo[place] = demands.chains.size();
                demands.chains.push_back({domainAt(parent).front(), domainAt(place).front(), stepTo[parent]});
            }
        }
    }
}

/// An all-reduce in two levels: within each domain, and then between the domains on each rail.
void addTwoLevels(Demands& demands, const Fabric& fabric, const CollectiveRun& run, const std::vector<Ranks>& domains,
                  double bytes)
{
    const std::size_t rails = std::ranges::min(domains, {}, &Ranks::size).size();
    const bool reduces =
        run.algorithm != Algorithm::Tree && rails > 2 && std::ranges::all_of(domains, [&](Ranks domain) {
            return fabric.systemOf(fabric.gpus[domain.front()].server).reductionEfficiency > 0;
        });
    demands.reducesInScaleUp = demands.reducesInScaleUp || reduces;
    for (const Ranks domain : domains) {
        const double size = domain.size();
        addPattern(demands, reduces ? DomainPattern::InSwitches : DomainPattern::Tree, domain,
                   [&](std::size_t) { return bytes * (reduces ? 1 + 1 / size : (size - 1) / size); });
        demands.scaleUpSteps = std::max(demands.scaleUpSteps, run.algorithm == Algorithm::Tree ? 2 * (size - 1) : 1);
    }
    const double count = domains.size();
    const bool inSwitches = run.algorithm == Algorithm::InNetwork && run.switchReduction;
    demands.networkSteps = std::max(demands.networkSteps, count == 1   ? 0
                                                          : inSwitches ? 1
                                                                       : 2 * std::ceil(std::log2(count)));
    if (!inSwitches)
        addDoubleTree(demands, domains, rails, bytes / rails, true);
    if (count == 1 ? reduces : inSwitches)
        demands.shape = TrafficShape::Hub;
    if (!inSwitches)
        return;
    // With in-network reduction, each link carries one copy up and one down. Passing the data once around the domains
    // gives the same loads, so it is modeled that way.
    for (std::size_t index = 0; index < domains.size() && count > 1; ++index)
        for (std::size_t rail = 0; rail < rails; ++rail)
            demands.flows.push_back({domains[index][rail], domains[(index + 1) % domains.size()][rail], bytes / rails});
}

/// Each of the first `rails` ranks of a domain has a share of `bytes`, and passes it once around the domain.
void addSharingInDomains(Demands& demands, const std::vector<Ranks>& domains, std::size_t rails, double bytes)
{
    for (const Ranks domain : domains)
        addPattern(demands, DomainPattern::Ring, domain, [&](std::size_t place) {
            const bool nextHasShare = (place + 1) % domain.size() < rails;
            return bytes * (1 - (nextHasShare ? 1.0 / rails : 0));
        });
    demands.scaleUpSteps =
        std::max(demands.scaleUpSteps, std::ranges::max(domains, {}, &Ranks::size).size() > 1 ? 1.0 : 0.0);
}

/// A broadcast goes down two trees on each rail, and the ranks of each domain then share what their rails received. The
/// trees have different roots, so the first root sends half of the buffer to the second.
void addTreeBroadcast(Demands& demands, const std::vector<Ranks>& domains, double bytes)
{
    const std::size_t rails = std::ranges::min(domains, {}, &Ranks::size).size();
    addSharingInDomains(demands, domains, rails, bytes);
    demands.scaleUpSteps = std::max(demands.scaleUpSteps, domains.front().size() - 1.0);
    demands.shape = TrafficShape::Ring;
    if (domains.size() == 1)
        return;
    addDoubleTree(demands, domains, rails, bytes / rails, false);
    // In the second tree the source is a leaf, which already has the data. The flow that would reach it is replaced by
    // one from the source to the second root.
    const Ranks secondRoot = domains[domains.size() % 2 == 0 ? domains.size() - 1 : 1];
    const std::size_t added = 2 * (domains.size() - 1) * rails;
    for (Flow& flow : std::span(demands.flows).last(added))
        if (const auto place = std::ranges::find(domains.front(), flow.to); place != domains.front().end())
            flow = {*place, secondRoot[place - domains.front().begin()], flow.bytes};
    demands.networkSteps = std::max(demands.networkSteps, 1 + std::ceil(std::log2(domains.size())));
}

/// An all-gather or reduce-scatter in two levels: around each domain, and between the domains on each rail by Bruck's
/// steps. The distance halves from step to step while the data doubles, so that most of it goes to near neighbors.
void addDoublingSteps(Demands& demands, const std::vector<Ranks>& domains, double bytes)
{
    const std::size_t count = domains.size();
    const std::size_t rails = std::ranges::min(domains, {}, &Ranks::size).size();
    addSharingInDomains(demands, domains, rails, bytes);
    demands.stepOrder = StepOrder::Trees;
    demands.shape = count > 1 ? TrafficShape::Doubling : TrafficShape::Ring;
    demands.chainPasses = 1;
    std::size_t reached = 0;
    double steps = 0;
    for (std::size_t distance = std::bit_floor(count - 1); distance > 0; distance /= 2) {
        // The pieces that move in this step are bound for the odd multiples of the distance.
        const std::size_t pieces = ((count - 1) / distance + 1) / 2;
        for (std::size_t index = 0; index < count; ++index)
            for (std::size_t rail = 0; rail < rails; ++rail)
                demands.flows.push_back(
                    {domains[index][rail], domains[(index + distance) % count][rail], bytes * pieces / count / rails});
        const std::size_t next = (reached + distance) % count;
        demands.chains.push_back(
            {domains[std::exchange(reached, next)].front(), domains[next].front(),
             steps++ == 0 ? ChainStep::first : static_cast<std::uint32_t>(demands.chains.size() - 1)});
    }
    demands.networkSteps = std::max(demands.networkSteps, steps);
}

/// Each rank sends to the next in a shuffled cycle, so none sends to itself.
void addPermutation(Demands& demands, const Fabric& fabric, Ranks ranks, double bytes, std::uint64_t seed)
{
    std::vector<GpuId> cycle(ranks.begin(), ranks.end());
    Random random(seed + ranks.front().index());
    for (std::size_t left = cycle.size(); left > 1; --left)
        std::swap(cycle[left - 1], cycle[random.below(left)]);
    for (std::size_t index = 0; index < cycle.size(); ++index)
        addTransfer(demands, fabric, cycle[index], cycle[(index + 1) % cycle.size()], bytes);
}

/// Rings run along all three axes both ways at once, so a chip shares its sending among its neighbors in the group.
void addTorusRings(Demands& demands, const Fabric& fabric, Ranks ranks, double bytes, int passes)
{
    std::map<GpuId, std::vector<GpuId>> neighbors;
    const auto join = [&](LinkEnd a, LinkEnd b) {
        const std::array chips{fabric.chipAt(a.device, a.port), fabric.chipAt(b.device, b.port)};
        if (chips[0] != chips[1] && std::ranges::binary_search(ranks, chips[0]) &&
            std::ranges::binary_search(ranks, chips[1])) {
            neighbors[chips[0]].push_back(chips[1]);
            neighbors[chips[1]].push_back(chips[0]);
        }
    };
    for (DeviceId server = fabric.gpus[ranks.front()].server; server <= fabric.gpus[ranks.back()].server;
         server = server + 1)
        for (const LinkId id : fabric.linksOf(server))
            if (const Link& link = fabric.links[id];
                link.a == server && link.network == Network::ScaleUp && fabric.devices[link.b].isServer())
                join({link.a, link.portA}, {link.b, link.portB});
    const auto mayHoldRanks = [&](DeviceId server) {
        return fabric.gpus[ranks.front()].server <= server && server <= fabric.gpus[ranks.back()].server;
    };
    for (const auto& [a, b] : fabric.circuits)
        if (a.port > 0 && b.port > 0 && mayHoldRanks(a.device) && mayHoldRanks(b.device))
            join(a, b);
    const double bytesPerRank = ringBufferFraction(passes, ranks.size()) * bytes;
    for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
        std::vector<GpuId>& partners = neighbors[ranks[rank]];
        if (partners.empty())
            partners.push_back(ranks[(rank + 1) % ranks.size()]);
        for (const GpuId partner : partners)
            demands.flows.push_back({ranks[rank], partner, bytesPerRank / partners.size()});
    }
    demands.stepOrder = StepOrder::Rings;
    demands.shape = TrafficShape::Grid;
    demands.scaleUpSteps =
        std::max(demands.scaleUpSteps, std::max(1, passes) * 3 * (std::ceil(std::cbrt(ranks.size())) - 1));
}

/// Adds an all-to-all in which every rank sends directly to every other. This suits a torus, whose chips forward for
/// each other.
void addDirectAllToAll(Demands& demands, Ranks ranks, double bytes)
{
    Exchange& exchange = demands.exchanges.emplace_back();
    for (const GpuId chip : ranks) {
        exchange.senders.push_back({chip, bytes / ranks.size()});
        exchange.receivers.push_back({chip, 1});
    }
    demands.shape = TrafficShape::Mesh;
    demands.scaleUpSteps = 1;
}

/// Data for another domain first moves over scale-up to the ranks on its destination's rail, which share it evenly. If
/// a domain has no rank on that rail, each of its ranks sends its own data over the network.
void addAllToAll(Demands& demands, const Fabric& fabric, Ranks ranks, const std::vector<Ranks>& domains, double bytes)
{
    const double sliceBytes = bytes / ranks.size();
    demands.shape = TrafficShape::Mesh;
    std::vector<Exchange> byRail;
    for (const GpuId gpu : ranks) {
        byRail.resize(std::max<std::size_t>(byRail.size(), fabric.placeInServer(gpu) + 1));
        byRail[fabric.placeInServer(gpu)].receivers.push_back({gpu, 1});
    }
    std::vector<int> onRail;
    for (const Ranks domain : domains) {
        onRail.assign(byRail.size(), 0);
        for (const GpuId gpu : domain)
            ++onRail[fabric.placeInServer(gpu)];
        const double size = domain.size();
        const auto remoteOn = [&](std::size_t rail) {
            return static_cast<double>(byRail[rail].receivers.size() - onRail[rail]);
        };
        for (std::size_t rail = 0; rail < byRail.size(); ++rail)
            if (onRail[rail] == 0 && remoteOn(rail) > 0)
                for (const GpuId gpu : domain)
                    byRail[rail].senders.push_back({gpu, sliceBytes});
        for (const GpuId gpu : domain)
            byRail[fabric.placeInServer(gpu)].senders.push_back(
                {gpu, sliceBytes * size / onRail[fabric.placeInServer(gpu)]});
        // From each other rank in its domain, a rank receives its own slice and the slices that it forwards along its
        // rail.
        addPattern(demands, DomainPattern::AllPairs, domain, [&](std::size_t member) {
            const int rail = fabric.placeInServer(domain[member]);
            return sliceBytes * (1 + remoteOn(rail) / onRail[rail]);
        });
        demands.scaleUpSteps = std::max(demands.scaleUpSteps, size > 1 ? 1.0 : 0.0);
    }
    if (domains.size() == 1)
        return;
    demands.networkSteps = 1;
    for (Exchange& exchange : byRail)
        if (!exchange.receivers.empty())
            demands.exchanges.push_back(std::move(exchange));
}

} // namespace

std::vector<std::span<const GpuId>> splitIntoDomains(const Fabric& fabric, std::span<const GpuId> ranks)
{
    std::vector<Ranks> domains;
    for (auto first = ranks.begin(); first != ranks.end();) {
        const auto last = std::find_if(
            first, ranks.end(), [&](GpuId gpu) { return fabric.gpus[gpu].domain != fabric.gpus[*first].domain; });
        domains.emplace_back(first, last);
        first = last;
    }
    return domains;
}

Demands demandsAmongPeers(TrafficShape shape, int gpus)
{
    Demands demands;
    for (const GpuId gpu : IdRange(GpuId(0), gpus))
        demands.ranks.push_back(gpu);
    std::vector<Ranks> peers;
    peers.reserve(demands.ranks.size());
    for (const GpuId& gpu : demands.ranks)
        peers.emplace_back(&gpu, 1);
    if (shape == TrafficShape::Ring)
        addRings(demands, peers, 1, 2, 1);
    else if (shape == TrafficShape::Tree)
        addDoubleTree(demands, peers, 1, 1, true);
    else
        addDirectAllToAll(demands, demands.ranks, 1);
    return demands;
}

GpuId exitGpuOf(const Fabric& fabric, GpuId from, GpuId to)
{
    if (fabric.gpus[from].domain == fabric.gpus[to].domain)
        return to;
    if (fabric.railsMeet)
        return from;
    const GpuId relay = fabric.devices[fabric.gpus[from].server].firstGpu + fabric.placeInServer(to);
    const bool relays = relay < GpuId(fabric.gpus.size()) && fabric.gpus[relay].domain == fabric.gpus[from].domain;
    return relays ? relay : from;
}

void addTransfer(Demands& demands, const Fabric& fabric, GpuId from, GpuId to, double bytes)
{
    const GpuId exit = exitGpuOf(fabric, from, to);
    if (exit != from) {
        demands.inDomains.pairs.push_back({from, exit, bytes});
        demands.scaleUpSteps = 1;
    }
    if (exit != to) {
        demands.flows.push_back({exit, to, bytes});
        demands.networkSteps = 1;
    }
}

void addCollective(Demands& demands, const Fabric& fabric, const CollectiveRun& run, std::span<const GpuId> ranks,
                   double bytes)
{
    const Collective collective = run.collective;
    demands.ranks.insert(demands.ranks.end(), ranks.begin(), ranks.end());
    if (ranks.size() < 2)
        return;
    const bool onTorus = std::ranges::all_of(ranks, [&](GpuId gpu) { return fabric.systemOf(gpu).isTorusPod(); });
    const std::vector<Ranks> domains = splitIntoDomains(fabric, ranks);
    demands.domains = std::max<double>(demands.domains, onTorus ? 1 : domains.size());
    demands.busBytes = std::max(demands.busBytes, bytes * busFactor(collective, static_cast<int>(ranks.size())));
    const int passes = collective == Collective::AllReduce ? 2 : collective == Collective::Broadcast ? 0 : 1;
    if (collective == Collective::AllToAll)
        onTorus ? addDirectAllToAll(demands, ranks, bytes) : addAllToAll(demands, fabric, ranks, domains, bytes);
    else if (collective == Collective::Permutation)
        addPermutation(demands, fabric, ranks, bytes, run.seed);
    else if (run.algorithm == Algorithm::Ring && onTorus)
        addTorusRings(demands, fabric, ranks, bytes, passes);
    else if (run.algorithm == Algorithm::Ring)
        addRings(demands, domains, bytes, passes, run.isIdeal ? ranks.size() : mostRings);
    else if (collective == Collective::AllReduce)
        addTwoLevels(demands, fabric, run, domains, bytes);
    else if (collective == Collective::Broadcast)
        addTreeBroadcast(demands, domains, bytes);
    else
        addDoublingSteps(demands, domains, bytes);
}

} // namespace fabricscape
