#include "model/fabric/names.h"
#include "model/reliability/failures.h"
#include "model/reliability/impact.h"
#include "model/report/verdict.h"
#include "tests/model/fixtures.h"

// Unless they say otherwise: DGX H100 (450 GB/s of scale-up, 8 adapters of 50 GB/s), QM9700, rails, 1 GB, ideal.
namespace fabricscape {
namespace {

const CollectiveWorkload allReduce{.collective = Collective::AllReduce, .ideal = true, .algorithm = Algorithm::Ring};
const CollectiveWorkload allToAll{.collective = Collective::AllToAll, .ideal = true};

Traffic runOn(const Cluster& cluster, const CollectiveWorkload& workload, const std::vector<Failure>& failures = {})
{
    return simulate(cluster, workload, damageFrom(cluster, failures));
}

double millisecondsOf(const Traffic& traffic)
{
    return traffic.timeS.value_or(-1) * 1000;
}

LinkId firstLinkOfTier(const Fabric& fabric, int tier)
{
    LinkId link(0);
    while (fabric.tierOf(link) != tier)
        link = link + 1;
    return link;
}

} // namespace

TEST(WorkedExamples, RingInOneServer)
{
    const Traffic traffic = runOn(clusterOf({.gpus = 8}), allReduce);
    EXPECT_NEAR(millisecondsOf(traffic), 2.0 * 7 / 8 / 450 * 1000, 1e-9);
    EXPECT_EQ(traffic.scaleOutBytes, 0);
}

TEST(WorkedExamples, RingOn256Gpus)
{
    const Cluster cluster = clusterOf({.gpus = 256});
    const Traffic traffic = runOn(cluster, allReduce);
    EXPECT_NEAR(millisecondsOf(traffic), 4.980, 0.0005);
    EXPECT_NEAR(busBandwidthGbs(allReduce, traffic), 400, 1e-9);
    EXPECT_NEAR(millisecondsOf(runOn(cluster, allReduce, {{{"R1-server2:3"}, 0.5}})), 9.961, 0.0005);
    for (const Collective half : {Collective::AllGather, Collective::ReduceScatter})
        EXPECT_NEAR(millisecondsOf(runOn(cluster, {.collective = half, .ideal = true})), 4.980 / 2, 0.0005);

    const Traffic stopped = runOn(cluster, allReduce, {{{"R1-server2:3"}}});
    EXPECT_FALSE(stopped.timeS);
    EXPECT_THAT(stopped.cutOff, ElementsAre(GpuId(10)));
}

TEST(WorkedExamples, RingOnTwoNvl72Racks)
{
    EXPECT_NEAR(millisecondsOf(runOn(clusterOf({.gpus = 144, .system = "gb200-nvl72"}), allReduce)), 2.176, 0.0005);
}

TEST(WorkedExamples, AllToAllOnOneUnit)
{
    EXPECT_NEAR(millisecondsOf(runOn(clusterOf({.gpus = 256}), allToAll)), 19.375, 1e-9);
    EXPECT_NEAR(runOn(clusterOf({.gpus = 64}), allToAll).scaleOutBytes, 56e9, 1);
    EXPECT_EQ(runOn(clusterOf({.gpus = 64, .system = "gb200-nvl72"}), allToAll).scaleOutBytes, 0);
}

TEST(WorkedExamples, ALostUplinkIsAHotSpotWithoutASlowdown)
{
    const Cluster cluster = clusterOf({.gpus = 1024});
    const Fabric& fabric = cluster.fabric;
    const LinkId uplink = firstLinkOfTier(fabric, 1);
    const Traffic healthy = runOn(cluster, allToAll);
    EXPECT_NEAR(millisecondsOf(healthy), 19.844, 0.0005);
    EXPECT_NEAR(healthy.bytes[uplink][0], 0.75e9, 1);

    const Snapshot snapshot = snapshotOf(cluster.design(), allToAll, {{{linkName(fabric, uplink)}}});
    const Impact& impact = *snapshot.impact;
    const Traffic& traffic = *impact.traffic;
    EXPECT_EQ(impact.status, Status::Ok);
    EXPECT_EQ(impact.hotSpots.linksAsHot, 31);
    ASSERT_FALSE(impact.hotSpots.hottest.empty());
    EXPECT_EQ(fabric.links[impact.hotSpots.hottest[0].link].a, fabric.links[uplink].a);
    EXPECT_NEAR(traffic.bytes[impact.hotSpots.hottest[0].link][0], 24e9 / 31, 1);
    EXPECT_THAT(describeVerdict(snapshot), HasSubstr("no slower"));
}

TEST(WorkedExamples, AllToAllAtFourToOne)
{
    const Cluster cluster = clusterOf({.gpus = 1024, .oversubscription = 4});
    const LinkId uplink = firstLinkOfTier(cluster.fabric, 1);
    EXPECT_NEAR(millisecondsOf(runOn(cluster, allToAll)), 60, 1e-9);
    EXPECT_NEAR(millisecondsOf(runOn(cluster, allToAll, {{{linkName(cluster.fabric, uplink)}}})), 68.571, 0.0005);
    EXPECT_NEAR(
        millisecondsOf(runOn(cluster, allToAll, {{{deviceName(cluster.fabric, cluster.fabric.links[uplink].b)}}})), 80,
        1e-9);
}

TEST(WorkedExamples, ALostLeafCutsOffItsGpus)
{
    const Cluster cluster = clusterOf({.gpus = 1024});
    for (const CollectiveWorkload& workload : {allReduce, allToAll})
        EXPECT_EQ(runOn(cluster, workload, {{{"R9-leaf1"}}}).cutOff.size(), 32);
    EXPECT_EQ(runOn(cluster, allReduce, {{{"R1-server1"}}}).cutOff.size(), 8);
    EXPECT_TRUE(runOn(cluster, {.gpus = 8}, {{{"R9"}}}).timeS);
}

TEST(WorkedExamples, ASecondPlaneHalvesTheSpeedOfALostLink)
{
    // Two planes of 50 GB/s: 2 · 255/256 ÷ 8 GB takes 2.490 ms over both.
    const Cluster cluster = clusterOf({.gpus = 256, .system = "dgx-b300", .leafSwitch = "sn5600", .planes = 2});
    EXPECT_NEAR(millisecondsOf(runOn(cluster, allReduce)), 2.490, 0.0005);
    EXPECT_NEAR(millisecondsOf(runOn(cluster, allReduce, {{{"R1-server1:1"}}})), 4.980, 0.0005);
}

TEST(WorkedExamples, RailOnlyCarriesAnAllToAll)
{
    EXPECT_NEAR(millisecondsOf(runOn(clusterOf({.gpus = 256, .topology = Topology::RailOnly}), allToAll)), 19.375,
                1e-9);
}

TEST(WorkedExamples, RealRunsAreSlowerThanIdealOnes)
{
    const Cluster cluster = clusterOf({.gpus = 256});
    EXPECT_GT(millisecondsOf(runOn(cluster, {.collective = Collective::AllReduce})), 4.980);
    EXPECT_THAT(refusalOf([&] { runOn(cluster, {.gpus = 512}); }), HasSubstr("needs 512 GPUs"));
    EXPECT_THAT(refusalOf([&] { runOn(cluster, {.groupSize = 48}); }), HasSubstr("do not divide"));
}

} // namespace fabricscape
