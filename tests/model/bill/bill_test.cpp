#include "model/report/bill_words.h"
#include "tests/model/fixtures.h"

#include <numeric>

namespace fabricscape {

TEST(Bill, TwinPortCagesHalveTheModules)
{
    const NetworkBill network =
        clusterOf({.gpus = 16384, .system = "dgx-b200", .media = MediaPolicy::Optical}).bill.network(Network::Compute);
    EXPECT_EQ(network.links, 49152);
    EXPECT_EQ(network.transceivers, 1280 * 32 + 2048 * 4);
    EXPECT_EQ(network.fiberStrands, 393216);
    EXPECT_EQ(network.copperLinks, 0);
}

TEST(Bill, AnOpticalCableBetweenTwinPortCagesCarriesTwoLinks)
{
    Design design = buildDesign({.gpus = 1024}, catalog());
    design.parts.media[design.parts.findMedium("aoc-800g")].costUsd = 1;
    const NetworkBill network = buildCluster(design).bill.network(Network::Compute);
    ASSERT_GT(network.activeOpticalLinks, 0);
    EXPECT_EQ(network.activeOpticalCables * 2, network.activeOpticalLinks);
}

TEST(Bill, SinglePortAdaptersTakeAModuleEach)
{
    const Cluster cluster =
        clusterOf({.gpus = 98304, .system = "hgx-h100", .leafSwitch = "sn5600", .media = MediaPolicy::Optical});
    EXPECT_EQ(cluster.bill.network(Network::Compute).transceiversAtServers, 98304);
}

TEST(Bill, AddsUpByHand)
{
    // One server, one leaf, and 8 links of 3 + 6 = 9 m: 8 twin-port multimode modules and 8 cords of 10 m.
    Sketch sketch =
        Sketch().row(1, "dgx-h100", Role::Server, 1, {0, 0}).row(1, "qm9700", Role::Leaf, 1, {3, 0}).layer({});
    sketch.design.assumptions = {.pue = 1.5, .usdPerKwh = 0.1, .years = 2, .spareModules = 0.25, .spareCables = 0};
    const Bill bill = sketch.build().bill;
    EXPECT_DOUBLE_EQ(bill.totals.costUsd, 300000 + 32000 + (8 + 2) * 750 + 8 * (40 + 10 * 2.5));
    EXPECT_DOUBLE_EQ(bill.totals.powerW, 10200 + 747 + 8 * 15);
    EXPECT_DOUBLE_EQ(bill.network(Network::Compute).fiberKm, 0.08);
    EXPECT_EQ(bill.lines.back().part, "800g-2sr4-spare");
    EXPECT_EQ(bill.network(Network::Compute).transceivers, 8);
    EXPECT_DOUBLE_EQ(bill.ownershipUsd, bill.totals.costUsd + 2 * 11.067 * 1.5 * 8760 * 0.1);
    EXPECT_DOUBLE_EQ(bill.rackPowerW[RackId(1)], 747 + 4 * 15);
}

TEST(Bill, AYearOf150Megawatts)
{
    Sketch sketch = Sketch().row(15, "dgx-h100", Role::Server, 1, {0, 0});
    sketch.design.parts.systems[catalog().findSystem("dgx-h100")].powerW = 10e6;
    EXPECT_NEAR(sketch.build().bill.energyKwhPerYear, 1.59e9, 0.001e9);
    sketch.design.assumptions.pue = 1;
    EXPECT_DOUBLE_EQ(sketch.build().bill.energyKwhPerYear, 1.314e9);
}

TEST(Bill, AChassisPaysForTheLineCardsThatItUses)
{
    // 200 ports are the base 144 and two cards of 36.
    const Bill bill = Sketch()
                          .row(25, "hgx-h100", Role::Server, 1, {0, 0})
                          .row(1, "arista-7800r3", Role::Leaf, 1, {20, 0})
                          .layer({})
                          .build()
                          .bill;
    EXPECT_DOUBLE_EQ(bill.byCategory[indexOf(Category::Switches)].costUsd, 216 * 2500);
    EXPECT_DOUBLE_EQ(bill.byCategory[indexOf(Category::Switches)].powerW, 216 * 25);
}

TEST(Bill, LinesAndRacksSumToTheTotals)
{
    const Bill bill =
        clusterOf({.gpus = 3000, .topology = Topology::TopOfRack, .leafPlacement = LeafPlacement::Middle}).bill;
    Totals sum;
    for (const BillLine& line : bill.lines)
        sum += line.totals();
    EXPECT_NEAR(sum.costUsd, bill.totals.costUsd, 1e-3);
    EXPECT_NEAR(sum.powerW, bill.totals.powerW, 1e-3);
    EXPECT_NEAR(std::accumulate(bill.rackPowerW.begin(), bill.rackPowerW.end(), 0.0), bill.totals.powerW, 1e-3);
}

TEST(Bill, SaysWhatItLeavesOut)
{
    const std::string scope =
        scopeOfTotals(clusterOf({.gpus = 64, .system = "trn2-ultraserver", .leafSwitch = "tomahawk5"}).bill);
    EXPECT_THAT(scope, HasSubstr("no public price: Trainium2 server"));
    EXPECT_THAT(scope, HasSubstr("leave out the front-end, storage and management networks"));
}

} // namespace fabricscape
