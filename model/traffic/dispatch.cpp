#include "model/traffic/dispatch.h"

#include "model/base/arithmetic.h"
#include "model/traffic/collectives.h"

namespace fabricscape {
namespace {

/// Returns the chance that `draws` draws without replacement from `all` items miss all the `marked` ones.
double chanceOfMissing(double all, double marked, int draws)
{
    double chance = 1;
    for (int draw = 0; draw < draws && chance > 0; ++draw)
        chance *= std::max(0.0, all - marked - draw) / (all - draw);
    return chance;
}

/// Returns the hypergeometric distribution: element k is the chance that `draws` draws from `all` items hit exactly k
/// of the `marked` ones.
std::vector<double> chancesOfHits(int all, int marked, int draws)
{
    std::vector<double> chances(draws + 1);
    chances[0] = 1;
    for (int draw = 0; draw < draws; ++draw) {
        for (int hits = draw; hits >= 0; --hits) {
            const double moved = chances[hits] * std::max(0, marked - hits) / (all - draw);
            chances[hits] -= moved;
            chances[hits + 1] += moved;
        }
    }
    return chances;
}

/// Adds one exchange per rail for the tokens that cross the network. It enters each domain through the domain's ranks
/// on that rail, or through all its ranks if none is on the rail.
void addCrossings(Demands& demands, const Fabric& fabric, const std::vector<std::span<const GpuId>>& domains,
                  const std::vector<double>& chances, double bytes)
{
    std::map<int, Exchange> byRail;
    for (const std::span<const GpuId> domain : domains)
        for (const GpuId gpu : domain)
            byRail[fabric.placeInServer(gpu)].senders.push_back({gpu, bytes});
    for (auto& entry : byRail) {
        const auto isOnRail = [&](GpuId gpu) { return fabric.placeInServer(gpu) == entry.first; };
        for (std::size_t index = 0; index < domains.size(); ++index) {
            const auto onRail = std::ranges::count_if(domains[index], isOnRail);
            for (const GpuId gpu : domains[index])
                if (onRail == 0 || isOnRail(gpu))
                    entry.second.receivers.push_back(
                        {gpu, chances[index] / (onRail > 0 ? onRail : std::ssize(domains[index]))});
        }
        demands.exchanges.push_back(std::move(entry.second));
    }
    demands.networkSteps = 1;
}

} // namespace

double chanceOfPicking(const ExpertChoice& choice, int experts)
{
    const double groupSize = 1.0 * choice.experts / choice.groups;
    const int groupsTouched = std::min(choice.groups, static_cast<int>(std::ceil(experts / groupSize - 1e-9)));
    const std::vector<double> touched = chancesOfHits(choice.groups, groupsTouched, choice.pickedGroups);
    double missed = 0;
    for (std::size_t hits = 0; hits < touched.size(); ++hits)
        missed += touched[hits] *
                  chanceOfMissing(groupSize * choice.pickedGroups, 1.0 * experts * hits / groupsTouched, choice.picked);
    return 1 - missed;
}

double addDispatch(Demands& demands, const Fabric& fabric, const ExpertChoice& choice, std::span<const GpuId> ranks,
                   double bytes)
{
    const int count = static_cast<int>(ranks.size());
    const int expertsPerRank = divideUp(choice.experts, count);
    const double receivedBytes = count * bytes * chanceOfPicking(choice, expertsPerRank);
    if (fabric.systemOf(ranks.front()).isTorusPod()) {
        addCollective(demands, fabric, {Collective::AllToAll, Algorithm::Direct}, ranks, receivedBytes);
        return receivedBytes * (count - 1) / count;
    }
    demands.shape = TrafficShape::Mesh;
    demands.fansOutLast = true;
    demands.ranks.insert(demands.ranks.end(), ranks.begin(), ranks.end());
    const std::vector<std::span<const GpuId>> domains = splitIntoDomains(fabric, ranks);
    std::vector<double> chances;
    double sentBytes = 0;
    for (const std::span<const GpuId> domain : domains) {
        const int size = static_cast<int>(domain.size());
        chances.push_back(chanceOfPicking(choice, size * expertsPerRank));
        sentBytes += (count - size) * bytes * chances.back() + (size - 1) * receivedBytes;
        if (size < 2)
            continue;
        for (const GpuId gpu : domain)
            demands.inDomains.ranks.append({gpu, receivedBytes / size});
        demands.inDomains.ranks.closeGroup();
        demands.inDomains.patterns.push_back(DomainPattern::AllPairs);
        demands.scaleUpSteps = 1;
    }
    if (domains.size() > 1)
        addCrossings(demands, fabric, domains, chances, bytes);
    return sentBytes / count;
}

} // namespace fabricscape
