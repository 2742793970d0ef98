#include "model/cabling/trunks.h"
#include "model/edit/rack_edits.h"
#include "model/fabric/names.h"
#include "model/reliability/failures.h"
#include "model/reliability/impact.h"
#include "model/report/verdict.h"
#include "model/traffic/simulation.h"
#include "tests/model/fixtures.h"

namespace fabricscape {

namespace {

const CollectiveWorkload idealRing{.collective = Collective::AllReduce, .ideal = true, .algorithm = Algorithm::Ring};
/// Each of 256 GPUs' adapters sends 2 · 255/256 ÷ 8 GB at 50 GB/s.
constexpr double ringOf256S = 2 * 255.0 / 256 / 8 / 50;

Damage broken(const Cluster& cluster, const Failure& failure)
{
    return damageFrom(cluster, {&failure, 1});
}

Impact impactOf(const Cluster& cluster, const Failure& failure)
{
    return *snapshotOf(cluster.design(), idealRing, {failure}).impact;
}

std::string verdictOf(const Design& design, const Failure& failure)
{
    return describeVerdict(snapshotOf(design, idealRing, {failure}));
}

} // namespace

TEST(Failures, ATrayTakesEveryLinkThroughIt)
{
    // Three server racks at x = 0.3, 0.9 and 1.5 send 8 links each to a leaf at x = 6.3.
    const Cluster cluster =
        Sketch().row(3, "dgx-h100", Role::Server, 1, {0, 0}).row(1, "qm9700", Role::Leaf, 1, {6, 0}).layer({}).build();
    const auto linksLost = [&](const char* name) {
        return damageFrom(cluster, std::vector<Failure>{{{name}}}).links.size();
    };
    EXPECT_EQ(linksLost("tray-R1"), 24);
    EXPECT_EQ(linksLost("tray-R1@1.2"), 16);
    EXPECT_EQ(linksLost("R2"), 8);
    EXPECT_EQ(linksLost("R4-leaf1:5"), 1);
    EXPECT_THAT(refusalOf([&] { linksLost("R4-leaf1:64"); }),
                HasSubstr("no rack, device, link or tray named \"R4-leaf1:64\""));
}

TEST(Failures, BytesAreConservedAndDeadLinksCarryNone)
{
    const Cluster cluster = clusterOf({.gpus = 2304, .oversubscription = 2});
    const Fabric& fabric = cluster.fabric;
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const Damage damage = damageFrom(cluster, randomFailures(cluster, {}, TargetKind::Link, 60, seed));
        ASSERT_EQ(damage.links.size(), 60);
        const Traffic traffic = simulate(cluster,
                                         {.collective = seed % 2 ? Collective::AllToAll : Collective::AllReduce,
                                          .routing = {seed < 4 ? Routing::Spray : Routing::Ecmp}},
                                         damage);
        ASSERT_TRUE(traffic.timeS);
        IdVector<DeviceId, double> kept(fabric.devices.size(), 0);
        for (const LinkId link : fabric.links.ids()) {
            kept[fabric.links[link].b] += traffic.bytes[link][0] - traffic.bytes[link][1];
            kept[fabric.links[link].a] -= traffic.bytes[link][0] - traffic.bytes[link][1];
        }
        for (const double bytes : kept)
            ASSERT_NEAR(bytes, 0, 1);
        for (const LinkId link : damage.links)
            EXPECT_THAT(traffic.bytes[link], ElementsAre(0, 0));
    }
}

TEST(Failures, ATwinPortModuleTakesBothItsLinks)
{
    const Cluster cluster = clusterOf({.gpus = 256, .media = MediaPolicy::Optical});
    const Damage damage = broken(cluster, {{"r1-SERVER1:Cage 2"}});
    ASSERT_EQ(damage.links.size(), 2);
    EXPECT_EQ(linkName(cluster.fabric, damage.links[0]), "R1-server1:3");
    EXPECT_EQ(linkName(cluster.fabric, damage.links[1]), "R1-server1:4");
}

TEST(Failures, ALostPlaneOfTwoHalvesTheSpeed)
{
    const Cluster cluster = clusterOf({.gpus = 256, .system = "dgx-b300", .leafSwitch = "sn5600", .planes = 2});
    const Damage damage = broken(cluster, {{"plane-2"}});
    EXPECT_EQ(2 * damage.links.size(), cluster.fabric.links.size());
    EXPECT_EQ(2 * std::ssize(damage.devices), cluster.bill.network(Network::Compute).switches);
    const CollectiveWorkload allToAll{.ideal = true};
    EXPECT_NEAR(*simulate(cluster, allToAll, damage).timeS, 2 * *simulate(cluster, allToAll).timeS, 1e-9);
    EXPECT_FALSE(findTarget(cluster, "plane-3"));
}

TEST(Failures, TrunksHoldEveryPatchedLinkOnceAndMatchTheBill)
{
    const Cluster cluster = clusterOf({.gpus = 1024, .media = MediaPolicy::SingleMode, .patchPanels = 2});
    const Grouped<LinkId> trunks = linksByTrunk(cluster.fabric, cluster.cabling);
    EXPECT_EQ(trunks.groupCount(), cluster.bill.network(Network::Compute).trunks);
    EXPECT_EQ(trunks.values().size(),
              std::ranges::count_if(cluster.cabling.cables, [](const Cable& cable) { return cable.patchPanels > 0; }));
    EXPECT_EQ(broken(cluster, {{"trunk-1"}}).links.size(), trunks[0].size());
}

