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
    if (collective == Collective::AllToAll)
        addAllToAll(demands, fabric, ranks, bytes);
    else
        addRings(demands, fabric, ranks, bytes, collective == Collective::AllReduce ? 2 : 1);
}

} // namespace fabricscape
