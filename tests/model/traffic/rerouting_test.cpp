#include "model/base/random.h"
#include "model/reliability/failures.h"
#include "model/traffic/harm_bounds.h"
#include "model/traffic/rerouting.h"
#include "tests/model/fixtures.h"

namespace fabricscape {

namespace {

std::vector<Recipe> recipesOfEveryShape()
{
    return {{.gpus = 520, .oversubscription = 4},
            {.gpus = 1024, .tiers = 3, .podGpus = 256},
            {.gpus = 160, .topology = Topology::TopOfRack, .oversubscription = 8},
            {.gpus = 576, .system = "gb300-nvl72", .planes = 2, .protocol = FabricProtocol::SpectrumX},
            {.gpus = 512, .topology = Topology::RailOnly},
            {.gpus = 1024, .topology = Topology::Dragonfly}};
}

/// A few links, switches or stretches of tray, each dead or slow.
Damage randomDamage(const Cluster& cluster, Random& random)
{
    constexpr std::array kinds{TargetKind::Transceiver, TargetKind::Switch, TargetKind::Tray, TargetKind::Link};
    const bool hasUplinks = cluster.bill.network(Network::Compute).linksByTier.size() > 1;
    const TargetKind kind = kinds[random.below(kinds.size() - (hasUplinks ? 0 : 1))];
    std::vector<Failure> failures =
        randomFailures(cluster, {}, kind, random.between(1, kind == TargetKind::Link ? 12 : 2), random.below(1000));
    for (Failure& failure : failures)
        failure.remaining = random.below(3) == 0 ? 0.25 : 0;
    return damageFrom(cluster, failures);
}

void expectSameRun(const Traffic& quick, const Traffic& plain)
{
    ASSERT_TRUE(plain.timeS.has_value());
    EXPECT_NEAR(*quick.timeS, *plain.timeS, 1e-9 * *plain.timeS);
    EXPECT_NEAR(quick.scaleOutBytes, plain.scaleOutBytes, 1e-9 * plain.scaleOutBytes);
    EXPECT_EQ(quick.scaleUpBytes, plain.scaleUpBytes);
    double mostApart = 0;
    for (const LinkId link : plain.bytes.ids())
        mostApart = std::max({mostApart, std::abs(quick.bytes[link][0] - plain.bytes[link][0]),
                              std::abs(quick.bytes[link][1] - plain.bytes[link][1]),
                              1e6 * std::abs(quick.busyS[link] - plain.busyS[link])});
    EXPECT_LT(mostApart, 1e-9 * largestLoad(plain.bytes));
}

} // namespace

TEST(Rerouting, EqualsARunFromScratchAndBoundsTheHarm)
{
    Random random(1);
    int rerouted = 0;
    int bounded = 0;
    int boundedInTime = 0;
    for (const Recipe& recipe : recipesOfEveryShape()) {
        const Cluster cluster = clusterOf(recipe);
        for (const CollectiveWorkload& workload :
             {CollectiveWorkload{.algorithm = Algorithm::Direct},
              {.collective = Collective::Permutation, .algorithm = Algorithm::Direct},
              {.collective = Collective::AllReduce, .algorithm = Algorithm::Ring},
              {.collective = Collective::AllReduce, .algorithm = Algorithm::Tree}}) {
            const auto healthy = std::make_shared<const Traffic>(simulate(cluster, workload));
            const HarmBounds bounds(cluster, *healthy->basis->network, std::array{healthy.get()});
            for (int round = 0; round < 8; ++round) {
                const Damage damage = randomDamage(cluster, random);
                const Traffic plain = simulate(cluster, workload, damage);
                const auto [bound, stretch] = bounds.of(damage);
                EXPECT_LE(plain.cutOff.size(), bound);
                bounded += !plain.cutOff.empty() && bound < cluster.fabric.gpus.size() ? 1 : 0;
                if (stretch) {
                    EXPECT_LE(plain.timeS.value(), bounds.longestS(*healthy, *stretch) * (1 + 1e-6));
                    boundedInTime += *plain.timeS > *healthy->timeS * 1.001 ? 1 : 0;
                }
                if (const auto quick = reroute(cluster, healthy, damage)) {
                    expectSameRun(*quick, plain);
                    ++rerouted;
                }
            }
        }
    }
    EXPECT_GT(rerouted, 40);
    EXPECT_GT(bounded, 20);
    EXPECT_GT(boundedInTime, 10);
}

TEST(Rerouting, IsNotTriedWhenALeafLosesEveryUplink)
{
    const Cluster cluster = clusterOf({.gpus = 160, .topology = Topology::TopOfRack});
    const auto healthy = std::make_shared<const Traffic>(simulate(cluster, {}));
    const DeviceId leaf = cluster.fabric.links.front().b;
    Target uplinks;

    for (const LinkId link : cluster.fabric.linksOf(leaf))
        if (cluster.fabric.tierOf(link) > 0)
            uplinks.links.push_back(link);
    const Damage damage = damageFrom(cluster, uplinks);
    EXPECT_EQ(reroute(cluster, healthy, damage), nullptr);
    EXPECT_EQ(HarmBounds(cluster, *healthy->basis->network, std::array{healthy.get()}).of(damage).cutOffGpus,
              cluster.fabric.linksOf(leaf).size() - uplinks.links.size());
}

} // namespace fabricscape
