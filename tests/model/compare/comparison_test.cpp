#include "model/compare/comparison.h"
#include "model/compare/what_if.h"
#include "model/design/design_file.h"
#include "model/edit/rack_edits.h"
#include "model/report/differences.h"
#include "tests/model/fixtures.h"

namespace fabricscape {

namespace {

Snapshot allToAllOn(const Recipe& recipe)
{
    Design design = buildDesign(recipe, catalog());
    design.assumptions.usdPerGpuHour = 2;
    return snapshotOf(design, CollectiveWorkload{.ideal = true});
}

} // namespace

TEST(Comparison, WeighsMoneySavedAgainstGpuTimeLost)
{
    const Snapshot whole = allToAllOn({.media = MediaPolicy::Optical});
    const Snapshot thin = allToAllOn({.oversubscription = 4, .media = MediaPolicy::Optical});
    const std::vector<Difference> differences = differencesOf(whole, thin);
    EXPECT_EQ(std::ranges::find(differences, "switches", &Difference::key)->change(), "−12 (25%)");
    // The worked examples: 19.844 ms against 60 ms. Their interruptions are the same.
    const Tradeoff trade = weigh(whole, thin).value();
    EXPECT_NEAR(trade.lostShare, 1 - 19.84375 / 60, 1e-6);
    EXPECT_NEAR(*trade.lostUsd, trade.lostShare * 2 * 8760 * 5 * 1024, 1);
    EXPECT_NEAR(*trade.savedUsd, whole.cluster->bill.ownershipUsd - thin.cluster->bill.ownershipUsd, 1);
    EXPECT_THAT(describeTradeoff(whole, thin),
                testing::AllOf(HasSubstr("saves $"), HasSubstr("but each GPU gets 67% less done"),
                               HasSubstr("at most $60M of GPU time")));
    EXPECT_EQ(describeTradeoff(whole, whole),
              "Over 5 years, the second design costs the same, and each GPU gets as much done.");
}

TEST(WhatIf, OneMoreServerAddsATierAndPricesAndScenesStay)
{
    Design design = buildDesign({.gpus = 2048, .tiers = 2}, catalog());
    design.parts.switches.front().costUsd = 7;
    design.scenes = {{.name = "Kept"}};
    Variant variant{recipeOf(buildCluster(design))};
    variant.turn(Knob::Gpus, 2056);
    const Design grown = redrawn(design, variant.recipe, catalog());
    EXPECT_EQ(buildCluster(grown).bill.network(Network::Compute).switchesByTier.size(), 3);
    EXPECT_EQ(grown.parts.switches.front().costUsd, 7);
    EXPECT_EQ(grown.scenes, design.scenes);
    EXPECT_THAT(grown.name, HasSubstr("2,056"));
}

TEST(WhatIf, KnowsHandEditsAfterAnyTurnAndASave)
{
    const Design start = buildDesign({.gpus = 576}, catalog());
    const Variant from{recipeOf(buildCluster(start))};
    for (const Knob knob : allOf<Knob>()) {
        Variant variant = from;
        variant.turn(knob, settingsOf(knob, from, catalog())[1]);
        Design design = readDesign(writeDesign(redrawn(start, variant.recipe, catalog())), catalog());
        EXPECT_FALSE(hasHandEdits(design, catalog())) << nameOf(knob);
        moveRacks(design, {1}, {0, -0.3});
        EXPECT_TRUE(hasHandEdits(design, catalog()));
    }
    EXPECT_TRUE(hasHandEdits(Sketch().row(1, "dgx-h100", Role::Server, 1, {0, 0}).design, catalog()));
}

TEST(WhatIf, JobsAreFittedToAnyNumberOfGpus)
{
    const Job job{.model = {"small", 16, 1024, 8, 8, 128, 4096, 1000}, .batch = 512, .tensor = 8, .pipeline = 4};
    for (int gpus = 8; gpus < 3000; gpus += 104) {
        const Job fitted = fittedJobs({&job, 1}, gpus).at(0);
        EXPECT_EQ(whyLayoutFails(fitted, fitted.gpus > 0 ? fitted.gpus : gpus), "") << gpus;
    }
}

} // namespace fabricscape
