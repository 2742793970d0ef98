#include "model/base/quantity.h"
#include "model/design/design_file.h"
#include "model/training/advice.h"
#include "model/training/model_config.h"
#include "tests/model/fixtures.h"

namespace fabricscape {
namespace {

ModelShape modelNamed(const std::string& name)
{
    const std::vector<ModelShape> models = readModelList(sourceFile("resources/models.json"));
    return *std::ranges::find(models, name, &ModelShape::name);
}

Step stepOn(const Cluster& cluster, const Job& job)
{
    return runJobs(cluster, {}, std::array{job}, {}).front().alone;
}

} // namespace

TEST(Training, CountsParametersExactly)
{
    for (const auto& [name, count] : std::map<std::string, double>{{"llama3-8b", 8030261248},
                                                                   {"llama3-70b", 70553706496},
                                                                   {"llama3-405b", 405853388800},
                                                                   {"mixtral-8x7b", 46702792704},
                                                                   {"deepseek-v3", 671026404352}})
        EXPECT_EQ(countParameters(modelNamed(name)).total, count) << name;
    // GPT-2 small.
    EXPECT_EQ(
        countParameters(readModelConfig(R"({"n_layer": 12, "n_embd": 768, "n_head": 12, "vocab_size": 50257})", ""))
            .total,
        124439808);
    EXPECT_THAT(refusalOf([] { readModelConfig(R"({"num_hidden_layers": 2})", ""); }),
                HasSubstr("hidden_size: this key is missing"));
}

// H100: NVIDIA's dgxc-benchmarking v25.01, and the Llama 3 paper's table 4. A100: arXiv 2205.05198, table 5.
TEST(Training, StepsMatchMeasurements)
{
    std::vector<double> errors;
    const auto record = [&](const Job& job, double ratio) {
        if (std::getenv("FABRICSCAPE_SHOW_ERRORS"))
            fmt::print("{} on {}: {:+.1f}%\n", job.model.name, job.gpus, 100 * (ratio - 1));
        errors.push_back(std::abs(ratio - 1));
    };
    const auto job = [](const ModelShape& model, int gpus, int tp, int cp, int pp, int stages, int batch,
                        int sequence = 8192, Recompute recompute = Recompute::None) {
        return Job{.model = model,
                   .gpus = gpus,
                   .batch = batch,
                   .sequence = sequence,
                   .tensor = tp,
                   .context = cp,
                   .pipeline = pp,
                   .virtualStages = stages,
                   .recompute = recompute};
    };
    const auto compare = [&](const char* system, const Job& run, double measuredS) {
        record(run, *stepOn(clusterOf({.gpus = run.gpus, .system = system}), run).stepS / measuredS);
    };
    compare("dgx-h100", job(modelNamed("llama3-8b"), 8, 1, 2, 1, 1, 128), 12.91);
    compare("dgx-h100", job(modelNamed("llama3-8b"), 128, 1, 2, 1, 1, 2048), 13.10);
    compare("dgx-h100", job(modelNamed("llama3-70b"), 64, 4, 2, 4, 5, 128), 14.72);
    compare("dgx-h100", job(modelNamed("llama3-70b"), 2048, 4, 2, 4, 5, 4096), 14.98);
    compare("dgx-h100", job(modelNamed("llama3-405b"), 576, 8, 2, 9, 7, 252), 17.20);
    compare("dgx-h100", job(modelNamed("gpt3-175b"), 128, 4, 1, 8, 12, 256, 2048), 8.91);
    const Cluster meta = buildCluster(readDesign(sourceFile("presets/llama3-roce.fabric.json"), catalog()));
    for (const auto& [gpus, tflops] : {std::pair(8192, 430), std::pair(16384, 400)}) {
        Job run = job(modelNamed("llama3-405b"), gpus, 8, 1, 16, 8, 2048);
        run.order = "tp-cp-pp-dp";
        record(run, tflops / (989 * stepOn(meta, run).mfu));
    }
    const ModelShape gpt175 =
        readModelConfig(R"({"n_layer": 96, "n_embd": 12288, "n_head": 96, "vocab_size": 51200})", "175B");
    const ModelShape gpt1t =
        readModelConfig(R"({"n_layer": 128, "n_embd": 25600, "n_head": 160, "vocab_size": 51200})", "1T");
    compare("dgx-a100", job(gpt175, 64, 8, 1, 8, 3, 64, 2048, Recompute::Full), 18.13);
    compare("dgx-a100", job(gpt175, 64, 8, 1, 8, 3, 64, 2048, Recompute::Selective), 13.75);
    compare("dgx-a100", job(gpt1t, 512, 8, 1, 64, 1, 512, 2048, Recompute::Full), 94.42);
    compare("dgx-a100", job(gpt1t, 512, 8, 1, 64, 1, 512, 2048, Recompute::Selective), 71.49);
    std::ranges::sort(errors);
    fmt::print("Median error: {}, the worst {}\n", formatPercent(errors[errors.size() / 2]),
               formatPercent(errors.back()));
    EXPECT_LE(errors[errors.size() / 2], 0.05);
    EXPECT_LE(errors.back(), 0.12);
}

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
    EXPECT_LT(2 * *stepOn(clusterOf({.gpus = 72, .system = "gb200-nvl72"}), wide).stepS,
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
    const std::vector<GpuId> gpus = placeJobs(cluster.fabric, std::array{job}, 0).front();
    const Damage none;
    const std::vector<Suggestion> best = suggestLayouts(StepModel(cluster, none, gpus, {}), job, 3);
    ASSERT_EQ(best.size(), 3);
    EXPECT_TRUE(stepOn(cluster, best[0].job).work.fits);
    EXPECT_LE(best[0].stepS, best[2].stepS);
    EXPECT_LE(
        best[0].stepS,
        *stepOn(cluster, {.model = job.model, .batch = 512, .tensor = 8, .pipeline = 4, .virtualStages = 8}).stepS);
    EXPECT_LE(leastNetwork(cluster, gpus, job, {}, 0.15).value().exposedShare, 0.15);
    EXPECT_FALSE(leastNetwork(cluster, gpus, job, {}, 0.01));
}

} // namespace fabricscape
