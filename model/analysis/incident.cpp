#include "model/analysis/incident.h"

#include "model/base/arithmetic.h"

namespace fabricscape {

std::optional<Incident> incidentOf(const Snapshot& snapshot, Recovery recovery)
{
    if (!snapshot.healthy->timeS)
        return std::nullopt;
    const Run& run = *snapshot.run;
    Incident incident{.gpus = 1.0 * run.gpus, .slowdown = snapshot.impact->slowdown};
    if (run.timeS)
        return incident;
    incident.slowdown = *snapshot.resumedSlowdown;
    const Cluster& cluster = *snapshot.cluster;
    const double meanS = snapshot.uptime->betweenInterruptionsS;
    incident.stallS = assessRecoveries(cluster, meanS)[indexOf(recovery)].stallS;
    // The healthy GPUs of broken model replicas can form new replicas, so only the remainder is idle.
    const auto cutOff = static_cast<std::int64_t>(run.cutOffGpus);
    const bool hasSpares = std::ssize(snapshot.healthy->spares) >= cutOff;
    const std::int64_t copy = run.job && !hasSpares ? gpusPerCopy(*run.job, run.gpus) : 1;
    incident.outGpus = divideUp(cutOff, copy) * copy;
    if (recovery == Recovery::Replica && hasReplicas(cluster))
        incident.stallS += peerRestartSOf(cluster) * std::min(1.0, replicaGpusOf(cluster) / run.gpus);
    return incident;
}

std::optional<double> incidentUsdOf(const Snapshot& snapshot)
{
    const std::optional<Incident> incident = incidentOf(snapshot, snapshot.design().reliability.recovery);
    return incident ? costOf(*snapshot.cluster, *incident) : std::nullopt;
}

} // namespace fabricscape
