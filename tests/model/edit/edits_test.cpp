#include "model/edit/add_switches.h"
#include "model/edit/copy_edits.h"
#include "model/edit/floor_edits.h"
#include "model/edit/layer_edits.h"
#include "model/edit/link_edits.h"
#include "model/edit/type_edits.h"
#include "model/exchange/link_tables.h"
#include "model/fabric/names.h"
#include "model/site/pathways.h"
#include "tests/model/fixtures.h"

namespace fabricscape {
namespace {

RackNumbers allRacks(const Design& design)
{
    return numbersOf(placeRacks(design));
}

Box placeOfRack(const Design& design, int number)
{
    return boundsOf(chosenRacks(design, {number}));
}

NetworkBill computeNetworkOf(const Design& design)
{
    validate(design);
    const Cluster cluster = buildCluster(design);
    EXPECT_THAT(errorsOf(cluster), IsEmpty());
    return cluster.bill.network(Network::Compute);
}

} // namespace

TEST(Edits, MovingARackOutOfARowAndBackRestoresTheRow)
{
    const Design original = Sketch().row(8, "dgx-h100", Role::Server, 1, {0, 0}).design;
    Design design = original;
    moveRacks(design, {3}, {0.3, 2.7});
    EXPECT_EQ(design.rows.size(), 3);
    EXPECT_EQ(placeOfRack(design, 3).corner(), (Point{1.5, 2.7}));
    EXPECT_EQ(placeOfRack(design, 4).corner(), (Point{1.8, 0}));
    moveRacks(design, {3}, {-0.3, -2.7});
    EXPECT_TRUE(design == original);
}

TEST(Edits, FourTurnsChangeNothing)
{
    const Design original =
        Sketch().row(5, "dgx-h100", Role::Server, 1, {0, 0}).row(2, "qm9700", Role::Leaf, 1, {0, 2.7}).design;
    Design design = original;
    rotateRacks(design, allRacks(design));
    EXPECT_EQ(design.rows[0].direction, Direction::South);
    EXPECT_EQ(design.rows[0].racks, 5);
    for (int turn = 1; turn < 4; ++turn)
        rotateRacks(design, allRacks(design));
    EXPECT_TRUE(design == original);
}

TEST(Edits, AligningMovesWholeRows)
{
    Design design =
        Sketch().row(4, "dgx-h100", Role::Server, 1, {3, 0}).row(2, "dgx-h100", Role::Server, 1, {9, 3}).design;
    alignRacks(design, allRacks(design), Side::East);
    EXPECT_EQ(placeOfRack(design, 1).xM, 7.8);
    EXPECT_EQ(placeOfRack(design, 5).xM, 9);
}

TEST(Edits, ARepeatedPodIsWiredLikeTheFirst)
{
    Design design = buildDesign({}, catalog());
    design.layers[1].scope = Scope::Pod;
    const RackNumbers pod = allRacks(design);
    ASSERT_EQ(naturalCopyScope(design, copyOf(design, pod)), Scope::Pod);
    repeatRacks(design, pod, {8, Scope::Pod});
    const Cluster cluster = buildCluster(design);
    EXPECT_THAT(cluster.bill.network(Network::Compute).linksByTier, ElementsAre(9 * 1024, 9 * 1024));
    EXPECT_THAT(errorsOf(cluster), ElementsAre(HasSubstr("8,192 GPUs cannot reach the rest")));
    EXPECT_THAT(refusalOf([&] { repeatRacks(design, pod, {5000, Scope::Pod}); }), HasSubstr("over the limit"));
}

TEST(Edits, ARepeatedHallKeepsItsCoresAndGetsADuct)
{
    Design design = buildDesign({.gpus = 4096}, catalog());
    repeatHall(design, HallId(0), {.copies = 3});
    EXPECT_EQ(design.halls.size(), 4);
    EXPECT_THAT(computeNetworkOf(design).switchesByTier, ElementsAre(512, 512, 256));
    moveHall(design, HallId(3), {60, 90});
    growOverfullTrays(design);
    EXPECT_THAT(computeNetworkOf(design).linksByTier, ElementsAre(16384, 16384, 16384));
    deleteHall(design, HallId(3));
    EXPECT_EQ(buildCluster(design).bill.gpus, 3 * 4096);
}

TEST(Edits, AddingTheSwitchesGivesTheRecipesCounts)
{
    for (const auto& [rows, switches] : std::map<int, std::vector<std::int64_t>>{{2, {32, 16}}, {8, {128, 128, 64}}}) {
        Sketch sketch;
        for (int row = 0; row < rows; ++row)
            sketch.row(16, "dgx-h100", Role::Server, 4, {0, row * 2.7});
        addSwitches(sketch.design, {}, catalog());
        EXPECT_EQ(computeNetworkOf(sketch.design).switchesByTier, switches);
        addSwitches(sketch.design, {}, catalog());
        EXPECT_EQ(computeNetworkOf(sketch.design).switchesByTier, switches) << "a second time replaces them";
    }
    Sketch uneven =
        Sketch().row(23, "dgx-h100", Role::Server, 3, {0, 0}).row(3, "gb200-nvl72", Role::Server, 18, {0, 2.7});
    addSwitches(uneven.design, {}, catalog());
    EXPECT_EQ(computeNetworkOf(uneven.design).linksByTier[0], 23 * 24 + 3 * 72);
}

TEST(Edits, ProposedLayersAreTheRecipes)
{
    const Design recipe = buildDesign({.gpus = 4096}, catalog());
    Design design = recipe;
    design.layers.clear();
    for (const Layer& expected : recipe.layers) {
        design.layers.push_back(proposeNextLayer(buildCluster(design).fabric));
        EXPECT_EQ(design.layers.back().name, expected.name);
        EXPECT_EQ(design.layers.back().pattern, expected.pattern);
        EXPECT_EQ(design.layers.back().scope, expected.scope);
    }
    EXPECT_THAT(computeNetworkOf(design).linksByTier, ElementsAre(4096, 4096, 4096));
}

TEST(Edits, ALinkMovesToAnotherSwitchAndGoesWithItsRack)
{
    Design design =
        Sketch().row(1, "dgx-h100", Role::Server, 1, {0, 0}).row(2, "qm9700", Role::Leaf, 1, {3, 0}).layer({}).design;
    Fabric fabric = buildCluster(design).fabric;
    const DeviceId server = findDevice(fabric, "R1-server1");
    const DeviceId leaf = findDevice(fabric, "R3-leaf1");
    EXPECT_THAT(refusalOf([&, copy = design]() mutable { addLink(copy, fabric, server, leaf); }),
                HasSubstr("no free port on R1-server1"));
    deleteLinks(design, fabric, std::array{findLink(fabric, "R1-server1:2")});
    addLink(design, buildCluster(design).fabric, server, leaf);
    fabric = buildCluster(design).fabric;
    EXPECT_EQ(fabric.links[findLink(fabric, "R1-server1:2")].b, leaf);
    deleteRacks(design, {1});
    EXPECT_TRUE(design.addedLinks.empty() && design.linkChanges.empty());
}

TEST(Edits, OneRackCanDifferFromItsType)
{
    Design design = Sketch().row(3, "dgx-h100", Role::Server, 2, {0, 0}).design;
    const std::string own = makeOwnType(design, {2});
    EXPECT_EQ(addSlot(design, own, "dgx-h100", 3, catalog()), "server3");
    EXPECT_EQ(rackTypeNamed(design, own).slots.back().u, 17);
    removeSlot(design, "Type 1", "server1");
    EXPECT_EQ(buildCluster(design).bill.servers, 1 + 3 + 1);
    EXPECT_THAT(refusalOf([&] { addSlot(design, own, "arista-7800r3", 1, catalog()); }), HasSubstr("no 32 U free"));
}

TEST(Edits, AFloorPlanScalesAboutTheFirstPoint)
{
    Design design{.floorPlan = {nullptr, {0, 0}, 10}};
    scaleFloorPlan(design, {2, 1}, {5, 5}, 20);
    EXPECT_EQ(design.floorPlan.widthM, 40);
    EXPECT_EQ(design.floorPlan.corner, (Point{-6, -3}));
}

TEST(Edits, BuildingOnThePreviousClusterEqualsBuildingAfresh)
{
    const Cluster before = clusterOf({.gpus = 2304, .otherNetworks = {Network::FrontEnd, Network::Management}});
    for (const int rack : {1, 9, 40}) {
        Design design = before.design();
        moveRacks(design, {rack, rack + 1}, {7.2, 5.4});
        const auto moved = std::make_shared<const Design>(design);
        const auto linksOf = [](const Cluster& cluster) {
            std::string csv;
            writeLinks(cluster, [&](std::string_view piece) { csv += piece; });
            return std::pair(csv, cluster.bill.totals.costUsd);
        };
        EXPECT_TRUE(linksOf(buildCluster(moved, &before)) == linksOf(buildCluster(moved)));
    }
}

} // namespace fabricscape
