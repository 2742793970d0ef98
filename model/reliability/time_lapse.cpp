#include "model/reliability/time_lapse.h"

#include "model/base/quantity.h"
#include "model/base/random.h"

namespace fabricscape {

namespace {

/// Draws an index with a chance in proportion to its weight.
class WeightedDraw {
public:
    void add(double weight) { m_sums.push_back(total() + weight); }

    double total() const { return m_sums.empty() ? 0 : m_sums.back(); }

    std::size_t draw(Random& random) const
    {
        return std::upper_bound(m_sums.begin(), m_sums.end() - 1, random.fraction() * total()) - m_sums.begin();
    }

private:
    std::vector<double> m_sums;
};

/// Tracks how much useful work a job keeps. Interruptions must be given in time order.
class WorkCounter {
public:
    WorkCounter(const Cluster& cluster, const Uptime& uptime)
        : m_shareInService(shareInServiceOf(cluster, uptime.betweenInterruptionsS))
    {
        const Reliability& rates = cluster.design().reliability;
        switch (uptime.recovery) {
        case Recovery::Restart:
            m_pieceS = uptime.checkpointIntervalS;
            m_saveS = rates.checkpointS;
            m_stallS = rates.restartS;
            break;
        case Recovery::Peer:
            m_pieceS = rates.stepS;
            m_stallS = peerRestartSOf(cluster);
            break;
        case Recovery::Replica:
            m_stallS = rates.stepS + rates.regroupS;
            m_stallsQueue = true;
            m_shareInService /=
                1 + peerRestartSOf(cluster) / uptime.betweenInterruptionsS * replicaGpusOf(cluster) / cluster.bill.gpus;
            break;
        }
    }

    /// Returns the seconds of work that the job would keep if it were interrupted at `timeS`.
    double keptS(double timeS) const
    {
        const double sinceS = std::max(0.0, timeS - m_resumedS);
        return m_keptS + m_shareInService * (m_pieceS == 0          ? sinceS
                                             : piecesIn(sinceS) > 0 ? piecesIn(sinceS) * m_pieceS
                                                                    : 0);
    }

    /// Returns the seconds of work done by a run that ends at `timeS`, including work that has not been saved yet.
    double finalS(double timeS) const
    {
        const double sinceS = std::max(0.0, timeS - m_resumedS);
        return m_keptS + m_shareInService * (sinceS - (m_saveS > 0 ? piecesIn(sinceS) * m_saveS : 0));
    }

    void interrupt(double timeS)
    {
        m_keptS = keptS(timeS);
        m_resumedS = (m_stallsQueue ? std::max(timeS, m_resumedS) : timeS) + m_stallS;
    }

private:
    double piecesIn(double seconds) const { return std::floor(seconds / (m_pieceS + m_saveS)); }

    double m_shareInService;
    /// Work is kept only in whole pieces of this length. It is 0 if the stall time already includes the lost work.
    double m_pieceS = 0;
    double m_saveS = 0;
    double m_stallS = 0;
    /// If true, an interruption during a stall adds another stall after it. If false, it restarts the stall.
    bool m_stallsQueue = false;
    double m_keptS = 0;
    double m_resumedS = 0;
};

} // namespace

std::span<const TimeLapse::Event> TimeLapse::between(double fromS, double toS) const
{
    return {std::ranges::lower_bound(events, fromS, {}, &Event::timeS),
            std::ranges::lower_bound(events, toS, {}, &Event::timeS)};
}

TimeLapse playFailures(const Cluster& cluster, const Uptime& uptime, std::uint64_t seed)
{
    const Fabric& fabric = cluster.fabric;
    const Reliability& rates = cluster.design().reliability;
    if (!uptime.byRecovery)
        refuse("no job can run on all the GPUs, so there is no run to play; wire them first");
    WeightedDraw causes;
    for (const FailureRate& rate : uptime.byCause)
        causes.add(rate.failuresPerDay);
    if (causes.total() * rates.days > mostTimeLapseEvents)
        refuse("{} days would have over the limit of {} failures; play fewer days", formatShort(rates.days),
               formatCount(mostTimeLapseEvents));
    WeightedDraw links;
    for (const LinkId link : fabric.links.ids())
        links.add(failuresPerDayOf(cluster, link));
    std::array<std::vector<DeviceId>, 2> serversAndSwitches;
    for (const DeviceId device : fabric.devices.ids())
        if (fabric.devices[device].isServer() || isCountedSwitch(fabric.devices[device]))
            serversAndSwitches[fabric.devices[device].isServer() ? 0 : 1].push_back(device);
    const IdVector<AssemblyId, ScaleUpRates> scaleUp = scaleUpRatesOf(fabric);
    std::array<WeightedDraw, 2> assembliesByLinksAndChips;
    for (const ScaleUpRates& each : scaleUp) {
        assembliesByLinksAndChips[0].add(each.links.failuresPerDay);
        assembliesByLinksAndChips[1].add(each.chips.failuresPerDay);
    }

    TimeLapse lapse{.durationS = rates.days * secondsPerDay};
    WorkCounter work(cluster, uptime);
    Random random(seed);
    for (double timeS = 0; causes.total() > 0;) {
        timeS -= std::log1p(-random.fraction()) * secondsPerDay / causes.total();
        if (timeS >= lapse.durationS)
            break;
        TimeLapse::Event event{.timeS = timeS, .cause = static_cast<Cause>(causes.draw(random)), .interrupts = true};
        if (event.cause == Cause::Link) {
            event.link = LinkId(links.draw(random));
            event.device = fabric.links[event.link].a;
            const double chance =
                interruptionsPerDayOf(cluster, uptime.singlePoints, event.link) / failuresPerDayOf(cluster, event.link);
            event.interrupts = chance >= 1 || (chance > 0 && random.fraction() < chance);
        } else if (event.cause == Cause::ScaleUpLink || event.cause == Cause::ScaleUpSwitch) {
            const bool isLink = event.cause == Cause::ScaleUpLink;
            const AssemblyId assembly(assembliesByLinksAndChips[isLink ? 0 : 1].draw(random));
            const GpuId gpu = fabric.assemblies[assembly].firstGpu + random.below(fabric.layoutOf(assembly).gpus);
            event.device = fabric.gpus[gpu].server;
            event.interrupts = (isLink ? scaleUp[assembly].links : scaleUp[assembly].chips).interruptionsPerDay > 0;
        } else if (event.cause == Cause::Gpu || event.cause == Cause::Memory || event.cause == Cause::Adapter) {
            event.device = fabric.gpus[GpuId(random.below(fabric.gpus.size()))].server;
        } else {
            const std::vector<DeviceId>& devices = serversAndSwitches[event.cause == Cause::Switch ? 1 : 0];
            event.device = devices[random.below(devices.size())];
            event.interrupts =
                event.cause != Cause::Switch || std::ranges::binary_search(uptime.singlePoints.switches, event.device);
        }
        event.usefulS = work.keptS(timeS);
        if (event.interrupts) {
            work.interrupt(timeS);
            ++lapse.interruptions;
        }
        lapse.events.push_back(event);
    }
    lapse.usefulS = work.finalS(lapse.durationS);
    return lapse;
}

} // namespace fabricscape
