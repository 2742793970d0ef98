#include "model/design/design_file.h"
#include "model/design/rack_load.h"
#include "model/fabric/names.h"
#include "model/options/comparison.h"
#include "model/traffic/listed_flows.h"
#include "tests/model/fixtures.h"

namespace fabricscape {
namespace {

/// Light in glass of refractive index 1.47.
constexpr double fiberSecondsPerMeter = 1.47 / 299'792'458;

} // namespace

TEST(Defaults, RoutingFollowsTheProtocolOrElseTheSwitch)
{
    const auto routingOf = [](const Recipe& recipe) { return usualRoutingOf(buildDesign(recipe, catalog())); };
    EXPECT_EQ(routingOf({}), Routing::Spray);
    EXPECT_EQ(routingOf({.protocol = FabricProtocol::Roce}), Routing::Ecmp);
    EXPECT_EQ(routingOf({.leafSwitch = "tomahawk5"}), Routing::Ecmp);
    EXPECT_EQ(routingOf({.leafSwitch = "tomahawk5", .protocol = FabricProtocol::UltraEthernet}), Routing::Spray);
    EXPECT_EQ(buildDesign({.leafSwitch = "sn5600"}, catalog()).protocol, FabricProtocol::SpectrumX);
}

TEST(Defaults, NoCollectiveOutrunsLight)
{
    // Two sites of 8 servers, each on a leaf, and a spine that stands with the first, 80 km from the second.
    Sketch sketch = Sketch()
                        .row(2, "dgx-h100", Role::Server, 4, {2, 2})
                        .row(1, "arista-7800r3", Role::Leaf, 1, {4, 2})
                        .row(1, "arista-7800r3", Role::Spine, 1, {6, 2})
                        .row(2, "dgx-h100", Role::Server, 4, {80'002, 2})
                        .row(1, "arista-7800r3", Role::Leaf, 1, {80'004, 2})
                        .layer({.scope = Scope::Hall, .pattern = Pattern::InOrder})
                        .layer({.from = Role::Leaf, .to = Role::Spine, .pattern = Pattern::FullMesh, .uplinks = 64});
    sketch.design.halls = {{"West", {0, 0, 10, 10}}, {"East", {80'000, 0, 10, 10}}};
    sketch.design.trays.push_back({"duct", TrayKind::Duct, {9, 9}, {80'001, 9}});
    const Cluster cluster = sketch.build();
    const double crossingS = 80'000 * fiberSecondsPerMeter * 0.99;
    EXPECT_GT(simulate(cluster, {.collective = Collective::AllToAll, .bytes = 1024}).timeS, crossingS);
    for (const Algorithm algorithm : {Algorithm::Ring, Algorithm::Tree, Algorithm::Hierarchical})
        EXPECT_GT(simulate(cluster, {.collective = Collective::AllReduce, .bytes = 1024, .algorithm = algorithm}).timeS,
                  2 * crossingS)
            << "the sum must cross and come back, by " << nameOf(algorithm);
}

TEST(Defaults, ATorusWaitsForItsCables)
{
    const Cluster cluster = clusterOf({.gpus = 512, .system = "tpu-v4", .topology = Topology::Torus});
    // The farthest chip of an 8 × 8 × 8 torus is 12 cables away, and none is shorter than half a meter.
    EXPECT_GT(simulate(cluster, {.bytes = 1024}).chainLatencyS, 12 * 0.5 / 299'792'458);
}

TEST(Defaults, ABroadcastOnATorusDeliversTheWholeBuffer)
{
    // In an all-gather each of 64 chips already holds a 64th of the buffer. In a broadcast it holds none.
    const Cluster cluster = clusterOf({.gpus = 64, .system = "tpu-v4", .topology = Topology::Torus});
    const auto secondsOf = [&](Collective collective) {
        return simulate(cluster, {.collective = collective, .ideal = true, .algorithm = Algorithm::Ring}).timeS.value();
    };
    EXPECT_NEAR(secondsOf(Collective::AllGather) / secondsOf(Collective::Broadcast), 63.0 / 64, 1e-6);
}

TEST(Defaults, APartFilledRackIsSpareUnlessAskedFor)
{
    CollectiveWorkload workload{.collective = Collective::AllReduce, .bytes = 8e9};
    const double wholeS = simulate(clusterOf({.gpus = 504, .system = "gb200-nvl72"}), workload).timeS.value();
    const Cluster cluster = clusterOf({.gpus = 512, .system = "gb200-nvl72"});
    const Traffic usual = simulate(cluster, workload);
    EXPECT_EQ(usual.ranks, 7 * 72);
    EXPECT_EQ(usual.spares.size(), 8);
    EXPECT_NEAR(usual.timeS.value(), wholeS, wholeS * 0.01);

    workload.gpus = 512;
    const Traffic ragged = simulate(cluster, workload);
    EXPECT_GT(ragged.timeS, 1.5 * wholeS);
    EXPECT_EQ(ragged.onWholeDomains.value().gpus, 504);
    EXPECT_EQ(ragged.onWholeDomains.value().timeS, usual.timeS);
}

TEST(Defaults, ListedFlowsUseScaleUp)
{
    const Cluster cluster = clusterOf({.gpus = 256, .topology = Topology::RailOnly});
    const auto secondsTo = [&](int gpu) {
        return simulateFlows(cluster, std::vector<Flow>{{GpuId(0), GpuId(gpu), 1e9}}, {.ideal = true}).finishS.at(0);
    };
    EXPECT_NEAR(secondsTo(1), 1 / 450.0, 1e-9) << "NVLink, at 450 GB/s";
    EXPECT_NEAR(secondsTo(14), 1 / 50.0, 1e-9) << "over NVLink to the other rail, and on at 400 Gb/s";
}

TEST(Defaults, AComparisonDoesNotDependOnItsOrder)
{
    const Design a = readDesign(sourceFile("presets/superpod-h100.fabric.json"), catalog());
    const Design b = readDesign(sourceFile("presets/superpod-gb200.fabric.json"), catalog());
    EXPECT_EQ(&whoseWorkload(a, b), &whoseWorkload(b, a));
    const Job job = whoseWorkload(a, b).jobs.at(0);
    const Snapshot first = snapshotOf(a, TrainingJobs{fittedJobs({&job, 1}, countGpus(a))});
    const Snapshot second = snapshotOf(b, TrainingJobs{fittedJobs({&job, 1}, countGpus(b))});
    EXPECT_NEAR(weigh(figuresOf(first), figuresOf(second)).value().savedUsd.value(),
                -weigh(figuresOf(second), figuresOf(first)).value().savedUsd.value(), 1);
    EXPECT_NEAR(weigh(figuresOf(first), figuresOf(second)).value().lostUsd.value(),
                -weigh(figuresOf(second), figuresOf(first)).value().lostUsd.value(), 1);
}

} // namespace fabricscape