TEST(Failures, ADeadServerLinkStopsTheJobUnlessANeighborTakesOver)
{
    Design design = buildDesign({.gpus = 256}, catalog());
    EXPECT_THAT(verdictOf(design, {{"R1-server1:1"}}), HasSubstr("Stopped: 1 GPU is cut off"));
    design.reliability.failover = true;
    // The neighbor's adapter carries two rings.
    const Cluster cluster = buildCluster(design);
    const Traffic traffic = simulate(cluster, idealRing, broken(cluster, {{"R1-server1:1"}}));
    EXPECT_NEAR(*traffic.timeS, 2 * ringOf256S, 1e-9);
    EXPECT_NEAR(traffic.scaleUpBytes - simulate(cluster, idealRing).scaleUpBytes, 2 * ringOf256S * 50e9, 1);
    EXPECT_EQ(impactOf(cluster, {{"R1-server1"}}).status, Status::Stopped);
}

TEST(Failures, AFlappingServerLinkStallsTheJobWhileItIsDown)
{
    const Cluster cluster = clusterOf({.gpus = 256});
    const Impact impact = impactOf(cluster, {.names = {"R1-server1:1"}, .downShare = 0.2});
    EXPECT_EQ(impact.status, Status::Slowed);
    EXPECT_NEAR(impact.slowdown, 1 / 0.8 - 1, 1e-9);
}

TEST(Failures, ASlowGpuIsTheStragglerAndItsCostIsTheTimeThatAllLose)
{
    Design design = buildDesign({.gpus = 256}, catalog());
    design.assumptions.usdPerGpuHour = 2;
    const Cluster cluster = buildCluster(design);
    const Impact impact = impactOf(cluster, {{"gpu-70"}, 0.5});
    EXPECT_EQ(impact.straggler, GpuId(70));
    EXPECT_NEAR(*impact.usdPerDay, 256 * 2 * 24 / 2.0, 1e-3);
    EXPECT_THAT(verdictOf(design, {{"gpu-70"}, 0.5}), HasSubstr("about $6.14k of GPU time a day"));

    const Job job{.model = {"small", 8, 1024, 8, 8, 128, 4096, 1000}, .batch = 256};
    const auto computeS = [&](const Damage& damage) {
        return StepModel(cluster, damage, gpusInRacks(cluster.fabric, ""), {}).time(job).computeS;
    };
    EXPECT_DOUBLE_EQ(computeS(broken(cluster, {{"gpu-70"}, 0.5})), 2 * computeS({}));
}

TEST(Failures, NoOneGpuIsTheStragglerWhenAPlaneIsLost)
{
    const Snapshot snapshot = snapshotOf(buildDesign({.gpus = 256, .planes = 2}, catalog()),
                                         CollectiveWorkload{.ideal = true}, {{{"plane-1"}}});
    EXPECT_NEAR(snapshot.impact->slowdown, 1, 1e-6);
    EXPECT_FALSE(snapshot.impact->straggler.valid());
    EXPECT_THAT(describeVerdict(snapshot), HasSubstr("256 server links carry what the lost ones did"));
}

TEST(Failures, SavedGpusAndTrunksStayWhereTheyWereWhenARackGoes)
{
    Design design = buildDesign({.gpus = 512, .media = MediaPolicy::SingleMode, .patchPanels = 2}, catalog());
    design.scenarios = {{"Both", {{{"gpu-40"}}, {{"Trunk 2"}}}}};
    const Cluster before = buildCluster(design);
    const std::string inTrunk = linkName(before.fabric, linksByTrunk(before.fabric, before.cabling)[1].front());
    design = withStableNames(design);
    deleteRacks(design, {1});
    const Cluster after = buildCluster(design);
    const Damage damage = damageFrom(after, design.scenarios[0].failures);
    EXPECT_EQ(damage.speedOf(GpuId(40 - 32)), 0);
    EXPECT_EQ(damage.shareOf(findLink(after.fabric, inTrunk)), 0);
}

TEST(Failures, AnyMixOfRandomFailuresGivesAFiniteVerdict)
{
    const Cluster cluster = clusterOf(
        {.gpus = 2304, .system = "gb200-nvl72", .podGpus = 1152, .media = MediaPolicy::SingleMode, .patchPanels = 2});
    const Traffic healthy = simulate(cluster, {});
    for (const TargetKind kind : allOf<TargetKind>()) {
        const Snapshot snapshot = snapshotOf(cluster.design(), {}, randomFailures(cluster, {}, kind, 1, indexOf(kind)));
        const Impact& impact = *snapshot.impact;
        EXPECT_TRUE(std::isfinite(impact.slowdown) && std::isfinite(*impact.usdPerDay)) << nameOf(kind);
        EXPECT_THAT(describeVerdict(snapshot), testing::ContainsRegex("^(Absorbed|Slowed|Stopped): "));
    }
    EXPECT_EQ(simulate(cluster, {}, damageFrom(cluster, std::vector<Failure>())).bytes, healthy.bytes);
}

} // namespace fabricscape
