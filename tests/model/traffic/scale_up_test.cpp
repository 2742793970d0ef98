#include "model/base/random.h"
#include "model/fabric/names.h"
#include "model/reliability/failures.h"
#include "model/reliability/risks.h"
#include "model/traffic/scale_up_traffic.h"
#include "model/traffic/trace.h"
#include "tests/model/fixtures.h"

namespace fabricscape {
namespace {

const CollectiveWorkload idealRingOfAll{
    .collective = Collective::AllReduce, .ideal = true, .algorithm = Algorithm::Ring};

Traffic ringWith(const Cluster& cluster, const std::string& name, double remaining = 0)
{
    return simulate(cluster, idealRingOfAll, damageFrom(cluster, std::vector<Failure>{{{name}, remaining}}));
}

/// The share of its speed that a ring over one domain keeps.
double speedWith(const Cluster& cluster, const std::string& name, double remaining = 0)
{
    return *simulate(cluster, idealRingOfAll).timeS / ringWith(cluster, name, remaining).timeS.value_or(HUGE_VAL);
}

/// Follows every shortest path of one transfer, and gives each a share by the product of its links' shares.
void addPlainly(const InsideLayout& layout, const InsideDamage& damage, const InsideDemands::Pair& pair,
                std::vector<double>& bytes)
{
    struct Path {
        std::uint32_t node;
        double weight = 1;
        std::vector<std::size_t> ways;
    };

    const std::uint32_t start = layout.nodes - layout.gpus + pair.from;
    const std::uint32_t end = layout.nodes - layout.gpus + pair.to;
    std::vector<Path> paths{{start}};
    while (std::ranges::count(paths, end, &Path::node) == 0) {
        std::vector<Path> longer;
        for (const Path& path : paths) {
            for (const InsideLinkId id : layout.links.ids()) {
                const InsideLink& link = layout.links[id];
                if ((link.a.node != path.node && link.b.node != path.node) || damage.ownShareOf(id) == 0 ||
                    (path.node != start && path.node >= layout.forwardingNodes))
                    continue;
                Path& next = longer.emplace_back(path);
                next.ways.push_back(2 * id.index() + (link.a.node == path.node ? 0 : 1));
                next.node = link.a.node == path.node ? link.b.node : link.a.node;
                next.weight *= damage.ownShareOf(id);
            }
        }
        paths = longer;
    }
    std::erase_if(paths, [&](const Path& path) { return path.node != end; });
    double total = 0;
    for (const Path& path : paths)
        total += path.weight;
    for (const Path& path : paths)
        for (const std::size_t way : path.ways)
            bytes[way] += pair.bytes * path.weight / total;
}

} // namespace

TEST(ScaleUp, EveryLinkOfASwitchedDomainCarriesItsShare)
{
    for (const char* system : {"dgx-h100", "gb200-nvl72", "helios"}) {
        const int gpus = catalog().system(system).domainGpus;
        const Cluster cluster = clusterOf({.gpus = gpus, .system = system});
        const Traffic traffic = simulate(cluster, {.ideal = true});
        const InsideLoads loads = loadsInside(cluster.fabric, {}, *traffic.scaleUp, AssemblyId(0));
        const double sent = 1e9 * (gpus - 1) / gpus;
        for (const std::array<double, 2>& bytes : loads.bytes)
            for (const double oneWay : bytes)
                ASSERT_NEAR(oneWay, sent * gpus / loads.bytes.size(), 1) << system;
        EXPECT_NEAR(*traffic.timeS, sent / 1e9 / catalog().system(system).scaleUpGbs, 1e-12);
    }
}

// A slice of 1/64 GB goes one hop along each axis on average, and a chip has two links on each. So a link between
// servers carries half a GB, at 64 GB/s. Rings use all six links at once.
TEST(ScaleUp, Trainium2sSlowAxisSetsThePaceOfAnAllToAll)
{
    const Cluster cluster = clusterOf({.gpus = 64, .system = "trn2-ultraserver"});
    EXPECT_NEAR(*simulate(cluster, {.ideal = true}).timeS, 0.5 / 64, 1e-12);
    EXPECT_NEAR(*simulate(cluster, idealRingOfAll).timeS, 2.0 * 63 / 64 / 640, 1e-12);
}

TEST(ScaleUp, ALargerDomainIsAsFastAsItsGpusLinks)
{
    for (const auto& [system, gpus] :
         {std::pair("dgx-h100", 72), {"gb200-nvl72", 576}, {"mi300x", 32}, {"dgx-b200", 320}}) {
        const Traffic traffic =
            simulate(clusterOf({.gpus = gpus, .system = system, .scaleUpGpus = gpus}), {.ideal = true});
        EXPECT_NEAR(*traffic.timeS, (gpus - 1.0) / gpus / catalog().system(system).scaleUpGbs, 1e-10) << system;
        EXPECT_EQ(traffic.scaleOutBytes, 0);
    }
}

TEST(ScaleUp, RoutesAsAPlainSearchOfEveryPathDoes)
{
    SystemPart torus{.scaleUpKind = ScaleUpKind::Torus, .inside = {.gpus = 12, .shape = {4, 3}}};
    SystemPart board{.gpusPerServer = 4, .inside = {.gpus = 4, .chips = 2, .chipPorts = 8, .linksPerChip = {1, 2}}};
    const std::array layouts{wireInside(torus, {12}, 800), wireInside(board, {4}, 800),
                             wireInside(board, {4, 4, 3}, 800), wireInside(catalog().system("mi300x"), {8}, 800)};
    for (int seed = 0; seed < 12; ++seed) {
        Random random(seed);
        const InsideLayout& layout = layouts[seed % layouts.size()];
        InsideDamage damage;
        damage.links[InsideLinkId(random.below(layout.links.size()))] = 0;
        damage.links[InsideLinkId(random.below(layout.links.size()))] = 0.25;
        InsideDemands demands{.groups = {{DomainPattern::AllPairs, 3}}, .pairs = {{0, layout.gpus - 1, 7}}};
        for (const int gpu : {0, 1, layout.gpus - 1})
            demands.ranks.push_back({gpu, 1 + random.fraction()});

        std::vector<double> expected(2 * layout.links.size());
        addPlainly(layout, damage, demands.pairs.front(), expected);
        for (const InsideDemands::Rank& from : demands.ranks)
            for (const InsideDemands::Rank& to : demands.ranks)
                if (from.gpu != to.gpu)
                    addPlainly(layout, damage, {from.gpu, to.gpu, to.weight}, expected);
        const InsideLoads loads = InsideRouter(layout, damage).route(demands);
        for (std::size_t way = 0; way < expected.size(); ++way)
            ASSERT_NEAR(loads.bytes[InsideLinkId(way / 2)][way % 2], expected[way], 1e-6) << "seed " << seed;
    }
}

TEST(ScaleUpFailures, HgxLosesAGpuToALinkAndAServerToAChip)
{
    for (const char* system : {"hgx-h100", "dgx-b200", "dgx-b300"}) {
        const Cluster cluster = clusterOf({.gpus = 16, .system = system});
        EXPECT_THAT(ringWith(cluster, "gpu-5:up3").cutOff, ElementsAre(GpuId(5)));
        EXPECT_EQ(ringWith(cluster, "R1-server2-scaleup2").cutOff.size(), 8);
        EXPECT_EQ(ringWith(cluster, "R1-server2-scaleup2").cutOff.front(), GpuId(8));
        // That GPU's adapter still works.
        const Damage damage = damageFrom(cluster, std::vector<Failure>{{{"gpu-5:up3"}}});
        EXPECT_TRUE(simulateFlows(cluster, std::array{Flow{GpuId(5), GpuId(13), 1e9}}, {}, damage).traffic.timeS);
    }
}

TEST(ScaleUpFailures, BlackwellRacksDrainATrayOrStop)
{
    for (const char* system : {"gb200-nvl72", "gb300-nvl72"}) {
        const Cluster cluster = clusterOf({.gpus = 144, .system = system});
        EXPECT_THAT(ringWith(cluster, "gpu-5:up3").cutOff, ElementsAre(GpuId(4), GpuId(5), GpuId(6), GpuId(7)));
        EXPECT_EQ(ringWith(cluster, "R2-scaleup3").cutOff.size(), 72);
        EXPECT_EQ(ringWith(cluster, "R2-scaleup3:chip2").cutOff.front(), GpuId(72));
    }
}

TEST(ScaleUpFailures, RubinHeliosAndCloudMatrixReroute)
{
    const Cluster rubin = clusterOf({.gpus = 72, .system = "vr-nvl72"});
    EXPECT_NEAR(speedWith(rubin, "gpu-5:up3"), 35 / 36.0, 1e-6);
    EXPECT_NEAR(speedWith(rubin, "R1-scaleup3"), 8 / 9.0, 1e-6);
    const Cluster helios = clusterOf({.gpus = 72, .system = "helios"});
    EXPECT_NEAR(speedWith(helios, "gpu-5:up3"), 35 / 36.0, 1e-6);
    EXPECT_NEAR(speedWith(helios, "R1-scaleup3:chip1"), 11 / 12.0, 1e-6);
    EXPECT_NEAR(speedWith(helios, "R1-scaleup3"), 5 / 6.0, 1e-6);
    const Cluster matrix = clusterOf({.gpus = 384, .system = "cloudmatrix-384"});
    EXPECT_NEAR(speedWith(matrix, "gpu-5:up3"), 13 / 14.0, 1e-6);
    EXPECT_NEAR(speedWith(matrix, "R1-server1-scaleup3"), 6 / 7.0, 1e-6);
    const std::string switchRack = rackName(matrix.fabric, matrix.fabric.switchRacks.begin()->first);
    EXPECT_LT(speedWith(matrix, switchRack), 1);
    EXPECT_GT(speedWith(matrix, switchRack), 0.7);
}

TEST(ScaleUpFailures, ATpuCubeStopsForALinkAndRoutesAroundACircuitSwitch)
{
    const Cluster pod = clusterOf({.gpus = 512, .system = "tpu-v4"});
    EXPECT_EQ(ringWith(pod, "gpu-70:up3").cutOff.size(), 64);
    const auto mirrors = std::ranges::find(pod.fabric.devices, Network::ScaleUp, &Device::network);
    EXPECT_GT(speedWith(pod, deviceName(pod.fabric, DeviceId(mirrors - pod.fabric.devices.begin()))), 0);
}

TEST(ScaleUpFailures, ASlowPartTakesItsShareOfTheSpeedAndStopsNothing)
{
    const Cluster rack = clusterOf({.gpus = 72, .system = "gb200-nvl72"});
    EXPECT_NEAR(speedWith(rack, "gpu-5:up3", 0.5), 17.5 / 18, 1e-6);
    EXPECT_NEAR(speedWith(rack, "R1-scaleup3", 0.25), 16.5 / 18, 1e-6);
    const Damage slow = damageFrom(rack, std::vector<Failure>{{{"R1-scaleup3"}, 0.25}});
    EXPECT_NEAR(*simulateFlows(rack, std::array{Flow{GpuId(0), GpuId(9), 825e9}}, {.ideal = true}, slow).traffic.timeS,
                1, 1e-5);
}

TEST(ScaleUpFailures, EveryPartIsFoundByItsName)
{
    for (const Recipe& recipe : {Recipe{.gpus = 24, .scaleUpGpus = 16}, Recipe{.gpus = 288, .system = "esun-144"},
                                 Recipe{.gpus = 144, .system = "gb200-nvl72", .scaleUpGpus = 144}}) {
        const Cluster cluster = clusterOf(recipe);
        for (const TargetKind kind : {TargetKind::ScaleUpLink, TargetKind::ScaleUpChip, TargetKind::ScaleUpTray}) {
            for (const Failure& failure :
                 randomFailures(cluster, {}, kind, kind == TargetKind::ScaleUpLink ? 40 : 3, 1)) {
                const std::optional<Target> target = findTarget(cluster, failure.names.front());
                ASSERT_TRUE(target && target->inside) << failure.names.front();
                EXPECT_EQ(nameOfPart(cluster.fabric, *target->inside), failure.names.front());
            }
        }
    }
    const Cluster rack = clusterOf({.gpus = 72, .system = "gb200-nvl72"});
    EXPECT_EQ(stableName(rack, "GPU-5:Up3"), "R1-server2:gpu2:up3");
    for (const char* name : {"R1-scaleup10", "R1-scaleup0", "gpu-5:up19", "R1-scaleup1:chip3", "R1-server1-scaleup1"})
        EXPECT_FALSE(findTarget(rack, name)) << name;
}

TEST(ScaleUpFailures, AreAmongTheRisksAndTheRates)
{
    const Cluster cluster = clusterOf({.gpus = 144, .system = "gb200-nvl72"});
    const Risks risks = rankRisks(Trials(cluster, CollectiveWorkload()));
    const auto tray = std::ranges::find(risks.ranked, RiskSort{TargetKind::ScaleUpTray, Role::Leaf}, &Risk::sort);
    ASSERT_NE(tray, risks.ranked.end());
    EXPECT_EQ(tray->alike, 18);
    EXPECT_EQ(tray->links, 144);
    EXPECT_EQ(tray->outcome.cutOffGpus, 72);

    const auto rateOf = [](const Cluster& each, Cause cause) {
        return assessUptime(each, buildLiveNetwork(each, {})).byCause[indexOf(cause)];
    };
    EXPECT_DOUBLE_EQ(rateOf(cluster, Cause::ScaleUpSwitch).interruptionsPerDay, 36 / (163.0 * 365));
    EXPECT_DOUBLE_EQ(rateOf(cluster, Cause::ScaleUpLink).interruptionsPerDay, 2592 * 0.05 / (70 * 365));
    const FailureRate rubin = rateOf(clusterOf({.gpus = 72, .system = "vr-nvl72"}), Cause::ScaleUpSwitch);
    EXPECT_DOUBLE_EQ(rubin.failuresPerDay, 36 / (163.0 * 365));
    EXPECT_EQ(rubin.interruptionsPerDay, 0);
    const FailureRate optics = rateOf(clusterOf({.gpus = 384, .system = "cloudmatrix-384"}), Cause::ScaleUpLink);
    EXPECT_NEAR(optics.failuresPerDay, (2688 / 70.0 + 5376 / 14000.0) / 365, 1e-9);
}

TEST(ScaleUp, ATraceNamesEachHop)
{
    const Trace spine = trace(clusterOf({.gpus = 72, .system = "gb200-nvl72"}), {}, GpuId(0), GpuId(1));
    ASSERT_EQ(spine.hops.size(), 2) << "The GPUs of a tray have no direct links";
    EXPECT_EQ(spine.hops[0].to, "R1-scaleup1:chip1");
    EXPECT_EQ(spine.hops[0].carrier, Carrier::Spine);
    EXPECT_NEAR(spine.hops[0].lengthM, 8 * 0.04445 + 0.5, 1e-3);
    EXPECT_EQ(spine.hops[0].gbs, 50);
    EXPECT_EQ(spine.equalPaths, 18);
    EXPECT_NEAR(spine.gbs, 900, 1e-6);
    const Trace far = trace(clusterOf({.gpus = 384, .system = "cloudmatrix-384"}), {}, GpuId(0), GpuId(383));
    ASSERT_EQ(far.hops.size(), 4);
    EXPECT_EQ(far.hops[0].carrier, Carrier::Board);
    EXPECT_EQ(far.hops[1].medium, MediumKind::SingleModeDr);
}

// Each GPU sends half of its GB to the other rack.
TEST(Adapters, AHeliosGpuHasTwoAndOutlivesOne)
{
    const Cluster cluster = clusterOf({.gpus = 144, .system = "helios"});
    EXPECT_EQ(cluster.bill.network(Network::Compute).linksByTier[0], 288);
    EXPECT_EQ(cluster.bill.scaleUp.scaleOutGbsPerGpu, 200);
    EXPECT_NEAR(*simulate(cluster, {.ideal = true}).timeS, 0.5 / 200, 1e-12);
    const Damage oneLink = damageFrom(cluster, std::vector<Failure>{{{"R1-server1:4"}}});
    EXPECT_EQ(cluster.fabric.gpuOf(oneLink.links.front()), GpuId(1));
    EXPECT_NEAR(*simulate(cluster, {.ideal = true}, oneLink).timeS, 0.5 / 100, 1e-12);
}

TEST(Adapters, GpusMayShareOne)
{
    Catalog parts = catalog();
    parts.systems[parts.findSystem("hgx-h100")].adaptersPerServer = 4;
    for (const bool dualHomed : {false, true}) {
        const Cluster cluster = buildCluster(
            buildDesign({.gpus = 256, .system = "hgx-h100", .leafSwitch = "sn5600", .dualHomed = dualHomed}, parts));
        EXPECT_THAT(messagesOf(cluster), IsEmpty());
        EXPECT_EQ(cluster.bill.network(Network::Compute).linksByTier[0], dualHomed ? 256 : 128);
        EXPECT_NEAR(*simulate(cluster, {.ideal = true}).timeS, 2 * 248.0 / 256 / 50, 1e-9);
        if (!dualHomed) {
            EXPECT_THAT(ringWith(cluster, "R1-server1:2").cutOff, ElementsAre(GpuId(2), GpuId(3)));
        }
    }
}

} // namespace fabricscape
