#include "model/base/mapped.h"
#include "tests/model/importing/import_fixtures.h"

namespace fabricscape {

TEST(Captures, EachSampleHasWhatItsFileLists)
{
    const std::vector<std::pair<std::string, ImportCounts>> samples{{"xdr-planes.ibnetdiscover", {2, 4, 1, 4}},
                                                                    {"empty-leaf.ibnetdiscover", {4, 4, 5, 10}},
                                                                    {"same-name.ibnetdiscover", {3, 6, 1, 6}},
                                                                    {"no-tabs.ibnetdiscover", {4, 4, 3, 8}},
                                                                    {"one-small-host.ibnetdiscover", {3, 8, 1, 9}},
                                                                    {"iblinkinfo.txt", {2, 2, 1, 2}},
                                                                    {"net-dump.txt", {2, 2, 1, 2}},
                                                                    {"headers.ndt", {2, 2, 2, 3}},
                                                                    {"hosts-as-switches.csv", {4, 12, 2, 13}},
                                                                    {"ports-dropped.csv", {2, 2, 3, 4}},
                                                                    {"patch-panel.csv", {2, 2, 2, 4}},
                                                                    {"power-cords.csv", {2, 2, 1, 2}},
                                                                    {"router-as-host.clab.yml", {2, 2, 2, 3}},
                                                                    {"topology-yaml.yaml", {8, 8, 3, 10}},
                                                                    {"scontrol-blocks.txt", {36, 36, 3, 38}},
                                                                    {"simai-tail.simai", {3, 3, 1, 3}},
                                                                    {"no-switch.simai", {4, 4, 0, 4}}};
    for (const auto& [name, counts] : samples) {
        SCOPED_TRACE(name);
        for (const std::string& text : {sampleInput(name), replacedIn(sampleInput(name), "\n", "\r\n\r\n")}) {
            const Cluster cluster = importedFrom(text);
            EXPECT_EQ(countsOf(cluster), counts);
            EXPECT_THAT(errorsOf(cluster), IsEmpty());
        }
    }
}

TEST(Captures, TheFourChipsOfAnXdrSwitchCarryOneCable)
{
    const std::string capture = sampleInput("xdr-planes.ibnetdiscover");
    // The other forms have no system GUID, so the chips' names must do.
    for (const std::string& text : {capture, replacedIn(capture, "sysimgguid", "#")}) {
        const Cluster cluster = importedFrom(text);
        EXPECT_EQ(cluster.fabric.partOf(findDevice(cluster.fabric, "av-leaf1")).id, "q3400");
        EXPECT_EQ(gbpsOfLink(cluster, "avocet2:mlx5_1"), 800);
        EXPECT_EQ(upperEndName(cluster.fabric, linkNamed(cluster, "avocet2:mlx5_1")), "av-leaf1:4");
    }
}

TEST(Captures, ALeafWithoutHostsIsNoCore)
{
    EXPECT_THAT(importedSample("empty-leaf.ibnetdiscover").bill.network(Network::Compute).switchesByTier,
                ElementsAre(3, 2));
    // Here `t` joins two pods, so it is one.
    EXPECT_THAT(importedFrom("from,to\nnode1,sw-a\nnode2,sw-b\nsw-a,sw-c\nsw-b,sw-d\nsw-c,sw-t\nsw-d,sw-t\n")
                    .bill.network(Network::Compute)
                    .switchesByTier,
                ElementsAre(2, 2, 1));
}

TEST(Captures, AManagementHostIsInNoJob)
{
    // A ring sends 2 × 7/8 of 1 GB over each server's four links of 50 GB/s.
    const CollectiveWorkload ring{.collective = Collective::AllReduce, .ideal = true, .algorithm = Algorithm::Ring};
    const std::string capture = sampleInput("one-small-host.ibnetdiscover");
    for (const std::string& text : {capture, replacedIn(capture, "wren-ufm1", "wren09")})
        EXPECT_NEAR(*simulate(importedFrom(text), ring).timeS, 8.75e-3, 1e-9);
    EXPECT_EQ(importedFrom(capture, {.devices = {{"*ufm*", DeviceUse::GpuHost}}}).bill.gpus, 9);
    EXPECT_EQ(importedFrom(capture, {.devices = {{"^wren02$", DeviceUse::NoGpus}}}).bill.gpus, 4);
    EXPECT_THAT(refusalOfImport(capture, {.devices = {{"robin*", DeviceUse::NoGpus}}}),
                HasSubstr("no device's name fits"));
}

TEST(Captures, IblinkinfoGivesWidthsAndRatesInBothForms)
{
    const std::string lineForm = R"(
0x00000000000a0001 "   MF0;pipit-sw:MQM9700/U1"   1    1[  ] ==( 4X   106.25 Gbps Active/  LinkUp)==>  0x00000000000b0001   2    1[  ] "pipit1 mlx5_0" ( )
0x00000000000a0001 "   MF0;pipit-sw:MQM9700/U1"   1    2[  ] ==( 2X   106.25 Gbps Active/  LinkUp)==>  0x00000000000b0002   3    1[  ] "pipit2 mlx5_0" ( Could be 4X )
0x00000000000a0001 "   MF0;pipit-sw:MQM9700/U1"   1    3[  ] ==(           Down/ Polling)==>             [  ] "" ( )
0x00000000000b0001 "             pipit1 mlx5_0"   2    1[  ] ==( 4X   106.25 Gbps Active/  LinkUp)==>  0x00000000000a0001   1    1[  ] "MF0;pipit-sw:MQM9700/U1" ( )
)";
    for (const std::string& text : {sampleInput("iblinkinfo.txt"), lineForm}) {
        const Cluster cluster = importedFrom(text);
        EXPECT_EQ(countsOf(cluster), (ImportCounts{2, 2, 1, 2}));
        EXPECT_EQ(gbpsOfLink(cluster, "pipit-sw:1"), 400);
        EXPECT_EQ(gbpsOfLink(cluster, "pipit-sw:2"), 200);
        EXPECT_EQ(cluster.fabric.partOf(findDevice(cluster.fabric, "pipit-sw")).id, "qm9700");
        EXPECT_EQ(cluster.fabric.systemOf(GpuId(1)).tflops, cluster.fabric.systemOf(GpuId(0)).tflops);
    }
}

