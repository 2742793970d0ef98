#include "model/report/verdict.h"

#include "model/analysis/incident.h"
#include "model/base/overloaded.h"
#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/reliability/failures.h"
#include "model/reliability/targets.h"
#include "model/report/failure_story.h"
#include "model/report/plain_words.h"
#include "model/training/parameters.h"

namespace fabricscape {
namespace {

std::string limitOf(const Fabric& fabric, const Traffic& traffic)
{
    if (traffic.latencyS > 0.8 * traffic.timeS.value_or(0))
        return "latency, not bandwidth, sets the pace";
    if (!traffic.busiestLink.valid() || fabric.links[traffic.busiestLink].network == Network::ScaleUp)
        return "scale-up links set the pace";
    const Link& link = fabric.links[traffic.busiestLink];
    return fmt::format("the links from {} to {} set the pace", pluralOf(fabric.devices[link.a].role),
                       pluralOf(fabric.devices[link.b].role));
}

std::string describeSpares(std::size_t count)
{
    return fmt::format("It runs on whole scale-up domains, which leaves {}.", counted(count, "spare GPU"));
}

std::string describeStep(const Job& job, const Step& step, bool isBrief)
{
    std::string text = fmt::format(
        "A step of {} on {} takes {} (±{}), of which {} is spent waiting for other GPUs' data.{}", job.model.name,
        counted(step.gpus, "GPU"), formatSeconds(*step.stepS), formatPercent(step.likelyError),
        formatPercent(step.exposedS / *step.stepS), step.work.fits ? "" : " But it does not fit in memory.");
    if (isBrief)
        return text;
    if (!step.spares.empty())
        text += fmt::format(" Its layout does not fill every scale-up domain, which leaves {}.",
                            counted(step.spares.size(), "spare GPU"));
    if (step.partsExpertGroups)
        text += " There are too few GPUs to keep each group of experts inside a domain, so some cross the network.";
    // A difference below 0.1% comes from the job's size alone, not from the part-filled domain.
    if (const std::optional<WholeDomainStep>& whole = step.onWholeDomains; whole && step.mfu < 0.999 * whole->mfu)
        text += fmt::format(" With a part-filled scale-up domain, each GPU gets {} less done than on {}, the nearest "
                            "size in whole domains.",
                            formatPercent(1 - step.mfu / whole->mfu), counted(whole->gpus, "GPU"));
    return text;
}

/// Empty unless all that failed is scale-up parts.
std::string describeScaleUpLoss(const Snapshot& snapshot)
{
    std::map<TargetKind, std::size_t> counts;
    for (const Failure& failure : *snapshot.failures) {
        for (const std::string& name : failure.names) {
            const TargetKind kind = findTarget(*snapshot.cluster, name)->kind;
            if (!isInsideKind(kind))
                return {};
            ++counts[kind];
        }
    }
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [kind, count] : counts)
        parts.push_back(counted(count, kind == TargetKind::ScaleUpLink   ? "scale-up link"
                                       : kind == TargetKind::ScaleUpChip ? "scale-up switch chip"
                                                                         : "scale-up switch tray"));
    const auto total = std::ranges::count_if(*snapshot.failures, &Failure::isTotal);
    const char* how = total == std::ssize(*snapshot.failures) ? " lost"
                      : total > 0                             ? " lost or slowed"
                      : snapshot.damage->whileDown            ? " flapping"
                                                              : " slowed";
    return parts.empty() ? "" : listed(parts, "and") + how;
}

std::string describeLoss(const Snapshot& snapshot)
{
    const Fabric& fabric = snapshot.cluster->fabric;
    const Damage& damage = *snapshot.damage;
    if (std::string scaleUp = describeScaleUpLoss(snapshot); !scaleUp.empty())
        return scaleUp;
    if (damage.links.empty() && damage.slowGpus.empty())
        return "scale-up switches lost";
    if (!damage.slowGpus.empty())
        return counted(damage.slowGpus.size(), "GPU") + (damage.slowGpus.begin()->second > 0 ? " slowed" : " failed");
    if (damage.devices.size() == 1 && fabric.linksOf(damage.devices.front()).size() == damage.links.size())
        return fmt::format("a {} and its {} lost",
                           fabric.devices[damage.devices.front()].isServer() ? "server" : "switch",
                           counted(damage.links.size(), "link"));
    const auto dead = std::ranges::count_if(damage.links, [&](LinkId link) { return damage.shareOf(link) == 0; });
    return counted(damage.links.size(), "link") +
           (dead == std::ssize(damage.links)
                ? " lost"
                : fmt::format(" {}{}", dead > 0 ? "lost or " : "", damage.whileDown ? "flapping" : "slowed"));
}

std::string describeCollective(const Fabric& fabric, const CollectiveWorkload& workload, const Traffic& traffic,
                               bool isBrief)
{
    if (traffic.groupSize < 2)
        return "Nothing moves: a collective needs two GPUs or more.";
    if (isBrief)
        return fmt::format("{} {} among {} takes {}.", plainly(capitalized(nameOf(workload.collective)) + " of"),
                           formatBytes(workload.bytes), counted(traffic.ranks, "GPU"), formatSeconds(*traffic.timeS));
    return fmt::format("The {} of {} on {} takes {}; {}.", nameOf(workload.collective), formatBytes(workload.bytes),
                       counted(traffic.ranks, "GPU"), formatSeconds(*traffic.timeS), limitOf(fabric, traffic));
}

/// Each remark starts with a space.
std::string remarksOn(const Snapshot& snapshot, const CollectiveWorkload& workload)
{
    const Traffic& traffic = *snapshot.impact->traffic;
    std::string text;
    if (!traffic.timeS)
        return text;
    if (snapshot.damage->empty() && !traffic.spares.empty())
        text += " " + describeSpares(traffic.spares.size());
    if (const std::optional<WholeDomainRun>& whole = traffic.onWholeDomains; whole && *traffic.timeS > whole->timeS)
        text += fmt::format(
            " A part-filled scale-up domain makes that {} longer than the {} on {}, the nearest size in whole domains.",
            formatPercent(*traffic.timeS / whole->timeS - 1), formatSeconds(whole->timeS), counted(whole->gpus, "GPU"));
    if (traffic.throughput.meanGbs > 0 && workload.routing.routing == Routing::Ecmp)
        text += fmt::format(" Hashed flows get {} GB/s on average, and the slowest {}.",
                            formatShort(traffic.throughput.meanGbs), formatShort(traffic.throughput.slowestGbs));
    if (traffic.isExpectation)
        text += " With this many flows hashing averages out, so these are expected loads.";
    return text;
}

std::string describeFlows(const ListedFlows& listed, const Traffic& traffic)
{
    if (!traffic.timeS)
        return fmt::format("The flows stop: {} cut off.", counted(traffic.cutOff.size(), "GPU is", "GPUs are"));
    return fmt::format("The last of {} ends after {}. They get {} GB/s on average, and the slowest {}.",
                       counted(listed.flows->size(), "flow"), formatSeconds(*traffic.timeS),
                       formatShort(traffic.throughput.meanGbs), formatShort(traffic.throughput.slowestGbs));
}

std::string describeCause(const Fabric& fabric, const Damage& damage, const Impact& impact)
{
    if (impact.straggler.valid()) {
        const DeviceId server = fabric.gpus[impact.straggler].server;
        const bool standsIn =
            fabric.design->reliability.failover && damage.slowGpus.empty() &&
            std::ranges::any_of(fabric.linksOf(server), [&](LinkId link) { return damage.shareOf(link) == 0; });
        return fmt::format("every GPU waits for GPU {} in {}{}", impact.straggler.index(), deviceName(fabric, server),
                           standsIn ? ", which also sends for a neighbor" : "");
    }
    if (damage.whileDown)
        return "every GPU waits each time they drop";
    const LinkId busiest = impact.traffic ? impact.traffic->busiestLink : LinkId();
    if (!busiest.valid())
        return "every GPU waits for the scale-up links that take over";
    if (fabric.gpuOf(busiest).valid())
        return fmt::format("{} carry what the lost ones did", counted(impact.hotSpots.linksAsHot, "server link"));
    // Among equally busy links, name the one that is listed first in the hot spots.
    const LinkId listed = impact.hotSpots.hottest.empty() ? busiest : impact.hotSpots.hottest.front().link;
    const bool isAsBusy = impact.traffic->busyS[listed] >= impact.traffic->busyS[busiest] * (1 - 1e-6);
    const Link& link = fabric.links[isAsBusy ? listed : busiest];
    return fmt::format("every GPU waits for the busiest link left ({} to {})", deviceName(fabric, link.a),
                       deviceName(fabric, link.b));
}

std::string repairTimeOf(const Snapshot& snapshot)
{
    return formatDuration(snapshot.design().reliability.repairHours * 3600);
}

std::string describeStop(const Snapshot& snapshot, const std::string& cost, bool isBrief)
{
    const Fabric& fabric = snapshot.cluster->fabric;
    const Traffic* traffic = snapshot.impact->traffic.get();
    std::string who = counted(snapshot.run->cutOffGpus, "GPU is", "GPUs are") + " cut off from the rest";
    if (traffic && !traffic->cutOff.empty()) {
        const DeviceId server = fabric.gpus[traffic->cutOff.front()].server;
        const bool spreads = fabric.gpus[traffic->cutOff.back()].server != server;
        who += fmt::format(", {}in {}",
                           !spreads  ? ""
                           : isBrief ? "starting "
                                     : "first ",
                           isBrief ? neighborhoodOf(fabric, fabric.devices[server].rack) : deviceName(fabric, server));
    }
    if (!snapshot.healthy->timeS)
        return fmt::format("{} cannot run on this wiring: {}.", capitalized(nounOf(snapshot.workload())), who);
    if (const std::string loss = describeScaleUpLoss(snapshot); !loss.empty() && traffic && !traffic->cutOff.empty()) {
        const GpuId first = traffic->cutOff.front();
        who = snapshot.damage->speedOf(first) == 0
                  ? fmt::format("with {}, {} takes {} out of service", loss, fabric.systemOf(first).name,
                                counted(snapshot.damage->slowGpus.size(), "GPU"))
                  : fmt::format("with {}, {} no scale-up left", loss,
                                counted(snapshot.run->cutOffGpus, "GPU has", "GPUs have"));
    }
    const Recovery recovery = snapshot.uptime->recovery;
    const Incident incident = *incidentOf(snapshot, recovery);
    const std::string stop = fmt::format("Stopped: {}, so all {} wait.", who, formatCount(snapshot.run->gpus));
    const std::string price = cost.empty() ? ""
                                           : fmt::format(": about {} of GPU time until the repair in {}",
                                                         formatMoney(*incidentUsdOf(snapshot)), repairTimeOf(snapshot));
    if (incident.outGpus >= incident.gpus)
        return fmt::format("{} Too little is left to go on{}.", stop, price);
    const std::string pace = incident.slowdown < leastNotableSlowdown
                                 ? ""
                                 : fmt::format(", running {} slower", formatPercent(incident.slowdown));
    if (isBrief)
        return fmt::format(
            "{}, so all the others pause for {}. The job then {} without {}{}{}{}.", capitalized(who),
            formatDuration(incident.stallS), recovery == Recovery::Restart ? "restarts" : "goes on",
            incident.outGpus > snapshot.run->cutOffGpus ? "them and those that work most closely with them" : "them",
            incident.outGpus > snapshot.run->cutOffGpus ? ", " + formatCount(incident.outGpus) + " in all" : "", pace,
            price);
    return fmt::format("{} The job {} without {}{}, and loses {}{}.{}", stop,
                       namesInOrder("restarts", "rebuilds from a peer", "goes on")[indexOf(recovery)],
                       counted(incident.outGpus, "GPU"), pace, formatDuration(incident.stallS), price,
                       cost.empty() ? "" : " Standing still would cost " + cost + ".");
}

/// `costBasis` is text to put after the cost of a slowdown.
std::string describeHarm(const Snapshot& snapshot, bool isBrief, std::string_view costBasis)
{
    const Fabric& fabric = snapshot.cluster->fabric;
    const Impact& impact = *snapshot.impact;
    const std::string cost =
        impact.usdPerDay ? fmt::format("about {} of GPU time a day", formatMoney(*impact.usdPerDay)) : "";
    if (impact.status == Status::Stopped)
        return describeStop(snapshot, cost, isBrief);
    const std::string loss = describeLoss(snapshot);
    const std::string now = formatSeconds(*snapshot.run->timeS);
    if (impact.status == Status::Ok)
        return fmt::format("Absorbed: with {}, {} is no slower ({}), since {}.", loss,
                           isBrief ? "the work" : nounOf(snapshot.workload()), now,
                           impact.hotSpots.linksAsHot > 0 ? "the links that take over have room to spare"
                                                          : "nothing that failed was holding it up");
    if (isBrief)
        return fmt::format("With {}, the work takes {} longer{}.", loss, formatPercent(impact.slowdown),
                           cost.empty() ? "" : fmt::format(": {}{}", cost, costBasis));
    const std::string before = formatSeconds(*snapshot.healthy->timeS);
    return fmt::format("Slowed: with {}, {}, so {} takes {} longer{}.{}", loss,
                       describeCause(fabric, *snapshot.damage, impact), nounOf(snapshot.workload()),
                       formatPercent(impact.slowdown),
                       now == before ? "" : fmt::format(", {} instead of {}", now, before),
                       cost.empty() ? ""
                                    : fmt::format(" That is {}{}, or {} until the repair in {}.", cost, costBasis,
                                                  formatMoney(*incidentUsdOf(snapshot)), repairTimeOf(snapshot)));
}

/// A sentence and a space on the failed feeds and coolant units. It is empty if there are none.
std::string describePlantFailures(const Snapshot& snapshot, bool isBrief)
{
    const std::vector<Failure> ofPlant = plantFailuresOf(snapshot);
    if (ofPlant.empty())
        return {};
    const bool isAbsorbed = damageFrom(*snapshot.cluster, ofPlant).empty();
    if (isAbsorbed && ofPlant.size() == snapshot.failures->size())
        return "Absorbed: the other feeds and coolant units carry the load, so no rack stops. ";
    if (isBrief)
        return {};
    return isAbsorbed ? "No rack loses its power or coolant. "
                      : "Too little power or coolant is left, so racks go dark. ";
}

} // namespace

