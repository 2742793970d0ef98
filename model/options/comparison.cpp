#include "model/options/comparison.h"

#include "model/base/fields.h"
#include "model/design/rack_load.h"

namespace fabricscape {

std::optional<Tradeoff> weigh(const OptionFigures& first, const OptionFigures& second)
{
    const auto usefulRateOf = [](const OptionFigures& each) {
        return each.timeS > 0.0 ? each.workPerGpu / *each.timeS * each.goodput.value_or(0) : 0;
    };
    const double rateA = usefulRateOf(first);
    // If the designs are the same size, a GPU that is idle in only one of them counts as lost work.
    const bool isOneSize = first.gpus == second.gpus && first.workingGpus > 0;
    const double rateB = usefulRateOf(second) * (isOneSize ? 1.0 * second.workingGpus / first.workingGpus : 1);
    if (rateA == 0 || rateB == 0 || first.isTraining != second.isTraining)
        return std::nullopt;
    Tradeoff trade{.years = std::max(first.years, second.years),
                   .gpus = std::min(first.gpus, second.gpus),
                   .lostShare = 1 - rateB / rateA};
    if (!first.usdPerGpuHour || !second.usdPerGpuHour)
        return trade;
    const auto owningUsd = [&](const OptionFigures& each) {
        return (each.all.costUsd + trade.years * each.energyUsdPerYear) / each.gpus * trade.gpus;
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
