#include "model/report/caption_figures.h"

#include "model/base/quantity.h"
#include "model/report/bill_words.h"
#include "model/report/verdict.h"
#include "model/training/model_config.h"

#include <fmt/format.h>

namespace fabricscape {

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
            {"gpus", counted(bill.gpus, "GPU")},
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
            {"domain", counted(bill.scaleUp.largestDomainGpus, "GPU")},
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
            {"interruptions", formatDuration(snapshot.climate->betweenInterruptionsS)},
            {"goodput", snapshot.climate->goodput ? formatPercent(*snapshot.climate->goodput) : ""}};
}

} // namespace fabricscape
