#include "model/traffic/collectives.h"

namespace fabricscape {
namespace {

using Ranks = std::span<const GpuId>;

std::vector<Ranks> byDomain(const Fabric& fabric, Ranks ranks)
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

void useScaleUp(Demands& demands, const Fabric& fabric, GpuId gpu, std::size_t partners, double sent, double received)
{
    ScaleUpUse& use = demands.scaleUp[gpu];
    use.sent += sent;
    use.received += received;
    const SystemPart& system = fabric.systemOf(fabric.gpus[gpu].server);
    if (system.scaleUpKind == ScaleUpKind::Mesh && partners > 0)
        use.usableShare = static_cast<double>(partners) / (system.domainGpus - 1);
}

/// One ring for each adapter of the smallest domain. Ring i visits all of a domain's ranks, and goes on to the next
/// domain between their i-th ranks, which keeps it on one rail.
void addRings(Demands& demands, const Fabric& fabric, Ranks ranks, double bytes, int passes)
{
    const std::vector<Ranks> domains = byDomain(fabric, ranks);
    const bool leavesDomain = domains.size() > 1;
    const std::size_t rings = std::ranges::min(domains, {}, &Ranks::size).size();
    const double hopBytes = passes * (ranks.size() - 1.0) / ranks.size() * bytes / rings;
    for (std::size_t index = 0; index < domains.size(); ++index) {
        const Ranks domain = domains[index];
        for (std::size_t member = 0; member < domain.size(); ++member) {
            const bool isExit = leavesDomain && member < rings;
            const double inside = hopBytes * (rings - (isExit ? 1 : 0));
            useScaleUp(demands, fabric, domain[member], domain.size() - 1, inside, inside);
            if (isExit)
                demands.flows.push_back({domain[member], domains[(index + 1) % domains.size()][member], hopBytes});
        }
    }
    demands.networkSteps = std::max(demands.networkSteps, passes * (domains.size() - 1.0));
    demands.scaleUpSteps = std::max(demands.scaleUpSteps, 1.0 * passes * (ranks.size() - domains.size()));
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
    for (const auto& [a, b] : fabric.circuits)
        if (a.port > 0 && b.port > 0)
            join(a, b);
    for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
        std::vector<GpuId>& partners = neighbors[ranks[rank]];
        if (partners.empty())
            partners.push_back(ranks[(rank + 1) % ranks.size()]);
        for (const GpuId partner : partners)
            demands.flows.push_back(
                {ranks[rank], partner, passes * (ranks.size() - 1.0) / ranks.size() * bytes / partners.size()});
    }
    demands.scaleUpSteps = std::max(demands.scaleUpSteps, passes * 3 * (std::ceil(std::cbrt(ranks.size())) - 1));
}

/// Chips forward for each other, so each sends straight to all the rest.
void addTorusAllToAll(Demands& demands, Ranks ranks, double bytes)
{
    Exchange& exchange = demands.exchanges.emplace_back();
    for (const GpuId chip : ranks) {
        exchange.senders.push_back({chip, bytes / ranks.size()});
        exchange.receivers.push_back({chip, 1});
    }
    demands.scaleUpSteps = 1;
}

/// Data for another domain first moves over scale-up to the ranks on its destination's rail, which share it evenly.
/// Where a domain has no rank on that rail, each rank sends its own.
void addAllToAll(Demands& demands, const Fabric& fabric, Ranks ranks, double bytes)
{
    const std::vector<Ranks> domains = byDomain(fabric, ranks);
    const double sliceBytes = bytes / ranks.size();
    std::vector<Exchange> byRail;
    for (const GpuId gpu : ranks) {
        byRail.resize(std::max<std::size_t>(byRail.size(), fabric.railOf(gpu) + 1));
        byRail[fabric.railOf(gpu)].receivers.push_back({gpu, 1});
    }
    std::vector<int> onRail;
    for (const Ranks domain : domains) {
        onRail.assign(byRail.size(), 0);
        for (const GpuId gpu : domain)
            ++onRail[fabric.railOf(gpu)];
        const double size = domain.size();
        const auto remoteOn = [&](std::size_t rail) {
            return static_cast<double>(byRail[rail].receivers.size() - onRail[rail]);
        };
        double relayed = 0; // Slices of one rank that go out through a rank on their rail.
        for (std::size_t rail = 0; rail < byRail.size(); ++rail) {
            if (onRail[rail] > 0)
                relayed += remoteOn(rail);
            else if (remoteOn(rail) > 0)
                for (const GpuId gpu : domain)
                    byRail[rail].senders.push_back({gpu, sliceBytes});
        }
        for (const GpuId gpu : domain) {
            const int rail = fabric.railOf(gpu);
            const double ownShare = remoteOn(rail) / onRail[rail];
            byRail[rail].senders.push_back({gpu, sliceBytes * size / onRail[rail]});
            useScaleUp(demands, fabric, gpu, domain.size() - 1, sliceBytes * (size - 1 + relayed - ownShare),
                       sliceBytes * (size - 1) * (1 + ownShare));
        }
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

std::string_view plainMeaningOf(Collective collective)
{
    return namesInOrder("The GPUs average what they learned", "Every GPU collects a piece from all the others",
                        "The GPUs add up their results, and each keeps a piece",
                        "Every GPU sends a different piece to every other")[indexOf(collective)];
}

Algorithm algorithmFor(Collective collective)
{
    return collective == Collective::AllToAll ? Algorithm::Direct : Algorithm::Ring;
}

double busFactor(Collective collective, int ranks)
{
    return (collective == Collective::AllReduce ? 2 : 1) * (ranks - 1.0) / ranks;
}

void addCollective(Demands& demands, const Fabric& fabric, Collective collective, std::span<const GpuId> ranks,
                   double bytes)
{
    demands.scaleUp.resize(fabric.gpus.size());
    demands.ranks.insert(demands.ranks.end(), ranks.begin(), ranks.end());
    if (ranks.size() < 2)
        return;
    const bool onTorus = std::ranges::all_of(
        ranks, [&](GpuId gpu) { return fabric.systemOf(fabric.gpus[gpu].server).scaleUpKind == ScaleUpKind::Torus; });
    if (collective == Collective::AllToAll)
        onTorus ? addTorusAllToAll(demands, ranks, bytes) : addAllToAll(demands, fabric, ranks, bytes);
    else
        (onTorus ? addTorusRings : addRings)(demands, fabric, ranks, bytes,
                                             collective == Collective::AllReduce ? 2 : 1);
}

} // namespace fabricscape
