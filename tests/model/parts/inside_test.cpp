#include "model/base/mapped.h"
#include "model/design/built_ins.h"
#include "model/design/design_file.h"
#include "model/design/rack_load.h"
#include "model/edit/type_edits.h"
#include "model/fabric/assemblies.h"
#include "model/fabric/scale_up_names.h"
#include "tests/model/fixtures.h"

namespace fabricscape {
namespace {

struct PublishedInside {
    const char* system;
    int gpus;
    int chips;
    int trays;
    int links;
    double linkGbs;
};

/// A file of one server of a user's own system, with these keys among the system's.
std::string fileWithSystem(const std::string& keys)
{
    return R"({"fabricscape_format": 2, "halls": [{"name": "A", "x_m": 0, "y_m": 0, "width_m": 9, "depth_m": 9}],
        "rack_types": [{"name": "T", "slots": [{"name": "server1", "part": "own", "u": 1, "role": "server"}]}],
        "rows": [{"first_rack": 1, "racks": 1, "type": "T", "x_m": 3, "y_m": 3}],
        "parts": {"systems": [{"id": "own", "name": "Own", "gpus_per_server": 6, "height_u": 4, "domain_gpus": 6,
        "scale_up_gbs": 300, "adapter_gbps": 400, )" +
           keys + "}]}}";
}

const NetworkBill& addedOf(const Cluster& cluster)
{
    return cluster.bill.network(Network::ScaleUp);
}

} // namespace

TEST(Inside, HasThePublishedChipsAndLinks)
{
    for (const PublishedInside& known :
         std::initializer_list<PublishedInside>{{"hgx-h100", 8, 4, 0, 144, 25},
                                                {"dgx-h200", 8, 4, 0, 144, 25},
                                                {"dgx-b200", 8, 2, 0, 144, 50},
                                                {"dgx-b300", 8, 2, 0, 144, 50},
                                                {"gb200-nvl72", 72, 18, 9, 1296, 50},
                                                {"gb300-nvl72", 72, 18, 9, 1296, 50},
                                                {"vr-nvl72", 72, 36, 9, 2592, 1500 / 36.0},
                                                {"helios", 72, 12, 6, 2592, 50},
                                                {"mi300x", 8, 0, 0, 28, 64},
                                                {"mi355x", 8, 0, 0, 28, 76.5},
                                                {"trn2-ultraserver", 64, 0, 0, 192, 128}}) {
        SCOPED_TRACE(known.system);
        const Cluster cluster = clusterOf({.gpus = 3 * known.gpus, .system = known.system});
        EXPECT_THAT(messagesOf(cluster), IsEmpty());
        EXPECT_EQ(cluster.bill.scaleUp.domains, 3);
        EXPECT_EQ(cluster.bill.scaleUp.chips, 3 * known.chips);
        EXPECT_EQ(cluster.bill.scaleUp.links, 3 * known.links);
        EXPECT_EQ(switchTraysIn(cluster.fabric, RackId(0)).size(), known.trays);
        EXPECT_DOUBLE_EQ(cluster.fabric.layoutOf(AssemblyId(0)).links.front().gbs, known.linkGbs);
        EXPECT_EQ(addedOf(cluster).totals.costUsd, 0);
    }
}

TEST(Inside, AnH100HasFourOrFiveLinksToEachChip)
{
    const InsideLayout board = wireInside(catalog().system("dgx-h100"), {8}, 800);
    std::vector<int> links(4);
    for (const InsideLinkId link : board.linksByGpu[5])
        ++links[board.links[link].b.chip.index()];
    EXPECT_THAT(links, ElementsAre(4, 5, 5, 4));
}

TEST(Inside, ATrainium2ChipHasFourNeighborsInItsServerAndTwoInOthers)
{
    const InsideLayout torus = wireInside(catalog().system("trn2-ultraserver"), {64}, 800);
    std::map<int, double> gbsTo;
    for (const InsideLinkId link : torus.linksByGpu[0])
        gbsTo[torus.links[link].a.gpu + torus.links[link].b.gpu] = torus.links[link].gbs;
    EXPECT_EQ(gbsTo, (std::map<int, double>{{1, 128}, {3, 128}, {4, 128}, {12, 128}, {16, 64}, {48, 64}}));
    EXPECT_EQ(clusterOf({.gpus = 64, .system = "trn2-ultraserver"}).bill.scaleUp.scaleOutGbsPerGpu, 25);
}

TEST(Inside, AnNvl72StandsInItsRealOrder)
{
    const Design design = buildDesign({.gpus = 144, .system = "gb200-nvl72"}, catalog());
    const RackType& type = design.rackTypes.front();
    std::string fromTheTop(type.heightU, ' ');
    for (const Slot& slot : type.slots)
        fromTheTop[type.heightU - slot.u] = 'c';
    for (const BuiltIn& builtIn : builtInsOf(type, design.parts))
        fromTheTop[type.heightU - builtIn.u] = std::string_view("spm")[indexOf(builtIn.kind)];
    EXPECT_EQ(trimmed(fromTheTop), "mmppppccccccccccsssssssssccccccccpppp");
    EXPECT_EQ(buildCluster(design).bill.scaleUp.copperPairs, 2 * 5184);
}

TEST(Inside, CloudMatrixIsTwelveRacksAndFourOfSwitches)
{
    const Cluster cluster = clusterOf({.gpus = 384, .system = "cloudmatrix-384", .protocol = FabricProtocol::Roce});
    EXPECT_THAT(messagesOf(cluster), IsEmpty());
    EXPECT_EQ(cluster.bill.scaleUp.mostRacksInDomain, 12);
    EXPECT_EQ(cluster.fabric.switchRacks.size(), 4);
    EXPECT_EQ(cluster.bill.scaleUp.chips, 336 + 112);
    EXPECT_EQ(cluster.bill.scaleUp.addedChips, 112);
    EXPECT_EQ(cluster.bill.scaleUp.links, 2 * 384 * 14);
    EXPECT_EQ(addedOf(cluster).transceivers, 5376);
    EXPECT_NEAR(cluster.bill.totals.powerW, 559e3, 15e3);
}

TEST(Inside, AnIronwoodPodEndsAt9216Chips)
{
    const Cluster cluster = clusterOf({.gpus = 9216, .system = "tpu-v7"});
    EXPECT_THAT(messagesOf(cluster), IsEmpty());
    EXPECT_EQ(addedOf(cluster).switches, 48);
    EXPECT_EQ(cluster.bill.scaleUp.traces, 144 * 64);
    EXPECT_EQ(cluster.bill.scaleUp.links, 144 * (64 + 80 + 96));
    EXPECT_EQ(addedOf(cluster).transceivers, 144 * 96);
    EXPECT_THAT(refusalOf([] { clusterOf({.gpus = 9217, .system = "tpu-v7"}); }), HasSubstr("ends at 9,216 chips"));
}

// 64 H100s have 1,152 links of 200G. A chip of 64 ports can pass on those of 4 GPUs, so each board gets 4 more chips,
// and the second tier is 1,152 ÷ 64 = 18. A cable of 800G carries 4 links.
TEST(LargerDomains, GetRealSwitchesAndCables)
{
    const Cluster own = clusterOf({.gpus = 64});
    const Cluster joined = clusterOf({.gpus = 64, .scaleUpGpus = 64});
    EXPECT_THAT(messagesOf(joined), IsEmpty());
    EXPECT_EQ(joined.bill.scaleUp.chips, 8 * 8 + 18);
    EXPECT_EQ(joined.bill.scaleUp.links, 2 * 1152);
    EXPECT_EQ(joined.bill.scaleUp.copperCables, 1152 / 4);
    // A chip of 12.8 Tb/s is estimated at $600 and 20 W for each.
    const auto chips = std::ranges::find(joined.bill.lines, "dgx-h100-scale-up-chip", &BillLine::part);
    ASSERT_NE(chips, joined.bill.lines.end());
    EXPECT_EQ(chips->totals().costUsd, 50 * 7680);
    EXPECT_EQ(chips->totals().powerW, 50 * 256);
    EXPECT_GT(joined.bill.totals.costUsd, own.bill.totals.costUsd + 50 * 7680);
    EXPECT_NEAR(std::reduce(joined.bill.rackPowerW.begin(), joined.bill.rackPowerW.end()), joined.bill.totals.powerW,
                1e-3);
}

// Four racks in a row each hold a quarter of the second tier. Of the 16 pairs of racks, 6 do not touch.
TEST(LargerDomains, NeedOpticsUntilTheRacksAreDenser)
{
    const Cluster usual = clusterOf({.gpus = 128, .scaleUpGpus = 128});
    EXPECT_NEAR(addedOf(usual).transceivers, 2 * (128 * 18 / 4.0) * 6 / 16.0, 16);
    const Cluster dense = clusterOf({.gpus = 128, .scaleUpGpus = 128, .denseRacks = true});
    EXPECT_THAT(messagesOf(dense), IsEmpty());
    EXPECT_EQ(dense.bill.scaleUp.mostRacksInDomain, 2);
    EXPECT_EQ(addedOf(dense).transceivers, 0);
    EXPECT_EQ(dense.bill.scaleUp.chips, usual.bill.scaleUp.chips);
    EXPECT_EQ(addedOf(clusterOf({.gpus = 144, .system = "gb200-nvl72", .scaleUpGpus = 144})).transceivers, 0);
    EXPECT_GT(addedOf(clusterOf({.gpus = 288, .system = "gb200-nvl72", .scaleUpGpus = 288})).transceivers, 0);
}

TEST(LargerDomains, NoChipHasMoreLinksThanPortsAndNoneIsOversubscribed)
{
    for (const SystemPart& system : catalog().systems) {
        for (const int enclosures : {2, 3, 5, 9, 40}) {
            if (system.isTorusPod())
                continue;
            SCOPED_TRACE(fmt::format("{} of {}", enclosures, system.id));
            const InsideLayout layout = wireInside(system, std::vector(enclosures, system.inside.gpus), 800);
            IdVector<ChipId, int> below(layout.chips.size());
            IdVector<ChipId, int> above(layout.chips.size());
            for (const InsideLink& link : layout.links) {
                ++below[link.b.chip];
                if (!link.a.isGpu())
                    ++above[link.a.chip];
            }
            const int ports = system.inside.chipPorts > 0 ? system.inside.chipPorts : 64;
            for (const ChipId chip : layout.chips.ids()) {
                ASSERT_LE(below[chip] + above[chip], ports);
                ASSERT_EQ(above[chip], layout.switches[layout.chips[chip].holder].isSecondTier ? 0 : below[chip]);
            }
        }
    }
}

TEST(LargerDomains, ASmallerDomainEndsWithItsRack)
{
    const Fabric fabric = clusterOf({.gpus = 144, .system = "gb200-nvl72", .scaleUpGpus = 32}).fabric;
    EXPECT_THAT(mapped(fabric.domains, &Domain::gpus), ElementsAre(32, 32, 8, 32, 32, 8));
}

TEST(LargerDomains, AFormat1FileGainsItsSwitchesAndNothingElse)
{
    const std::string sample = sourceFile("tests/samples/format-1.fabric.json");
    const Cluster before = buildCluster(readDesign(sample, {}));
    const Cluster after = buildCluster(readDesign(sample, catalog()));
    EXPECT_EQ(after.design().parts.system("dgx-h100").inside, catalog().system("dgx-h100").inside);
    EXPECT_EQ(after.bill.totals.costUsd, before.bill.totals.costUsd);
    EXPECT_EQ(after.bill.totals.powerW, before.bill.totals.powerW);

    const Cluster larger =
        buildCluster(readDesign(replacedIn(sample, R"("domain_gpus": 8)", R"("domain_gpus": 16)"), catalog()));
    EXPECT_GT(larger.bill.scaleUp.addedChips, 0);
    EXPECT_EQ(errorsOf(larger), errorsOf(before));
    EXPECT_DOUBLE_EQ(larger.bill.totals.costUsd, before.bill.totals.costUsd + addedOf(larger).totals.costUsd);
}

TEST(Inside, AUsersOwnSystemIsData)
{
    const auto billOf = [](const std::string& keys) {
        return buildCluster(readDesign(fileWithSystem(keys), catalog())).bill.scaleUp;
    };
    EXPECT_EQ(
        billOf(R"("inside": {"gpus": 6, "chips": 3, "chip_ports": 12, "links_per_chip": [2], "link_gbs": 50})").links,
        36);
    EXPECT_EQ(billOf(R"("scale_up": "mesh")").links, 15);
    EXPECT_EQ(billOf(R"("scale_up": "torus", "inside": {"gpus": 6, "shape": [3, 2]})").links, 12);
}

TEST(Inside, BadPartDataIsRefusedWithItsPath)
{
    const auto refusal = [](const std::string& keys) {
        return refusalOf([&] { readDesign(fileWithSystem(keys), catalog()); });
    };
    EXPECT_THAT(refusal(R"("inside": {"gpus": 6, "chips": 3, "chip_ports": 12, "link_gbs": 50})"),
                HasSubstr("systems[0].inside.link_gbs: a GPU's 3 links add up to 150 GB/s, and scale_up_gbs is 300"));
    EXPECT_THAT(refusal(R"("inside": {"gpus": 6, "chips": 3, "chip_ports": 11, "links_per_chip": [2]})"),
                HasSubstr("systems[0].inside.chip_ports: chip 1 takes 12 links from 6 GPUs, and has 11 ports"));
    EXPECT_THAT(refusal(R"("inside": {"gpus": 6, "chips": 3, "chip_ports": 64, "links_per_chip": [2, 2]})"),
                HasSubstr("systems[0].inside.links_per_chip"));
    EXPECT_THAT(refusal(R"("scale_up": "torus", "inside": {"gpus": 6, "shape": [2, 2]})"),
                HasSubstr("systems[0].inside.shape"));
    EXPECT_THAT(refusal(R"("scale_up": "torus", "inside": {"gpus": 6, "shape": [3, 2], "axis_gbs": [100, 100]})"),
                HasSubstr("systems[0].inside.axis_gbs"));
    EXPECT_THAT(refusal(R"("adapters_per_server": 4)"), HasSubstr("systems[0].adapters_per_server"));
}

TEST(Inside, EverySystemHasAReadyRack)
{
    const std::vector<RackType> offered = offeredRackTypes({.parts = catalog().withoutDevices()}, catalog());
    for (const SystemPart& system : catalog().systems) {
        const auto rack = std::ranges::find_if(
            offered, [&](const RackType& type) { return !type.slots.empty() && type.slots.front().part == system.id; });
        ASSERT_NE(rack, offered.end()) << system.id;
        const RackLoad load = loadOf(*rack, catalog());
        EXPECT_LE(load.powerW, rack->powerLimitW) << system.id;
        EXPECT_LE(load.weightKg, rack->weightLimitKg) << system.id;
        EXPECT_LE(load.usedU, rack->heightU) << system.id;
    }
}

} // namespace fabricscape
