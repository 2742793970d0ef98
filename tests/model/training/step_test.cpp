#include "model/base/random.h"
#include "model/training/suggestions.h"
#include "tests/model/training/training_fixtures.h"

namespace fabricscape {

TEST(Training, TrafficFollowsTheWorkedExamples)
{
    const Cluster cluster = clusterOf({.gpus = 128});
    const ModelShape model = modelNamed("llama3-70b");
    EXPECT_EQ(stepOn(cluster, {.model = model, .gpus = 16, .batch = 2, .tensor = 2, .pipeline = 4}).dataDegree, 2);
    EXPECT_EQ(stepOn(cluster, {.model = model, .gpus = 8, .tensor = 8}).phases[indexOf(Axis::Tensor)].times, 320);
    const auto dataBytes = [&](int zero) {
        return stepOn(cluster, {.model = model, .batch = 128, .zero = zero}).phases[indexOf(Axis::Data)].bytesPerGpu;
    };
    EXPECT_NEAR(dataBytes(0), 2.0 * 127 / 128 * 2 * 70553706496, 1);
    EXPECT_DOUBLE_EQ(dataBytes(3), 1.5 * dataBytes(0));
    EXPECT_EQ(stepOn(cluster, {.model = model, .gpus = 1}).exposedS, 0);
    EXPECT_EQ(stepOn(cluster, {.model = model, .gpus = 8, .tensor = 8}).scaleOutBytes, 0);
    EXPECT_GT(stepOn(cluster, {.model = model, .gpus = 16, .tensor = 16}).scaleOutBytes, 0);
    EXPECT_THAT(refusalOf([&] { stepOn(cluster, {.model = model, .batch = 64, .tensor = 7}); }),
                HasSubstr("nearest layout that divides is TP 8, DP 16"));
}

TEST(Training, ExpertsAreFasterInALargeDomain)
{
    const Job job{
        .model = modelNamed("deepseek-v3"), .gpus = 1152, .batch = 2304, .sequence = 4096, .expert = 16, .pipeline = 4};
    const Step racks = stepOn(clusterOf({.gpus = 1152, .system = "gb200-nvl72"}), job);
    const Step servers = stepOn(clusterOf({.gpus = 1152, .system = "gb200-nvl72", .scaleUpGpus = 8}), job);
    EXPECT_LT(racks.phases[indexOf(Axis::Expert)].traffic->scaleOutBytes,
              servers.phases[indexOf(Axis::Expert)].traffic->scaleOutBytes / 2);
    const Job wide{.model = job.model, .gpus = 64, .batch = 256, .sequence = 4096, .expert = 64};
    EXPECT_LT(1.3 * *stepOn(clusterOf({.gpus = 72, .system = "gb200-nvl72"}), wide).stepS,
              *stepOn(clusterOf({.gpus = 72, .system = "gb200-nvl72", .scaleUpGpus = 8}), wide).stepS);
}

TEST(Training, ScatteredJobsSlowEachOtherAndPackedOnesDoNot)
{
    const Cluster cluster = clusterOf({.oversubscription = 8});
    Job job{.model = modelNamed("mixtral-8x7b"), .gpus = 512, .batch = 1024, .tensor = 8, .expert = 8};
    for (const Placement placement : {Placement::Packed, Placement::Scattered}) {
        job.placement = placement;
        const JobOutcome outcome = runJobs(cluster, {}, std::array{job, job}, {}).back();
        EXPECT_EQ(*outcome.sharedStepS > *outcome.alone.stepS * 1.01, placement == Placement::Scattered);
    }
}

TEST(Training, AdviceFitsAndMeetsItsTarget)
{
    const Cluster cluster = clusterOf({.gpus = 256});
    const Job job{.model = modelNamed("llama3-70b"), .batch = 512, .tensor = 4, .pipeline = 8, .virtualStages = 5};
    const std::vector<GpuId> gpus = placeJobs(cluster.fabric, std::array{job}, 0).front().gpus;
    const std::vector<Suggestion> best = suggestLayouts(cluster, job, {}, 3);
    ASSERT_EQ(best.size(), 3);
    EXPECT_TRUE(stepOn(cluster, best[0].job).work.fits);
    EXPECT_LE(best[0].stepS, best[2].stepS);
    EXPECT_LE(
        best[0].stepS,
        *stepOn(cluster, {.model = job.model, .batch = 512, .tensor = 8, .pipeline = 4, .virtualStages = 8}).stepS);
    EXPECT_LE(leastNetwork(cluster, gpus, job, {}, 0.15).value().exposedShare, 0.15);
    EXPECT_FALSE(leastNetwork(cluster, gpus, job, {}, 0.01));
}

TEST(Training, PrecisionSetsTimeMemoryAndBytes)
{
    const Cluster cluster = clusterOf({.gpus = 64, .system = "dgx-b200"});
    const auto stepIn = [&](Precision precision) {
        return stepOn(
            cluster,
            {.model = modelNamed("llama3-70b"), .batch = 256, .tensor = 2, .pipeline = 4, .precision = precision});
    };
    const std::array steps{stepIn(Precision::Bf16), stepIn(Precision::Fp8), stepIn(Precision::Fp4)};
    // Published: FP8 is 1.3 to 1.6 times as fast on dense models.
    EXPECT_THAT(*steps[0].stepS / *steps[1].stepS, testing::AllOf(testing::Gt(1.3), testing::Lt(1.6)));
    EXPECT_LT(*steps[2].stepS, *steps[1].stepS);
    EXPECT_LT(steps[1].work.memoryBytes, steps[0].work.memoryBytes);
    // A gather of one byte a value and a scatter of two, in place of two and two.
    EXPECT_DOUBLE_EQ(steps[1].phases[0].bytesPerGpu, 0.75 * steps[0].phases[0].bytesPerGpu);
    EXPECT_THAT(refusalOf([] {
                    stepOn(clusterOf({.gpus = 8}),
                           {.model = modelNamed("llama3-8b"), .batch = 8, .precision = Precision::Fp4});
                }),
                HasSubstr("DGX H100 cannot compute in FP4"));
}

TEST(Training, AJobFittedToAnotherDesignTakesThePrecisionThatItHas)
{
    const Job job{.model = modelNamed("llama3-8b"), .batch = 16, .precision = Precision::Fp4};
    const auto precisionOn = [&](const char* system) {
        return fittedJobs({&job, 1}, buildDesign({.gpus = 16, .system = system}, catalog())).at(0).precision;
    };
    EXPECT_EQ(precisionOn("dgx-b200"), Precision::Fp4);
    EXPECT_EQ(precisionOn("dgx-h100"), Precision::Fp8);
    EXPECT_EQ(precisionOn("dgx-a100"), Precision::Bf16);
}

TEST(Training, ATokenCrossesOnceForEachRemoteDomain)
{
    const auto remoteCopies = [](const char* name, int servers) {
        const Job job{.model = modelNamed(name), .batch = 8 * servers, .sequence = 4096, .expert = 8 * servers};
        const Step step = stepOn(clusterOf({.gpus = 8 * servers}), job);
        return step.phases[indexOf(Axis::Expert)].traffic->scaleOutBytes / step.gpus / (4096.0 * job.model.hidden * 2);
    };
    // (n - 1) × (1 - C(128 - 128/n, 8) / C(128, 8)).
    EXPECT_NEAR(remoteCopies("qwen3-235b", 2), 0.9969, 1e-4);
    EXPECT_NEAR(remoteCopies("qwen3-235b", 8), 4.673, 1e-2);
    EXPECT_NEAR(remoteCopies("deepseek-v3", 8), 3.2, 0.05); // It keeps a token to 4 of 8 groups.
}

TEST(Training, TheChanceOfPickingEqualsThatOfDrawnTokens)
{
    Random random(7);
    const auto draw = [&](std::vector<int> from, std::size_t count) {
        for (std::size_t index = 0; index < count; ++index)
            std::swap(from[index], from[index + random.below(from.size() - index)]);
        from.resize(count);
        return from;
    };
    for (const int held : {1, 4, 8, 16, 32}) {
        constexpr int tokens = 4000;
        int hits = 0;
        for (int token = 0; token < tokens; ++token) {
            std::vector<int> allowed;
            for (const int group : draw({0, 1, 2, 3, 4, 5, 6, 7}, 3))
                for (int place = 0; place < 8; ++place)
                    allowed.push_back(8 * group + place);
            hits += std::ranges::min(draw(allowed, 6)) < held ? 1 : 0;
        }
        EXPECT_NEAR(chanceOfPicking({64, 6, 8, 3}, held), 1.0 * hits / tokens, 0.025) << held;
    }
}

TEST(Training, FoldedExpertsShareTheRanksOfTheirStage)
{
    for (const char* order : {"tp-cp-ep-dp-pp", "tp-cp-pp-dp"}) {
        const Job job{
            .model = modelNamed("qwen3-235b"), .batch = 256, .tensor = 2, .expert = 32, .pipeline = 8, .order = order};
        EXPECT_EQ(expertTensorOf(job, 256), 1); // 2 × 32 × 8 is more than 256.
        EXPECT_EQ(expertTensorOf(job, 512), 2);
        const Layout layout(job, 256);
        for (int rank = 0; rank < 256; ++rank) {
            const std::vector<int> group = layout.groupOf(rank, {Axis::Expert}, LayerPart::Experts);
            ASSERT_EQ(std::set(group.begin(), group.end()).size(), 32);
            ASSERT_THAT(group, testing::Contains(rank));
            for (const int other : group)
                ASSERT_EQ(layout.stageOf(other), layout.stageOf(rank));
        }
    }
}

TEST(Training, GroupsStayInsideTheirDomains)
{
    const Cluster cluster = clusterOf({.gpus = 288, .system = "gb200-nvl72"});
    Job job{.model = modelNamed("deepseek-v3"), .batch = 2304, .sequence = 4096, .expert = 64, .pipeline = 4};
    for (const int gpus : {0, 256}) {
        job.gpus = gpus;
        const Step step = stepOn(cluster, job);
        EXPECT_EQ(step.gpus, 256);
        EXPECT_EQ(step.spares.size(), 4 * 8);
        EXPECT_EQ(step.phases[indexOf(Axis::Expert)].traffic->scaleOutBytes, 0);
    }
    job.gpus = 0;
    job.expert = 8;
    EXPECT_EQ(stepOn(cluster, job).gpus, 288);
    // With no GPUs to spare, it still runs, across the racks.
    job.expert = 64;
    job.gpus = 256;
    EXPECT_GT(stepOn(clusterOf({.gpus = 256, .system = "gb200-nvl72"}), job)
                  .phases[indexOf(Axis::Expert)]
                  .traffic->scaleOutBytes,
              0);
}

TEST(Training, OverlapHelpsAndUnevenRoutingHurts)
{
    const Cluster cluster = clusterOf({.gpus = 256});
    const Job plain{
        .model = modelNamed("qwen3-235b"), .batch = 2048, .sequence = 4096, .tensor = 2, .expert = 32, .pipeline = 8};
    const auto ratioWith = [&](const auto& change) {
        Job job = plain;
        change(job);
        return *stepOn(cluster, job).stepS / *stepOn(cluster, plain).stepS;
    };
    EXPECT_LT(ratioWith([](Job& job) { job.overlapsExperts = true; }), 0.95);
    EXPECT_GT(ratioWith([](Job& job) { job.exposesTensor = true; }), 1);
    EXPECT_THAT(ratioWith([](Job& job) { job.imbalance = 0.15; }),
                testing::AllOf(testing::Gt(1.04), testing::Lt(1.15)));
}

TEST(Training, SuggestionsTakeFewerGpusForASmallBatchAndRivalPublishedLayouts)
{
    const Cluster cluster = clusterOf({.gpus = 1440, .system = "gb300-nvl72"});
    const Suggestion small = suggestLayouts(cluster, {.model = modelNamed("llama3-8b"), .batch = 1}, {}, 1).at(0);
    EXPECT_LT(small.gpus, 1440);
    EXPECT_EQ(stepOn(cluster, small.job).stepS, small.stepS);

    // NVIDIA's own layout for these 256 GPUs.
    const Job published{.model = modelNamed("deepseek-v3"),
                        .gpus = 256,
                        .batch = 4096,
                        .sequence = 4096,
                        .expert = 32,
                        .pipeline = 2,
                        .virtualStages = 8,
                        .microBatch = 2,
                        .precision = Precision::Fp8};
    const Step best = stepOn(cluster, suggestLayouts(cluster, published, {}, 1).at(0).job);
    EXPECT_TRUE(best.work.fits);
    EXPECT_LT(*best.stepS, 1.1 * *stepOn(cluster, published).stepS);
}

} // namespace fabricscape
