#include "model/reliability/checkpoints.h"
#include "model/reliability/time_lapse.h"
#include "tests/model/fixtures.h"

namespace fabricscape {

namespace {

Uptime uptimeOf(const Cluster& cluster)
{
    return assessUptime(cluster, buildLiveNetwork(cluster, {}));
}

double linkInterruptionsOf(const Cluster& cluster)
{
    return uptimeOf(cluster).byCause[indexOf(Cause::Link)].interruptionsPerDay;
}

} // namespace

TEST(Uptime, TheCheckpointTable)
{
    constexpr double meanS = 11135;
    for (const auto& [saveS, young, daly, share] :
         {std::array{10.0, 472.0, 465.0, 0.933}, {60, 1156, 1116, 0.876}, {300, 2585, 2389, 0.765}}) {
        EXPECT_NEAR(youngIntervalS(saveS, meanS), young, 0.5);
        EXPECT_NEAR(dalyIntervalS(saveS, meanS), daly, 0.5);
        EXPECT_NEAR(usefulShare(dalyIntervalS(saveS, meanS), saveS, 300, meanS), share, 0.0005);
    }
    EXPECT_EQ(dalyIntervalS(3 * meanS, meanS), meanS);
    EXPECT_EQ(usefulShare(1, 1e6, 1e6, 1), 0);
}

TEST(Uptime, SixteenThousandH100sStopAboutEveryThreeHours)
{
    // Llama 3 counted 419 interruptions in 54 days. A count of random events is known to within its square root.
    EXPECT_NEAR(54 * secondsPerDay / uptimeOf(clusterOf({.gpus = 16384})).betweenInterruptionsS, 419, std::sqrt(419));
}

TEST(Uptime, AHundredThousandServerLinksOfFiveYearsFirstFailIn26Minutes)
{
    Design design = buildDesign({.gpus = 100'000, .leafSwitch = "sn5600", .media = MediaPolicy::Optical}, catalog());
    design.reliability.linkYears = 5;
    EXPECT_NEAR(uptimeOf(buildCluster(design)).toFirstServerLinkFailureS / 60, 26.3, 0.05);
}

TEST(Uptime, CopperCoPackagingPlanesAndFailoverChangeTheAnswer)
{
    const Reliability rates;
    const double optical = 256 / (365 * rates.linkYears);
    Design design = buildDesign({.gpus = 256, .media = MediaPolicy::SingleMode}, catalog());
    EXPECT_NEAR(linkInterruptionsOf(buildCluster(design)), optical, 1e-12);
    EXPECT_NEAR(linkInterruptionsOf(clusterOf({.gpus = 256, .topology = Topology::TopOfRack})),
                optical * rates.copperShare, 1e-12);
    EXPECT_NEAR(linkInterruptionsOf(clusterOf({.gpus = 256, .optics = Optics::CoPackaged})),
                optical * (1 + rates.coPackagedShare) / 2, 1e-12);
    // Each adapter's one module carries both planes. A module has half the rate of a link.
    EXPECT_NEAR(linkInterruptionsOf(clusterOf({.gpus = 256,
                                               .system = "dgx-b300",
                                               .leafSwitch = "sn5600",
                                               .planes = 2,
                                               .media = MediaPolicy::SingleMode})),
                optical / 2, 1e-12);
    design.reliability.failover = true;
    EXPECT_EQ(linkInterruptionsOf(buildCluster(design)), 0);
}

TEST(Uptime, TheTimeLapsesMeanAgreesWithTheFormula)
{
    constexpr int runs = 60;
    const Cluster cluster = clusterOf({.gpus = 16384});
    const Uptime uptime = uptimeOf(cluster);
    double goodput = 0;
    double interruptions = 0;
    for (int seed = 0; seed < runs; ++seed) {
        const TimeLapse lapse = playFailures(cluster, uptime, seed);
        goodput += lapse.goodput() / runs;
        interruptions += 1.0 * lapse.interruptions / runs;
    }
    // Four standard errors: √(419 / 60) interruptions, each of which costs about 1/6,000 of the run.
    EXPECT_NEAR(interruptions, 54 * secondsPerDay / uptime.betweenInterruptionsS, 11);
    EXPECT_NEAR(goodput, uptime.goodput().value(), 0.002);
    EXPECT_EQ(playFailures(cluster, uptime, 7).usefulS, playFailures(cluster, uptime, 7).usefulS);
}

TEST(Uptime, AFabricThatIsNotWiredHasNoGoodput)
{
    Design design = buildDesign({}, catalog());
    design.layers.pop_back();
    for (const Cluster& cluster : {Sketch().build(), buildCluster(design)}) {
        EXPECT_FALSE(uptimeOf(cluster).goodput());
        EXPECT_THAT(refusalOf([&] { playFailures(cluster, uptimeOf(cluster), 0); }), HasSubstr("wire them first"));
    }
}

} // namespace fabricscape
