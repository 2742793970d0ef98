#include "model/analysis/incident.h"
#include "model/reliability/time_lapse.h"
#include "model/report/failure_story.h"
#include "model/report/verdict.h"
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

TEST(Recovery, AJobThatResumesRunsOnWhatIsLeftOfTheNetwork)
{
    const auto design = std::make_shared<const Design>(buildDesign(
        {.gpus = 576, .system = "gb300-nvl72", .planes = 2, .protocol = FabricProtocol::SpectrumX}, catalog()));
    const auto after = [&](std::vector<Failure> failures) {
        return analyze(
            {.design = design, .workload = CollectiveWorkload{.ideal = true}, .failures = std::move(failures)});
    };
    EXPECT_EQ(incidentOf(after({{{"R1-server1"}}}), Recovery::Restart)->slowdown, 0);
    // With one of two planes, the same bytes take twice as long.
    const Snapshot halved = after({{{"R1-server1"}}, {{"plane-2"}}, {{"feed-1"}}});
    EXPECT_NEAR(incidentOf(halved, Recovery::Restart)->slowdown, 1, 1e-6);
    EXPECT_THAT(describeVerdict(halved), HasSubstr("running 100% slower"));
    EXPECT_EQ(tellFailure(halved).beats.front().target, "plane-2") << "the spare feed makes up for feed-1";
}

} // namespace fabricscape