TEST(Captures, ANetDumpListsALinkBetweenSwitchesFromBothEnds)
{
    const Cluster cluster = importedFrom(sampleInput("net-dump.txt") + R"(
  1/17/1 : 33 : ACT : LINK UP : 5 : 4x : 100 : RS-FEC : NO-RTR : 0xa0002 : 1/1/2 : 4 : "MF0;ruff-sw2:MQM9700/U1"
  1/17/2 : 34 : DOWN : POLL : N/A : N/A : N/A : N/A : N/A : : : :
  65 : 65 : ACT : LINK UP : 5 : 4x : 100 : NO-FEC : NO-RTR : 0xa0009 : 1 : 9 : "Mellanox Technologies Aggregation Node"
"MF0;ruff-sw2:MQM9700/U1", Mellanox, 0x00000000000a0002, LID 4
  1/1/2 : 2 : ACT : LINK UP : 5 : 4x : 100 : RS-FEC : NO-RTR : 0xa0001 : 1/17/1 : 1 : "MF0;ruff-sw1:MQM9700/U1"
)");
    EXPECT_EQ(countsOf(cluster), (ImportCounts{2, 2, 2, 3}));
    const LinkId uplink = linkNamed(cluster, "ruff-sw1:1/17/1");
    EXPECT_EQ(cluster.fabric.portNameAtA(cluster.fabric.links[uplink]).number, 33);
    EXPECT_EQ(upperEndName(cluster.fabric, uplink), "ruff-sw2:1/1/2");
    EXPECT_EQ(gbpsOfLink(cluster, "ruff2:mlx5_0"), 400);
}

