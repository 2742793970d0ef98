#include "model/report/training_words.h"

#include "model/base/quantity.h"
#include "model/training/model_config.h"

#include <fmt/format.h>

namespace fabricscape {

std::string describeNeed(const std::optional<NetworkNeed>& need, double share)
{
    if (!need)
        return fmt::format("No network tried, up to four times as fast as this one, keeps exposed communication under "
                           "{} of the step. Scale-up or the layout is the limit.",
                           formatPercent(share));
    return fmt::format(
        "Adapters of {}{} are the least that keep exposed communication under {} of the step: it would be {}.",
        formatSpeed(need->adapterGbps),
        need->extraOversubscription > 1
            ? fmt::format(", with the top tier {} times thinner than drawn,", need->extraOversubscription)
            : ", with the tiers as drawn,",
        formatPercent(share), formatPercent(need->exposedShare));
}

std::vector<std::pair<std::string, std::string>> factsOf(const Cluster& cluster, const Job& job, const Step& step)
{
    std::vector<std::pair<std::string, std::string>> facts{
        {"Model", fmt::format("{}, {}B", job.model.name, formatShort(countParameters(job.model).total / 1e9))},
        {"Layout", describeLayout(job, step.gpus)},
        {"Memory a GPU", formatBytes(step.work.memoryBytes) + (step.work.fits ? ", fits" : ", too much")}};
    if (!step.stepS)
        return facts;
    facts.insert(facts.end(),
                 {{"Compute", formatSeconds(step.computeS)}, {"Pipeline bubble", formatSeconds(step.bubbleS)}});
    for (const Axis axis : allOf<Axis>())
        if (const Phase& phase = step.phases[indexOf(axis)]; phase.traffic)
            facts.emplace_back(fmt::format("{}, exposed", titleOf(axis)),
                               fmt::format("{} of {}", formatSeconds(phase.exposedS), formatSeconds(phase.totalS)));
    facts.insert(facts.end(), {{"MFU", formatPercent(step.mfu)},
                               {"Over scale-up", formatBytes(step.scaleUpBytes)},
                               {"Over scale-out", formatBytes(step.scaleOutBytes)}});
    if (const std::optional<RunCost> cost = costOfRun(cluster, job, step))
        facts.emplace_back("Whole run",
                           formatShort(cost->days) + " days" + (cost->usd ? ", about " + formatMoney(*cost->usd) : ""));
    return facts;
}

} // namespace fabricscape
