#include "model/base/random.h"
#include "model/design/design_file.h"
#include "model/exchange/tool_formats.h"
#include "tests/model/importing/import_fixtures.h"

namespace fabricscape {

TEST(CableList, HeadersAreReadByTheirWords)
{
    const std::string plain = "kx1,p1,qb1,p7\nkx2,p1,qb1,p8\nkx3,p1,qb1,p9\n";
    for (const std::string header :
         {"Source Device,Source Interface,Destination Device,Destination Interface",
          "#Fields:StartDevice,StartPort,EndDevice,EndPort", "A-End Hostname,A-End Port,Z-End Hostname,Z-End Port",
          "srchost,srcport,dsthost,dstport", "Device 1,Port 1,Device 2,Port 2",
          "Hostname,Interface,Peer Device,Peer Interface", "Server,NIC,Switch,Switch Port", "Name,Port,Name,Port",
          "termination_a_device,termination_a_name,termination_b_device,termination_b_name",
          "Device (A),Port (A),Device (B),Port (B)", "本端设备,本端端口,对端设备,对端端口",
          "Hall 2\nSource,,Destination,\nHostname,Port,Hostname,Port"}) {
        SCOPED_TRACE(header);
        const Cluster cluster = importedFrom(fmt::format("{}\n{}", header, plain));
        EXPECT_EQ(countsOf(cluster), (ImportCounts{3, 3, 1, 3}));
        EXPECT_EQ(upperEndName(cluster.fabric, linkNamed(cluster, "kx2:p1")), "qb1:p8");
    }
}

TEST(CableList, TheUserCanGiveAnyColumnItsRole)
{
    const std::string rows = "kx1,qb1,10,blue\nkx2,qb1,20,blue\n";
    const std::string sheet = "Here,There,Run,Color\n" + rows;
    EXPECT_THAT(refusalOfImport(sheet), HasSubstr("--column from=HEADER"));
    const Cluster cluster = importedFrom(sheet, {.columns = {{"from", "here"}, {"to", "B"}, {"length_ft", "Run"}}});
    EXPECT_DOUBLE_EQ(cluster.cabling.routeM(linkNamed(cluster, "kx2:1")), 6.096);
    EXPECT_THAT(guessesOf(cluster), HasSubstr("not used: \"Color\""));
    EXPECT_EQ(importedFrom(rows, {.columns = {{"from", "1"}, {"to", "2"}}}).bill.servers, 2);
    EXPECT_THAT(refusalOfImport(sheet, {.columns = {{"from", "Yonder"}}}), HasSubstr("no column \"Yonder\""));
    EXPECT_THAT(refusalOfImport(sheet, {.columns = {{"colour", "Color"}}}), HasSubstr("from_port"));
}

TEST(CableList, LengthsAndSpeedsComeWithTheirUnits)
{
    const Cluster far = importedSample("length-dropped.csv");
    EXPECT_DOUBLE_EQ(far.cabling.routeM(linkNamed(far, "leaf1:swp31")), 91.44);
    EXPECT_DOUBLE_EQ(far.cabling.routeM(linkNamed(far, "leaf2:swp31")), 1500);
    EXPECT_EQ(far.cabling.cables[linkNamed(far, "leaf2:swp31")].kind, MediumKind::SingleModeFr);
    EXPECT_EQ(gbpsOfLink(importedSample("megabits.csv"), "node1:eth0"), 1);
    const Cluster wide = importedFrom("from,to,长度（ft）\nnode1,leaf1,100");
    EXPECT_DOUBLE_EQ(wide.cabling.routeM(linkNamed(wide, "node1:1")), 30.48);
    for (const auto& [speed, gbps] : std::map<std::string, int>{{"100000", 100},
                                                                {"1600", 1600},
                                                                {"25GbE", 25},
                                                                {"1.6T", 1600},
                                                                {"HDR100", 100},
                                                                {"NDR", 400},
                                                                {"10GBASE-T", 10},
                                                                {"400000000", 400},
                                                                {"200 Gb/s", 200}})
        EXPECT_EQ(gbpsOfLink(importedFrom("from,to,speed\nnode1,leaf1," + speed), "node1:1"), gbps) << speed;
}

TEST(CableList, EveryMediumIsAsListed)
{
    const Cluster mixed = importedSample("medium-changed.csv");
    EXPECT_EQ(mixed.cabling.cables[linkNamed(mixed, "node1:eth1")].kind, MediumKind::PassiveCopper);
    EXPECT_EQ(mixed.cabling.cables[linkNamed(mixed, "node2:eth1")].kind, MediumKind::SingleModeDr);
    // No active optical cable of 200G ships, so one is made.
    const Cluster made = importedFrom("from,to,cable type,length\nnode1,leaf1,HDR AOC,20m\n");
    EXPECT_EQ(made.bill.network(Network::Compute).activeOpticalLinks, 1);
    EXPECT_THAT(messagesOf(made), IsEmpty());
}

TEST(CableList, ACassettePassesEachStrandOfItsTrunk)
{
    const Cluster cluster =
        importedFrom(R"(side_a_device,side_a_type,side_a_name,side_b_device,side_b_type,side_b_name,length
node1,dcim.interface,eth1,east,dcim.frontport,1,2
node2,dcim.interface,eth1,east,dcim.frontport,2,2
east,dcim.rearport,MPO,west,dcim.rearport,MPO,90
west,dcim.frontport,2,leaf1,dcim.interface,swp5,3
west,dcim.frontport,1,leaf1,dcim.interface,swp9,3
)");
    const LinkId link = linkNamed(cluster, "node1:eth1");
    EXPECT_EQ(upperEndName(cluster.fabric, link), "leaf1:swp9");
    EXPECT_EQ(cluster.cabling.routeM(link), 95);
    EXPECT_EQ(int{cluster.cabling.cables[link].patchPanels}, 2);
}

TEST(CableList, AServerMayHaveFewerAdaptersThanGpus)
{
    const Cluster cluster = importedSample("few-adapters.csv", {.system = "dgx-h100", .wholeServers = true});
    EXPECT_EQ(cluster.bill.gpus, 16);
    EXPECT_EQ(cluster.fabric.systemOf(GpuId(0)).adapters(), 4);
    EXPECT_THAT(messagesOf(cluster), IsEmpty());
    EXPECT_EQ(importedFrom(writtenBy(writeLinks, cluster)).bill.gpus, 16);
}

TEST(CableList, ManagementPortsAreNoAdapters)
{
    const Cluster cluster =
        importedFrom("from,to\nn1:ib0,q1:1\nn2:ib0,q1:2\nn1:bmc,m1:1\nn2:bmc,m1:2\nq1:mgmt0,m1:3\n");
    EXPECT_EQ(cluster.bill.gpus, 2);
    EXPECT_EQ(cluster.bill.network(Network::Management).links, 3);
    EXPECT_THAT(errorsOf(cluster), IsEmpty());
}

TEST(CableList, APortWithTwoCablesIsAFinding)
{
    const std::vector<Finding> findings = findOddities(importedSample("port-twice.csv").fabric);
    ASSERT_EQ(findings.size(), 1);
    EXPECT_EQ(findings[0].where + " " + findings[0].what, "leaf1:swp2 has two cables, to node2 and node3");
}

TEST(CableList, ANameThatCouldNotBeDecodedIsRefusedAndARemarkIsNot)
{
    const auto read = [](const std::string& text) {
        return refusalOf([&] { importDesign({text, true}, {}, catalog()); });
    };
    EXPECT_THAT(read("from,to\nK\uFFFDln-node1,leaf1\n"), HasSubstr("--encoding windows-1252"));
    EXPECT_EQ(read("from,to,notes\nnode1,leaf1,gepr\uFFFDft\n"), "not refused");
}

/// Hosts on rails under spines, with names and ports that say nothing.
TEST(CableList, SeededFabricsAreKnownByTheirCablesAlone)
{
    Random random(4);
    for (int trial = 0; trial < 40; ++trial) {
        const int rails = 1 << random.below(4);
        const int units = random.between(2, 4);
        const int hostsPerUnit = random.between(5, 12);
        const int spines = random.between(1, 3);
        std::vector<std::string> rows;
        for (int leaf = 0; leaf < rails * units; ++leaf) {
            for (int host = 0; host < hostsPerUnit; ++host)
                rows.push_back(fmt::format("kx{},qb{}\n", leaf / rails * hostsPerUnit + host, leaf));
            for (int spine = 0; spine < spines; ++spine)
                rows.push_back(fmt::format("qb{},zv{}\n", leaf, spine));
        }
        std::string text = "from,to\n";
        for (; !rows.empty(); rows.pop_back()) {
            std::swap(rows[random.below(rows.size())], rows.back());
            text += rows.back();
        }
        SCOPED_TRACE(fmt::format("{} rails, {} units of {}, {} spines", rails, units, hostsPerUnit, spines));
        const Cluster cluster = importedFrom(text);
        EXPECT_EQ(cluster.bill.gpus, rails * units * hostsPerUnit);
        EXPECT_THAT(cluster.bill.network(Network::Compute).switchesByTier, ElementsAre(rails * units, spines));
    }
}

TEST(WiringCheck, APortIsItsWholeName)
{
    EXPECT_EQ(wiringCheckOf(sampleInput("split-ports-plan.csv"), sampleInput("split-ports-built.csv")),
              "1 cable is missing.");
    EXPECT_EQ(wiringCheckOf(sampleInput("long-names-plan.csv"), sampleInput("long-names-built.csv")),
              "Nothing is amiss in the wiring.");
    for (const auto& [planned, built] : std::map<std::string, std::string>{
             {"swp1s0", "swp2s0"}, {"Ethernet4/1", "Ethernet5/1"}, {"et-0/0/0:1", "et-0/0/1:1"}, {"1/1/1", "1/2/1"}}) {
        const auto sheet = [](const std::string& port) {
            return "from,from_port,to,to_port,speed\nnode1,eth1,leaf1," + port + ",400G\n";
        };
        EXPECT_EQ(wiringCheckOf(sheet(planned), sheet(built)), "1 cable has moved.") << planned;
        // The name outlasts saving and every export that can be read back.
        const Cluster cluster = buildCluster(readDesign(writeDesign(importedFrom(sheet(planned)).design()), {}));
        for (const auto write : {writeLinks, writeDot, netBoxFiles().back().write})
            EXPECT_TRUE(findLink(importedFrom(writtenBy(write, cluster)).fabric, "leaf1:" + planned).valid())
                << planned;
    }
}

TEST(WiringCheck, OtherSpellingsAndUnnamedPortsAreNoFault)
{
    const std::string plan = "from,to\nnode1:eth1,leaf1:Ethernet1/1\nnode2:eth1,leaf1:Ethernet2/1\n";
    EXPECT_EQ(wiringCheckOf(plan, replacedIn(plan, "Ethernet", "Et")), "Nothing is amiss in the wiring.");
    EXPECT_EQ(wiringCheckOf(plan, "from,to\nnode2,leaf1\nnode1,leaf1\n"), "Nothing is amiss in the wiring.");
    EXPECT_EQ(wiringCheckOf(plan, "from,to\nnode1:eth1,leaf1:Et2/1\nnode2:eth1,leaf1:Et1/1\n"), "2 cables have moved.");
}

TEST(WiringCheck, AnyOneCableMovedToAFreePortIsFoundAlone)
{
    Random random(11);
    for (const char* pattern : {"swp{}s{}", "Ethernet{}/{}", "et-0/0/{}:{}", "1/{}/{}"}) {
        const auto sheetWith = [&](int moved) {
            std::string text = "from,from_port,to,to_port\n";
            for (int cable = 0; cable < 24; ++cable)
                text += fmt::format(
                    "node{},ib{},leaf{},{}\n", cable / 2, cable % 2, cable % 2,
                    fmt::format(fmt::runtime(pattern), cable == moved ? 20 : cable / 4 + 1, cable / 2 % 2 + 1));
            return text;
        };
        for (int trial = 0; trial < 5; ++trial)
            EXPECT_EQ(wiringCheckOf(sheetWith(-1), sheetWith(random.between(0, 23))), "1 cable has moved.") << pattern;
    }
}

} // namespace fabricscape
