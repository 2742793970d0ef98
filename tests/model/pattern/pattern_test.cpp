#include "model/base/random.h"
#include "model/pattern/traffic_pattern.h"
#include "model/traffic/collision.h"
#include "model/training/pipeline_plan.h"
#include "model/workload/workload.h"
#include "tests/model/fixtures.h"

namespace fabricscape {
namespace {

using Arrow = TrafficPattern::Arrow;

TrafficPattern patternOf(const Cluster& cluster, Collective collective, Algorithm algorithm, int followed = 0)
{
    const CollectiveWorkload workload{.collective = collective, .algorithm = algorithm};
    return readPattern(cluster.fabric, demandsOf(cluster.fabric, workload, algorithm), GpuId(followed));
}

TEST(Pattern, ARingPassesEveryGpuOnceAndLeavesEachServerOnce)
{
    const Cluster cluster = clusterOf({.gpus = 32});
    const TrafficPattern ring = patternOf(cluster, Collective::AllReduce, Algorithm::Ring, 11);
    ASSERT_EQ(ring.lead.size(), 32U);
    std::set<std::size_t> senders;
    for (std::size_t hop = 0; hop < 32; ++hop) {
        EXPECT_EQ(ring.lead[hop].to, ring.lead[(hop + 1) % 32].from);
        senders.insert(ring.lead[hop].from);
    }
    EXPECT_EQ(senders.size(), 32U);
    EXPECT_EQ(std::ranges::count_if(ring.lead, [&](Arrow hop) { return ring.bytesOf(hop).scaleOut > 0; }), 4);
    // Each GPU sends 2 × 31/32 of its gigabyte, and one hop in eight leaves a server.
    EXPECT_NEAR(ring.total().all(), 62e9, 1);
    EXPECT_NEAR(ring.total().scaleOut, 62e9 / 8, 1);
}

TEST(Pattern, ALargeTreeIsFoldedAndStaysATree)
{
    for (const int servers : {5, 16, 17, 100, 129}) {
        const TrafficPattern tree = patternOf(clusterOf({.gpus = 8 * servers}), Collective::AllReduce, Algorithm::Tree);
        EXPECT_LE(tree.members.size(), 16U);
        EXPECT_EQ(tree.lead.size(), tree.members.size() - 1) << servers;
        for (std::size_t member = 0; member < tree.members.size(); ++member)
            EXPECT_EQ(std::ranges::count(tree.lead, member, &Arrow::from), member == 0 ? 0 : 1) << servers;
    }
}

TEST(Pattern, OneGpusPiecesReachAllTheOthers)
{
    const TrafficPattern mesh = patternOf(clusterOf({.gpus = 16}), Collective::AllToAll, Algorithm::Direct, 3);
    for (std::size_t member = 0; member < 16; ++member)
        EXPECT_EQ(std::ranges::count(mesh.lead, member, &Arrow::to), member == 3 ? 0 : 1);
    // It talks with its seven neighbors and with the one GPU on its rail, both ways.
    EXPECT_EQ(mesh.ofFollowedGpu.size(), 16U);
    EXPECT_NEAR(mesh.bytesOf({3, 11}).scaleOut, 0.5e9, 1);
}

TEST(Pattern, GroupingLosesNoBytesThatTheRouterSends)
{
    Random random(5);
    for (const char* system : {"dgx-h100", "gb200-nvl72", "mi300x", "trn2-ultraserver"}) {
        for (const Collective collective : allOf<Collective>()) {
            const Cluster cluster = clusterOf({.gpus = 72 * static_cast<int>(2 + random.below(12)), .system = system});
            const CollectiveWorkload workload{.collective = collective};
            const auto run = runWorkload(cluster, workload);
            const TrafficPattern pattern = readPattern(
                cluster.fabric, demandsOfPhase(cluster.fabric, workload, run, run.phases.front()), GpuId(0));
            EXPECT_LE(pattern.members.size(), TrafficPattern::mostMembers);
            EXPECT_EQ(pattern.gpus, run.gpus);
            EXPECT_NEAR(pattern.total().scaleOut, run.scaleOutBytes, 1e-6 * run.scaleOutBytes)
                << system << nameOf(collective);
        }
    }
}

TEST(Pattern, APipelineIsOneOfManyChains)
{
    const Cluster cluster = clusterOf({.gpus = 64});
    const ModelShape model{.layers = 8, .hidden = 1024, .heads = 8, .kvHeads = 8, .headSize = 128, .ffn = 4096};
    const TrainingJobs jobs{{Job{.model = model, .batch = 16, .tensor = 8, .pipeline = 4}}};
    const auto run = runWorkload(cluster, jobs);
    const RunPhase& phase = *std::ranges::find(run.phases, Axis::Pipeline, &RunPhase::axis);
    const TrafficPattern chain =
        readPattern(cluster.fabric, demandsOfPhase(cluster.fabric, jobs, run, phase), GpuId(21));
    EXPECT_EQ(chain.shape, TrafficShape::Chain);
    EXPECT_EQ(chain.groups, 16U);
    EXPECT_EQ(chain.lead, (std::vector<Arrow>{{0, 1}, {1, 2}, {2, 3}}));
    EXPECT_EQ(chain.members.back().first, GpuId(53));
}

TEST(Pattern, TheScheduleHasTheBubbleOfTheFormula)
{
    // Narayanan et al., 2021: each stage idles for p - 1 forward and backward passes through one slice.
    for (int stages = 2; stages <= 9; ++stages)
        for (int slices = 1; slices <= 4; ++slices)
            for (int microBatches = slices == 1 ? 1 : stages; microBatches <= 3 * stages; ++microBatches)
                if (slices == 1 || microBatches % stages == 0) {
                    EXPECT_EQ(planPipeline(stages, slices, microBatches).length,
                              3 * (slices * microBatches + stages - 1));
                }
}

TEST(Pattern, AStageDoesOneThingAtATimeWhateverTheCounts)
{
    for (int stages = 2; stages <= 7; ++stages)
        for (int slices = 1; slices <= 3; ++slices)
            for (int microBatches = 1; microBatches <= 3 * stages; ++microBatches)
                for (const auto& passes : planPipeline(stages, slices, microBatches).stages)
                    for (std::size_t pass = 1; pass < passes.size(); ++pass)
                        ASSERT_GE(passes[pass].start, passes[pass - 1].end()) << stages << slices << microBatches;
}

TEST(Pattern, ACollisionCountsTheFlowsThatLoadItsLinks)
{
    const Cluster cluster = clusterOf({.gpus = 1024});
    CollectiveWorkload workload{.collective = Collective::Permutation, .routing = {Routing::Ecmp}};
    const Traffic hashed = simulate(cluster, workload);
    const Collision collision = worstCollision(cluster.fabric, hashed).value();
    EXPECT_NEAR(hashed.bytes[collision.crowded][0], 1e9 * std::ranges::max(collision.flows), 1);
    EXPECT_THAT(collision.flows, testing::Contains(0U));
    workload.routing.routing = Routing::Spray;
    EXPECT_FALSE(worstCollision(cluster.fabric, simulate(cluster, workload)));
}

} // namespace

TEST(Pattern, AGpuInALargeRingIsShownWithItsNeighbors)
{
    const Cluster cluster = clusterOf({.gpus = 1024});
    const TrafficPattern pattern = patternOf(cluster, Collective::AllReduce, Algorithm::Ring, 100);
    ASSERT_TRUE(pattern.closeUp);
    // It sends to the next GPU of its server and to the next server, and hears from the two before it.
    EXPECT_EQ(pattern.closeUp->ofFollowedGpu.size(), 4);
    EXPECT_EQ(pattern.closeUp->members[pattern.closeUp->followedMember].first, GpuId(100));
}

} // namespace fabricscape
