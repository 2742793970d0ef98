#include "model/base/random.h"
#include "model/edit/add_switches.h"
#include "model/traffic/simulation.h"
#include "tests/model/fixtures.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/connected_components.hpp>
#include <fmt/format.h>

namespace fabricscape {
namespace {

/// For each device, the connected part that it lies in of the graph of working links. Servers do not forward, so
/// their links are left out, except in a torus.
std::vector<int> componentsOf(const Cluster& cluster)
{
    const Fabric& fabric = cluster.fabric;
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> graph(fabric.devices.size());
    for (const LinkId id : fabric.links.ids()) {
        const Link& link = fabric.links[id];
        const bool joinsSwitches = link.network == Network::Compute && !fabric.devices[link.a].isServer();
        if ((joinsSwitches || link.network == Network::ScaleUp) && cluster.cabling.cables[id].reaches())
            boost::add_edge(link.a.index(), link.b.index(), graph);
    }
    std::vector<int> components(fabric.devices.size());
    boost::connected_components(graph, components.data());
    return components;
}

/// A server's compute links in the order of its ports: all the planes of its first GPU, then those of the next.
std::vector<LinkId> computeLinksOf(const Fabric& fabric, DeviceId server)
{
    std::vector<LinkId> links;
    for (const LinkId id : fabric.linksOf(server))
        if (fabric.links[id].network == Network::Compute)
            links.push_back(id);
    std::ranges::sort(links, {}, [&](LinkId id) { return fabric.links[id].portA; });
    return links;
}

/// Each plane must join all the GPUs by itself, and no two planes may share a switch. In a rail-only fabric that
/// holds for each rail.
void expectWholePlanes(const Cluster& cluster, const Recipe& recipe)
{
    const Fabric& fabric = cluster.fabric;
    const std::vector<int> components = componentsOf(cluster);
    const bool hasCores = cluster.bill.network(Network::Compute).switchesByTier.size() > 2;
    const bool railsAreApart = recipe.topology == Topology::RailOnly || (recipe.railSpines && !hasCores);
    const int ports = recipe.dualHomed ? 2 : recipe.planes;
    std::map<std::pair<int, int>, std::set<int>> componentsByPlaneAndRail;
    std::map<int, std::set<int>> planesByComponent;
    for (const DeviceId server : fabric.devices.ids()) {
        if (!fabric.devices[server].firstGpu.valid())
            continue;
        const std::vector<LinkId> links = computeLinksOf(fabric, server);
        ASSERT_EQ(links.size(), fabric.systemOf(server).adapters() * ports);
        for (int index = 0; index < std::ssize(links); ++index) {
            const DeviceId leaf = fabric.links[links[index]].b;
            ASSERT_TRUE(cluster.cabling.cables[links[index]].reaches());
            ASSERT_EQ(fabric.rackOf(leaf).hall, fabric.rackOf(server).hall);
            // Near is within the longest stocked cord, but for a chassis, whose servers fill much of a hall.
            if (fabric.switchOf(leaf).lineCardCages == 0) {
                ASSERT_LE(cluster.cabling.routeM(links[index]), 100);
            }
            const int rail = railsAreApart ? index / ports : 0;
            componentsByPlaneAndRail[{index % ports, rail}].insert(components[leaf.index()]);
            planesByComponent[components[leaf.index()]].insert(index % ports);
        }
    }
    // The GPUs of a single domain need no network.
    if (fabric.domains.size() == 1)
        return;
    EXPECT_THAT(componentsByPlaneAndRail, testing::Each(testing::Pair(testing::_, testing::SizeIs(1))));
    if (!recipe.dualHomed) {
        EXPECT_THAT(planesByComponent, testing::Each(testing::Pair(testing::_, testing::SizeIs(1))));
    }
}

void expectNoSwitchOverItsPorts(const Fabric& fabric)
{
    for (const DeviceId device : fabric.devices.ids()) {
        if (fabric.devices[device].isServer() || fabric.devices[device].network != Network::Compute)
            continue;
        int gbps = 0;
        for (const LinkId link : fabric.linksOf(device))
            gbps += fabric.links[link].gbps;
        ASSERT_LE(gbps, fabric.switchOf(device).cages * fabric.switchOf(device).cageGbps);
    }
}

bool isCalledNonBlocking(const Cluster& cluster)
{
    const NetworkBill& network = cluster.bill.network(Network::Compute);
    return network.isFullyWired &&
           std::ranges::all_of(network.oversubscriptionByTier, [](double ratio) { return ratio <= 1 + 1e-9; });
}

/// No link between switches may need longer for a sprayed all-to-all than the busiest adapter does.
void expectAdaptersSetThePace(const Cluster& cluster)
{
    const Traffic traffic = simulate(cluster, {.ideal = true});
    ASSERT_TRUE(traffic.timeS);
    double adapterS = 0;
    double switchLinkS = 0;
    for (const LinkId link : cluster.fabric.links.ids()) {
        double& longestS = cluster.fabric.gpuOf(link).valid() ? adapterS : switchLinkS;
        longestS = std::max<double>(longestS, traffic.busyS[link]);
    }
    EXPECT_LE(switchLinkS, adapterS * (1 + 1e-5));
}

void expectSound(const Cluster& cluster, const Recipe& recipe)
{
    EXPECT_THAT(messagesOf(cluster), testing::Each(HasSubstr("no linear module fits")));
    expectWholePlanes(cluster, recipe);
    expectNoSwitchOverItsPorts(cluster.fabric);
    if (recipe.topology != Topology::Dragonfly && isCalledNonBlocking(cluster))
        expectAdaptersSetThePace(cluster);
}

template <class Value>
Value oneOf(Random& random, std::initializer_list<Value> values)
{
    return values.begin()[random.below(values.size())];
}

Recipe randomRecipe(Random& random)
{
    Recipe recipe{.gpus = random.between(1, 1 << random.between(4, 13))};
    do
        recipe.system = catalog().systems[SystemId(random.below(catalog().systems.size()))].id;
    while (catalog().system(recipe.system).adapterGbps == 0);
    const SwitchPart& leaf = catalog().switches[SwitchId(random.below(catalog().switches.size()))];
    if (const bool isForManagement = leaf.cageGbps == 1; !isForManagement && random.below(4) > 0)
        recipe.leafSwitch = leaf.id;
    recipe.topology =
        oneOf(random, {Topology::Rail, Topology::Rail, Topology::TopOfRack, Topology::RailOnly, Topology::Dragonfly});
    recipe.tiers = oneOf(random, {0, 0, 0, 0, 1, 2, 3, 4});
    recipe.planes = oneOf(random, {1, 1, 1, 2, 2, 4, 8});
    recipe.oversubscription = oneOf(random, {1.0, 1.0, 1.0, 1.5, 2.0, 3.0, 7.0});
    recipe.podGpus = random.below(6) > 0 ? 0 : random.between(200, 3000);
    recipe.leafDownlinks = random.below(4) > 0 ? 0 : random.between(8, 32);
    recipe.leafPlacement = static_cast<LeafPlacement>(random.below(2) * random.below(4));
    recipe.hallPowerW = oneOf(random, {60e6, 4e6});
    recipe.halls = random.below(6) > 0 ? 0 : random.between(2, 5);
    recipe.dualHomed = recipe.planes == 1 && random.below(8) == 0;
    recipe.railSpines = random.below(10) == 0;
    recipe.optics = static_cast<Optics>(random.below(2) * random.below(3));
    if (random.below(4) == 0)
        recipe.otherNetworks = {Network::FrontEnd, Network::Storage, Network::Management};
    if (const SystemPart& system = catalog().system(recipe.system); random.below(4) == 0) {
        recipe.scaleUpGpus = system.inside.gpus * oneOf(random, {2, 2, 3, 4, 7, 8, 9, 16, 32});
        recipe.denseRacks = system.serversPerSystem == 1 && random.below(3) == 0;
    }
    return recipe;
}

std::string describe(const Recipe& recipe)
{
    return fmt::format(
        "--gpus {} --system {} --switch '{}' --topology {} --tiers {} --planes {} --oversubscription {} "
        "--pod-gpus {} --leaf-downlinks {} --leaf-placement {} --hall-mw {} --halls {} --optics {} --scale-up {}{}{}{}",
        recipe.gpus, recipe.system, recipe.leafSwitch, nameOf(recipe.topology), recipe.tiers, recipe.planes,
        recipe.oversubscription, recipe.podGpus, recipe.leafDownlinks, nameOf(recipe.leafPlacement),
        recipe.hallPowerW / 1e6, recipe.halls, nameOf(recipe.optics), recipe.scaleUpGpus,
        recipe.denseRacks ? " --dense-racks" : "", recipe.dualHomed ? " --dual-homed" : "",
        recipe.railSpines ? " --rail-spines" : "");
}

/// Empty if the recipe is refused, by the planner or because no medium that it allows reaches across its floor.
std::optional<Cluster> clusterIfAccepted(const Recipe& recipe)
{
    try {
        Cluster cluster = clusterOf(recipe);
        if (!cluster.cabling.allCarry)
            requireSound(cluster);
        return cluster;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

/// FABRICSCAPE_ROUNDS asks for a longer search than the usual one.
int rounds()
{
    const char* asked = std::getenv("FABRICSCAPE_ROUNDS");
    return asked ? std::stoi(asked) : 500;
}

} // namespace

TEST(Soundness, ARecipeIsRefusedOrGivesASoundFabric)
{
    int built = 0;
    for (int seed = 0; seed < rounds(); ++seed) {
        Random random(seed);
        const Recipe recipe = randomRecipe(random);
        SCOPED_TRACE(describe(recipe));
        const std::optional<Cluster> cluster = clusterIfAccepted(recipe);
        if (!cluster)
            continue;
        ++built;
        const int perServer = catalog().system(recipe.system).gpusPerServer;
        EXPECT_EQ(cluster->bill.gpus, (recipe.gpus + perServer - 1) / perServer * perServer);
        expectSound(*cluster, recipe);
    }
    EXPECT_GT(built, 100);
}

TEST(Soundness, NoSizeIsTooAwkward)
{
    for (int seed = 0; seed < rounds() / 5; ++seed) {
        Random random(seed);
        const Recipe drawn = randomRecipe(random);
        const Recipe recipe{.gpus = drawn.gpus,
                            .system = drawn.system,
                            .topology = oneOf(random, {Topology::Rail, Topology::TopOfRack}),
                            .planes = catalog().system(drawn.system).adapterGbps >= 400 ? random.between(1, 2) : 1,
                            .oversubscription = drawn.oversubscription,
                            .hallPowerW = oneOf(random, {60e6, 10e6}),
                            .protocol =
                                oneOf(random, {FabricProtocol::Auto, FabricProtocol::Roce, FabricProtocol::SpectrumX})};
        SCOPED_TRACE(describe(recipe) + " --protocol " + std::string(nameOf(recipe.protocol)));
        EXPECT_EQ(refusalOf([&] { expectSound(clusterOf(recipe), recipe); }), "not refused");
    }
}

TEST(Soundness, ATorusJoinsAllItsChips)
{
    for (const int gpus : {64, 100, 192, 1000, 4096}) {
        const std::optional<Cluster> cluster =
            clusterIfAccepted({.gpus = gpus, .system = "tpu-v4", .topology = Topology::Torus});
        if (!cluster) {
            EXPECT_NE(gpus % 64, 0) << "whole cubes can be built";
            continue;
        }
        const std::vector<int> components = componentsOf(*cluster);
        for (const Gpu& gpu : cluster->fabric.gpus)
            ASSERT_EQ(components[gpu.server.index()], components[cluster->fabric.gpus[GpuId(0)].server.index()]);
    }
}

TEST(Soundness, Gb300OnSeveralPlanesAndHalls)
{
    for (const auto& [gpus, planes] : {std::pair{36864, 2}, {20000, 4}}) {
        const Recipe recipe{.gpus = gpus,
                            .system = "gb300-nvl72",
                            .planes = planes,
                            .hallPowerW = 20e6,
                            .protocol = FabricProtocol::SpectrumX};
        const Cluster cluster = clusterOf(recipe);
        EXPECT_GT(cluster.design().halls.size(), 1);
        EXPECT_TRUE(isCalledNonBlocking(cluster));
        expectSound(cluster, recipe);
    }
}

TEST(Soundness, AddingTheSwitchesGivesASoundFabric)
{
    for (int seed = 0; seed < rounds() / 15; ++seed) {
        Random random(seed);
        const bool isRackScale = random.below(2) == 0;
        Sketch sketch;
        sketch.design.halls = {{"West", {-10, -10, 60, 60}}, {"East", {70, -10, 60, 60}}};
        for (Hall& hall : sketch.design.halls)
            hall.floorLoadPa = standard::strongFloorLoadPa;
        sketch.design.trays.push_back({"duct", TrayKind::Duct, {48, -5}, {72, -5}});
        for (int row = random.between(2, 8); row > 0; --row)
            sketch.row(random.between(3, 20), isRackScale ? "gb300-nvl72" : "dgx-b300", Role::Server,
                       isRackScale ? 18 : 3, {80.0 * random.below(2), row * 2.7});
        const Recipe recipe{.planes = oneOf(random, {1, 2, 4}), .protocol = FabricProtocol::SpectrumX};
        SCOPED_TRACE(seed);
        addSwitches(sketch.design, recipe, catalog());
        expectSound(sketch.build(), recipe);
    }
}

TEST(Soundness, MoreOversubscriptionNeverCostsMore)
{
    for (int seed = 0; seed < rounds() / 15; ++seed) {
        Random random(seed);
        Recipe recipe{.gpus = seed == 0 ? 512 : random.between(100, 6000),
                      .system = seed == 0 ? "dgx-h100" : oneOf(random, {"dgx-h100", "gb200-nvl72", "dgx-b300"}),
                      .topology = seed % 3 == 2 ? Topology::TopOfRack : Topology::Rail};
        double lastUsd = HUGE_VAL;
        for (const double ratio : {1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 7.0}) {
            recipe.oversubscription = ratio;
            const double costUsd = clusterOf(recipe).bill.networkTotals().costUsd;
            EXPECT_LE(costUsd, lastUsd) << describe(recipe);
            lastUsd = costUsd;
        }
    }
}

TEST(Soundness, SmallAndSpecialCasesAreNotAbsurd)
{
    EXPECT_EQ(clusterOf({.gpus = 32, .topology = Topology::Dragonfly}).bill.network(Network::Compute).switches, 1);

    const Fabric fabric =
        clusterOf({.gpus = 1024, .system = "trn2-ultraserver", .topology = Topology::TopOfRack}).fabric;
    for (const Domain& domain : fabric.domains) {
        std::set<RackId> racks;
        for (const GpuId gpu : IdRange(domain.firstGpu, domain.gpus))
            racks.insert(fabric.devices[fabric.gpus[gpu].server].rack);
        EXPECT_LE(racks.size(), 2);
    }

    // At 200G an SN6810 has 512 ports, so a plane is 16,384 / 256 = 64 leaves and 32 spines.
    EXPECT_THAT(clusterOf({.gpus = 16384, .system = "dgx-b300", .leafSwitch = "sn6810-cpo", .planes = 4})
                    .bill.network(Network::Compute)
                    .switchesByTier,
                ElementsAre(4 * 64, 4 * 32));
}

} // namespace fabricscape
