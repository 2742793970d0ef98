#include "model/edit/layer_edits.h"
#include "model/edit/rack_edits.h"
#include "model/exchange/tool_formats.h"
#include "model/fabric/names.h"
#include "model/traffic/simulation.h"
#include "tests/model/fixtures.h"

namespace fabricscape {
namespace {

Problem problemOf(const Cluster& cluster, ProblemKind kind)
{
    const auto found = std::ranges::find(cluster.problems, kind, &Problem::kind);
    return found == cluster.problems.end() ? Problem{.message = "none"} : *found;
}

Design twoPlanesOfB300()
{
    return buildDesign({.gpus = 1024, .system = "dgx-b300", .leafSwitch = "sn5600", .planes = 2}, catalog());
}

} // namespace

TEST(WiringChecks, LeavesWithoutSpinesAreIslands)
{
    Design design = buildDesign({.gpus = 1024}, catalog());
    design.layers.pop_back();
    std::erase_if(design.rows, [](const Row& row) { return row.type.starts_with("Spine"); });
    const Cluster cluster = buildCluster(design);
    EXPECT_FALSE(cluster.bill.network(Network::Compute).isFullyWired);
    // 1,024 links into the leaves need as many above them, which is 16 switches of 64 ports.
    EXPECT_THAT(problemOf(cluster, ProblemKind::Islands).remedy, HasSubstr("Add 16 spines"));
    for (const auto write : {writeDot, writeSlurm, writeSimAi})
        EXPECT_THAT(writtenBy(write, cluster), HasSubstr("cannot reach the rest"));
}

TEST(WiringChecks, APlaneIsIncompleteThoughTheOtherJoinsAllGpus)
{
    Design design = twoPlanesOfB300();
    const Fabric whole = buildCluster(design).fabric;
    const LinkId onSecondPlane = findLink(whole, "R1-server1:2");
    ASSERT_EQ(whole.links[onSecondPlane].plane, 1);
    design.linkChanges.push_back({.link = "R1-server1:2", .removed = true});
    const Cluster cluster = buildCluster(design);
    EXPECT_TRUE(cluster.gpusReachEachOther());
    EXPECT_THAT(problemOf(cluster, ProblemKind::IncompletePlane).message, HasSubstr("Plane 2 is incomplete: 1 GPU"));
}

TEST(WiringChecks, ALinkThatNothingReachesCarriesNothing)
{
    Design design = buildDesign({.gpus = 256}, catalog());
    design.linkChanges.push_back({.link = "R1-server1:1", .medium = "passive-copper", .lengthM = 40});
    const Cluster cluster = buildCluster(design);
    EXPECT_EQ(problemOf(cluster, ProblemKind::OutOfReach).where, "R1-server1:1");
    EXPECT_THAT(simulate(cluster, {}).cutOff, testing::Contains(GpuId(0)));
}

TEST(WiringChecks, ACoherentModuleNeedsASwitchThatTakesIt)
{
    for (const std::string part : {"minipack2", "arista-7800r3"}) {
        Design design = buildDesign({.gpus = 512, .leafSwitch = part, .tiers = 2}, catalog());
        const Fabric fabric = buildCluster(design).fabric;
        design.linkChanges.push_back({.link = linkName(fabric, LinkId(fabric.links.size() - 1)), .lengthM = 40'000});
        EXPECT_EQ(problemOf(buildCluster(design), ProblemKind::CoherentModule).message == "none",
                  catalog().switchPart(part).hasDeepBuffers);
    }
}

TEST(WiringChecks, ANewLayerTakesOnlyFreePorts)
{
    // Each of the two leaves has 48 of its 64 ports in use.
    const Cluster cluster = Sketch()
                                .row(3, "dgx-h100", Role::Server, 4, {0, 0})
                                .row(1, "qm9700", Role::Leaf, 2, {0, 2.7})
                                .row(1, "qm9700", Role::Spine, 1, {3, 2.7})
                                .layer({})
                                .build();
    Layer layer = proposeNextLayer(cluster.fabric);
    EXPECT_EQ(linksUnpluggedBy(cluster.fabric, layer, cluster.fabric.layerCount()), 0);
    layer.uplinks = 32;
    EXPECT_EQ(linksUnpluggedBy(cluster.fabric, layer, cluster.fabric.layerCount()), 96 - 2 * 32);
}

TEST(WiringChecks, FollowingTheRemedyMendsALostLeafRack)
{
    Design design = buildDesign({.gpus = 1024}, catalog());
    const Rack leaves = chosenRacks(design, {9}).front(); // It serves R1 to R8.
    deleteRacks(design, {9});
    EXPECT_THAT(problemOf(buildCluster(design), ProblemKind::UnwiredGpus).remedy,
                testing::AllOf(HasSubstr("Add 8 leaves, in 1 rack"), HasSubstr("Group as a unit")));

    RackNumbers unit{1, 2, 3, 4, 5, 6, 7, 8};
    unit.push_back(addRacks(design, {design.rackTypes[leaves.type.index()].name, leaves.bounds.corner()}).front());
    groupRacks(design, unit, Scope::Unit);
    EXPECT_THAT(errorsOf(buildCluster(design)), IsEmpty());
}

TEST(PortNames, ANumberMeansOnePlaceHoweverFinelyThePortIsSplit)
{
    const Fabric whole = clusterOf({.gpus = 1024}).fabric;
    EXPECT_EQ(upperEndName(whole, findLink(whole, "R1-server2:1")), "R9-leaf1:2");
    EXPECT_TRUE(whole.devices[whole.links[findLink(whole, "R9-leaf1:33")].b].role == Role::Spine);

    const Fabric split = clusterOf({.gpus = 1024, .planes = 2}).fabric;
    EXPECT_THAT(upperEndName(split, findLink(split, "R1-server2:1")), testing::EndsWith(":1/2"));
    for (const LinkId link : split.links.ids())
        ASSERT_EQ(findLink(split, upperEndName(split, link)), link);
}

} // namespace fabricscape