std::string nounOf(const Workload& workload)
{
    return std::holds_alternative<TrainingJobs>(workload) ? "a training step" : "the " + lowercase(titleOf(workload));
}

std::string titleOf(const Workload& workload)
{
    return std::visit(Overloaded{[](const CollectiveWorkload& each) { return capitalized(nameOf(each.collective)); },
                                 [](const ListedFlows&) { return std::string("List of flows"); },
                                 [](const TrainingJobs&) { return std::string("Training step"); }},
                      workload);
}

std::string describeVerdict(const Snapshot& snapshot, bool isBrief)
{
    const Run& run = *snapshot.run;
    const bool isHealthy = snapshot.damage->empty() && run.timeS;
    const auto ofCollective = [&](const CollectiveWorkload& workload) {
        const Traffic& traffic = *snapshot.impact->traffic;
        const bool isUnharmed = isHealthy || (run.timeS && traffic.groupSize < 2);
        return (isUnharmed ? describeCollective(snapshot.cluster->fabric, workload, traffic, isBrief)
                           : describeHarm(snapshot, isBrief, ", if that were all their work")) +
               (isBrief ? "" : remarksOn(snapshot, workload));
    };
    const auto ofFlows = [&](const ListedFlows& listed) { return describeFlows(listed, run.flows->traffic); };
    const auto ofTraining = [&](const TrainingJobs&) {
        return isHealthy ? describeStep(*run.job, *run.step(), isBrief) : describeHarm(snapshot, isBrief, "");
    };
    return describePlantFailures(snapshot, isBrief) +
           withChipWords(snapshot.cluster->fabric,
                         std::visit(Overloaded{ofCollective, ofFlows, ofTraining}, snapshot.workload()));
}