TEST(Captures, ThePortsFormKnowsRoutersAndDirectors)
{
    const Cluster cluster = importedFrom(R"(
CA 1 1 0xb1 4x EDR - SW 7 1 0xa1 ( 'node1 HCA-1' - 'MF0;big:CS7500/L01/U1' )
CA 2 1 0xb2 4x EDR - SW 8 1 0xa2 ( 'node2 HCA-1' - 'MF0;big:CS7500/L02/U1' )
SW 7 19 0xa1 4x EDR - SW 9 1 0xa3 ( 'MF0;big:CS7500/L01/U1' - 'MF0;big:CS7500/S01/U1' )
SW 8 19 0xa2 4x EDR - SW 9 2 0xa3 ( 'MF0;big:CS7500/L02/U1' - 'MF0;big:CS7500/S01/U1' )
SW 8 2 0xa2 4x EDR - RT 5 1 0xc1 ( 'MF0;big:CS7500/L02/U1' - 'gate' )
)");
    EXPECT_EQ(countsOf(cluster), (ImportCounts{2, 2, 2, 3}));
    EXPECT_EQ(upperEndName(cluster.fabric, linkNamed(cluster, "node2:HCA-1")), "big:L02/U1/1");
}

TEST(Containerlab, KindsComeThroughGroupsMergesAndVariables)
{
    const Cluster cluster = importedFrom(R"(
x-vm: &vm {kind: generic_vm}
topology:
  defaults: {group: fabric}
  groups:
    fabric: {kind: "${KIND:=nokia_srlinux}"}
  nodes:
    alpha: {}
    beta: {<<: *vm}
    gamma: {kind: freebsd}
    delta: {kind: "${OTHER:-ext-container}"}
  links:
    - endpoints: ["alpha:e1-1", "beta:eth1"]
    - endpoints: ["alpha:e1-2", "gamma:eth1"]
    - endpoints: ["alpha:e1-3", "delta:eth1"]
)");
    EXPECT_EQ(countsOf(cluster), (ImportCounts{3, 3, 1, 3}));
}

TEST(Slurm, ANodeUnderEveryRailHasAnAdapterOnEach)
{
    const Cluster cluster = importedSample("slurm-rails.conf", {.system = "dgx-h100"});
    EXPECT_EQ(cluster.bill.gpus, 32);
    for (int rail = 0; rail < 8; ++rail)
        EXPECT_EQ(
            deviceName(cluster.fabric, cluster.fabric.links[linkNamed(cluster, fmt::format("ibis2:{}", rail + 1))].b),
            fmt::format("rail{}", rail));
}

TEST(Slurm, EachBlockIsADomainOfItsOwnSize)
{
    const auto domainsOf = [](const Cluster& cluster) { return mapped(cluster.fabric.domains, &Domain::gpus); };
    EXPECT_THAT(domainsOf(importedSample("uneven-blocks.conf")), ElementsAre(18, 17));
    EXPECT_THAT(
        domainsOf(importedFrom("BlockName=a Nodes=n[1-17]\nBlockName=b Nodes=n[18-35]\nBlockName=c Nodes=n[36-52]\n",
                               {.system = "gb200-nvl72"})),
        ElementsAre(68, 72, 68));
    EXPECT_THAT(domainsOf(importedSample("topology-yaml.yaml")), ElementsAre(4, 4));
}

TEST(Slurm, TopologyYamlMayHoldSeveral)
{
    const std::string yaml = sampleInput("topology-yaml.yaml") + R"(- topology: net
  tree:
    switches:
      - {switch: top, children: "s[1-2]"}
      - {switch: s1, nodes: "finch[01-03]"}
      - {switch: s2, nodes: "finch[04-05]"}
)";
    EXPECT_THAT(guessesOf(importedFrom(yaml)), HasSubstr("only \"racks\" is read"));
    EXPECT_EQ(countsOf(importedFrom(yaml, {.sheet = "net"})), (ImportCounts{5, 5, 3, 7}));
}

