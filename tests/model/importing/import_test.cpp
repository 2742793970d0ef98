#include "model/base/random.h"
#include "model/fabric/names.h"
#include "model/importing/wiring.h"
#include "tests/model/any_input.h"
#include "tests/model/fixtures.h"

#include "model/exchange/link_tables.h"
#include "model/fabric/wiring_comparison.h"
#include <filesystem>

namespace fabricscape {

//      spine1            two links from each leaf
//   leaf1    leaf2       one rail each
//  node1 … node4         two adapters each
TEST(Import, EveryFormatGivesTheSameSmallFabric)
{
    for (const char* name : {"small.ibnetdiscover", "small-ports.ibnetdiscover", "small.dot", "small.clab.yml",
                             "small-cables.csv", "small.simai"}) {
        SCOPED_TRACE(name);
        const std::string text = sampleInput(name);
        for (const std::string& saved :
             {text, replacedIn(text, "\n", " \r\n\r\n"), replacedIn(replacedIn(text, " ", "\u00a0"), "\n", "\r")}) {
            const Cluster cluster = importedFrom(saved);
            EXPECT_EQ(cluster.bill.servers, 4);
            EXPECT_EQ(cluster.bill.gpus, 8);
            EXPECT_THAT(cluster.bill.network(Network::Compute).switchesByTier, ElementsAre(2, 1));
            EXPECT_THAT(cluster.bill.network(Network::Compute).linksByTier, ElementsAre(8, 4));
            EXPECT_THAT(messagesOf(cluster), IsEmpty());
            EXPECT_FALSE(cluster.design().guesses.empty());
            // Each GPU sends 6/8 of its buffer out, along its rail, at 50 GB/s.
            EXPECT_NEAR(*simulate(cluster, {.ideal = true}).timeS, 0.015, 1e-9);
            EXPECT_EQ(readDesign(writeDesign(cluster.design()), {}), cluster.design());
        }
    }
}

TEST(Import, SlurmListsExpandAndBlocksAreDomains)
{
    const Cluster tree = importedFrom(sampleInput("tree.slurm.conf"));
    EXPECT_THAT(tree.bill.network(Network::Compute).linksByTier, ElementsAre(9, 2));
    EXPECT_TRUE(findDevice(tree.fabric, "rack2n03").valid());
    EXPECT_TRUE(findDevice(tree.fabric, "tux12").valid());
    EXPECT_EQ(importedFrom(sampleInput("blocks.slurm.conf")).bill.scaleUp.domains, 2);
}

TEST(Import, ACableListMayBeASpreadsheetsExport)
{
    const Cluster cluster = importedFrom("Hall 2 cabling;;\n\nSOURCE;Destination;Length (m)\n gpu01:1 ; "
                                         "sw-a:1;2,5\n;;\ngpu02:1;sw-a:2;3\nsw-a:1;gpu01:1;2,5\n");
    EXPECT_EQ(cluster.fabric.links.size(), 2);
    EXPECT_EQ(cluster.cabling.routeM(findLink(cluster.fabric, "gpu01:1")), 2.5);
    EXPECT_THAT(cluster.design().guesses, testing::Contains(HasSubstr("listed twice")));
}

TEST(Import, ACableKeepsItsTypeAndItsOwnNames)
{
    const Cluster cluster =
        importedFrom("Cable ID,Source Rack,Source Device,Source Port,Destination Device,Destination Port,Cable "
                     "Type\nC7,A01,gpu01,eth0,leaf1,Ethernet1/31,400G AOC\n");
    EXPECT_EQ(cluster.cabling.cables.at(0).kind, MediumKind::ActiveOptical);
    EXPECT_EQ(cluster.fabric.addedLinkOf(LinkId(0))->label, "C7: from A01");
    EXPECT_EQ(upperEndName(cluster.fabric, LinkId(0)), "leaf1:Ethernet1/31");
}

TEST(Import, NamingTheSystemGivesWholeServers)
{
    const auto as = [](const char* sample, const ImportChoices& choices) {
        return importedFrom(sampleInput(sample), choices);
    };
    const Cluster racks = as("blocks.slurm.conf", {.system = "gb200-nvl72"});
    EXPECT_EQ(racks.bill.gpus, 8 * 4);
    EXPECT_EQ(racks.bill.scaleUp.largestDomainGpus, 4 * 4);
    EXPECT_THAT(messagesOf(racks), IsEmpty());
    EXPECT_THAT(messagesOf(as("tree.slurm.conf", {.system = "gb200-nvl72"})), IsEmpty());
    EXPECT_EQ(as("small.dot", {.system = "dgx-b200", .wholeServers = true}).bill.gpus, 4 * 8);
}

TEST(Import, OurOwnListKeepsEveryAdapterOfAHeliosGpu)
{
    std::string list;
    writeLinks(buildCluster(buildDesign({.gpus = 144, .system = "helios"}, catalog())),
               [&](std::string_view text) { list += text; });
    const Cluster read = importedFrom(list);
    EXPECT_EQ(read.bill.gpus, 144);
    for (const GpuId gpu : read.fabric.gpus.ids())
        ASSERT_EQ(read.fabric.systemOf(gpu).adapterGbpsPerGpu(), 1600);
    EXPECT_EQ(read.fabric.planes, 1);
}

TEST(Import, ARefusalNamesThePlace)
{
    const auto refusal = [](const std::string& text) { return refusalOf([&] { importedFrom(text); }); };
    EXPECT_THAT(refusal("Dear all,\nplease see below."), HasSubstr("from and to"));
    EXPECT_THAT(refusal("from,to,speed\na,sw1,fast\n"), HasSubstr("row 2: expected a speed"));
    EXPECT_THAT(refusal("graph g {\n a -- \n}"), HasSubstr("line 3"));
    EXPECT_THAT(refusal(replacedIn(sampleInput("small.clab.yml"), "[\"node4:eth2", "[\"node5:eth2")),
                HasSubstr("line 24: \"node5\""));
    EXPECT_THAT(refusal(replacedIn(sampleInput("small.simai"), " 20 H100", " 21 H100")),
                HasSubstr("promises 21 links"));
    EXPECT_THAT(refusal("Switch 8 \"S-1\"\n[x] \"H-1\"[1]\n"), HasSubstr("line 2: a port"));
    EXPECT_THAT(refusal("SwitchName=a Nodes=n1\nSwitchName=leaf two Nodes=n2"),
                HasSubstr("line 2: expected KEY=VALUE"));
}

TEST(Import, LimitsAreRefusedBeforeAnyWork)
{
    const auto refusal = [](const std::string& text) { return refusalOf([&] { importedFrom(text); }); };
    EXPECT_THAT(refusal("SwitchName=s Nodes=n[1-999999999999]"), HasSubstr("limit of 100,000"));
    EXPECT_THAT(refusal("SwitchName=s Nodes=a[1-999]b[1-999]c[1-999]"), HasSubstr("limit of 100,000"));
    EXPECT_THAT(refusal("graph g " + std::string(10'000, '{')), HasSubstr("nested deeper"));
    EXPECT_THAT(refusal("graph g { {a b c} -- {d e f} }"), HasSubstr("not at a group"));
    EXPECT_THAT(refusal("graph g { a:1, b:1 -- c, d }"), HasSubstr("not at a group"));
    std::string attributes;
    for (int kind = 0; kind <= 64; ++kind)
        attributes += fmt::format("k{}=1 ", kind);
    EXPECT_THAT(refusal("graph g { a -- b [" + attributes + "] }"), HasSubstr("limit of 64 kinds of attribute"));
    EXPECT_THAT(refusal("graph g { a -- b " + replacedIn(std::string(100'000, '\n'), "\n", "{}") + "}"),
                HasSubstr("limit of 100,000 groups"));
    EXPECT_THAT(refusal("topology:\n  nodes: " + std::string(10'000, '[')), HasSubstr("line 2"));
    EXPECT_THAT(refusal("4000000000 8 0 0 0 H100\n"), HasSubstr("nodes: expected a whole number from 1 to 500,000"));
    EXPECT_THAT(refusal("from,to\n" + replacedIn(std::string(limits::importedCables + 1, '\n'), "\n", "a\n")),
                HasSubstr("limit of 500,000 rows"));
}

TEST(Import, ACaptureShowsItsThinLeavesAndSlowLinks)
{
    const Cluster cluster =
        importedFrom("from,to,gbps\nnode1,leaf1,400\nnode2,leaf2,400\nnode3,leaf3,100\n"
                     "leaf1,spine1,400\nleaf1,spine1,400\nleaf2,spine1,400\nleaf3,spine1,400\nleaf3,spine1,400\n");
    const std::vector<Finding> findings = findOddities(cluster.fabric);
    ASSERT_EQ(findings.size(), 2);
    EXPECT_EQ(findings[0].where + ": " + findings[0].what, "leaf2: 1 of 2 uplinks");
    EXPECT_EQ(findings[1].where + ": " + findings[1].what, "node3:1: 100G, not 400G");
}

TEST(Import, APlanAndACaptureDifferByMissingExtraAndMovedCables)
{
    const std::string plan = sampleInput("small.dot");
    const auto against = [&](const std::string& built) {
        return describeFindings(compareWiring(importedFrom(plan).fabric, importedFrom(built).fabric));
    };
    EXPECT_EQ(against(sampleInput("small.ibnetdiscover")), "Nothing is amiss in the wiring.");
    EXPECT_EQ(against(replacedIn(plan, R"("node3":"eth1" -- "leaf1":"swp3")", "")), "1 cable is missing.");
    EXPECT_EQ(against(replacedIn(plan, R"("leaf2":"swp4")", R"("leaf1":"swp9")")), "1 cable has moved.");
    EXPECT_EQ(against(replacedIn(plan, "}", R"("leaf1":"swp7" -- "spine1":"swp7" })")), "1 cable is extra.");
    EXPECT_EQ(against(replacedIn(plan, R"("spine1":"swp4")", R"("spine1":"swp4" [gbps=100])")),
              "1 cable is slower than planned.");
    EXPECT_THAT(refusalOf([&] { against("from,to\nhost1,switch1\n"); }), HasSubstr("no device has the same name"));
}

TEST(AnyInput, SeededDamageIsReadOrRefused)
{
    const std::array<std::string_view, 12> pieces{"", "\n", "\"", "[", "]", ",", ":", "-1", "0", "99999", "1e308", "{"};
    Random random(9);
    for (const auto& entry : std::set<std::filesystem::path>(
             std::filesystem::directory_iterator(FABRICSCAPE_SOURCE_DIR "/tests/samples/inputs"), {})) {
        for (int trial = 0; trial < 25; ++trial) {
            std::string text = sampleInput(entry.filename());
            for (int change = 0; change < trial % 4; ++change) {
                const std::size_t at = random.below(text.size() + 1);
                const std::size_t length = random.below(4);
                text.replace(at, length, pieces[random.below(pieces.size())]);
            }
            EXPECT_NO_THROW(readEveryWay(text, catalog())) << text;
        }
    }
}

} // namespace fabricscape
