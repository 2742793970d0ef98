#include "model/fabric/names.h"
#include "model/reliability/failures.h"
#include "model/report/bill_words.h"
#include "model/traffic/graph_metrics.h"
#include "model/traffic/simulation.h"
#include "model/traffic/trace.h"
#include "tests/model/fixtures.h"

namespace fabricscape {
namespace {

Cluster soundCluster(const Recipe& recipe)
{
    Cluster cluster = clusterOf(recipe);
    EXPECT_THAT(messagesOf(cluster), IsEmpty());
    return cluster;
}

NetworkBill computeOf(const Recipe& recipe)
{
    return soundCluster(recipe).bill.network(Network::Compute);
}

} // namespace

// The DeepSeek-V3 hardware paper, table 3.
TEST(Topologies, DragonflyOf64Ports)
{
    const NetworkBill network = computeOf({.gpus = 261632, .topology = Topology::Dragonfly});
    EXPECT_EQ(network.switches, 16352);
    EXPECT_THAT(network.linksByTier, ElementsAre(261632, 384272));
}

TEST(Topologies, Gb200SuperPodHasSpinesForEachRail)
{
    Recipe recipe{.gpus = 576, .system = "gb200-nvl72", .podGpus = 576, .leafDownlinks = 18, .railSpines = true};
    EXPECT_THAT(computeOf(recipe).switchesByTier, ElementsAre(32, 24));
    recipe.gpus = 2304;
    EXPECT_THAT(computeOf(recipe).switchesByTier, ElementsAre(128, 96, 36));
}

TEST(Topologies, EightPlanesOf100G)
{
    const NetworkBill network =
        computeOf({.gpus = 131072, .system = "dgx-b300", .leafSwitch = "tomahawk5", .planes = 8});
    EXPECT_EQ(network.switches, 6144);
    EXPECT_THAT(network.linksByTier, ElementsAre(8 * 131072, 8 * 131072));
}

TEST(Topologies, TpuV4Pod)
{
    const Cluster cluster = soundCluster({.gpus = 4096, .system = "tpu-v4"});
    const NetworkBill& torus = cluster.bill.network(Network::ScaleUp);
    EXPECT_EQ(cluster.bill.racks, 64 + 48 / 6);
    EXPECT_EQ(torus.switches, 48);
    EXPECT_EQ(torus.transceivers, 64 * 96);
    EXPECT_EQ(torus.copperLinks, 64 * 3 * 48);
    // 16 × 16 × 16: half way round each axis, and two faces of 256 links cut in halving it.
    const GraphMetrics metrics = measureGraph(cluster);
    EXPECT_EQ(metrics.mostHops, 24);
    EXPECT_EQ(metrics.bisectionGbps, 2 * 256 * 360);
}

TEST(Topologies, ChipsOfATorusForward)
{
    const Cluster cluster = soundCluster({.gpus = 512, .system = "tpu-v4"});
    EXPECT_NEAR(*simulate(cluster, {.collective = Collective::AllReduce, .ideal = true}).timeS, 2.0 * 511 / 512 / 270,
                1e-12);
    // On a ring of 8 the mean distance is 2, so each of a chip's 6 links carries 3 · 2 ÷ 6 GB.
    const Traffic traffic = simulate(cluster, {.ideal = true});
    EXPECT_NEAR(*traffic.timeS, 1.0 / 45, 1e-9);
    EXPECT_EQ(traffic.scaleOutBytes, 0);
    EXPECT_EQ(trace(cluster, {}, GpuId(0), GpuId(511)).hops.size(), 3);
}

TEST(Topologies, ADualHomedServerOutlivesALeaf)
{
    const Cluster cluster = soundCluster({.gpus = 1024, .leafSwitch = "tomahawk5", .dualHomed = true});
    EXPECT_EQ(cluster.bill.network(Network::Compute).linksByTier[0], 2048);
    const CollectiveWorkload ring{.collective = Collective::AllReduce, .ideal = true, .algorithm = Algorithm::Ring};
    const Damage damage =
        damageFrom(cluster, std::vector<Failure>{{{deviceName(cluster.fabric, cluster.fabric.links.front().b)}}});
    EXPECT_NEAR(*simulate(cluster, ring, damage).timeS, 2 * *simulate(cluster, ring).timeS, 1e-12);
}

TEST(Topologies, BisectionAndHopsFollowTheTiers)
{
    const GraphMetrics full = measureGraph(clusterOf({}));
    EXPECT_EQ(full.bisectionGbps, 512 * 400);
    EXPECT_NEAR(full.meanHops, (31 * 2 + 992 * 4) / 1023.0, 1e-12);
    EXPECT_EQ(measureGraph(clusterOf({.oversubscription = 4})).bisectionGbps, 128 * 400);
    EXPECT_EQ(measureGraph(clusterOf({.gpus = 4096})).mostHops, 6);
    EXPECT_EQ(measureGraph(clusterOf({.gpus = 8192, .tiers = 4, .podGpus = 4096})).mostHops, 8);
}

// The vendor gives over 5,000 cables, and about 20 kW for optics in their place.
TEST(Topologies, CopperSavesOptics)
{
    const Bill rack = soundCluster({.gpus = 72, .system = "gb200-nvl72", .leafSwitch = "sn5600"}).bill;
    EXPECT_EQ(rack.scaleUp.copperPairs, 72 * 36 * 2);
    EXPECT_NEAR(rack.scaleUp.avoidedPowerW, 20000, 2000);
    EXPECT_EQ(rack.scaleUp.gbsPerGpu / rack.scaleUp.scaleOutGbsPerGpu, 18);
}

TEST(Topologies, OtherNetworksAreRealLayers)
{
    const Cluster cluster =
        soundCluster({.gpus = 4096, .otherNetworks = {Network::FrontEnd, Network::Storage, Network::Management}});
    EXPECT_EQ(cluster.bill.network(Network::FrontEnd).linksByTier[0], 2 * 512);
    EXPECT_EQ(cluster.bill.network(Network::Storage).linksByTier[0], 2 * 512);
    EXPECT_EQ(cluster.bill.network(Network::Management).copperLinks, 512);
    EXPECT_THAT(cluster.bill.network(Network::Compute).switchesByTier, ElementsAre(128, 128, 64));
    EXPECT_THAT(scopeOfTotals(cluster.bill), HasSubstr("the compute, front-end, storage and management networks"));
    Totals halls;
    for (const Totals& hall : cluster.bill.byHall)
        halls += hall;
    EXPECT_NEAR(halls.costUsd,
                cluster.bill.byCategory[indexOf(Category::Servers)].costUsd + cluster.bill.networkTotals().costUsd,
                0.01);
}

TEST(Topologies, LinearAndCoPackagedOpticsSavePower)
{
    const auto with = [](Optics optics) { return computeOf({.media = MediaPolicy::SingleMode, .optics = optics}); };
    // 48 switches of 747 W, and 2,048 modules of 800G, of which 512 are in servers.
    EXPECT_EQ(with(Optics::Retimed).totals.powerW, 48 * 747 + 2048 * 17);
    EXPECT_EQ(with(Optics::Linear).totals.powerW, 48 * 747 + 2048 * 8);
    EXPECT_EQ(with(Optics::CoPackaged).totals.powerW, 48 * (747 + 32 * 4.5) + 512 * 17);
    EXPECT_EQ(with(Optics::CoPackaged).transceivers, 512);
}

TEST(Topologies, PatchPanelsSpendTheLossBudget)
{
    // Two panels make 6 joints of 0.35 dB: past multimode's 1.8 dB, within single-mode's 3.
    const Cluster cluster = soundCluster({.patchPanels = 2});
    EXPECT_EQ(cluster.cabling.cables.back().kind, MediumKind::SingleModeDr);
    const NetworkBill& network = cluster.bill.network(Network::Compute);
    // The 1,024 links between switches have 8 strands each. Each pair of row ends fills trunks and panels of its own.
    std::map<std::pair<StopId, StopId>, int> strands;
    for (const LinkId id : cluster.fabric.links.ids()) {
        const std::span<const Leg> legs = cluster.cabling.legsOf(cluster.cabling.cables[id].bundle);
        if (cluster.fabric.tierOf(id) == 1)
            strands[legs.size() > 2 ? std::pair(legs.front().to, legs.back().from)
                                    : std::pair(legs.front().from, legs.back().to)] += 8;
    }
    int trunks = 0;
    int panels = 0;
    for (const auto& [ends, count] : strands) {
        trunks += (count + 863) / 864;
        panels += 2 * ((count + 575) / 576);
    }
    EXPECT_EQ(network.trunks, trunks);
    EXPECT_EQ(network.patchPanels, panels);
    EXPECT_NEAR(network.worstLossDb, 6 * 0.35, 0.02);
}

TEST(Topologies, AProtocolPicksItsSwitch)
{
    EXPECT_EQ(buildDesign({.protocol = FabricProtocol::SpectrumX}, catalog()).parts.switches.front().id, "sn5600");
    EXPECT_THAT(refusalOf([] { buildDesign({.leafSwitch = "qm9700", .protocol = FabricProtocol::Roce}, catalog()); }),
                HasSubstr("speaks InfiniBand"));
}

} // namespace fabricscape