TEST(Slurm, AnIncludedFileIsReadFromBesideIt)
{
    const auto withFile = [](const std::string& included) {
        const auto readBeside = [&](std::string_view name) { return name == "more.conf" ? included : ""; };
        return buildCluster(importDesign(
            {"SwitchName=s1 Nodes=n[1-2]\nInclude /etc/slurm/more.conf\n", false, readBeside}, {}, catalog()));
    };
    EXPECT_EQ(withFile("SwitchName=s2 Nodes=n[3-5]\nSwitchName=top Switches=s[1-2]\n").bill.servers, 5);
    EXPECT_THAT(refusalOf([&] { withFile("Include more.conf\n"); }), HasSubstr("included once"));
}

TEST(SimAi, WithoutAnNvSwitchThereIsNoScaleUp)
{
    // Each of two GPUs sends 2 × 1/2 of 1 GB at 25 GB/s.
    EXPECT_NEAR(
        *simulate(importedSample("no-nvswitch.simai"), {.collective = Collective::AllReduce, .gpus = 2, .ideal = true})
             .timeS,
        0.04, 1e-9);
}

TEST(SimAi, AStatedDelayIsWaitedFor)
{
    const Cluster cluster = importedSample("simai-delay.simai");
    EXPECT_GT(*simulate(cluster, {.collective = Collective::AllReduce, .bytes = 1e6}).timeS, 5e-3);
    EXPECT_NEAR(*simulate(cluster, {.collective = Collective::AllToAll, .bytes = 1e3}).timeS, 5e-3, 1e-4);
}

TEST(SimAi, ADesignMayHaveNoSwitch)
{
    // Half of a ring's 4 × 2 directed links carry 2 × 3/4 of 1 GB at 25 GB/s.
    const Cluster ring = importedSample("no-switch.simai");
    EXPECT_NEAR(
        *simulate(ring, {.collective = Collective::AllReduce, .ideal = true, .algorithm = Algorithm::Ring}).timeS, 0.06,
        1e-9);
    // In an all-to-all, each way of each link carries 1/4 for a neighbor, and half of two 1/4s that go on.
    EXPECT_NEAR(*simulate(ring, {.ideal = true}).timeS, 0.02, 1e-9);

    const Cluster server = importedFrom("3 2 1 0 2 H100\n2\n0 2 2400Gbps 0.000025ms 0\n1 2 2400Gbps 0.000025ms 0\n");
    EXPECT_EQ(countsOf(server), (ImportCounts{1, 2, 0, 0}));
    EXPECT_THAT(messagesOf(server), IsEmpty());
    EXPECT_NEAR(
        *simulate(server, {.collective = Collective::AllReduce, .ideal = true, .algorithm = Algorithm::Ring}).timeS,
        1.0 / 300, 1e-9);
}

TEST(Import, ARefusalNamesWhatTheFileSeemsToBe)
{
    EXPECT_THAT(refusalOfImport("{\n\"results\": []}"), HasSubstr("seems to be JSON"));
    EXPECT_THAT(refusalOfImport("<?xml version=\"1.0\"?>\n<graphml>"), HasSubstr("graphml2gv"));
    EXPECT_THAT(refusalOfImport("ClusterName=c\nNodeName=n[1-4] CPUs=8\n"), HasSubstr("give topology.conf"));
    EXPECT_THAT(refusalOfImport(sampleInput("flows.csv")), HasSubstr("list of flows"));
    EXPECT_THAT(refusalOfImport(sampleInput("iblinkinfo.txt"), {.format = ImportFormat::Ibnetdiscover}),
                HasSubstr("--from iblinkinfo"));
}

} // namespace fabricscape
