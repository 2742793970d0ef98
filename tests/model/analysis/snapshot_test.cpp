#include "model/base/random.h"
#include "model/edit/rack_edits.h"
#include "model/reliability/failures.h"
#include "model/report/bill_pages.h"
#include "model/report/verdict.h"
#include "tests/model/fixtures.h"

namespace fabricscape {
namespace {

void changeDesignAtRandom(Design& design, Random& random)
{
    const Racks racks = placeRacks(design);
    const int rack = racks[RackId(random.below(racks.size()))].number;
    MediumPart& medium = design.parts.media[MediumId(random.below(design.parts.media.size()))];
    switch (random.below(11)) {
    case 0: return moveRacks(design, {rack}, {0, 30 * random.fraction()});
    case 1: return deleteRacks(design, {racks.size() > 8 ? rack : 0});
    case 2: design.parts.switches.front().costUsd = random.between(1, 90'000); return;
    case 3: design.parts.switches.front().latencyUs = random.fraction(); return;
    case 4: medium.costUsd = random.between(1, 5000); return;
    case 5: // Now and then, nothing reaches some of the links.
        for (MediumPart& each : design.parts.media)
            each.reachM = random.between(2, 14);
        return;
    case 6: design.reliability.failover = !design.reliability.failover; return;
    case 7: design.reliability.linkYears = random.between(1, 100); return;
    case 8: design.assumptions.traySlackM = 9 * random.fraction(); return;
    case 9: design.protocol = static_cast<FabricProtocol>(random.below(enumCount<FabricProtocol>)); return;
    default: design.name += "+";
    }
}

void changeRequestAtRandom(AnalysisRequest& request, const Cluster& cluster, Random& random)
{
    const RunOptions options{random.below(2) == 0, {static_cast<Routing>(random.below(2))}};
    const Job job{
        .model = {"small", 8, 1024, 8, 8, 128, 4096, 1000}, .gpus = 64, .batch = 256, .tensor = 1 << random.below(4)};
    switch (random.below(8)) {
    case 0:
        request.workload = CollectiveWorkload{
            .collective = static_cast<Collective>(random.below(4)), .ideal = options.ideal, .routing = options.routing};
        return;
    case 1: request.workload = TrainingJobs{{job}, 0, options}; return;
    case 2:
        request.failures = randomFailures(cluster, {}, random.below(2) == 0 ? TargetKind::Switch : TargetKind::Gpu,
                                          random.between(0, 1), random.below(99));
        return;
    case 3: request.hidesPrices = !request.hidesPrices; return;
    default:
        Design design = *request.design;
        changeDesignAtRandom(design, random);
        request.design = std::make_shared<const Design>(design);
    }
}

/// All that a snapshot tells the user, as text.
std::string wordsOf(const Snapshot& snapshot)
{
    std::string words = describeVerdict(snapshot) + testing::PrintToString(messagesOf(*snapshot.cluster));
    for (const BillPage page : allOf<BillPage>())
        words += testing::PrintToString(tableOf(page, snapshot, nullptr).rows);
    return words;
}

} // namespace

TEST(Analysis, AReusedSnapshotEqualsAFreshOne)
{
    int runsReused = 0;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Random random(seed);
        const Recipe recipe{.gpus = 384, .planes = 1 + static_cast<int>(seed % 2)};
        AnalysisRequest request{
            std::make_shared<const Design>(buildDesign(recipe, catalog())), CollectiveWorkload(), {}, true};
        Snapshot previous = analyze(request);
        for (int step = 0; step < 25; ++step) {
            SCOPED_TRACE(fmt::format("seed {}, step {}", seed, step));
            changeRequestAtRandom(request, *previous.cluster, random);
            const Snapshot reused = analyze(request, previous);
            const Snapshot fresh = analyze(request);
            ASSERT_EQ(wordsOf(reused), wordsOf(fresh));
            ASSERT_EQ(reused.run->timeS, fresh.run->timeS);
            for (std::size_t phase = 0; phase < fresh.run->phases.size(); ++phase)
                ASSERT_TRUE(reused.run->phases.at(phase).traffic->bytes == fresh.run->phases[phase].traffic->bytes);
            runsReused += reused.run == previous.run ? 1 : 0;
            previous = reused;
        }
    }
    EXPECT_GT(runsReused, 50);
}

TEST(Analysis, HidingPricesAlsoHidesThoseInFreeText)
{
    Design design = buildDesign({.gpus = 64}, catalog());
    design.description = "Quoted at 4.2 million euros";
    design.parts.switches.front().source = "Quote: 21 000 euros";
    EXPECT_THAT(wordsOf(snapshotOf(design, {})), HasSubstr("euros"));
    const Snapshot hidden = analyze({std::make_shared<const Design>(design), CollectiveWorkload(), {}, true, true});
    EXPECT_THAT(wordsOf(hidden) + tableOf(BillPage::Published, hidden, nullptr).note, testing::Not(HasSubstr("euros")));
    EXPECT_EQ(hidden.design(), design);
}

TEST(Demands, KeepWhoSendsToWhomInsideADomain)
{
    // Two servers of 8. A ring all-reduce of 16 GB runs as 8 rings, and each hop of each carries 2 × 15/16 × 16/8 GB.
    // A GPU passes 7 of the rings to its neighbor, and the eighth to the other server.
    const Fabric fabric = clusterOf({.gpus = 16}).fabric;
    const DomainDemands ring = demandsOf(fabric, {Collective::AllReduce, 16e9}, Algorithm::Ring).inDomains;
    EXPECT_THAT(ring.patterns, ElementsAre(DomainPattern::Ring, DomainPattern::Ring));
    EXPECT_EQ(ring.ranks[1][2].gpu, GpuId(10));
    EXPECT_DOUBLE_EQ(ring.ranks[1][2].weight, 7 * 3.75e9);

    // In an all-to-all, each of 7 neighbors gives a GPU its own 1 GB slice and that of its twin in the other server.
    const DomainDemands pairs = demandsOf(fabric, {Collective::AllToAll, 16e9}, Algorithm::Direct).inDomains;
    EXPECT_THAT(pairs.patterns, testing::Each(DomainPattern::AllPairs));
    EXPECT_DOUBLE_EQ(pairs.ranks[0][0].weight, 2e9);
}

} // namespace fabricscape
