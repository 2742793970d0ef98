#include "model/compare/comparison.h"

#include "model/base/quantity.h"
#include "model/compare/what_if.h"

#include "model/design/rack_load.h"
#include <cmath>

namespace fabricscape {

Contender contenderOf(std::shared_ptr<const Cluster> cluster, std::shared_ptr<const Climate> climate,
                      const Workload& workload, const Traffic* traffic, const Job* job, const Step* step)
{
    if (step)
        return {std::move(cluster), std::move(climate), "Training step", step->stepS,
                1.0 * job->batch * job->sequence / step->gpus};
    return {std::move(cluster), std::move(climate), capitalized(nameOf(workload.collective)),
            traffic->timeS > 0.0 ? traffic->timeS : std::nullopt};
}

Contender runContender(Cluster cluster, const Workload& workload, const std::optional<Job>& job)
{
    const auto shared = std::make_shared<const Cluster>(std::move(cluster));
    const auto climate = std::make_shared<const Climate>(assessClimate(*shared, buildLiveNetwork(*shared, {})));
    const std::vector<Job> jobs =
        job ? fittedJobs({&*job, 1}, static_cast<int>(shared->bill.gpus)) : std::vector<Job>();
    if (!jobs.empty())
        return contenderOf(shared, climate, workload, nullptr, &jobs.front(),
                           &runJobs(*shared, {}, jobs, workload).front().alone);
    const Traffic traffic = simulate(*shared, workload);
    return contenderOf(shared, climate, workload, &traffic, nullptr, nullptr);
}

std::string Difference::change() const
{
    if (!std::isfinite(b - a))
        return "–";
    if (std::abs(b - a) <= 1e-6 * std::abs(a))
        return "same";
    const double share = a > 0 ? std::abs(b / a - 1) : 0;
    return (b > a ? "+" : "−") + format(std::abs(b - a)) + (share >= 1e-4 ? " (" + formatPercent(share) + ")" : "");
}

std::vector<Difference> differencesOf(const Contender& a, const Contender& b)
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
    add("time_s", b.workload, formatSeconds, [](const Contender& each, auto&) { return each.timeS.value_or(NAN); });
    add("between_interruptions_s", "Between stops", formatDuration,
        [](const Contender& each, auto&) { return each.climate->betweenInterruptionsS; });
    return differences;
}

std::vector<Difference> partDifferencesOf(const Contender& a, const Contender& b)
{
    std::vector<Difference> parts;
    for (const auto& [contender, count] : {std::pair(&a, &Difference::a), std::pair(&b, &Difference::b)}) {
        for (const BillLine& line : contender->cluster->bill.lines) {
            const auto known = std::ranges::find(parts, line.part, &Difference::key);
            (known != parts.end() ? *known : parts.emplace_back(Difference{line.part, line.name, 0, 0, formatCount})).*
                count = line.count;
        }
    }
    std::erase_if(parts, [](const Difference& part) { return part.a == part.b; });
    return parts;
}

Tradeoff weigh(const Contender& a, const Contender& b)
{
    constexpr double least = 5e-4;
    const Bill& first = a.cluster->bill;
    const Bill& second = b.cluster->bill;
    const double years = std::max(a.cluster->design().assumptions.years, b.cluster->design().assumptions.years);
    Tradeoff trade;
    if (!a.timeS || !b.timeS || a.climate->goodput.value_or(0) == 0 || b.climate->goodput.value_or(0) == 0) {
        trade.sentence = "The workload does not run on both designs, so there is nothing to weigh.";
        return trade;
    }
    const auto usefulRate = [](const Contender& each) {
        return each.workPerGpu / *each.timeS * *each.climate->goodput;
    };
    const double lost = 1 - usefulRate(b) / usefulRate(a);
    trade.lostShare = lost;
    const std::string work =
        std::abs(lost) < least
            ? "each GPU gets as much done"
            : fmt::format("each GPU gets {} {} done", formatPercent(std::abs(lost)), lost > 0 ? "less" : "more");
    const std::string basis =
        b.workload == "Training step" ? "" : fmt::format(", if they did nothing but {}", lowercase(b.workload));
    if (!first.usdPerGpuHour || !second.usdPerGpuHour) {
        const double savedW = first.totals.powerW - second.totals.powerW;
        trade.sentence = fmt::format("The second design draws {} {} power, and {}{}.", formatPower(std::abs(savedW)),
                                     savedW >= 0 ? "less" : "more", work, basis);
        return trade;
    }
    // Designs of different sizes are weighed at the size of the smaller.
    const std::int64_t gpus = std::min(first.gpus, second.gpus);
    const auto owningUsd = [&](const Bill& bill) {
        return (bill.totals.costUsd + years * bill.energyUsdPerYear) / bill.gpus * gpus;
    };
    const double saved = owningUsd(first) - owningUsd(second);
    trade.savedUsd = saved;
    // Work is valued at what it costs on the faster design, so that the order of the two cannot change the verdict.
    const Contender& faster = lost >= 0 ? a : b;
    trade.lostUsd = (usefulRate(a) - usefulRate(b)) / usefulRate(faster) * *faster.cluster->bill.usdPerGpuHour * 24 *
                    365 * years * gpus;
    const bool costsTheSame = std::abs(saved) < 1e-6 * owningUsd(first);
    const std::string money = costsTheSame ? "costs the same"
                              : saved > 0  ? "saves " + formatMoney(saved)
                                           : fmt::format("costs {} more", formatMoney(-saved));
    trade.sentence =
        fmt::format("Over {}, {}the second design {}, {} {}", counted(years, "year"),
                    first.gpus == second.gpus ? "" : fmt::format("for {} of each, ", counted(gpus, "GPU")), money,
                    !costsTheSame && std::abs(lost) >= least && (saved > 0) == (lost > 0) ? "but" : "and", work);
    // A collective is only part of the GPUs' work, so what it is worth has only a bound.
    if (const std::string worth = formatMoney(std::abs(*trade.lostUsd)); std::abs(lost) >= least)
        trade.sentence += basis.empty()
                              ? fmt::format(", which is {} of GPU time: it comes out {} {}", worth,
                                            formatMoney(std::abs(saved - *trade.lostUsd)),
                                            saved > *trade.lostUsd ? "ahead" : "behind")
                              : fmt::format(" in the {}: at most {} of GPU time, if the GPUs did nothing else",
                                            lowercase(b.workload), worth);
    trade.sentence += ".";
    return trade;
}

const Design& whoseWorkload(const Design& a, const Design& b)
{
    if (a.jobs.empty() != b.jobs.empty())
        return a.jobs.empty() ? b : a;
    // The saved text settles a tie. Any rule would do that does not go by the order of the two.
    const auto rankOf = [](const Design& design) {
        Job job = design.jobs.empty() ? Job() : design.jobs.front();
        SavedCollective collective = design.collective;
        return std::tuple(design.jobs.empty() && collective == SavedCollective(), countGpus(design),
                          writeJsonFields([&](FieldVisitor& fields) {
                              fields.nested({"job"}, job);
                              fields.nested({"collective"}, collective);
                          }));
    };
    return rankOf(a) <= rankOf(b) ? a : b;
}

} // namespace fabricscape
