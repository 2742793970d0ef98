#include "model/base/arithmetic.h"
#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/exchange/column_table.h"
#include "tests/model/training/training_fixtures.h"

namespace fabricscape {
namespace {

/// Systems that share a GPU share one efficiency. The first of each is the one that stands for it in the catalog.
constexpr std::array<std::array<std::string_view, 2>, 5> systemsByGpu{
    {{"dgx-a100"}, {"dgx-h100", "dgx-h200"}, {"gb200-nvl72", "dgx-b200"}, {"gb300-nvl72"}, {"mi355x"}}};
/// The families that the main check leaves out of its fit.
constexpr auto heldOutModels = namesInOrder("llama3-70b", "gpt3-175b", "deepseek-v3", "qwen3-30b", "mixtral-8x7b");

/// A published step, with its traffic already routed. The traffic does not depend on anything that is fitted.
struct MeasuredRun {
    Job job;
    SystemPart system;
    std::size_t gpuKind = 0;
    ByAxis<double> onceS{};
    double stepS = 0;
    std::string source;

    bool hasExperts() const { return job.model.experts > 0; }

    /// Four months of software made expert models up to 40% faster, so the newest release is never fitted.
    bool isNewerSoftware() const { return source.ends_with("26.08"); }
};

struct Fitted {
    StepConstants constants;
    std::array<double, systemsByGpu.size()> efficiencies{};

    std::vector<double*> all()
    {
        std::vector<double*> values{&constants.fp8Efficiency, &constants.fp4Efficiency,
                                    &constants.lowPrecisionExpertEfficiency, &constants.halfEfficiencyTokens,
                                    &constants.routingPasses};
        for (double& efficiency : efficiencies)
            values.push_back(&efficiency);
        return values;
    }

    /// Above 0 where the model is too slow.
    double errorOf(MeasuredRun& run) const
    {
        run.system.computeEfficiency = efficiencies[run.gpuKind];
        const StepWork work = workOf(run.job, run.job.gpus, run.system, constants);
        return scheduleOf(run.job, work, loadsOf(run.job, run.job.gpus, work), run.onceS).stepS() / run.stepS - 1;
    }
};

MeasuredRun measuredRunOf(const std::vector<std::string>& cells)
{
    constexpr double realRoutingImbalance = 0.15;
    const auto number = [&](std::size_t column) { return std::stoi(cells[column]); };
    MeasuredRun run{{.model = modelNamed(cells[0]),
                     .gpus = number(2),
                     .batch = number(5),
                     .sequence = number(4),
                     .tensor = number(7),
                     .context = number(8),
                     .expert = number(9),
                     .expertTensor = number(10),
                     .pipeline = number(11),
                     .virtualStages = number(12),
                     .microBatch = number(6),
                     .zero = number(13),
                     .recompute = parseEnum<Recompute>(cells[14]),
                     .precision = parseEnum<Precision>(cells[3]),
                     .overlapsExperts = number(15) > 0,
                     .imbalance = number(16) * realRoutingImbalance},
                    catalog().system(cells[1])};
    while (std::ranges::count(systemsByGpu.at(run.gpuKind), cells[1]) == 0)
        ++run.gpuKind;
    // Runs on NVL72 use 64 GPUs of each rack.
    const int gpus = run.system.domainGpus == 72 ? divideUp(run.job.gpus, 64) * 72 : run.job.gpus;
    static std::map<std::pair<std::string, int>, Cluster> clusters;
    if (!clusters.contains({cells[1], gpus}))
        clusters.emplace(std::pair(cells[1], gpus), clusterOf({.gpus = gpus, .system = cells[1]}));
    const Step step = stepOn(clusters.at({cells[1], gpus}), run.job);
    for (std::size_t axis = 0; axis < run.onceS.size(); ++axis)
        run.onceS[axis] = step.phases[axis].traffic ? *step.phases[axis].traffic->timeS : 0;
    run.stepS = cells[17].empty() ? step.work.modelFlops / run.job.gpus / (number(18) * 1e12) : std::stod(cells[17]);
    run.source = cells[19];
    return run;
}

std::vector<MeasuredRun> measuredRuns()
{
    const ColumnTable table(sourceFile("tests/data/training-measurements.csv"),
                            namesInOrder("model", "system", "gpus", "precision", "sequence", "batch", "micro_batch",
                                         "tp", "cp", "ep", "expert_tp", "pp", "virtual_stages", "zero", "recompute",
                                         "expert_overlap", "real_routing", "step_s", "tflops_per_gpu", "source"),
                            1000);
    return mapped(table.records(), [](const ColumnTable::Record& record) { return measuredRunOf(record.cells); });
}

/// Minimizes the sum of the errors' sizes, one value at a time, from round values that know nothing of the runs. Expert
/// runs scatter twice as much, and count half.
Fitted fitTo(std::vector<MeasuredRun> runs, const std::function<bool(const MeasuredRun&)>& isLeftOut)
{
    std::erase_if(runs, [&](const MeasuredRun& run) { return run.isNewerSoftware() || isLeftOut(run); });
    Fitted fitted{{1, 1, 1, 1000, 30}};
    fitted.efficiencies.fill(0.6);
    const auto loss = [&] {
        constexpr double roundingOfKink = 0.03;
        double sum = 0;
        for (MeasuredRun& run : runs) {
            const double error = std::log1p(fitted.errorOf(run)) * (run.hasExperts() ? 0.5 : 1);
            sum += std::hypot(error, roundingOfKink);
        }
        return sum;
    };
    double least = loss();
    for (const double stride : {1.2, 1.08, 1.03, 1.01, 1.004}) {
        for (double before = HUGE_VAL; least < before;) {
            before = least;
            for (double* value : fitted.all()) {
                for (const double factor : {stride, 1 / stride}) {
                    const double kept = std::exchange(*value, *value * factor);
                    const double tried = loss();
                    *value = tried < least ? *value : kept;
                    least = std::min(least, tried);
                }
            }
        }
    }
    return fitted;
}

/// Errors of dense runs, of expert runs, and of expert runs on the newer software.
class ErrorTally {
public:
    void add(const MeasuredRun& run, double error)
    {
        m_errors[run.isNewerSoftware() ? 2 : run.hasExperts() ? 1 : 0].push_back(std::abs(error));
    }

