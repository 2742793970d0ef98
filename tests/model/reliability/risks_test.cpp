#include "model/base/mapped.h"
#include "model/base/progress.h"
#include "model/base/random.h"
#include "model/fabric/names.h"
#include "model/reliability/failures.h"
#include "model/reliability/risks.h"
#include "tests/model/fixtures.h"

namespace fabricscape {

namespace {

using Cost = std::tuple<TargetKind, std::size_t, long long>;

Cost costOf(TargetKind kind, std::size_t cutOff, std::optional<double> timeS)
{
    return {kind, cutOff, std::llround(timeS.value_or(0) * 1e8)};
}

/// Every link, switch and server, one simulation each.
std::map<Cost, std::size_t> bruteForce(const Cluster& cluster, const CollectiveWorkload& workload)
{
    std::map<Cost, std::size_t> costs;
    const auto fail = [&](const std::string& name) {
        const Target target = *findTarget(cluster, name);
        const Traffic traffic = simulate(cluster, workload, damageFrom(cluster, target));
        ++costs[costOf(target.kind, traffic.cutOff.size(), traffic.timeS)];
    };
    for (const LinkId link : cluster.fabric.links.ids())
        fail(linkName(cluster.fabric, link));
    for (const DeviceId device : cluster.fabric.devices.ids())
        fail(deviceName(cluster.fabric, device));
    return costs;
}

Design unevenDesign()
{
    Design design = buildDesign({.gpus = 160, .topology = Topology::TopOfRack, .oversubscription = 4}, catalog());
    const Fabric fabric = buildCluster(design).fabric;
    design.linkChanges.push_back({linkName(fabric, LinkId(fabric.links.size() - 1)), true});
    return design;
}

} // namespace

TEST(Risks, TheRankingEqualsBruteForce)
{
    for (const Design& design : {buildDesign({.gpus = 264, .oversubscription = 4}, catalog()), unevenDesign()}) {
        const Cluster cluster = buildCluster(design);
        for (const CollectiveWorkload& workload :
             {CollectiveWorkload{.ideal = true},
              CollectiveWorkload{.collective = Collective::AllReduce, .ideal = true, .algorithm = Algorithm::Ring},
              CollectiveWorkload{.collective = Collective::Permutation, .ideal = true, .routing = {Routing::Ecmp}}}) {
            const Risks risks = rankRisks(Trials(cluster, workload));
            std::map<Cost, std::size_t> costs;
            for (const Risk& risk : risks.ranked)
                if (risk.sort.kind == TargetKind::Link || risk.sort.kind == TargetKind::Switch ||
                    risk.sort.kind == TargetKind::Server)
                    costs[costOf(risk.sort.kind, risk.outcome.cutOffGpus, risk.outcome.timeS)] += risk.alike;
            EXPECT_EQ(costs, bruteForce(cluster, workload)) << nameOf(workload.collective);
            EXPECT_TRUE(std::ranges::is_sorted(risks.ranked, std::greater(), [](const Risk& risk) {
                return std::pair(risk.outcome.cutOffGpus, std::llround(risk.slowdown * 1e6));
            }));
        }
    }
}

TEST(Risks, TheWorstFewAreThoseOfTheWholeRanking)
{
    const auto namesOf = [](std::span<const Risk> risks) {
        return mapped(risks, [](const Risk& risk) { return risk.name; });
    };
    for (const Recipe& recipe :
         {Recipe{.gpus = 1032, .oversubscription = 4}, Recipe{.gpus = 768, .tiers = 3, .podGpus = 256, .halls = 2},
          Recipe{.gpus = 576, .system = "gb300-nvl72", .planes = 2, .protocol = FabricProtocol::SpectrumX}}) {
        const Cluster cluster = clusterOf(recipe);
        const Trials trials(cluster, {});
        const Risks all = rankRisks(trials);
        for (const std::size_t top : {0, 3, 12}) {
            const Risks few = rankRisks(trials, top);
            EXPECT_EQ(namesOf(std::span(few.ranked).first(top)), namesOf(std::span(all.ranked).first(top)));
            EXPECT_EQ(namesOf(few.worstOfEach()), namesOf(all.worstOfEach()));
            EXPECT_EQ(few.kinds, all.ranked.size());
        }
    }
}

TEST(Risks, CoolantUnitsAndFeedsAreRankedAsIfEachWereTried)
{
    const Cluster cluster =
        clusterOf({.gpus = 30 * 72, .system = "gb300-nvl72", .coolingRedundancy = Redundancy::None});
    const Trials trials(cluster, {});
    std::map<std::pair<TargetKind, std::size_t>, std::size_t> unitsByHarm;
    for (const PlantUnit& unit : cluster.design().plant)
        ++unitsByHarm[{targetKindOf(unit.kind),
                       trials.run(damageFrom(cluster, std::array{Failure{{unit.name()}}})).cutOffGpus}];
    std::map<std::pair<TargetKind, std::size_t>, std::size_t> ranked;
    const Risks risks = rankRisks(trials);
    for (const Risk& risk : risks.ranked)
        if (risk.sort.kind == TargetKind::CoolantUnit || risk.sort.kind == TargetKind::PowerFeed)
            ranked[{risk.sort.kind, risk.outcome.cutOffGpus}] += risk.alike;
    EXPECT_EQ(ranked, unitsByHarm);
    EXPECT_GT(std::ranges::find(risks.ranked, RiskSort{TargetKind::CoolantUnit}, &Risk::sort)->outcome.cutOffGpus, 0);
}

TEST(Risks, TheWorstCutIsTheWorstOfAllPlacesAndSymmetrySavesTrials)
{
    const Cluster cluster = clusterOf({.gpus = 1024});
    const TrayNetwork& trays = cluster.cabling.trays;
    const Trials trials(cluster, {});
    std::size_t mostCutOff = 0;
    for (const LineId line : trays.lines.ids())
        for (const SegmentId segment : trays.wholeOf(line).segments())
            mostCutOff =
                std::max(mostCutOff,
                         trials.run(damageFrom(cluster, *findTarget(cluster, trays.segmentName(segment)))).cutOffGpus);
    const Risks risks = rankRisks(trials);
    EXPECT_EQ(risks.worstCut()->outcome.cutOffGpus, mostCutOff);
    EXPECT_EQ(std::ranges::find(risks.ranked, RiskSort{TargetKind::Server}, &Risk::sort)->ofSort, 1024 / 8);
    // Server links are all alike, and so are uplinks.
    EXPECT_EQ(std::ranges::count(risks.ranked, TargetKind::Link, [](const Risk& risk) { return risk.sort.kind; }), 2);
}

TEST(Risks, SinglePointsAreThoseWhoseLossStopsAnAllToAllOnSeededIrregularFabrics)
{
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        // Four leaves with a server each, and four bare switches, joined by a random tree and a few more links.
        Sketch sketch;
        sketch.row(4, "dgx-h100", Role::Server, 1, {0, 0}).row(8, "qm9700", Role::Leaf, 1, {0, 6});
        Random random(seed);
        const auto join = [&](int a, int b) {
            sketch.design.addedLinks.push_back(
                {fmt::format("R{}-{}1", a, a < 5 ? "server" : "leaf"), fmt::format("R{}-leaf1", b)});
        };
        for (int port = 0; port < 32; ++port)
            join(1 + port / 8, 5 + port / 8 * 2);
        for (int leaf = 6; leaf <= 12; ++leaf)
            join(leaf, random.between(5, leaf - 1));
        for (std::uint64_t extra = 0; extra < seed % 4; ++extra)
            join(random.between(9, 12), random.between(5, 8));
        const Cluster cluster = sketch.build();
        const auto stops = [&](const Target& target) {
            return !simulate(cluster, {}, damageFrom(cluster, target)).timeS;
        };
        SinglePoints expected;
        for (const LinkId link : cluster.fabric.links.ids())
            if (stops({TargetKind::Link, {link}}))
                expected.links.push_back(link);
        for (const DeviceId device : cluster.fabric.devices.ids())
            if (!cluster.fabric.devices[device].isServer() && stops({TargetKind::Switch, {}, {device}}))
                expected.switches.push_back(device);
        const SinglePoints found = findSinglePoints(cluster.fabric, buildLiveNetwork(cluster, {}));
        EXPECT_TRUE(found.links == expected.links) << seed;
        EXPECT_TRUE(found.switches == expected.switches) << seed;
    }
}

TEST(Risks, SpeedFallsWithRandomFailuresAndCanBeCancelled)
{
    const Cluster cluster = clusterOf({.gpus = 1024, .oversubscription = 4});
    const Trials trials(cluster, CollectiveWorkload{.ideal = true});
    const std::vector<DegradationPoint> sprayed = measureDegradation(trials, 2, 0).front();
    EXPECT_DOUBLE_EQ(sprayed[0].mean, 1);
    // One uplink of a leaf's eight, whichever it is.
    EXPECT_NEAR(sprayed[1].lowest, 7.0 / 8, 1e-6);
    EXPECT_NEAR(sprayed[1].highest, 7.0 / 8, 1e-6);
    Progress progress;
    progress.cancel();
    const Progress::Scope scope(&progress);
    EXPECT_THROW(rankRisks(trials), Cancelled);
}

} // namespace fabricscape
