#include "model/analysis/incident.h"
#include "model/reliability/time_lapse.h"
#include "tests/model/training/training_fixtures.h"

namespace fabricscape {
namespace {

Design designWith(const Reliability& reliability, int gpus)
{
    Design design = buildDesign({.gpus = gpus}, catalog());
    design.reliability = reliability;
    design.assumptions.usdPerGpuHour = 2;
    return design;
}

} // namespace

TEST(Recovery, ReplicasReproducePublishedRuns)
{
    const auto goodputOf = [](const Reliability& reliability, int gpus, double meanS) {
        return assessRecoveries(buildCluster(designWith(reliability, gpus)), meanS)[indexOf(Recovery::Replica)].goodput;
    };
    // arXiv 2602.00277: twelve replicas, a failure every 18 minutes, a stall of 3 and a restart of 10.
    EXPECT_NEAR(goodputOf({.restartS = 600, .stepS = 20, .regroupS = 160}, 96, 18 * 60), 0.80, 0.01);
    // torchft: 30 replicas lose one step of 11 s every minute, and rejoin at once.
    EXPECT_NEAR(goodputOf({.restartS = 20, .stepS = 11, .regroupS = 0, .replicaGpus = 8}, 240, 60), 0.81, 0.01);
}

TEST(Recovery, ALoneReplicaRestarts)
{
    const ByRecovery outcomes = assessRecoveries(buildCluster(designWith({.replicaGpus = 64}, 64)), 3600);
    EXPECT_EQ(outcomes[indexOf(Recovery::Replica)].goodput, outcomes[indexOf(Recovery::Restart)].goodput);
}

TEST(Recovery, WithoutSparesTheServersInRepairAreMissing)
{
    // One failure an hour and repairs of 12 hours keep 12 of 128 servers out.
    EXPECT_DOUBLE_EQ(shareInServiceOf(buildCluster(designWith({.lacksSpares = true}, 1024)), 3600), 1 - 12.0 / 128);
    EXPECT_EQ(shareInServiceOf(buildCluster(designWith({}, 1024)), 3600), 1);
}

TEST(Recovery, ATimeLapseAgreesWithEachFormula)
{
    for (const Recovery recovery : allOf<Recovery>()) {
        const Cluster cluster = buildCluster(designWith({.gpuYears = 0.02, .recovery = recovery, .days = 200}, 512));
        const Uptime uptime = assessUptime(cluster, buildLiveNetwork(cluster, {}));
        EXPECT_NEAR(playFailures(cluster, uptime, 3).goodput(), uptime.goodput().value(), 0.01) << nameOf(recovery);
    }
}

TEST(Recovery, AnIncidentCostsItsStallAndItsIdleGpusUntilTheRepair)
{
    const Job job{.model = modelNamed("llama3-70b"), .batch = 256, .tensor = 8, .pipeline = 4};
    const auto after = [&](const Failure& failure) {
        return analyze({.design = std::make_shared<const Design>(designWith({.recovery = Recovery::Peer}, 256)),
                        .workload = TrainingJobs{{job}},
                        .failures = {failure}});
    };
    // One copy of 32 GPUs idles for 12 hours. The rest lose a restart, 80 GB at 50 GB/s, and a step.
    const Snapshot stopped = after({{"R1-server1"}});
    EXPECT_NEAR(incidentUsdOf(stopped).value(), 2 * (32 * 12 + 224 * (300 + 1.6 + 10) / 3600), 1e-6);
    const Snapshot slowed = after({{"gpu-3"}, 0.5});
    EXPECT_NEAR(incidentUsdOf(slowed).value(), slowed.impact->usdPerDay.value() / 2, 1e-6);
}

} // namespace fabricscape
