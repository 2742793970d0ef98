#include "model/base/partition.h"
#include "model/base/random.h"
#include "model/cabling/tray_router.h"
#include "model/fabric/names.h"
#include "tests/model/fixtures.h"
#include <map>
#include <set>

namespace fabricscape {
namespace {

/// One server, and one leaf `acrossM` to the south; both racks' centers are 9 m east of a cross tray.
Sketch facingRacks(double acrossM, const std::string& system = "dgx-h100")
{
    Sketch sketch =
        Sketch().row(1, system, Role::Server, 1, {8.7, 0}).row(1, "qm9700", Role::Leaf, 1, {8.7, acrossM}).layer({});
    sketch.design.halls[0].bounds.depthM = 200000;
    sketch.design.halls[0].bounds.yM = -100000;
    sketch.design.trays.push_back({"cross", TrayKind::Tray, {0, -1}, {0, acrossM}});
    return sketch;
}

MediumKind mediumAt(double acrossM)
{
    return facingRacks(acrossM).build().cabling.cables[LinkId(0)].kind;
}

constexpr std::int64_t entryCost = 1'000'000'000;
constexpr std::int64_t noRouteCost = 1000 * entryCost;

/// Floyd and Warshall's method over all stops. A millimeter costs 1, and passing between a sized duct and a tray costs
/// `entryCost`.
std::vector<std::vector<std::int64_t>> leastCostsBetweenStops(const TrayNetwork& trays)
{
    const std::size_t size = trays.stops.size();
    std::vector costs(size, std::vector<std::int64_t>(size, noRouteCost));
    for (const StopId a : trays.stops.ids()) {
        for (const StopId b : trays.stops.ids()) {
            const TrayLine& first = trays.lines[trays.stops[a].line];
            const TrayLine& second = trays.lines[trays.stops[b].line];
            const TrayLine& duct = first.kind == LineKind::Duct ? first : second;
            const bool enters =
                (first.kind == LineKind::Duct) != (second.kind == LineKind::Duct) && duct.size.isStated();
            if (&first == &second)
                costs[a.index()][b.index()] = trays.lengthMm({a, b});
            else if (std::ranges::count(trays.meetings, std::pair(a, b)) +
                         std::ranges::count(trays.meetings, std::pair(b, a)) >
                     0)
                costs[a.index()][b.index()] = enters ? entryCost : 0;
        }
    }
    for (std::size_t via = 0; via < size; ++via)
        for (std::size_t a = 0; a < size; ++a)
            for (std::size_t b = 0; b < size; ++b)
                costs[a][b] = std::min(costs[a][b], costs[a][via] + costs[via][b]);
    return costs;
}

} // namespace

TEST(Cabling, LengthFollowsTheTrays)
{
    const Cluster cluster = facingRacks(16.2).build();
    EXPECT_DOUBLE_EQ(cluster.cabling.routeM(LinkId(0)), 9 + 16.2 + 9 + 3 + 3);
    EXPECT_EQ(boughtLengthM(40.2, {}), 50);
    EXPECT_EQ(boughtLengthM(50, {}), 50);
    EXPECT_EQ(boughtLengthM(100.2, {}), 101);
    EXPECT_EQ(cluster.cabling.legsOf(BundleId(0)).size(), 3);
}

TEST(Cabling, EveryCableWithFixedEndsHasOneHead)
{
    // Stock twin and breakout cables have one plug at one end, so they cannot join cages that are both split.
    for (const Topology topology : {Topology::Rail, Topology::TopOfRack}) {
        for (const char* system : {"dgx-h100", "dgx-b200", "gb200-nvl72", "gb300-nvl72"}) {
            const Cluster cluster = clusterOf({.gpus = 576, .system = system, .topology = topology});
            const Fabric& fabric = cluster.fabric;
            const auto cagesOf = [&](const Link& link) {
                return std::pair(fabric.devices[link.a].cageOf(link.portA), fabric.devices[link.b].cageOf(link.portB));
            };
            std::map<CageId, std::set<CageId>> farCages;
            for (const Link& link : fabric.links) {
                const auto [lower, upper] = cagesOf(link);
                farCages[lower].insert(upper);
                farCages[upper].insert(lower);
            }
            for (const LinkId id : fabric.links.ids()) {
                const auto [lower, upper] = cagesOf(fabric.links[id]);
                const bool isSplitAtBothEnds = farCages[lower].size() > 1 && farCages[upper].size() > 1;
                EXPECT_TRUE(isModule(cluster.cabling.cables[id].kind) || !isSplitAtBothEnds)
                    << system << ' ' << linkName(fabric, id);
            }
        }
    }
}

TEST(Cabling, ACableToTheNextRackRunsDirectly)
{
    // The server's middle is at 5 U and the leaf's at 1.5 U.
    const Cluster cluster = Sketch()
                                .row(1, "dgx-h100", Role::Server, 1, {0, 0})
                                .row(1, "qm9700", Role::Leaf, 1, {0.6, 0})
                                .layer({})
                                .build();
    EXPECT_NEAR(cluster.cabling.routeM(LinkId(0)), 3.5 * 0.04445 + 0.6 + 0.5, 0.001);
    EXPECT_EQ(cluster.cabling.cables[LinkId(0)].kind, MediumKind::PassiveCopper);
    EXPECT_EQ(cluster.bill.network(Network::Compute).copperLinks, 8);
    EXPECT_EQ(cluster.bill.network(Network::Compute).transceivers, 0);
}

TEST(Cabling, TheCheapestMediumThatReachesIsChosen)
{
    EXPECT_EQ(mediumAt(26), MediumKind::Multimode);
    EXPECT_EQ(mediumAt(26.1), MediumKind::SingleModeDr);
    EXPECT_EQ(mediumAt(477), MediumKind::SingleModeFr);
    EXPECT_EQ(mediumAt(2000), MediumKind::Coherent);
}

TEST(Cabling, NothingReachingIsAProblem)
{
    Sketch sketch = facingRacks(3000);
    std::erase_if(sketch.design.parts.media, [](const MediumPart& part) { return part.kind == MediumKind::Coherent; });
    EXPECT_THAT(messagesOf(sketch.build()), ElementsAre(HasSubstr("Nothing reaches for 8 links")));
}

TEST(Cabling, LinksThatShareACageShareTheMediumOfTheLongest)
{
    Sketch sketch = facingRacks(2.7);
    sketch.design.linkChanges.push_back({.link = "R1-server1:1", .lengthM = 80});
    const Cluster cluster = sketch.build();
    const auto kindAt = [&](const char* name) { return cluster.cabling.cables[findLink(cluster.fabric, name)].kind; };
    EXPECT_EQ(kindAt("R1-server1:2"), MediumKind::SingleModeDr);
    EXPECT_EQ(kindAt("R1-server1:3"), MediumKind::Multimode);
}

TEST(Cabling, SetsOfCagesStayAtFour)
{
    for (const Recipe& recipe : {Recipe{.gpus = 16384}, Recipe{.gpus = 768},
                                 Recipe{.gpus = 2304, .system = "dgx-b300", .leafSwitch = "q3400"}}) {
        const Fabric fabric = clusterOf(recipe).fabric;
        Partition cages(fabric.cageCount);
        for (const Link& link : fabric.links)
            cages.join(fabric.devices[link.a].cageOf(link.portA).index(),
                       fabric.devices[link.b].cageOf(link.portB).index());
        std::vector<int> sizes(fabric.cageCount);
        for (std::uint32_t cage = 0; cage < fabric.cageCount; ++cage)
            ++sizes[cages.find(cage)];
        EXPECT_LE(std::ranges::max(sizes), 4);
    }
}

TEST(Cabling, HallsNeedADuct)
{
    Sketch sketch =
        Sketch().row(1, "dgx-h100", Role::Server, 1, {2, 2}).row(1, "qm9700", Role::Leaf, 1, {42, 6}).layer({});
    sketch.design.halls = {{"West", {0, 0, 10, 10}}, {"East", {40, 0, 10, 10}}};
    EXPECT_THAT(messagesOf(sketch.build()), testing::Contains(HasSubstr("No tray or duct carries 8 links")));
    sketch.design.trays.push_back({"duct", TrayKind::Duct, {9, 9}, {41, 9}});
    EXPECT_THAT(messagesOf(sketch.build()), ElementsAre(HasSubstr("8 server links run to a leaf in another hall")));
}

TEST(Cabling, RoutesAreTheShortestOnRandomFloors)
{
    Random random(7);
    for (int round = 0; round < 25; ++round) {
        Sketch sketch;
        const auto anywhere = [&] { return Point{random.between(0, 12) * 3.0, random.between(0, 12) * 3.0}; };
        for (int row = 0; row < 6; ++row) {
            sketch.row(row < 4 ? 2 : 1, row < 4 ? "dgx-h100" : "qm9700", row < 4 ? Role::Server : Role::Leaf, 1,
                       anywhere());
            sketch.design.rows.back().direction = static_cast<Direction>(random.below(2));
        }
        for (int tray = random.between(0, 5); tray > 0; --tray) {
            const Point from = anywhere();
            sketch.design.trays.push_back({"t" + std::to_string(tray), TrayKind::Tray, from,
                                           from + (random.below(2) ? Point{21, 0} : Point{0, 21})});
        }
        const Cabling cabling = sketch.layer({}).build().cabling;
        const auto costs = leastCostsBetweenStops(cabling.trays);
        for (const Bundle& bundle : cabling.bundles) {
            ASSERT_NE(bundle.run, RunKind::Unrouted) << round;
            EXPECT_EQ(bundle.floorMm,
                      costs[cabling.trays.rackStops[bundle.a].index()][cabling.trays.rackStops[bundle.b].index()])
                << round;
        }
    }
}

TEST(Cabling, RoutesEnterAsFewDuctsAsTheyCanAndAreThenTheShortest)
{
    Random random(3);
    std::map<std::int64_t, int> routesByEntries;
    for (int round = 0; round < 12; ++round) {
        Design design;
        for (int number = 0; number < 11; ++number) {
            const Point from{random.between(0, 8) * 3.0, random.between(0, 8) * 3.0};
            const bool isDuct = random.below(2) == 0;
            design.trays.push_back({"t" + std::to_string(number), isDuct ? TrayKind::Duct : TrayKind::Tray, from,
                                    from + (random.below(2) ? Point{21, 0} : Point{0, 21}),
                                    isDuct && random.below(5) > 0 ? TraySize{1, 0.1} : TraySize()});
        }
        const TrayNetwork trays = buildTrayNetwork(design, {});
        const auto costs = leastCostsBetweenStops(trays);
        std::vector<StopId> all;
        for (const StopId stop : trays.stops.ids())
            all.push_back(stop);
        TrayRouter router(trays, std::nullopt);
        std::vector<Leg> legs;
        for (const StopId end : all) {
            router.search(end, all);
            for (const StopId start : all) {
                const std::int64_t cost = costs[start.index()][end.index()];
                ASSERT_EQ(router.route(start, end, legs), cost < noRouteCost);
                Point at = trays.pointOf(start);
                int lengthMm = 0;
                for (const Leg& leg : legs) {
                    EXPECT_EQ(trays.pointOf(leg.from), std::exchange(at, trays.pointOf(leg.to)));
                    lengthMm += trays.lengthMm(leg);
                }
                EXPECT_EQ(lengthMm, cost % entryCost);
                ++routesByEntries[cost / entryCost];
            }
        }
    }
    EXPECT_GT(routesByEntries[2], 100);
    EXPECT_GT(routesByEntries[3], 10);
}

TEST(Cabling, AutomaticTraysStayInsideTheWallsOfAnLOrAU)
{
    // The rows stand in each arm and in the base.
    for (const Box& notch : {Box{20, 0, 40, 25}, Box{20, 0, 20, 25}, Box{0, 0, 40, 25}}) {
        Sketch sketch;
        sketch.design.halls = {{"Hall", {0, 0, 60, 40}}};
        sketch.design.halls.front().keepOuts = {{notch, KeepOutKind::Outdoors, 1}};
        for (const Point corner : {Point{4, 5}, Point{4, 12}, Point{48, 5}, Point{48, 12}, Point{4, 32}, Point{28, 32}})
            if (!notch.contains(corner))
                sketch.row(2, "dgx-h100", Role::Server, 1, corner);
        sketch.row(2, "qm9700", Role::Leaf, 1, {50, 36});
        const Cabling cabling = sketch.layer({}).build().cabling;
        for (const TrayLine& line : cabling.trays.lines)
            EXPECT_FALSE(notch.overlaps(Box::between(line.pointAt(line.fromMm), line.pointAt(line.toMm)))) << line.name;
        EXPECT_EQ(std::ranges::count(cabling.bundles, RunKind::Unrouted, &Bundle::run), 0);
    }
}

TEST(Cabling, TraysThatCrossTooOftenAreRefused)
{
    Design design;
    for (int line = 0; line < 1100; ++line) {
        const double placeM = line;
        design.trays.push_back({.name = fmt::format("east{}", line), .from = {0, placeM}, .to = {1100, placeM}});
        design.trays.push_back({.name = fmt::format("south{}", line), .from = {placeM, 0}, .to = {placeM, 1100}});
    }
    EXPECT_THAT(refusalOf([&] { buildCluster(design); }), HasSubstr("limit of 1,000,000"));
}

} // namespace fabricscape
