#include "widgets/slides/captions.h"

#include "model/base/quantity.h"
#include "model/bill/summary.h"
#include "model/training/model_config.h"
#include "widgets/scene/floor_scene.h"
#include "widgets/style/theme.h"

#include <QRegularExpression>

namespace fabricscape {

namespace {

/// An empty value is not known.
std::map<std::string, std::string> liveFigures(const Results& results)
{
    const Cluster& cluster = *results.cluster;
    const Bill& bill = cluster.bill;
    const NetworkBill& network =
        bill.network(bill.network(Network::Compute).exists() ? Network::Compute : Network::ScaleUp);
    const RoutingOptions& routing = results.inputs.workload.routing;
    const Job* job = results.job();
    const Step* step = results.step();
    const std::optional<double> timeS = step ? step->stepS : results.traffic->timeS;
    const double up = step ? step->scaleUpBytes : results.traffic->scaleUpBytes;
    const double out = step ? step->scaleOutBytes : results.traffic->scaleOutBytes;
    const double runS = step ? costOfRun(cluster, *job, *step).value_or(RunCost()).days * secondsPerDay : 0;
    const auto share = [](double part, double whole) { return whole > 0 ? formatPercent(part / whole) : ""; };
    const auto money = [](double usd) { return usd > 0 ? formatMoney(usd) : ""; };
    const std::string thinning = describeOversubscription(network);
    const double opticalCables = bill.sum(&NetworkBill::activeOpticalCables);
    const double parameters = job ? countParameters(job->model).total : 0;
    return {{"name", cluster.design().name},
            {"gpus", counted(bill.gpus, "GPU")},
            {"racks", counted(bill.racks, "rack")},
            {"halls", counted(cluster.design().halls.size(), "hall")},
            {"fields", inFootballFields(cluster.design())},
            {"switches", results.inputs.audience.plainWords ? counted(network.switches, "switch", "switches")
                                                            : describeSwitches(network)},
            {"routing", routing.routing == Routing::Spray ? "sprayed"
                        : routing.queuePairs == 1         ? "hashed"
                                                          : "hashed as " + counted(routing.queuePairs, "flow")},
            {"tiers", counted(network.switchesByTier.size(), "tier")},
            {"links", counted(bill.sum(&NetworkBill::links), "link")},
            {"oversubscription", (thinning.find(":1") == std::string::npos ? "" : "thinned by ") + thinning},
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
            {"verdict", results.inputs.audience.plainWords ? results.impact.brief : results.impact.sentence},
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
            {"interruptions", formatDuration(results.climate->betweenInterruptionsS)},
            {"goodput", results.climate->goodput ? formatPercent(*results.climate->goodput) : ""}};
}

} // namespace

QString fillCaption(const std::string& caption, const Results& results)
{
    static const QRegularExpression sentenceEnd("(?<=[.!?]) +");
    static const QRegularExpression word("\\{([a-z-]+)\\}");
    const std::map<std::string, std::string> figures = liveFigures(results);
    QStringList kept;
    for (const QString& sentence : qText(caption).split(sentenceEnd)) {
        QString filled;
        qsizetype done = 0;
        bool isKnown = true;
        for (const QRegularExpressionMatch& match : word.globalMatch(sentence)) {
            const auto figure = figures.find(match.captured(1).toStdString());
            if (figure == figures.end())
                continue;
            isKnown = isKnown && !figure->second.empty();
            filled += sentence.mid(done, match.capturedStart() - done) + qText(figure->second);
            done = match.capturedEnd();
        }
        if (isKnown)
            kept << filled + sentence.mid(done);
    }
    return kept.join(' ');
}

QStringList captionWords()
{
    QStringList words;
    for (const auto& figure : liveFigures(*analyze({std::make_shared<const Design>()})))
        words << qText(figure.first);
    return words;
}

double hallAreaM2(const Design& design)
{
    double areaM2 = 0;
    for (const Hall& hall : design.halls)
        areaM2 += hall.bounds.widthM * hall.bounds.depthM;
    return areaM2;
}

std::string inFootballFields(const Design& design)
{
    const double fields = hallAreaM2(design) / (footballFieldM.xM * footballFieldM.yM);
    return fields < 0.95 ? formatPercent(fields) + " of a football field"
                         : fmt::format("{:.{}f} football fields", fields, fields < 10 ? 1 : 0);
}

std::string inHomes(const Bill& bill)
{
    constexpr double homeW = 1200;
    const double homes = bill.totals.powerW / homeW;
    const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(std::max(1.0, homes))) - 1));
    return counted(std::round(homes / unit) * unit, "home");
}

} // namespace fabricscape
