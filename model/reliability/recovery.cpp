#include "model/reliability/recovery.h"

#include "model/reliability/checkpoints.h"
#include "model/training/layout.h"

#include <cmath>

namespace fabricscape {
namespace {

/// Meta's run on 100,000 GPUs had twelve replicas of 8,192 (arXiv 2602.00277).
constexpr double usualReplicas = 12;
constexpr double largestUsualReplica = 8192;

/// Returns the number of GPUs in one copy of the first job's model, since a job can shrink only by whole copies. If the
/// design has no job, a copy is taken to be one server.
double copyGpusOf(const Cluster& cluster)
{
    const std::vector<Job>& jobs = cluster.design().jobs;
    return jobs.empty() ? cluster.fabric.systemOf(GpuId(0)).gpusPerServer
                        : gpusPerCopy(jobs.front(), jobs.front().gpus);
}

} // namespace

double replicaGpusOf(const Cluster& cluster)
{
    const double gpus = cluster.bill.gpus;
    const int stated = cluster.design().reliability.replicaGpus;
    const double copy = copyGpusOf(cluster);
    const double usual = copy * std::max(1.0, std::floor(std::min(largestUsualReplica, gpus / usualReplicas) / copy));
    return std::min(gpus, stated > 0 ? stated : usual);
}

bool hasReplicas(const Cluster& cluster)
{
    return 2 * replicaGpusOf(cluster) <= cluster.bill.gpus;
}

double peerRestartSOf(const Cluster& cluster)
{
    const SystemPart& system = cluster.fabric.systemOf(GpuId(0));
    return cluster.design().reliability.restartS +
           system.memoryGb / (system.adapterGbps > 0 ? system.adapterGbpsPerGpu() / 8 : system.scaleUpGbs);
}

double shareInServiceOf(const Cluster& cluster, double meanS)
{
    const Reliability& rates = cluster.design().reliability;
    if (!rates.lacksSpares)
        return 1;
    // The first failed server takes a whole copy out. That copy's other servers then stand in for later ones.
    const double serversInRepair = rates.repairHours * 3600 / meanS;
    const double serverGpus = cluster.fabric.systemOf(GpuId(0)).gpusPerServer;
    const double copy = copyGpusOf(cluster);
    double copiesOut = 0;
    if (const double serversPerCopy = copy / serverGpus; serversInRepair < serversPerCopy)
        copiesOut = std::max(-std::expm1(-serversInRepair), serversInRepair / serversPerCopy);
    else
        copiesOut = serversInRepair / serversPerCopy + (1 - std::min(1.0, 1 / serversPerCopy)) / 2;
    return std::max(0.0, 1 - copiesOut * copy / cluster.bill.gpus);
}

ByRecovery assessRecoveries(const Cluster& cluster, double meanS)
{
    const Reliability& rates = cluster.design().reliability;
    const double intervalS = dalyIntervalS(rates.checkpointS, meanS);
    const double peerRestartS = peerRestartSOf(cluster);
    const double replicaStallS = rates.stepS + rates.regroupS;
    // Each replica works until its own next failure, and is then out while it restarts and catches up.
    const double replicasUp = 1 / (1 + peerRestartS / meanS * replicaGpusOf(cluster) / cluster.bill.gpus);
    ByRecovery outcomes{{{rates.restartS + (std::isinf(meanS) ? 0 : intervalS / 2),
                          usefulShare(intervalS, rates.checkpointS, rates.restartS, meanS)},
                         {peerRestartS + rates.stepS, usefulShare(rates.stepS, 0, peerRestartS, meanS)},
                         {replicaStallS, std::max(0.0, 1 - replicaStallS / meanS) * replicasUp}}};
    if (!hasReplicas(cluster))
        outcomes[indexOf(Recovery::Replica)] = outcomes[indexOf(Recovery::Restart)];
    for (RecoveryOutcome& outcome : outcomes) {
        outcome.goodput *= shareInServiceOf(cluster, meanS);
        if (const std::optional<double> hourUsd = cluster.bill.usdPerGpuHour)
            outcome.lostUsd = *hourUsd * 24 * rates.days * cluster.bill.gpus * (1 - outcome.goodput);
    }
    return outcomes;
}

std::optional<double> costOf(const Cluster& cluster, const Incident& incident)
{
    if (!cluster.bill.usdPerGpuHour)
        return std::nullopt;
    const double repairHours = cluster.design().reliability.repairHours;
    const double outGpus = std::min(incident.outGpus, incident.gpus);
    const double hoursOfOthers =
        std::min(repairHours, incident.stallS / 3600 + repairHours * (1 - 1 / (1 + incident.slowdown)));
    return *cluster.bill.usdPerGpuHour * (outGpus * repairHours + (incident.gpus - outGpus) * hoursOfOthers);
}

} // namespace fabricscape
