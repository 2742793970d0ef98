#include "model/report/differences.h"

#include "model/base/quantity.h"
#include "model/options/comparison.h"
#include "model/options/option_names.h"
#include "model/options/redrawing.h"
#include "model/report/bill_words.h"
#include "model/report/verdict.h"
#include <fmt/ranges.h>

namespace fabricscape {

std::string Difference::change() const
{
    if (!std::isfinite(b - a))
        return "–";
    if (std::abs(b - a) <= 1e-6 * std::abs(a))
        return "same";
    const double share = a > 0 ? std::abs(b / a - 1) : 0;
    return (b > a ? "+" : "−") + format(std::abs(b - a)) + (share >= 1e-4 ? " (" + formatPercent(share) + ")" : "");
}

std::vector<Difference> differencesOf(const Snapshot& a, const Snapshot& b)
{
    std::vector<Difference> differences;
    const auto add = [&](const char* key, const std::string& name, std::string (*format)(double), auto of) {
        differences.push_back({key, name, 1.0 * of(a, a.cluster->bill), 1.0 * of(b, b.cluster->bill), format});
    };
    add("gpus", "GPUs", formatCount, [](auto&, const Bill& bill) { return bill.gpus; });
    add("switches", "Switches", formatCount, [](auto&, const Bill& bill) { return bill.sum(&NetworkBill::switches); });
    add("links", "Links", formatCount, [](auto&, const Bill& bill) { return bill.sum(&NetworkBill::links); });
    add("transceivers", "Transceivers", formatCount,
        [](auto&, const Bill& bill) { return bill.sum(&NetworkBill::transceivers); });
    add("fiber_m", "Fiber", formatLength,
        [](auto&, const Bill& bill) { return bill.sum(&NetworkBill::fiberKm) * 1000; });
    add("it_power_w", "IT power", formatPower, [](auto&, const Bill& bill) { return bill.totals.powerW; });
    add("network_power_w", "Network power", formatPower,
        [](auto&, const Bill& bill) { return bill.networkTotals().powerW; });
    if (!a.cluster->bill.pricesAreHidden && !b.cluster->bill.pricesAreHidden) {
        add("cost_usd", "Cost", formatMoney, [](auto&, const Bill& bill) { return bill.totals.costUsd; });
        add("network_cost_usd", "Network cost", formatMoney,
            [](auto&, const Bill& bill) { return bill.networkTotals().costUsd; });
    }
    add("time_s", titleOf(b.workload()), formatSeconds,
        [](const Snapshot& each, auto&) { return each.run->timeS > 0.0 ? *each.run->timeS : NAN; });
    if (a.run->gpus != b.run->gpus)
        add("working_gpus", "GPUs at work", formatCount, [](const Snapshot& each, auto&) { return each.run->gpus; });
    add("between_interruptions_s", "Between stops", formatDuration,
        [](const Snapshot& each, auto&) { return each.uptime->betweenInterruptionsS; });
    return differences;
}

std::vector<Difference> partDifferencesOf(const Snapshot& a, const Snapshot& b)
{
    std::vector<Difference> parts;
    for (const auto& [snapshot, count] : {std::pair(&a, &Difference::a), std::pair(&b, &Difference::b)}) {
        for (const BillLine& line : snapshot->cluster->bill.lines) {
            auto part = std::ranges::find(parts, line.part, &Difference::key);
            if (part == parts.end())
                part = parts.insert(part, {line.part, line.name, 0, 0, formatCount});
            (*part).*count = line.count;
        }
    }
    std::erase_if(parts, [](const Difference& part) { return part.a == part.b; });
    return parts;
}

ReportTable differencesTable(const std::string& title, std::span<const Difference> differences)
{
    ReportTable table{title, "lrrr", {{"Figure", "First", "Second", "Change"}}};
    for (const Difference& each : differences)
        table.rows.push_back({each.name, std::isnan(each.a) ? "–" : each.format(each.a),
                              std::isnan(each.b) ? "–" : each.format(each.b), each.change()});
    return table;
}

std::string describeTradeoff(const Snapshot& a, const Snapshot& b)
{
    const std::optional<Tradeoff> trade = weigh(figuresOf(a), figuresOf(b));
    if (!trade)
        return "The workload does not run on both designs, so there is nothing to weigh.";
    // Leaving out some racks is a way through a failure, and not a design to own for years.
    if (!a.failures->empty() && sameDrawing(a.cluster->design(), b.cluster->design()) &&
        b.healthy->gpus < a.healthy->gpus)
        return fmt::format("Until the repair, the second gets {} of the usual work done, and the first {}.",
                           formatPercent(b.run->workRate() / a.healthy->workRate()),
                           a.run->timeS ? formatPercent(a.run->workRate() / a.healthy->workRate()) : "none");
    const double lost = trade->lostShare;
    const bool workDiffers = std::abs(lost) >= 5e-4;
    const bool isBroken = !a.failures->empty() || !b.failures->empty();
    const bool isAllTheWork = b.run->job.has_value();
    const std::string workload = lowercase(titleOf(b.workload()));
    std::string work =
        workDiffers ? fmt::format("each GPU gets {} {} done", formatPercent(std::abs(lost)), lost > 0 ? "less" : "more")
                    : "each GPU gets as much done";
    if (isAllTheWork && a.run->job->precision != b.run->job->precision)
        work += fmt::format(" (in {} against {})", titleOf(b.run->job->precision), titleOf(a.run->job->precision));
    if (!trade->savedUsd) {
        const double savedW = a.cluster->bill.totals.powerW - b.cluster->bill.totals.powerW;
        return fmt::format("{} second design draws {} {} power, and {}{}.",
                           isBroken ? "With nothing broken, the" : "The", formatPower(std::abs(savedW)),
                           savedW >= 0 ? "less" : "more", work,
                           isAllTheWork ? "" : ", if they did nothing but " + workload);
    }
    const double saved = *trade->savedUsd;
    const std::string money = saved == 0  ? "costs the same"
                              : saved > 0 ? "saves " + formatMoney(saved)
                                          : fmt::format("costs {} more", formatMoney(-saved));
    const std::string size = a.cluster->bill.gpus == b.cluster->bill.gpus
                                 ? ""
                                 : fmt::format("for {} of each, ", counted(trade->gpus, "GPU"));
    const std::string sentence =
        fmt::format("Over {}{}, {}the second design {}, {} {}", counted(trade->years, "year"),
                    isBroken ? " with nothing broken" : "", size, money,
                    saved != 0 && workDiffers && (saved > 0) == (lost > 0) ? "but" : "and", work);
    const std::string worth = formatMoney(std::abs(*trade->lostUsd));
    if (!workDiffers)
        return sentence + ".";
    // A collective is only part of the GPUs' work, so only an upper bound on its worth can be given.
    if (!isAllTheWork)
        return fmt::format("{} in the {}: at most {} of GPU time, if the GPUs did nothing else.", sentence, workload,
                           worth);
    return fmt::format("{}, which is {} of GPU time: it comes out {} {}.", sentence, worth,
                       formatMoney(std::abs(saved - *trade->lostUsd)), saved > *trade->lostUsd ? "ahead" : "behind");
}

std::string describeExpertTraffic(const Snapshot& a, const Snapshot& b)
{
    const Step* first = a.run->step();
    const Step* second = b.run->step();
    if (!first || !second || !first->stepS || !second->stepS || !expertShareOnNetwork(*first) ||
        !expertShareOnNetwork(*second))
        return {};
    const auto waitingShareOf = [](const Snapshot& each) {
        const Step& step = *each.run->step();
        return step.phases[indexOf(Axis::Expert)].exposedS * (1 + step.work.bubbleShare) / *step.stepS;
    };
    const auto dailyUsdOf = [&](const Snapshot& each) {
        const std::optional<double> hourUsd = each.cluster->bill.usdPerGpuHour;
        return hourUsd ? fmt::format(" ({} a day)", formatMoney(*hourUsd * 24 * each.run->gpus * waitingShareOf(each)))
                       : "";
    };
    return fmt::format(
        "Expert traffic goes {} in the first design, and {} in the second. Waiting for it takes {} of a step{} "
        "in the first, and {}{} in the second.{}",
        describeExpertPath(*expertShareOnNetwork(*first)), describeExpertPath(*expertShareOnNetwork(*second)),
        formatPercent(waitingShareOf(a)), dailyUsdOf(a), formatPercent(waitingShareOf(b)), dailyUsdOf(b),
        first->partsExpertGroups || second->partsExpertGroups
            ? " With too few spare GPUs, some groups of experts lie across two racks, and those set the pace."
            : "");
}

std::string describeTraits(const Snapshot& snapshot)
{
    const Cluster& cluster = *snapshot.cluster;
    const Recipe recipe = recipeOf(cluster);
    const Settable own{.recipe = recipe, .collective = {.routing = optionsOf(snapshot.workload()).routing}};
    const Settable usual{.recipe = {.scaleUpGpus = recipe.gpus > 0 ? SystemPart().domainGpus : 0}};
    std::vector<std::string> traits{describeOversubscription(cluster.bill.network(Network::Compute))};
    for (const char* name : {"planes", "optics", "routing", "scale-up"})
        if (const Setting& setting = settingNamed(name); setting.get(own) != setting.get(usual))
            traits.push_back(describeSetting(setting, setting.get(own), {}));
    return fmt::format("{} · {}", snapshot.run->timeS ? formatSeconds(*snapshot.run->timeS) : "stopped",
                       fmt::join(traits, ", "));
}

} // namespace fabricscape
