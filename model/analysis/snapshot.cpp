#include "model/analysis/snapshot.h"

#include "model/design/build_phases.h"
#include "model/fabric/wiring_comparison.h"
#include "model/reliability/failures.h"
#include "model/reliability/resuming.h"
#include "model/traffic/rerouting.h"
#include "model/training/placement.h"

namespace fabricscape {
namespace {

/// All that traffic depends on in a cluster. A change of prices or power leaves it equal, so nothing is routed again.
struct TrafficBasis {
    std::shared_ptr<const Design> design;
    int lastPhase = 1;
    std::vector<LinkId> linksThatCarryNothing;

    explicit TrafficBasis(const Cluster& cluster)
        : design(cluster.whole().fabric.design), lastPhase(cluster.lastPhase())
    {
        if (!cluster.cabling.allCarry)
            for (const LinkId link : cluster.fabric.links.ids())
                if (!cluster.cabling.carries(link))
                    linksThatCarryNothing.push_back(link);
    }

    bool operator==(const TrafficBasis& other) const
    {
        return (design == other.design || sameForTraffic(*design, *other.design)) && lastPhase == other.lastPhase &&
               linksThatCarryNothing == other.linksThatCarryNothing;
    }
};

std::vector<Failure> presentFailures(const Cluster& cluster, std::vector<Failure> failures)
{
    for (Failure& failure : failures)
        std::erase_if(failure.names, [&](const std::string& name) { return !findTarget(cluster, name); });
    std::erase_if(failures, [](const Failure& failure) { return failure.names.empty(); });
    return failures;
}

/// The undamaged network, which a sprayed run has built already.
std::shared_ptr<const LiveNetwork> wholeNetworkOf(const Cluster& cluster, const Run* healthy)
{
    if (healthy)
        for (const RunPhase& phase : healthy->phases)
            if (phase.traffic->basis)
                return phase.traffic->basis->network;
    return sharedLiveNetwork(cluster, {});
}

std::vector<Finding> findingsOf(const Cluster& cluster, const Fabric* capture)
{
    if (capture)
        return compareWiring(cluster.fabric, *capture);
    return cluster.design().guesses.empty() ? std::vector<Finding>() : findOddities(cluster.fabric);
}

void updateResumedSlowdown(Snapshot& snapshot)
{
    if (snapshot.run->timeS || !snapshot.healthy->timeS)
        snapshot.resumedSlowdown = {};
    else
        snapshot.resumedSlowdown.update(std::tuple(snapshot.run.identity()), [&] {
            return slowdownOnResuming(*snapshot.cluster, snapshot.workload(), *snapshot.damage, *snapshot.healthy,
                                      *snapshot.run);
        });
}

} // namespace

Snapshot analyze(const AnalysisRequest& request, const Snapshot& previous)
{
    Snapshot next = previous;
    next.request = request;
    next.finished.update(std::tuple(request.design, request.hidesPrices), [&] {
        Cluster built = buildCluster(request.design, previous.finished.get());
        if (request.hidesPrices)
            hidePrices(built);
        return built;
    });
    next.cluster.update(std::tuple(next.finished.identity(), request.buildPhase),
                        [&] { return clusterByPhase(next.finished, request.buildPhase); });
    const Cluster& cluster = *next.cluster;
    const auto thisCluster = next.cluster.identity();
    next.findings.update(std::tuple(thisCluster, request.capture),
                         [&] { return findingsOf(cluster, request.capture.get()); });
    next.failures.update(std::tuple(thisCluster, request.failures),
                         [&] { return presentFailures(cluster, request.failures); });
    next.damage.update(std::tuple(thisCluster, next.failures.identity()),
                       [&] { return damageFrom(cluster, *next.failures); });

    if (request.workload)
        next.healthy.update(std::tuple(TrafficBasis(cluster), *request.workload),
                            [&] { return runWorkload(cluster, *request.workload); });
    else
        next.healthy = {};
    const auto updateUptime = [&] {
        next.uptime.update(std::tuple(thisCluster),
                           [&] { return assessUptime(cluster, *wholeNetworkOf(cluster, next.healthy.get())); });
    };
    if (request.withUptime)
        updateUptime();
    else
        next.uptime = {};
    if (!request.workload) {
        next.run = {};
        next.impact = {};
        next.resumedSlowdown = {};
        return next;
    }
    next.run.update(std::tuple(next.healthy.identity(), next.damage.identity()), [&]() -> std::shared_ptr<const Run> {
        if (next.damage->empty())
            return next.healthy;
        return std::make_shared<const Run>(runWorkload(cluster, *request.workload, *next.damage, next.healthy.get()));
    });
    next.impact.update(std::tuple(thisCluster, next.run.identity()),
                       [&] { return assessImpact(cluster, *next.damage, *next.healthy, *next.run); });
    updateResumedSlowdown(next);
    if (!next.damage->empty()) // What a restart costs depends on how often checkpoints are taken.
        if (const auto* training = std::get_if<TrainingJobs>(&*request.workload);
            !next.run->timeS || (training && training->jobs.size() > 1))
            updateUptime();
    return next;
}

std::vector<Job> jobsByPhase(const Design& design, int buildPhase)
{
    const bool isFinished = buildPhase == 0 || buildPhase >= countBuildPhases(design);
    return isFinished || design.jobs.empty() ? design.jobs : fittedJobs(design.jobs, designByPhase(design, buildPhase));
}

Snapshot analyze(Design design, bool hidesPrices, int buildPhase)
{
    return analyze({.design = std::make_shared<const Design>(std::move(design)),
                    .hidesPrices = hidesPrices,
                    .buildPhase = buildPhase});
}

void adoptCluster(Snapshot& previous, Cluster cluster)
{
    previous.finished.update(std::tuple(cluster.fabric.design, cluster.bill.pricesAreHidden),
                             [&] { return std::move(cluster); });
}

Snapshot followingJob(Snapshot snapshot, std::size_t job)
{
    auto& training = std::get<TrainingJobs>(*snapshot.request.workload);
    training.followed = job;
    for (Derived<Run>* run : {&snapshot.healthy, &snapshot.run})
        run->update(std::tuple(job), [&] { return followJob(**run, training); });
    updateResumedSlowdown(snapshot);
    snapshot.impact.update(std::tuple(job), [&] {
        return assessImpact(*snapshot.cluster, *snapshot.damage, *snapshot.healthy, *snapshot.run);
    });
    return snapshot;
}

} // namespace fabricscape