std::string describeExpertPath(double shareOnNetwork)
{
    return shareOnNetwork == 0 ? "all on scale-up" : formatPercent(shareOnNetwork) + " over the network";
}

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
        {"Precision", std::string(titleOf(job.precision))},
        {"Memory per GPU", formatBytes(step.work.memoryBytes) + (step.work.fits ? ", fits" : ", too much")}};
    if (!step.stepS)
        return facts;
    facts.insert(facts.end(),
                 {{"Compute", formatSeconds(step.computeS)}, {"Pipeline bubble", formatSeconds(step.bubbleS)}});
    for (const Axis axis : allOf<Axis>())
        if (const Phase& phase = step.phases[indexOf(axis)]; phase.traffic)
            facts.emplace_back(fmt::format("{}, exposed", titleOf(axis)),
                               fmt::format("{} of {}", formatSeconds(phase.exposedS), formatSeconds(phase.totalS)));
    if (const std::optional<double> share = expertShareOnNetwork(step))
        facts.emplace_back("Expert traffic", describeExpertPath(*share));
    const bool isMeasured = cluster.fabric.systemOf(GpuId(0)).hasMeasuredSteps;
    facts.insert(facts.end(),
                 {{"Likely error", fmt::format("±{}{}", formatPercent(step.likelyError),
                                               isMeasured ? "" : ", as no published runs confirm this system")},
                  {fmt::format("MFU of the {} peak", titleOf(job.precision)), formatPercent(step.mfu)},
                  {"Over scale-up", formatBytes(step.scaleUpBytes)},
                  {"Over scale-out", formatBytes(step.scaleOutBytes)}});
    if (const std::optional<RunCost> cost = costOfRun(cluster, job, step))
        facts.emplace_back("Whole run",
                           formatShort(cost->days) + " days" + (cost->usd ? ", about " + formatMoney(*cost->usd) : ""));
    return facts;
}

} // namespace fabricscape
