#include "model/options/option_figures.h"

#include "model/base/quantity.h"

namespace fabricscape {
namespace {

std::string whyItDoesNotRun(const Snapshot& snapshot)
{
    if (!snapshot.run->timeS || snapshot.run->gpus == 0)
        return "Its GPUs do not all reach each other.";
    if (const Step* step = snapshot.run->step(); step && !step->work.fits)
        return fmt::format("The job needs {} on each GPU, and does not fit in memory.",
                           formatBytes(step->work.memoryBytes));
    return {};
}

std::string workOf(const Snapshot& snapshot)
{
    if (const std::optional<Job>& job = snapshot.healthy->job)
        return fmt::format("{} {} {}", job->model.name, job->batch, job->sequence);
    const auto* asked = std::get_if<CollectiveWorkload>(&snapshot.workload());
    return asked ? fmt::format("{} {} {}", nameOf(asked->collective), asked->bytes, snapshot.healthy->gpus) : "";
}

} // namespace

std::optional<double> OptionFigures::valueOf(OptionFigure figure) const
{
    switch (figure) {
    case OptionFigure::NetworkCost: return hasPrices ? std::optional(network.costUsd) : std::nullopt;
    case OptionFigure::Time: return timeS;
    case OptionFigure::Gpus: return gpus;
    case OptionFigure::Transceivers: return transceivers;
    case OptionFigure::NetworkPower: return network.powerW;
    case OptionFigure::Goodput: return goodput;
    case OptionFigure::RunCost: break;
    }
    return runUsd;
}

OptionFigures figuresOf(const Snapshot& snapshot)
{
    const Cluster& cluster = *snapshot.cluster;
    const Bill& bill = cluster.bill;
    const NetworkBill& compute = bill.network(Network::Compute);
    const Run& run = *snapshot.healthy;
    OptionFigures figures{.gpus = bill.gpus,
                          .transceivers = bill.sum(&NetworkBill::transceivers),
                          .hasPrices = !bill.pricesAreHidden,
                          .network = bill.networkTotals(),
                          .byCategory = bill.byCategory,
                          .all = bill.totals,
                          .energyUsdPerYear = bill.energyUsdPerYear,
                          .years = snapshot.design().assumptions.years,
                          .usdPerGpuHour = bill.usdPerGpuHour,
                          .planes = cluster.fabric.planes,
                          .switchesByTier = compute.switchesByTier,
                          .linksByTier = compute.linksByTier,
                          .gbpsByTier = compute.gbpsByTier,
                          .timeS = run.timeS,
                          .exposedS = run.step() ? run.step()->exposedS : run.timeS.value_or(0),
                          .goodput = snapshot.uptime->goodput(),
                          .workingGpus = run.gpus,
                          .workPerGpu = run.workPerGpu,
                          .isTraining = run.job.has_value(),
                          .work = workOf(snapshot)};
    if (run.job) {
        Job job = *run.job;
        figures.runTokens = job.tokens = job.tokens > 0 ? job.tokens : usualRunTokens;
        if (const std::optional<RunCost> cost = costOfRun(cluster, job, *run.step());
            cost && cost->usd && figures.goodput > 0.0)
            figures.runUsd = *cost->usd / *figures.goodput;
    }
    return figures;
}

std::vector<OptionRow> weighOptions(const Question& question, std::span<const Option> options, const Shipped& shipped,
                                    const RowSink& sink)
{
    std::vector<OptionRow> rows(options.size());
    inParallel(options.size(), [&](std::size_t index) {
        OptionRow& row = rows[index];
        row.option = options[index];
        std::optional<Snapshot> snapshot;
        try {
            snapshot = analyzeTrial(question, trialOf(question, row.option, shipped));
            row.figures = figuresOf(*snapshot);
            row.whyImpossible = whyItDoesNotRun(*snapshot);
        } catch (const InputError& error) {
            row.whyImpossible = asSentence(error.what());
        }
        if (sink)
            sink(index, row, snapshot ? &*snapshot : nullptr);
    });
    return rows;
}

} // namespace fabricscape
