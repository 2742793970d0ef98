#include "model/compare/comparison.h"

#include "model/base/fields.h"
#include "model/design/rack_load.h"

namespace fabricscape {

std::optional<Tradeoff> weigh(const Snapshot& a, const Snapshot& b)
{
    const auto usefulRateOf = [](const Snapshot& each) {
        return each.run->timeS > 0.0 ? each.run->workPerGpu / *each.run->timeS * each.uptime->goodput().value_or(0) : 0;
    };
    const double rateA = usefulRateOf(a);
    const double rateB = usefulRateOf(b);
    if (rateA == 0 || rateB == 0)
        return std::nullopt;
    const Bill& first = a.cluster->bill;
    const Bill& second = b.cluster->bill;
    Tradeoff trade{.years = std::max(a.design().assumptions.years, b.design().assumptions.years),
                   .gpus = std::min(first.gpus, second.gpus),
                   .lostShare = 1 - rateB / rateA};
    if (!first.usdPerGpuHour || !second.usdPerGpuHour)
        return trade;
    const auto owningUsd = [&](const Bill& bill) {
        return (bill.totals.costUsd + trade.years * bill.energyUsdPerYear) / bill.gpus * trade.gpus;
    };
    const double savedUsd = owningUsd(first) - owningUsd(second);
    trade.savedUsd = std::abs(savedUsd) < 1e-6 * owningUsd(first) ? 0 : savedUsd;
    // Work is valued at what it costs on the faster design, so that the order of the two cannot change the verdict.
    const double hourUsd = *(rateA >= rateB ? first : second).usdPerGpuHour;
    trade.lostUsd = (rateA - rateB) / std::max(rateA, rateB) * hourUsd * 24 * 365 * trade.years * trade.gpus;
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
