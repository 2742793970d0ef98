#include "model/exchange/flow_tables.h"
#include "model/traffic/algorithm_choice.h"
#include "tests/model/fixtures.h"

namespace fabricscape {
namespace {

Traffic idealAllReduce(const Cluster& cluster, Algorithm algorithm, bool switchReduction = false)
{
    return simulate(cluster, {.collective = Collective::AllReduce,
                              .ideal = true,
                              .algorithm = algorithm,
                              .switchReduction = switchReduction});
}

} // namespace

TEST(Algorithms, SendWhatTheirDefinitionsSay)
{
    const Cluster two = clusterOf({.gpus = 16});
    const Cluster many = clusterOf({.gpus = 256});
    EXPECT_NEAR(idealAllReduce(two, Algorithm::Tree).scaleOutBytes, 2e9, 1);
    // Two trees of 31 edges, each carrying half a GB both ways; a server sends 2 GB at most, over 8 adapters.
    EXPECT_NEAR(idealAllReduce(many, Algorithm::Tree).scaleOutBytes, 62e9, 1);
    EXPECT_NEAR(*idealAllReduce(many, Algorithm::Tree).timeS, 2.0 / 8 / 50, 1e-12);
    EXPECT_NEAR(idealAllReduce(many, Algorithm::Hierarchical).scaleOutBytes, 62e9, 1);
    EXPECT_NEAR(*idealAllReduce(clusterOf({.gpus = 8}), Algorithm::InNetwork).timeS, (1 + 1.0 / 8) / 450, 1e-12);
    EXPECT_NEAR(idealAllReduce(many, Algorithm::InNetwork).scaleOutBytes, 32e9, 1);
    EXPECT_NE(idealAllReduce(many, Algorithm::Auto).algorithm, Algorithm::InNetwork);
    EXPECT_EQ(idealAllReduce(many, Algorithm::Auto, true).algorithm, Algorithm::InNetwork);
    EXPECT_NEAR(simulate(many, {.collective = Collective::Broadcast, .ideal = true}).scaleOutBytes, 31e9, 1);
    EXPECT_THAT(refusalOf([] { idealAllReduce(clusterOf({.gpus = 8, .system = "dgx-a100"}), Algorithm::InNetwork); }),
                HasSubstr("cannot reduce"));
    EXPECT_THAT(refusalOf([&] { simulate(two, {.collective = Collective::AllGather, .algorithm = Algorithm::Tree}); }),
                HasSubstr("all-gather has no tree algorithm"));
}

TEST(Algorithms, EveryCollectiveRunsOnEveryTopology)
{
    for (const Recipe& recipe :
         {Recipe{.gpus = 128, .topology = Topology::RailOnly},
          Recipe{.gpus = 128, .system = "dgx-b300", .leafSwitch = "sn5600", .planes = 2},
          Recipe{.gpus = 128, .system = "mi300x"}, Recipe{.gpus = 128, .system = "tpu-v4"},
          Recipe{.gpus = 640, .topology = Topology::Dragonfly}, Recipe{.gpus = 192, .system = "gb200-nvl72"}}) {
        const Cluster cluster = clusterOf(recipe);
        for (const Collective collective : allOf<Collective>())
            for (const Routing routing : allOf<Routing>())
                EXPECT_GT(simulate(cluster, {.collective = collective, .routing = {routing}}).timeS.value_or(0), 1e-3)
                    << recipe.system << " " << nameOf(collective);
    }
}

TEST(Algorithms, HashedFlowsCollide)
{
    const Cluster cluster = clusterOf({});
    CollectiveWorkload workload{.collective = Collective::Permutation, .ideal = true};
    EXPECT_NEAR(*simulate(cluster, workload).timeS, 0.020, 1e-9);
    workload.routing.routing = Routing::Ecmp;
    const Traffic hashed = simulate(cluster, workload);
    EXPECT_GE(*hashed.timeS, 0.060);
    EXPECT_NEAR(hashed.throughput.slowestGbs, 1 / *hashed.timeS, 1e-4);
    EXPECT_GT(hashed.throughput.meanGbs, 1.5 * hashed.throughput.slowestGbs);
    workload.routing.queuePairs = 16;
    EXPECT_LT(*simulate(cluster, workload).timeS, 0.040);
}

TEST(Algorithms, ListedFlowsShareFairly)
{
    const Cluster cluster = clusterOf({.gpus = 1024});
    const std::vector<Flow> flows =
        flowsOn(cluster.fabric, readFlowTable("source,destination,bytes\n0,8,1GB\n16,8,2e9\n1,1023,1GB\n"));
    for (const Routing routing : allOf<Routing>())
        EXPECT_THAT(simulateFlows(cluster, flows, {.ideal = true, .routing = {routing}}).finishS,
                    testing::Pointwise(testing::DoubleNear(1e-9), std::vector{0.040, 0.060, 0.020}));
    EXPECT_THAT(refusalOf([&] { flowsOn(cluster.fabric, readFlowTable("source,destination,bytes\n0,1024,1")); }),
                HasSubstr("row 2: there is no GPU 1024, as the design has 1,024"));
}

TEST(Algorithms, TwoLevelFormsSendNoMoreThanRings)
{
    for (const int servers : {2, 3, 5, 8, 13}) {
        const Cluster cluster = clusterOf({.gpus = 8 * servers});
        const auto run = [&](Collective collective, Algorithm algorithm) {
            return simulate(cluster, {.collective = collective, .ideal = true, .algorithm = algorithm});
        };
        // Each server lacks all but its own share of a gathered buffer, and all but the first lack a broadcast one.
        EXPECT_NEAR(run(Collective::AllGather, Algorithm::Hierarchical).scaleOutBytes, 1e9 * (servers - 1), 1)
            << servers;
        EXPECT_NEAR(run(Collective::Broadcast, Algorithm::Tree).scaleOutBytes, 1e9 * (servers - 1), 1) << servers;
    }
}

TEST(Algorithms, ALargeReduceScatterTakesNoLongerThanItsAllReduce)
{
    const Cluster cluster = clusterOf({.gpus = 16384});
    const double allReduceS = *simulate(cluster, {.collective = Collective::AllReduce}).timeS;
    for (const Collective collective : {Collective::ReduceScatter, Collective::AllGather, Collective::Broadcast})
        EXPECT_LT(*simulate(cluster, {.collective = collective}).timeS, allReduceS) << nameOf(collective);
}

TEST(Algorithms, NcclsLimitsHold)
{
    // Two NVL72 racks have 32 rings, so 32 adapters of each send.
    const Traffic rings = simulate(clusterOf({.gpus = 144, .system = "gb200-nvl72"}),
                                   {.collective = Collective::AllReduce, .algorithm = Algorithm::Ring});
    EXPECT_EQ(
        std::ranges::count_if(std::span(rings.bytes).first(144), [](const LinkBytes& bytes) { return bytes[0] > 0; }),
        2 * 32);
    // With one rank in each domain, a small gather takes logarithmic steps.
    const Traffic gather =
        simulate(clusterOf({.gpus = 256, .scaleUpGpus = 1}), {.collective = Collective::AllGather, .bytes = 1e5});
    EXPECT_EQ(gather.algorithm, Algorithm::Pat);
    EXPECT_EQ(gather.networkSteps, 8);
    // On 1,024 GPUs, LL needs 12.8 ms for 256 MB at 20 GB/s. LL128 is quicker, but waits for 896 hops of 1.9 µs.
    EXPECT_GT(simulate(clusterOf({.gpus = 1024}), {.collective = Collective::AllGather, .bytes = 256e6}).latencyS,
              896 * 1.9e-6);
}

TEST(Algorithms, AStepChoosesAsASimulationDoes)
{
    for (const int gpus : {8, 64, 2048}) {
        const Cluster cluster = clusterOf({.gpus = gpus});
        for (const Collective collective : {Collective::AllReduce, Collective::AllGather}) {
            for (const double bytes : {1e4, 1e7, 1e10}) {
                CollectiveWorkload workload{.collective = collective, .bytes = bytes};
                const double fastestS = *simulate(cluster, workload).timeS;
                workload.algorithm =
                    chooseAlgorithm(cluster.fabric, collective, gpusInRacks(cluster.fabric, ""), bytes, false);
                EXPECT_LT(*simulate(cluster, workload).timeS, 1.1 * fastestS) << gpus << " GPUs, " << bytes;
            }
        }
    }
}

} // namespace fabricscape
