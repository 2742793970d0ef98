#include "model/reliability/trials.h"

#include "model/base/arithmetic.h"
#include "model/base/progress.h"
#include "model/reliability/failures.h"

namespace fabricscape {

namespace {

double largestRise(const Traffic& healthy, const Traffic& traffic)
{
    if (&traffic == &healthy)
        return 0;
    float most = 0;
    for (const LinkId link : traffic.busyS.ids())
        most = std::max(most, traffic.busyS[link] - healthy.busyS[link]);
    return healthy.timeS.value_or(0) > 0 ? most / *healthy.timeS : 0;
}

} // namespace

Trials::Trials(const Cluster& cluster, const Workload& workload)
    : Trials(cluster, workload, runWorkload(cluster, workload))
{
}

Trials::Trials(const Cluster& cluster, const Workload& workload, Run healthy)
    : m_cluster(cluster), m_workload(workload), m_healthy(std::move(healthy)),
      m_reruns(prepareReruns(cluster, workload, m_healthy))
{
    if (m_healthy.timeS.value_or(0) == 0)
        refuse(
            "the workload does not run even with nothing failed: it needs two GPUs or more, all wired to each other");
}

Outcome Trials::run(const Damage& damage) const
{
    const Run run = m_reruns.run(damage);
    Outcome outcome{run.timeS, run.cutOffGpus};
    for (std::size_t phase = 0; phase < run.phases.size() && run.timeS; ++phase)
        outcome.rise =
            std::max(outcome.rise, largestRise(*m_healthy.phases[phase].traffic, *run.phases[phase].traffic));
    return outcome;
}

Trials Trials::routedBy(Routing routing) const
{
    const bool isSame = routing == optionsOf(m_workload).routing.routing;
    return isSame ? *this : Trials(m_cluster, fabricscape::routedBy(m_workload, routing));
}

Degradation measureDegradation(const Trials& trials, int seeds, std::uint64_t firstSeed)
{
    const Cluster& cluster = trials.cluster();
    const auto links = std::ranges::count_if(cluster.fabric.links, [&](const Link& link) {
        return link.network == Network::ScaleUp ||
               (link.network == Network::Compute && !cluster.fabric.devices[link.a].isServer());
    });
    std::vector<int> counts{0};
    for (int count = 1; count <= std::min<std::ptrdiff_t>(1024, divideUp<std::ptrdiff_t>(links, 10));
         count *= links > 2560 ? 4 : 2)
        counts.push_back(count);
    const std::array byRouting{trials.routedBy(Routing::Spray), trials.routedBy(Routing::Ecmp)};

    std::vector<std::array<double, 2>> speeds(counts.size() * seeds);
    inParallel(speeds.size(), [&](std::size_t index) {
        const Damage damage = damageFrom(
            cluster, randomFailures(cluster, {}, TargetKind::Link, counts[index / seeds], firstSeed + index % seeds));
        for (std::size_t routing = 0; routing < byRouting.size(); ++routing) {
            const std::optional<double> timeS =
                damage.empty() ? byRouting[routing].healthyS() : byRouting[routing].run(damage).timeS;
            speeds[index][routing] = timeS ? byRouting.front().healthyS() / *timeS : 0;
        }
    });
    Degradation curves;
    for (std::size_t routing = 0; routing < curves.size(); ++routing) {
        for (std::size_t place = 0; place < counts.size(); ++place) {
            DegradationPoint point{counts[place], HUGE_VAL};
            for (const auto& speed : std::span(speeds).subspan(place * seeds, seeds))
                point = {point.failures, std::min(point.lowest, speed[routing]), point.mean + speed[routing] / seeds,
                         std::max(point.highest, speed[routing])};
            curves[routing].push_back(point);
        }
    }
    return curves;
}

} // namespace fabricscape
