#include "model/report/reliability_words.h"

#include "model/base/quantity.h"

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
            ? "No single link or switch of the scale-out network can cut a GPU off."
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
    case TargetKind::Tray: return sort.isDuct ? "Duct" : "Cable tray";
    case TargetKind::CoolantUnit: return "Coolant unit";
    case TargetKind::PowerFeed: return "Power feed";
    case TargetKind::ScaleUpLink: return sort.role == Role::Spine ? "Scale-up link, second tier" : "Scale-up link";
    case TargetKind::ScaleUpChip: return sort.role == Role::Spine ? "Scale-up chip, second tier" : "Scale-up chip";
    case TargetKind::ScaleUpTray: return sort.role == Role::Spine ? "Scale-up tray, second tier" : "Scale-up tray";
    default: return capitalized(nameOf(sort.kind));
    }
}

std::string describeUptime(const Cluster& cluster, const Uptime& uptime)
{
    if (cluster.bill.gpus == 0)
        return "There are no GPUs yet, so nothing interrupts them.";
    if (!uptime.byRecovery)
        return "Not all the GPUs can reach each other, so no job can run on them all, and there is no goodput to give.";
    const RecoveryOutcome& outcome = (*uptime.byRecovery)[indexOf(uptime.recovery)];
    const std::array<std::string, 3> ways{"With a checkpoint every " + formatDuration(uptime.checkpointIntervalS),
                                          "Rebuilding from a peer's memory", "As its other replicas go on"};
    return fmt::format("A job on all {} is interrupted about every {}. {}, {} of its time is useful work{}.",
                       counted(cluster.bill.gpus, "GPU"), formatDuration(uptime.betweenInterruptionsS),
                       ways[indexOf(uptime.recovery)], formatPercent(outcome.goodput),
                       outcome.lostUsd
                           ? fmt::format("; the rest is about {} of GPU time in {} days", formatMoney(*outcome.lostUsd),
                                         formatShort(cluster.design().reliability.days))
                           : "");
}

std::string describeRecovery(const Cluster& cluster, Recovery recovery)
{
    const Reliability& rates = cluster.design().reliability;
    switch (recovery) {
    case Recovery::Restart:
        return fmt::format("All stop for a restart of {}, and do the work since the last checkpoint again",
                           formatDuration(rates.restartS));
    case Recovery::Peer:
        return fmt::format("No saves; all lose a step of {} and a restart of {}", formatDuration(rates.stepS),
                           formatDuration(peerRestartSOf(cluster)));
    case Recovery::Replica: break;
    }
    if (!hasReplicas(cluster))
        return "There is only one replica, so the job restarts";
    return fmt::format("All lose {} (an estimate), and one replica of {} restarts",
                       formatDuration(rates.stepS + rates.regroupS), counted(replicaGpusOf(cluster), "GPU"));
}

ReportTable uptimeTable(const Cluster& cluster, const Uptime& uptime)
{
    const Reliability& rates = cluster.design().reliability;
    ReportTable table{
        "Reliability",
        "lrl",
        {{"Figure", "Value", "Working"},
         {"Between interruptions", formatDuration(uptime.betweenInterruptionsS),
          "1 ÷ the sum of the rates of all that stops the job"},
         {"To the first link failure", formatDuration(uptime.toFirstLinkFailureS),
          fmt::format(
              "{} years an optical link; copper fails {} times as often, and a co-packaged end {} times (estimates)",
              formatShort(rates.linkYears), rates.copperShare, rates.coPackagedShare)},
         {"To the first at a server", formatDuration(uptime.toFirstServerLinkFailureS),
          "The same, for the servers' links alone"},
         {"Modules to replace a week", formatShort(uptime.modulesPerWeek), "One for each failure at a pluggable end"},
         {"Best checkpoint interval", formatDuration(uptime.checkpointIntervalS),
          fmt::format("Daly's formula, for a save of {} (an assumption)", formatDuration(rates.checkpointS))}},
        fmt::format("Estimates, for one job on all the GPUs, {}. The default rates are fitted to Llama 3's 419 "
                    "interruptions in 54 days. They leave out planned stops, flaps, power cuts, and the speed lost to "
                    "failures that the network absorbs.",
                    rates.lacksSpares ? "which goes on without its failed servers" : "with spare servers at hand")};
    if (!uptime.byRecovery) {
        table.rows.push_back({"Goodput", "not wired", "No job can run on all the GPUs"});
        return table;
    }
    for (const Recovery recovery : allOf<Recovery>())
        table.rows.push_back({fmt::format("Goodput: {}{}", lowercase(titleOf(recovery)),
                                          recovery == uptime.recovery ? " (this design)" : ""),
                              formatPercent((*uptime.byRecovery)[indexOf(recovery)].goodput),
                              describeRecovery(cluster, recovery)});
    if (const std::optional<double> lostUsd = (*uptime.byRecovery)[indexOf(uptime.recovery)].lostUsd)
        table.rows.push_back({fmt::format("GPU time lost in {} days", formatShort(rates.days)), formatMoney(*lostUsd),
                              fmt::format("At {} per GPU hour", formatExactMoney(*cluster.bill.usdPerGpuHour))});
    return table;
}

ReportTable causesTable(const Cluster& cluster, const Uptime& uptime)
{
    ReportTable table{"By cause",
                      "lrrrr",
                      {{"Cause", "Parts", "Failures a day", "Interruptions a day", "One every"}},
                      fmt::format("A link or switch interrupts only if it is a single point of failure, as is a module "
                                  "that holds all of a GPU's planes. Failover through a neighbor is {}. No rates are "
                                  "published for scale-up parts, so theirs are "
                                  "estimates (E); they interrupt unless the system reroutes.",
                                  cluster.design().reliability.failover ? "on" : "off")};
    for (const Cause cause : allOf<Cause>()) {
        const FailureRate& rate = uptime.byCause[indexOf(cause)];
        table.rows.push_back({std::string(titleOf(cause)), formatCount(rate.parts), formatShort(rate.failuresPerDay),
                              formatShort(rate.interruptionsPerDay),
                              formatDuration(meanWaitS(rate.interruptionsPerDay))});
    }
    return table;
}

ReportTable risksTable(std::span<const Risk> risks)
{
    ReportTable table{"Risks", "llrrlr", {{"What fails", "Such as", "Alike", "Links", "Result", "GPU time a day"}}};
    for (const Risk& risk : risks)
        table.rows.push_back({describeSort(risk.sort), risk.name, formatCount(risk.alike), formatCount(risk.links),
                              describeOutcome(risk),
                              risk.usdPerDay.value_or(0) > 0 ? formatMoney(*risk.usdPerDay) : "–"});
    return table;
}

} // namespace fabricscape
