#include "model/reliability/uptime.h"

#include "model/reliability/checkpoints.h"
#include "model/reliability/targets.h"

namespace fabricscape {

namespace {

/// In units of a pluggable end.
double endShareOf(const Cluster& cluster, LinkId link, DeviceId end)
{
    const Reliability& rates = cluster.design().reliability;
    if (isCopper(cluster.cabling.cables[link].kind))
        return rates.copperShare;
    if (cluster.fabric.devices[end].isServer())
        return 1;
    const SwitchPart& part = cluster.fabric.switchOf(end);
    return part.coPackaged ? rates.coPackagedShare : part.switchesCircuits ? 0 : 1;
}

/// A module fails as often as one end of one link, however many links it holds.
double moduleFailuresPerDay(const Cluster& cluster, const SharedModule& module)
{
    return perDay(cluster.design().reliability.linkYears) / 2 * endShareOf(cluster, module.link, module.end);
}

void addLinks(const Cluster& cluster, Uptime& uptime)
{
    const Fabric& fabric = cluster.fabric;
    FailureRate& links = uptime.byCause[indexOf(Cause::Link)];
    double atServersPerDay = 0;
    double moduleEnds = 0;
    for (const LinkId link : fabric.links.ids()) {
        if (!carriesGpuTraffic(fabric.links[link]))
            continue;
        const double rate = failuresPerDayOf(cluster, link);
        ++links.parts;
        links.failuresPerDay += rate;
        atServersPerDay += fabric.tierOf(link) == 0 ? rate : 0;
        for (const DeviceId end : {fabric.links[link].a, fabric.links[link].b})
            moduleEnds += hasModuleAt(cluster, link, end) ? 1 : 0;
    }
    for (const LinkId link : uptime.singlePoints.links)
        links.interruptionsPerDay += failuresPerDayOf(cluster, link);
    for (const SharedModule& module : uptime.singlePoints.modules)
        links.interruptionsPerDay += moduleFailuresPerDay(cluster, module);
    uptime.toFirstLinkFailureS = meanWaitS(links.failuresPerDay);
    uptime.toFirstServerLinkFailureS = meanWaitS(atServersPerDay);
    uptime.modulesPerWeek = 7 * moduleEnds * perDay(cluster.design().reliability.linkYears) / 2;
}

} // namespace

double meanWaitS(double eventsPerDay)
{
    return eventsPerDay > 0 ? secondsPerDay / eventsPerDay : HUGE_VAL;
}

double failuresPerDayOf(const Cluster& cluster, LinkId link)
{
    const Link& ends = cluster.fabric.links[link];
    return carriesGpuTraffic(ends) ? perDay(cluster.design().reliability.linkYears) / 2 *
                                         (endShareOf(cluster, link, ends.a) + endShareOf(cluster, link, ends.b))
                                   : 0;
}

double interruptionsPerDayOf(const Cluster& cluster, const SinglePoints& points, LinkId link)
{
    if (std::ranges::binary_search(points.links, link))
        return failuresPerDayOf(cluster, link);
    double rate = 0;
    for (const SharedModule& module : std::ranges::equal_range(points.modules, link, {}, &SharedModule::link))
        rate += moduleFailuresPerDay(cluster, module);
    return rate;
}

bool isCountedSwitch(const Device& device)
{
    return !device.isServer() && (device.network == Network::Compute || device.network == Network::ScaleUp);
}

Uptime assessUptime(const Cluster& cluster, const LiveNetwork& network)
{
    const Fabric& fabric = cluster.fabric;
    const Reliability& rates = cluster.design().reliability;
    Uptime uptime{.singlePoints = findSinglePoints(fabric, network)};
    const auto add = [&](Cause cause, double parts, double yearsBetween, double critical) {
        uptime.byCause[indexOf(cause)] = {parts, parts * perDay(yearsBetween), critical * perDay(yearsBetween)};
    };
    const double gpus = cluster.bill.gpus;
    const double servers = cluster.bill.servers;
    double adapters = 0;
    for (const DeviceId device : fabric.devices.ids())
        adapters += fabric.devices[device].isServer() ? fabric.systemOf(device).adapters() : 0;
    add(Cause::Gpu, gpus, rates.gpuYears, gpus);
    add(Cause::Memory, gpus, rates.memoryYears, gpus);
    add(Cause::Adapter, adapters, rates.adapterYears, adapters);
    add(Cause::Switch, std::ranges::count_if(fabric.devices, isCountedSwitch), rates.switchYears,
        uptime.singlePoints.switches.size());
    add(Cause::Software, servers, rates.softwareYears, servers);
    add(Cause::Host, servers, rates.hostYears, servers);
    addLinks(cluster, uptime);
    for (const ScaleUpRates& assembly : scaleUpRatesOf(fabric)) {
        uptime.byCause[indexOf(Cause::ScaleUpLink)] += assembly.links;
        uptime.byCause[indexOf(Cause::ScaleUpSwitch)] += assembly.chips;
        uptime.modulesPerWeek += 7 * assembly.opticalCables * perDay(rates.linkYears);
    }
    double interruptionsPerDay = 0;
    for (const FailureRate& rate : uptime.byCause)
        interruptionsPerDay += rate.interruptionsPerDay;
    uptime.betweenInterruptionsS = meanWaitS(interruptionsPerDay);
    uptime.checkpointIntervalS = dalyIntervalS(rates.checkpointS, uptime.betweenInterruptionsS);
    const bool lacksReplicas = rates.recovery == Recovery::Replica && !fabric.gpus.empty() && !hasReplicas(cluster);
    uptime.recovery = lacksReplicas ? Recovery::Restart : rates.recovery;
    if (!fabric.gpus.empty() && cluster.gpusReachEachOther())
        uptime.byRecovery = assessRecoveries(cluster, uptime.betweenInterruptionsS);
    return uptime;
}

} // namespace fabricscape