    /// Prints them, and gives the three medians.
    std::array<double, 3> report(std::string_view title)
    {
        std::array<double, 3> medians{};
        for (std::size_t kind = 0; kind < medians.size(); ++kind) {
            std::vector<double>& errors = m_errors[kind];
            std::ranges::sort(errors);
            medians[kind] = std::midpoint(errors[(errors.size() - 1) / 2], errors[errors.size() / 2]);
            fmt::print("{}, {} {} runs: median {}, worst {}\n", title, errors.size(),
                       namesInOrder("dense", "expert", "newer expert")[kind], formatPercent(medians[kind]),
                       formatPercent(errors.back()));
        }
        return medians;
    }

private:
    std::array<std::vector<double>, 3> m_errors;
};

} // namespace

TEST(Measurements, StepsOfFamiliesLeftOutOfTheFitMatch)
{
    std::vector<MeasuredRun> runs = measuredRuns();
    const auto isHeldOut = [](const MeasuredRun& run) {
        return std::ranges::count(heldOutModels, run.job.model.name) > 0;
    };
    const Fitted withoutThem = fitTo(runs, isHeldOut);
    ErrorTally heldOut;
    for (MeasuredRun& run : runs)
        if (isHeldOut(run))
            heldOut.add(run, withoutThem.errorOf(run));
    const std::array<double, 3> medians = heldOut.report("Five families left out");
    EXPECT_LE(medians[0], 0.05);
    EXPECT_LE(medians[1], 0.12);

    // What ships is the fit to all the families.
    Fitted shipped;
    for (std::size_t kind = 0; kind < systemsByGpu.size(); ++kind)
        shipped.efficiencies[kind] = catalog().system(std::string(systemsByGpu[kind].front())).computeEfficiency;
    Fitted toAll = fitTo(runs, [](const MeasuredRun&) { return false; });
    for (std::size_t index = 0; index < shipped.all().size(); ++index)
        EXPECT_NEAR(*shipped.all()[index], *toAll.all()[index], 0.03 * *toAll.all()[index]) << index;
    ErrorTally asShipped;
    for (MeasuredRun& run : runs)
        asShipped.add(run, shipped.errorOf(run));
    asShipped.report("As shipped");

    if (!std::getenv("FABRICSCAPE_SHOW_ERRORS"))
        return;
    std::map<std::string, Fitted> withoutEach;
    ErrorTally inTurn;
    for (MeasuredRun& run : runs) {
        const std::string& name = run.job.model.name;
        if (!withoutEach.contains(name))
            withoutEach[name] = fitTo(runs, [&](const MeasuredRun& other) { return other.job.model.name == name; });
        inTurn.add(run, withoutEach[name].errorOf(run));
        fmt::print("{} on {} {}, {}: {:+.1f}% as shipped, {:+.1f}% left out; {}\n", name, run.job.gpus, run.system.id,
                   titleOf(run.job.precision), 100 * shipped.errorOf(run), 100 * withoutEach[name].errorOf(run),
                   formatBytes(workOf(run.job, run.job.gpus, run.system).memoryBytes));
    }
    inTurn.report("Each family left out in turn");
}

} // namespace fabricscape
