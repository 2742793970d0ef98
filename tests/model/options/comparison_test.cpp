#include "model/options/comparison.h"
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
    const Tradeoff trade = weigh(figuresOf(whole), figuresOf(thin)).value();
    EXPECT_NEAR(trade.lostShare, 1 - 19.84375 / 60, 1e-6);
    EXPECT_NEAR(*trade.lostUsd, trade.lostShare * 2 * 8760 * 5 * 1024, 1);
    EXPECT_NEAR(*trade.savedUsd, whole.cluster->bill.ownershipUsd - thin.cluster->bill.ownershipUsd, 1);
    EXPECT_THAT(describeTradeoff(whole, thin),
                testing::AllOf(HasSubstr("saves $"), HasSubstr("but each GPU gets 67% less done"),
                               HasSubstr("at most $60M of GPU time")));
    EXPECT_EQ(describeTradeoff(whole, whole),
              "Over 5 years, the second design costs the same, and each GPU gets as much done.");
}

TEST(Comparison, JobsAreFittedToAnyNumberOfGpus)
{
    const Job job{.model = {"small", 16, 1024, 8, 8, 128, 4096, 1000}, .batch = 512, .tensor = 8, .pipeline = 4};
    for (int gpus = 8; gpus < 3000; gpus += 104) {
        const Job fitted = fittedJobs({&job, 1}, gpus).at(0);
        EXPECT_EQ(whyLayoutFails(fitted, fitted.gpus > 0 ? fitted.gpus : gpus), "") << gpus;
    }
}

} // namespace fabricscape
