#include "model/fabric/names.h"
#include "tests/model/fixtures.h"

#include <set>

namespace fabricscape {
namespace {

std::string farEnd(const Fabric& fabric, const std::string& port)
{
    return deviceName(fabric, fabric.links[findLink(fabric, port)].farFrom(findEnd(fabric, port).device));
}

Sketch unitSketch()
{
    return Sketch().row(8, "dgx-h100", Role::Server, 4, {0, 0}).row(1, "qm9700", Role::Leaf, 8, {6, 0}).layer({});
}

} // namespace

TEST(Wiring, RailSendsAdapterIToLeafI)
{
    const Fabric fabric = unitSketch().build().fabric;
    EXPECT_EQ(fabric.links.size(), 256);
    EXPECT_EQ(farEnd(fabric, "R1-server1:1"), "R9-leaf1");
    EXPECT_EQ(farEnd(fabric, "r8-SERVER4:7"), "R9-leaf7");
    EXPECT_EQ(fabric.gpuOf(findLink(fabric, "R2-server1:3")), GpuId(34));
}

TEST(Wiring, RailsMayShareALeaf)
{
    const Fabric fabric = Sketch()
                              .row(8, "dgx-h100", Role::Server, 4, {0, 0})
                              .row(1, "qm9700", Role::Leaf, 4, {6, 0})
                              .layer({})
                              .build()
                              .fabric;
    for (const DeviceId leaf : fabric.devicesIn(RackId(8)))
        EXPECT_EQ(fabric.linksOf(leaf).size(), 64);
}

TEST(Wiring, InOrderTakesTheNearestLeafWithRoom)
{
    const Fabric fabric = Sketch()
                              .row(2, "dgx-h100", Role::Server, 2, {0, 0})
                              .row(1, "qm9700", Role::Leaf, 1, {30, 0})
                              .row(1, "qm9700", Role::Leaf, 1, {3, 0})
                              .layer({.pattern = Pattern::InOrder, .downlinks = 24})
                              .build()
                              .fabric;
    EXPECT_EQ(farEnd(fabric, "R1-server1:8"), "R4-leaf1");
    EXPECT_EQ(farEnd(fabric, "R2-server1:1"), "R4-leaf1");
    EXPECT_EQ(farEnd(fabric, "R2-server2:1"), "R3-leaf1");
}

TEST(Wiring, StripesJoinLikeSpinesOfEveryPod)
{
    const Fabric fabric = clusterOf({.gpus = 4096}).fabric;
    for (const DeviceId core : fabric.devices.ids()) {
        if (fabric.devices[core].role != Role::Core)
            continue;
        std::set<std::string> slots;
        std::set<int> pods;
        for (const LinkId link : fabric.linksOf(core)) {
            slots.insert(fabric.slotOf(fabric.links[link].a).name);
            pods.insert(fabric.rackOf(fabric.links[link].a).groups.pod);
        }
        EXPECT_EQ(slots.size(), 1);
        EXPECT_EQ(pods.size(), 4);
    }
}

TEST(Wiring, TooFewPortsThinEveryUplinkAlike)
{
    const Cluster cluster = unitSketch()
                                .row(1, "qm9700", Role::Spine, 2, {9, 0})
                                .layer({.from = Role::Leaf, .to = Role::Spine, .pattern = Pattern::FullMesh})
                                .build();
    for (const DeviceId leaf : cluster.fabric.devicesIn(RackId(8)))
        EXPECT_EQ(cluster.fabric.linksOf(leaf).size(), 32 + 16);
    EXPECT_THAT(messagesOf(cluster), ElementsAre(HasSubstr("short of ports for 128 links")));
}

TEST(Wiring, SingleLinksAreRemovedThenAdded)
{
    Sketch sketch = unitSketch();
    sketch.design.linkChanges.push_back({.link = "R1-server1:1", .removed = true});
    sketch.design.addedLinks = {{"R9-leaf2", "R1-server1"}, {"R9-leaf3", "R1-server1"}};
    const Cluster cluster = sketch.build();
    EXPECT_EQ(cluster.fabric.links.size(), 256);
    EXPECT_EQ(farEnd(cluster.fabric, "R1-server1:1"), "R9-leaf2");
    EXPECT_THAT(messagesOf(cluster), testing::Contains(HasSubstr("no free port on R1-server1")));
}

TEST(Wiring, DomainsAreServersOrRacks)
{
    EXPECT_EQ(clusterOf({.gpus = 64}).fabric.domains.size(), 8);
    const Fabric racks =
        clusterOf({.gpus = 192, .system = "gb200-nvl72", .leafSwitch = "sn5600", .leafDownlinks = 54}).fabric;
    ASSERT_EQ(racks.domains.size(), 3);
    EXPECT_EQ(racks.domains[DomainId(1)].gpus, 72);
    EXPECT_EQ(racks.domains[DomainId(2)].gpus, 48);
}

TEST(Wiring, RacksOfOneSystemAreNeverSplitBetweenUnits)
{
    const Cluster cluster = clusterOf({.gpus = 1152, .system = "gb200-nvl72"});
    EXPECT_EQ(cluster.bill.network(Network::Compute).switchesByTier[0], 1152 / 32);
    for (const Domain& domain : cluster.fabric.domains)
        EXPECT_EQ(domain.gpus, 72);
}

} // namespace fabricscape
