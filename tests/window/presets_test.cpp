#include "tests/window/window_fixture.h"

namespace fabricscape {

TEST_F(Window, TrafficPlaysOnEveryPreset)
{
    for (const QString& name : presetNames()) {
        open("preset:" + name);
        EXPECT_TRUE(cluster().problems.empty()) << name.toStdString();
        EXPECT_GT(editor.snapshot().traffic->timeS.value_or(0), 0) << name.toStdString();
        EXPECT_FALSE(FloorGeometry(floor().camera(), editor.snapshot()).particles().empty()) << name.toStdString();
    }
    EXPECT_GE(cluster().bill.gpus, 1'000'000);
}

// SemiAnalysis, on clusters of 100,000 H100s.
TEST(Presets, HundredThousandH100s)
{
    const Cluster rail = buildCluster(loadDesign("preset:h100-100k-rail"));
    EXPECT_EQ(rail.bill.network(Network::Compute).transceiversAtServers, 98304);
    EXPECT_GT(rail.bill.network(Network::Compute).fiberStrands - 8 * 98304, 1'000'000);
    EXPECT_NEAR(rail.bill.totals.powerW, 150e6, 15e6);
    const NetworkBill middle =
        buildCluster(loadDesign("preset:h100-100k-middle-of-rack")).bill.network(Network::Compute);
    EXPECT_GE(4 * middle.copperLinks, middle.links);
    EXPECT_LE(3 * middle.copperLinks, middle.links);
}

TEST(Presets, AbileneHasEightBuildings)
{
    EXPECT_EQ(loadDesign("preset:stargate-abilene").halls.size(), 8);
}

} // namespace fabricscape
