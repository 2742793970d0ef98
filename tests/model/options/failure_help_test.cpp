#include "model/fabric/names.h"
#include "model/options/failure_help.h"
#include "model/options/like_failures.h"
#include "model/reliability/targets.h"
#include "tests/model/options/option_fixtures.h"

namespace fabricscape {
namespace {

/// For an ideal all-to-all.
std::map<std::string, Help> helpFor(const Design& design, const std::string& failed)
{
    Question question = questionAbout(design);
    question.collective.ideal = true;
    const Snapshot broken = analyze(
        {.design = question.design, .workload = question.collective, .failures = {{{failed}}}, .withUptime = true});
    std::map<std::string, Help> byName;
    for (const Help& help : findHelp(question, broken, shippedParts()))
        byName[help.option.name] = help;
    return byName;
}

/// The stretch of duct with the most links.
std::string fullestDuctOf(const Cluster& cluster)
{
    const TrayNetwork& trays = cluster.cabling.trays;
    std::pair<std::size_t, std::string> fullest;
    for (const LineId line : trays.lines.ids())
        if (trays.lines[line].kind == LineKind::Duct)
            for (const SegmentId segment : trays.wholeOf(line).segments())
                fullest =
                    std::max(fullest, {linksOf(cluster, findTarget(cluster, trays.segmentName(segment)).value()).size(),
                                       trays.segmentName(segment)});
    return fullest.second;
}

} // namespace

// With two planes, the GPU keeps half of its adapter, and all wait for it.
TEST(FailureHelp, ASecondPlaneTurnsAStopIntoHalfSpeed)
{
    const Design design = buildDesign({.gpus = 512, .leafSwitch = "sn5600"}, catalog());
    const auto help = helpFor(design, "R1-server1:1");
    EXPECT_NEAR(help.at("A second plane").workShare, 0.5, 1e-6);
    EXPECT_NEAR(
        help.at("A second plane").addedUsd.value(),
        buildCluster(buildDesign({.gpus = 512, .leafSwitch = "sn5600", .planes = 2}, catalog())).bill.totals.costUsd -
            buildCluster(design).bill.totals.costUsd,
        1);
    EXPECT_NEAR(help.at("Going on without that rack").workShare, 480.0 / 512, 0.002);
    EXPECT_EQ(help.at("Going on without that rack").addedUsd, 0);
}

TEST(FailureHelp, NoNetworkHelpsADeadServer)
{
    EXPECT_THAT(helpFor(buildDesign({.gpus = 512}, catalog()), "R2-server1"),
                ElementsAre(testing::Key("Going on without that rack")));
}

TEST(FailureHelp, AnotherDuctKeepsHalfOfTheWayOut)
{
    const Design design = buildDesign({.gpus = 4096, .halls = 2}, catalog());
    EXPECT_GE(helpFor(design, fullestDuctOf(buildCluster(design))).at("Half the cables in another duct").workShare,
              0.5 - 1e-6);
    EXPECT_THAT(messagesOf(buildCluster(designWith(design, {{"two-pathways", "yes"}}))), IsEmpty());
}

TEST(FailureHelp, ALikeFailureIsOfTheSameKindAndTier)
{
    const Cluster from = buildCluster(buildDesign({.gpus = 1024}, catalog()));
    const Cluster to = buildCluster(designWith(from.design(), {{"planes", "2"}, {"oversubscription", "2"}}));
    const LinkId uplink(from.fabric.links.size() - 100);
    const DeviceId spine = from.fabric.links[uplink].b;
    const auto like =
        likeFailures(from, {{{linkName(from.fabric, uplink), deviceName(from.fabric, spine), "gpu-700"}}}, to)
            .value()
            .front()
            .names;
    EXPECT_EQ(to.fabric.tierOf(findLink(to.fabric, like[0])), 1);
    EXPECT_EQ(to.fabric.devices[findDevice(to.fabric, like[1])].role, Role::Spine);
    EXPECT_EQ(findGpu(to.fabric, like[2]), GpuId(700));
    EXPECT_FALSE(likeFailures(to, {{{"plane-2"}}}, from));
}

} // namespace fabricscape
