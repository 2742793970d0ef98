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

/// Options that differ only in recovery, or in linear against retimed optics, mostly carry their traffic alike.
std::vector<std::vector<std::size_t>> groupedByTraffic(std::span<const Option> options)
{
    std::map<std::pair<Settings, const Design*>, std::size_t> groupOf;
    std::vector<std::vector<std::size_t>> groups;
    for (std::size_t index = 0; index < options.size(); ++index) {
        Settings rest = options[index].settings;
        std::erase_if(rest, [](const auto& each) {
            return each.first == "recovery" || (each.first == "optics" && each.second != nameOf(Optics::CoPackaged));
        });
        const auto [found, isNew] = groupOf.try_emplace({rest, options[index].design.get()}, groups.size());
        (isNew ? groups.emplace_back() : groups[found->second]).push_back(index);
    }
    return groups;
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
    const auto weighOne = [&](std::size_t index, Snapshot previous) {
        OptionRow& row = rows[index];
        row.option = options[index];
        Snapshot snapshot;
        try {
            snapshot = analyzeOption(question, row.option, shipped, std::move(previous));
            row.figures = figuresOf(snapshot);
            row.whyImpossible = whyItDoesNotRun(snapshot);
        } catch (const InputError& error) {
            row.whyImpossible = asSentence(error.what());
        }
        if (sink)
            sink(index, row, snapshot.cluster ? &snapshot : nullptr);
        return snapshot;
    };
    const std::vector<std::vector<std::size_t>> groups = groupedByTraffic(options);
    inParallel(groups.size(), [&](std::size_t group) {
        Snapshot last;
        for (const std::size_t index : groups[group])
            last = weighOne(index, std::move(last));
    });
    return rows;
}

} // namespace fabricscape
