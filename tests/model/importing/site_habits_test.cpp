#include "tests/model/importing/import_fixtures.h"

namespace fabricscape {
namespace {

const std::string portsHeader = "from,from_port,to,to_port\n";

/// Two hosts on a leaf, at these of its ports.
std::string hostsAtPorts(std::string_view first, std::string_view second)
{
    return fmt::format("{}gpu1,eth0,leaf1,{}\ngpu2,eth0,leaf1,{}\n", portsHeader, first, second);
}

} // namespace

TEST(SiteHabits, UfmNamesDevicesByTheirNodeDescriptions)
{
    const std::string ndt = "#Fields:StartDevice,StartPort,EndDevice,EndPort\n"
                            "MF0;ruff-sw1:MQM9700/U1,Port 1,ruff1 mlx5_0,Port 1\n"
                            "MF0;ruff-sw1:MQM9700/U1,Port 2,ruff2 mlx5_0,Port 1\n";
    const Cluster cluster =
        importedFrom(ndt + "MF0;ruff-sw1:MQM9700/U1,Port 3,ruff1 mlx5_1,Port 1\n"
                           "MF0;ruff-sw1:MQM9700/U1,Port 4,ruff2 mlx5_1,Port 1\n"
                           "MF0;ruff-sw1:MQM9700/U1,Port 65,Mellanox Technologies Aggregation Node,Port 1\n");
    EXPECT_EQ(countsOf(cluster), (ImportCounts{2, 4, 1, 4}));
    EXPECT_EQ(upperEndName(cluster.fabric, linkNamed(cluster, "ruff1:mlx5_1")), "ruff-sw1:3");
    EXPECT_EQ(cluster.fabric.switchOf(findDevice(cluster.fabric, "ruff-sw1")).id, "qm9700");
    EXPECT_THAT(wiringCheckOf(ndt, sampleInput("net-dump.txt")), HasSubstr("Nothing is amiss"));
}

TEST(SiteHabits, APortsNumberAndItsFaceplateLabelAreOnePort)
{
    for (const auto& [first, second] :
         {std::pair("1/2/1", "1/2/2"), {"2/1", "2/2"}, {"Ethernet3/1", "Ethernet4/1"}, {"Et1/3", "Et1/4"}}) {
        SCOPED_TRACE(first);
        const std::string third = "gpu3,eth0,leaf2,1\n";
        EXPECT_THAT(wiringCheckOf(hostsAtPorts("3", "4") + third, hostsAtPorts(first, second) + third),
                    HasSubstr("Nothing is amiss"));
        EXPECT_THAT(wiringCheckOf(hostsAtPorts(first, second), hostsAtPorts("3", "4")), HasSubstr("Nothing is amiss"));
        EXPECT_THAT(wiringCheckOf(hostsAtPorts("3", "4"), hostsAtPorts(second, first)), HasSubstr("moved"));
    }
}

TEST(SiteHabits, TheCheckFindsStrayAndDeadCablesButNoGuessedSpeed)
{
    const Cluster plan = importedFrom(hostsAtPorts("1", "2"));
    const Cluster stray = importedFrom(hostsAtPorts("1", "2") + "gpu1,eth1,gpu2,eth1\n", {.keepsStrayCables = true});
    EXPECT_EQ(describeFindings(compareWiring(plan.fabric, stray.fabric)), "1 cable is extra.");
    EXPECT_EQ(
        wiringCheckOf(
            hostsAtPorts("1", "2"),
            "from,from_port,to,to_port,speed,Link Status\ngpu1,eth0,leaf1,1,200G,up\ngpu2,eth0,leaf1,2,200G,Down\n"),
        "1 cable is missing.");
}

TEST(SiteHabits, ANeighborTableMayShortenTheFarPort)
{
    EXPECT_EQ(countsOf(importedFrom(hostsAtPorts("Et1", "Et2") +
                                    "leaf1,Ethernet49/1,spine1,Et1/1\nspine1,Ethernet1/1,leaf1,Et49/1\n")),
              (ImportCounts{2, 2, 2, 3}));
}

TEST(SiteHabits, PlaceholdersAreNoDevices)
{
    EXPECT_EQ(
        countsOf(importedFrom(hostsAtPorts("1", "2") + "gpu3,eth0,ditto,3\nSPARE,,leaf1,4\nnot connected,-,leaf1,5\n")),
        (ImportCounts{3, 3, 1, 3}));
    const Cluster drawn = importedFrom(
        "graph g { gpu1:n -- leaf1:swp1:s; gpu2:n -- leaf1:s; leaf1:swp3 -- unconnected; gpu1 -- gpu2 [style=invis] }");
    EXPECT_EQ(countsOf(drawn), (ImportCounts{2, 2, 1, 2}));
    EXPECT_TRUE(findLink(drawn.fabric, "leaf1:swp1").valid());
    EXPECT_TRUE(findOddities(drawn.fabric).empty());
}

TEST(SiteHabits, RangesOfPortsAreSeveralCablesUnlessPortsAreNamedSo)
{
    const Cluster ranged = importedFrom(hostsAtPorts("1", "2") + "leaf1,swp33-36,spine1,1-4\n");
    EXPECT_EQ(countsOf(ranged), (ImportCounts{2, 2, 2, 6}));
    EXPECT_EQ(upperEndName(ranged.fabric, linkNamed(ranged, "leaf1:swp35")), "spine1:3");
    EXPECT_EQ(countsOf(importedFrom(hostsAtPorts("1-1", "1-2") + "leaf1,2-3,spine1,1-2\n")),
              (ImportCounts{2, 2, 2, 3}));
    EXPECT_THAT(refusalOfImport(hostsAtPorts("1", "2") + "leaf1,33-36,spine1,1-2\n"), HasSubstr("different lengths"));
    EXPECT_THAT(refusalOfImport(hostsAtPorts("1-Jan", "2-Jan")), HasSubstr("date"));
}

TEST(SiteHabits, ANameMayStandForADeviceInEachRack)
{
    const Cluster cluster = importedFrom("from_rack,from,from_port,to_rack,to,to_port\n"
                                         "A1,node1,eth0,A1,tor,1\nA2,node1,eth0,A2,tor,1\n");
    EXPECT_EQ(countsOf(cluster), (ImportCounts{2, 2, 2, 2}));
    EXPECT_EQ(upperEndName(cluster.fabric, linkNamed(cluster, "A2-node1:eth0")), "A2-tor:1");
    EXPECT_EQ(describeFindings(findOddities(cluster.fabric)), "1 part of the network is not joined to the rest.");
}

TEST(SiteHabits, ABreakoutRunsAtTheSpeedOfItsLegs)
{
    EXPECT_EQ(gbpsOfLink(importedFrom("from,to,speed\nnode1,leaf1,800G to 2x400G"), "node1:1"), 400);
    const Cluster cluster = importedFrom(
        "Source,Source Speed,Destination,Destination Speed,Cable type\nib-leaf1,800G,node1,400G,OSFP 2xDR4\n");
    EXPECT_EQ(gbpsOfLink(cluster, "node1:1"), 400);
    EXPECT_EQ(cluster.cabling.cables[linkNamed(cluster, "node1:1")].kind, MediumKind::SingleModeDr);
    EXPECT_EQ(cluster.fabric.switchOf(findDevice(cluster.fabric, "ib-leaf1")).protocol, Protocol::InfiniBand);
}

TEST(SiteHabits, AnAdapterAndItsPortMayHaveAColumnEach)
{
    const Cluster cluster =
        importedFrom("Server,NIC,NIC Port,Switch,Switch Port\n"
                     "node1,1,1,leaf1,1\nnode1,2,1,leaf1,2\nnode2,1,1,leaf1,3\nnode2,2,1,leaf1,4\nnode3,1,1,leaf1,5\n");
    EXPECT_EQ(upperEndName(cluster.fabric, linkNamed(cluster, "node2:2/1")), "leaf1:4");
    EXPECT_EQ(describeFindings(findOddities(cluster.fabric)), "1 host has fewer cables than most.");
}

TEST(Import, ANameThatIsNumberedLikeARepeatedOneStaysApart)
{
    // A control character becomes an underscore, so the last two hosts wish for a name that is taken, as is its second.
    const Cluster cluster = importedFrom("from,to\ngpu_a-2,leaf1\ngpu_a,leaf1\ngpu\001a,leaf1\ngpu\002a,leaf1\n");
    EXPECT_EQ(cluster.fabric.ownNames.size(), 5);
}

} // namespace fabricscape
