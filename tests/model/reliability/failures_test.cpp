#include "model/reliability/failures.h"
#include "model/traffic/simulation.h"
#include "tests/model/fixtures.h"

namespace fabricscape {

TEST(Failures, ATrayTakesEveryLinkThroughIt)
{
    // Three server racks at x = 0.3, 0.9 and 1.5 send 8 links each to a leaf at x = 6.3.
    const Cluster cluster =
        Sketch().row(3, "dgx-h100", Role::Server, 1, {0, 0}).row(1, "qm9700", Role::Leaf, 1, {6, 0}).layer({}).build();
    const auto linksLost = [&](const char* name) {
        return damageFrom(cluster, std::vector<Failure>{{name}}).links.size();
    };
    EXPECT_EQ(linksLost("tray-R1"), 24);
    EXPECT_EQ(linksLost("tray-R1@1.2"), 16);
    EXPECT_EQ(linksLost("R2"), 8);
    EXPECT_EQ(linksLost("R4-leaf1:5"), 1);
    EXPECT_THAT(refusalOf([&] { linksLost("R4-leaf1:64"); }),
                HasSubstr("no rack, device, link or tray named \"R4-leaf1:64\""));
}

TEST(Failures, BytesAreConservedAndDeadLinksCarryNone)
{
    const Cluster cluster = clusterOf({.gpus = 2304, .oversubscription = 2});
    const Fabric& fabric = cluster.fabric;
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const Damage damage = damageFrom(cluster, {}, 60, seed);
        ASSERT_EQ(damage.links.size(), 60);
        const Traffic traffic =
            simulate(cluster, {.collective = seed % 2 ? Collective::AllToAll : Collective::AllReduce}, damage);
        ASSERT_TRUE(traffic.timeS);
        IdVector<DeviceId, double> kept(fabric.devices.size(), 0);
        for (const LinkId link : fabric.links.ids()) {
            kept[fabric.links[link].b] += traffic.bytes[link][0] - traffic.bytes[link][1];
            kept[fabric.links[link].a] -= traffic.bytes[link][0] - traffic.bytes[link][1];
        }
        for (const double bytes : kept)
            ASSERT_NEAR(bytes, 0, 1);
        for (const LinkId link : damage.links)
            EXPECT_THAT(traffic.bytes[link], ElementsAre(0, 0));
    }
}

} // namespace fabricscape
