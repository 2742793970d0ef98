#include "model/report/reliability_words.h"

#include "model/base/quantity.h"

#include <fmt/format.h>

namespace fabricscape {

std::string describeOutcome(const Risk& risk)
{
    return risk.status == Status::Stopped  ? fmt::format("stops: {} cut off", counted(risk.outcome.cutOffGpus, "GPU"))
           : risk.status == Status::Slowed ? formatPercent(risk.slowdown) + " slower"
                                           : "absorbed";
}

std::string describeRisks(const Risks& risks)
{
    const SinglePoints& points = risks.singlePoints;
    std::string text =
        points.links.empty() && points.switches.empty()
            ? "No one link or switch can cut a GPU off."
            : fmt::format("{} and {} are single points of failure: losing any one cuts GPUs off.",
                          counted(points.links.size(), "link"), counted(points.switches.size(), "switch", "switches"));
    if (!points.modules.empty())
        text += fmt::format(" {} can, as each holds all the links of a GPU or all the uplinks of a leaf.",
                            points.links.empty() && points.switches.empty()
                                ? "But any of " + counted(points.modules.size(), "module")
                                : counted(points.modules.size(), "module") + " also");
    if (const Risk* cut = risks.worstCut())
        text += fmt::format(" The worst cut is at {}, with {} ({}).", cut->name, counted(cut->links, "link"),
                            describeOutcome(*cut));
    if (risks.isSampled)
        text += " Hashing makes no two parts alike, so these are the busiest of each kind, and another may be worse.";
    return text;
}

std::string describeRise(const HotSpot& spot)
{
    const bool isHidden = formatPercent(spot.before) == formatPercent(spot.after);
    return formatPercent(spot.before) +
           (isHidden ? ", +" + formatPercent(spot.after - spot.before) : " → " + formatPercent(spot.after));
}

std::string describeFailure(const Failure& failure)
{
    const std::string what = !failure.label.empty()      ? failure.label
                             : failure.names.size() == 1 ? failure.names.front()
                                                         : counted(failure.names.size(), "part");
    return failure.downShare > 0   ? fmt::format("{}, down {} of the time", what, formatPercent(failure.downShare))
           : failure.remaining > 0 ? fmt::format("{} at {}", what, formatPercent(failure.remaining))
                                   : what;
}

std::string describeSort(const RiskSort& sort)
{
    switch (sort.kind) {
    case TargetKind::Link:
    case TargetKind::Transceiver:
        return fmt::format("{}, {} to {}", capitalized(nameOf(sort.kind)), spoken(nameOf(sort.role)),
                           spoken(nameOf(sort.upperRole)));
    case TargetKind::Switch:
    case TargetKind::Rack: return fmt::format("{} {}", capitalized(spoken(nameOf(sort.role))), nameOf(sort.kind));
    case TargetKind::Tray: return "Tray or duct";
    default: return capitalized(nameOf(sort.kind));
    }
}

std::string describeClimate(const Cluster& cluster, const Climate& climate)
{
    if (cluster.bill.gpus == 0)
        return "There are no GPUs yet, so nothing interrupts them.";
    if (!climate.goodput)
        return "Not all the GPUs can reach each other, so no job can run on them all, and there is no goodput to give.";
    return fmt::format(
        "A job on all {} is interrupted about every {}. With a checkpoint every {}, {} of its time is useful work{}.",
        counted(cluster.bill.gpus, "GPU"), formatDuration(climate.betweenInterruptionsS),
        formatDuration(climate.checkpointIntervalS), formatPercent(*climate.goodput),
        climate.lostUsd ? fmt::format("; the rest is about {} of GPU time in {} days", formatMoney(*climate.lostUsd),
                                      formatShort(cluster.design().reliability.days))
                        : "");
}

} // namespace fabricscape
