#include "model/report/scene_words.h"

#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/report/bill_words.h"
#include "model/report/verdict.h"
#include "model/training/parameters.h"

namespace fabricscape {

std::vector<Scene> makeTour(const Snapshot& snapshot, const CollectiveWorkload& collective)
{
    const Cluster& cluster = *snapshot.cluster;
    const std::optional<Axis> heaviest = snapshot.run->heaviestAxis();
    const Fabric& fabric = cluster.fabric;
    std::vector<Scene> scenes;
    const auto add = [&](const char* name, const char* caption, ViewKind view, Coloring coloring) -> Scene& {
        return scenes.emplace_back(Scene{.name = name,
                                         .caption = caption,
                                         .view = view,
                                         .options = {coloring},
                                         .collective = savedFormOf(collective),
                                         .job = snapshot.run->job ? snapshot.run->job->name : "",
                                         .phase = std::string(heaviest ? nameOf(*heaviest) : ""),
                                         .buildPhase = snapshot.request.buildPhase});
    };
    add("The whole cluster", "{gpus} in {racks}, on {fields}. It would cost about {cost}.", ViewKind::Floor,
        Coloring::Tier);
    if (fabric.gpus.empty())
        return scenes;
    const Rack& first = fabric.rackOf(fabric.gpus.front().server);
    Scene& close = add("Up close",
                       "Within each group of {domain}, short copper carries {scale-up-speed}. To all the rest, a GPU "
                       "has {scale-out-speed}.",
                       ViewKind::Floor, Coloring::Load);
    close.frame =
        first.bounds.grown(0.9).moved({first.direction == Direction::East ? first.bounds.widthM * 3.5 : 0, 0});
    if (!fabric.links.empty()) {
        add("The network", "The network has {tiers} and {links}, with {switches}. It is {oversubscription}.",
            ViewKind::Topology, Coloring::Tier);
        add("Copper and glass",
            "Copper serves {copper-share} of the links. The rest take {optics} and {fiber} of fiber. There are also "
            "{optical-cables} with the optics built in. The network costs about {network-cost}.",
            ViewKind::Floor, Coloring::Medium);
    }
    add("Power",
        "The equipment draws {power}, as much as {homes}, and cooling takes more. The network's share is "
        "{network-power-share}.",
        ViewKind::Floor, Coloring::RackPower);
    add("At work", "{verdict}", ViewKind::Floor, Coloring::Load).phase.clear();
    const auto top = std::ranges::max_element(
        fabric.devices, {}, [](const Device& device) { return isCountedSwitch(device) ? device.role : Role::Server; });
    if (isCountedSwitch(*top))
        add("When a switch fails", "{verdict}", ViewKind::Floor, Coloring::Load).failures = {
            {{deviceName(fabric, DeviceId(top - fabric.devices.begin()))}}};
    add("Things break",
        "Something stops the job about every {interruptions}, which leaves {goodput} of its time for useful work.",
        ViewKind::Floor, Coloring::Load)
        .page = timeLapsePage;
    return scenes;
}

std::map<std::string, std::string> captionFigures(const Snapshot& snapshot, bool inPlainWords)
{
    const Cluster& cluster = *snapshot.cluster;
    const Bill& bill = cluster.bill;
    const NetworkBill& network =
        bill.network(bill.network(Network::Compute).exists() ? Network::Compute : Network::ScaleUp);
    const RoutingOptions routing = optionsOf(snapshot.workload()).routing;
    const std::optional<Job>& job = snapshot.run->job;
    const Step* step = snapshot.run->step();
    const std::optional<double> timeS = snapshot.run->timeS;
    const double up = snapshot.run->scaleUpBytes;
    const double out = snapshot.run->scaleOutBytes;
    const double runS = step ? costOfRun(cluster, *job, *step).value_or(RunCost()).days * secondsPerDay : 0;
    const auto share = [](double part, double whole) { return whole > 0 ? formatPercent(part / whole) : ""; };
    const auto money = [](double usd) { return usd > 0 ? formatMoney(usd) : ""; };
    const bool isThinned = network.isFullyWired &&
                           std::ranges::any_of(network.oversubscriptionByTier, [](double ratio) { return ratio > 1; });
    const double opticalCables = bill.sum(&NetworkBill::activeOpticalCables);
    const double parameters = job ? countParameters(job->model).total : 0;
    return {{"name", cluster.design().name},
            {"gpus", withChipWords(cluster.fabric, counted(bill.gpus, "GPU"))},
            {"racks", counted(bill.racks, "rack")},
            {"halls", counted(cluster.design().halls.size(), "hall")},
            {"fields", inFootballFields(cluster.design())},
            {"switches", inPlainWords ? counted(network.switches, "switch", "switches") : describeSwitches(network)},
            {"routing", routing.routing == Routing::Spray ? "sprayed"
                        : routing.queuePairs == 1         ? "hashed"
                                                          : "hashed as " + counted(routing.queuePairs, "flow")},
            {"tiers", counted(network.switchesByTier.size(), "tier")},
            {"links", counted(bill.sum(&NetworkBill::links), "link")},
            {"oversubscription", (isThinned ? "thinned by " : "") + describeOversubscription(network)},
            {"optics", counted(bill.sum(&NetworkBill::transceivers), "transceiver")},
            {"optical-cables", opticalCables > 0 ? counted(opticalCables, "cable") : ""},
            {"fiber", formatLength(bill.sum(&NetworkBill::fiberKm) * 1000)},
            {"copper-share", share(network.copperLinks, network.links)},
            {"power", formatPower(bill.totals.powerW)},
            {"homes", inHomes(bill)},
            {"network-power", formatPower(bill.networkTotals().powerW)},
            {"network-power-share", share(bill.networkTotals().powerW, bill.totals.powerW)},
            {"cost", bill.byCategory[indexOf(Category::Servers)].costUsd > 0 ? money(bill.totals.costUsd) : ""},
            {"network-cost", money(bill.networkTotals().costUsd)},
            {"domain", withChipWords(cluster.fabric, counted(bill.scaleUp.largestDomainGpus, "GPU"))},
            {"scale-up-speed", formatShort(bill.scaleUp.gbsPerGpu) + " GB/s"},
            {"scale-out-speed",
             bill.scaleUp.scaleOutGbsPerGpu > 0 ? formatShort(bill.scaleUp.scaleOutGbsPerGpu) + " GB/s" : ""},
            {"gpu-memory", bill.gpus > 0
                               ? formatBytes(cluster.fabric.systemOf(cluster.fabric.gpus.front().server).memoryGb * 1e9)
                               : ""},
            {"time", timeS ? formatSeconds(*timeS) : ""},
            {"verdict", describeVerdict(snapshot, inPlainWords)},
            {"scale-up-bytes", formatBytes(up)},
            {"scale-out-bytes", formatBytes(out)},
            {"scale-out-share", share(out, up + out)},
            {"layout", step ? describeLayout(*job, step->gpus) : ""},
            {"mfu", step ? formatPercent(step->mfu) : ""},
            {"parameters", job ? formatShort(parameters / 1e9) + " billion" : ""},
            // Two bytes a weight, two a gradient and twelve for the optimizer.
            {"training-memory", job ? formatBytes(16 * parameters) : ""},
            {"run-time", runS > 0 ? formatDuration(runS) : ""},
            {"one-gpu-time", runS > 0 ? formatDuration(runS * step->gpus) : ""},
            {"interruptions", formatDuration(snapshot.uptime->betweenInterruptionsS)},
            {"goodput", snapshot.uptime->goodput() ? formatPercent(*snapshot.uptime->goodput()) : ""}};
}

} // namespace fabricscape
