#include "model/exchange/flow_tables.h"
#include "model/exchange/price_list.h"
#include "model/exchange/tool_formats.h"
#include "model/fabric/findings.h"
#include "model/fabric/names.h"
#include "model/fabric/wiring_comparison.h"
#include "tests/model/fixtures.h"

namespace fabricscape {

namespace {

std::set<std::string> cablesByName(const Fabric& fabric)
{
    std::set<std::string> cables;
    for (const Link& link : fabric.links)
        cables.insert(fmt::format(
            "{} {} {} {}", deviceName(fabric, link.a) + ":" + formatPort(fabric.portNameAtA(link)),
            deviceName(fabric, link.b) + ":" + formatPort(fabric.portNameAtB(link)), link.gbps, nameOf(link.network)));
    return cables;
}

const std::array<Recipe, 4> roundTripRecipes{
    {{.gpus = 512},
     {.gpus = 96,
      .leafSwitch = "sn5600",
      .topology = Topology::TopOfRack,
      .otherNetworks = {Network::Storage, Network::Management}},
     {.gpus = 144, .system = "gb200-nvl72", .leafSwitch = "sn5600", .planes = 2},
     {.gpus = 512, .tiers = 3, .podGpus = 256}}};

} // namespace

TEST(RoundTrip, TheCableListAndDotKeepEveryLinkAndPart)
{
    for (const Recipe& recipe : roundTripRecipes) {
        const Cluster drawn = clusterOf(recipe);
        for (const auto write : {writeLinks, writeDot}) {
            SCOPED_TRACE(drawn.design().name);
            const Cluster back = importedFrom(writtenBy(write, drawn));
            EXPECT_EQ(cablesByName(back.fabric), cablesByName(drawn.fabric));
            EXPECT_THAT(compareWiring(drawn.fabric, back.fabric), IsEmpty());
            EXPECT_EQ(back.bill.scaleUp.domains, drawn.bill.scaleUp.domains);
            EXPECT_EQ(back.bill.sum(&NetworkBill::transceivers), drawn.bill.sum(&NetworkBill::transceivers));
            EXPECT_NEAR(back.bill.totals.powerW, drawn.bill.totals.powerW, 1e-6);
            EXPECT_NEAR(*simulate(back, {.ideal = true}).timeS, *simulate(drawn, {.ideal = true}).timeS, 1e-9);
        }
    }
}

TEST(RoundTrip, SimAiKeepsTheComputeNetworkAndTheDomains)
{
    for (const Recipe& recipe : roundTripRecipes) {
        const Cluster drawn = clusterOf(recipe);
        SCOPED_TRACE(drawn.design().name);
        const Cluster back = importedFrom(writtenBy(writeSimAi, drawn));
        EXPECT_EQ(back.bill.network(Network::Compute).switchesByTier,
                  drawn.bill.network(Network::Compute).switchesByTier);
        EXPECT_EQ(back.bill.network(Network::Compute).gbpsByTier, drawn.bill.network(Network::Compute).gbpsByTier);
        EXPECT_EQ(back.bill.scaleUp.domains, drawn.bill.scaleUp.domains);
        EXPECT_EQ(back.bill.scaleUp.gbsPerGpu, drawn.bill.scaleUp.gbsPerGpu);
    }
}

TEST(ToolFormats, SlurmGetsBlocksWhereDomainsSpanServers)
{
    EXPECT_THAT(writtenBy(writeSlurm, clusterOf({.gpus = 144, .system = "gb200-nvl72"})),
                HasSubstr("BlockName=domain2 Nodes=R2-server[1-18]\nBlockSizes=18\n"));
    EXPECT_THAT(writtenBy(writeSlurm, clusterOf({.gpus = 64})),
                HasSubstr("SwitchName=R3-leaf1 Nodes=R1-server[1-4],R2-server[1-4]\n"));
}

TEST(ToolFormats, SlurmCanPlaceAJobOnAllTheNodes)
{
    // No block is smaller than BlockSizes: 100 GPUs are a rack of 18 trays and one of 7.
    EXPECT_THAT(writtenBy(writeSlurm, clusterOf({.gpus = 100, .system = "gb200-nvl72"})), HasSubstr("BlockSizes=7\n"));
    const Cluster dragonfly = clusterOf({.gpus = 1024, .topology = Topology::Dragonfly});
    for (const auto write : {writeSlurm, writeSlurmYaml}) {
        const Cluster back = importedFrom(writtenBy(write, dragonfly));
        EXPECT_EQ(back.bill.servers, 128);
        EXPECT_EQ(back.bill.network(Network::Compute).switchesByTier.back(), 1);
        EXPECT_THAT(errorsOf(back), IsEmpty());
    }
    EXPECT_THAT(writtenBy(writeSlurm, clusterOf({.gpus = 512})), testing::Not(HasSubstr("virtual")));
    EXPECT_EQ(
        importedFrom(writtenBy(writeSlurmYaml, clusterOf({.gpus = 144, .system = "gb200-nvl72"}))).bill.scaleUp.domains,
        2);
}

TEST(ToolFormats, SimAiGetsTheRealChipsAndOneLinkForEachPair)
{
    // 32 boards of 4 NVSwitches, 8 leaves and 4 spines. A GPU has 4 + 1 rows, and a leaf one of 8 × 400G to each spine.
    const Cluster cluster = clusterOf({.gpus = 256});
    const std::string text = writtenBy(writeSimAi, cluster);
    EXPECT_THAT(text, testing::StartsWith("396 8 128 12 1312 H100\n"));
    EXPECT_THAT(text, HasSubstr("\n384 392 3200Gbps "));
    EXPECT_THAT(remarksOnSimAi(cluster),
                ElementsAre(HasSubstr("512 links became 288"), HasSubstr("add 3200000000000 (bit/s)")));
    EXPECT_THAT(remarksOnSimAi(clusterOf({.gpus = 16, .system = "mi300x"})), testing::Contains(HasSubstr("no mesh")));
    EXPECT_THAT(refusalOf([] { writtenBy(writeSimAi, clusterOf({.gpus = 32'768, .leafSwitch = "sn5600"})); }),
                HasSubstr("can address 64,770 links"));
}

TEST(ToolFormats, DistinctNamesStayDistinct)
{
    const std::string stem(70, 'n');
    Design design =
        importedFrom(fmt::format("from,to\nnode 1,leaf1\nnode_1,leaf1\n{0}-node1,leaf1\n{0}-node2,leaf1\n", stem))
            .design();
    design.name = "北京";
    const Cluster cluster = buildCluster(design);
    for (const auto write : {writeSlurm, netBoxFiles().back().write}) {
        const Cluster back = importedFrom(writtenBy(write, cluster), {.devices = {{"n*", DeviceUse::Host}}});
        EXPECT_EQ(back.bill.servers, 4);
        for (const std::string& name : allDeviceNames(back.fabric))
            EXPECT_LE(name.size(), 64);
    }
    EXPECT_THAT(remarksOnSlurm(cluster), ElementsAre(HasSubstr("\"node 1\" is node_1_2")));
    design.name = "上海";
    const auto slugOf = [](const Cluster& each) {
        return std::string(splitAt(writtenBy(netBoxFiles().front().write, each), ",\n").at(4));
    };
    EXPECT_NE(slugOf(cluster), slugOf(buildCluster(design)));
}

TEST(ToolFormats, NetBoxGetsSitesAndTheRightTypes)
{
    const Cluster split = clusterOf({.gpus = 64, .leafSwitch = "qm9700", .planes = 2});
    EXPECT_THAT(writtenBy(netBoxFiles()[6].write, split), HasSubstr(",infiniband-ndr,200000000\n"));
    EXPECT_THAT(writtenBy(netBoxFiles()[7].write, split), HasSubstr(",side_a_site,side_b_site"));
    EXPECT_THAT(writtenBy(netBoxFiles()[6].write, importedFrom("from,to,speed\nnode1,leaf1,1.6T\n")),
                HasSubstr("1.6tbase-x-osfp1600"));
}

TEST(ToolFormats, NetBoxGetsTwoInterfacesACable)
{
    const Cluster cluster = clusterOf({.gpus = 256});
    std::vector<std::ptrdiff_t> rows;
    for (const NetBoxFile& file : netBoxFiles())
        rows.push_back(std::ranges::count(writtenBy(file.write, cluster), '\n') - 1);
    // 8 racks of 4 servers, a rack of 8 leaves and one of 4 spines; 256 links in each tier.
    EXPECT_THAT(rows, ElementsAre(1, 1, 5, 2, 10, 44, 1024, 512));
}

TEST(ToolFormats, TheBillLoadsAsAPriceList)
{
    const Cluster cluster = clusterOf({.gpus = 256});
    Design design = cluster.design();
    EXPECT_THAT(
        applyPriceList(design.parts, replacedIn(writtenBy(writeBill, cluster), ",300000,", ",200000,")).unknownParts,
        IsEmpty());
    EXPECT_NEAR(buildCluster(design).bill.totals.costUsd, cluster.bill.totals.costUsd - 32 * 100'000, 1e-3);
}

TEST(ToolFormats, NamesStayText)
{
    const Cluster cluster = importedFrom("from,to\n=1+1,switch <b>x</b>\n\"a\"\"b\\\",switch <b>x</b>\n");
    EXPECT_THAT(writtenBy(writeLinks, cluster), HasSubstr("\n\"'=1+1:1\","));
    for (const auto write : {writeLinks, writeDot})
        EXPECT_EQ(cablesByName(importedFrom(writtenBy(write, cluster)).fabric), cablesByName(cluster.fabric));
    EXPECT_THAT(writtenBy(writeSlurm, cluster), HasSubstr("SwitchName=switch__b_x__b_ Nodes=_1_1,a_b_\n"));
}

TEST(FlowList, ASizeThatCouldBeReadTwoWaysIsRefused)
{
    const Cluster cluster = clusterOf({.gpus = 16});
    EXPECT_EQ(flowsOn(cluster.fabric, readFlowTable("source;destination;bytes\n0;8;1,5 GB\n")).at(0).bytes, 1.5e9);
    EXPECT_THAT(refusalOf([&] { flowsOn(cluster.fabric, readFlowTable("source;destination;bytes\n0;8;1.500 MB\n")); }),
                HasSubstr("row 2: \"1.500 MB\" could be thousands"));
}

} // namespace fabricscape
