#include "model/report/headline.h"

#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/report/bill_words.h"
#include "model/report/plain_words.h"
#include "model/report/verdict.h"

namespace fabricscape {
namespace {

std::array<double, figureCount> valuesOf(const Snapshot& snapshot)
{
    const Bill& bill = snapshot.cluster->bill;
    return {1.0 * bill.gpus,
            1.0 * bill.sum(&NetworkBill::links),
            1.0 * bill.sum(&NetworkBill::transceivers),
            bill.totals.powerW,
            bill.totals.costUsd,
            snapshot.run->timeS.value_or(NAN),
            snapshot.uptime->goodput() ? snapshot.uptime->betweenInterruptionsS : NAN};
}

/// Rewords the figures by comparing them with everyday things.
void putPlainly(std::vector<Figure>& figures, const Snapshot& snapshot)
{
    const Bill& bill = snapshot.cluster->bill;
    const auto reword = [&](FigureKind kind, const std::string& title, const std::string& detail) {
        figures[indexOf(kind)].title = title;
        figures[indexOf(kind)].detail = detail;
    };
    reword(FigureKind::Gpus, "AI chips", "in " + counted(bill.racks, "rack"));
    if (!bill.pricesAreHidden)
        figures[indexOf(FigureKind::Cost)].title = "Equipment, estimated";
    figures[indexOf(FigureKind::Network)].title = "Cables";
    reword(FigureKind::Optics, "Laser modules", formatLength(bill.sum(&NetworkBill::fiberKm) * 1000) + " of fiber");
    reword(FigureKind::Power, "Power", "like " + inHomes(bill));
    const Figure time = figures[indexOf(FigureKind::Time)];
    const Step* step = snapshot.run->step();
    reword(FigureKind::Time, plainly(time.title),
           time.isAlarming ? time.detail
           : step          ? formatShare(step->exposedS, step->stepS.value_or(0)) + " of it waiting"
                           : "simulated");
    if (snapshot.uptime->goodput())
        figures[indexOf(FigureKind::Interruptions)].detail =
            formatPercent(*snapshot.uptime->goodput()) + " useful time";
}

Figure timeFigure(const Snapshot& snapshot)
{
    const Run& run = *snapshot.run;
    Figure figure{titleOf(snapshot.workload()), run.timeS > 0.0 ? formatSeconds(*run.timeS) : "–"};
    if (const auto* workload = std::get_if<CollectiveWorkload>(&snapshot.workload())) {
        figure.title += " of " + formatBytes(workload->bytes);
        figure.meaning = fmt::format("{}. This is how long it takes, simulated on the links drawn. Bus bandwidth is "
                                     "the speed that each GPU sees.",
                                     plainMeaningOf(workload->collective));
        figure.detail = run.timeS > 0.0
                            ? formatShort(busBandwidthGbs(*workload, *snapshot.impact->traffic)) + " GB/s bus bandwidth"
                            : "needs two GPUs";
    } else if (const Step* step = run.step()) {
        figure.meaning = "One update of the model. MFU is the share of the GPUs' peak speed that goes into it.";
        figure.detail = "±" + formatPercent(step->likelyError) + ", MFU " + formatPercent(step->mfu) +
                        (step->work.fits ? "" : ", out of memory");
    }
    figure.isAlarming = snapshot.impact->status != Status::Ok;
    if (!run.timeS) {
        figure.value = snapshot.healthy->timeS ? "Stopped" : "Not wired";
        figure.detail = counted(run.cutOffGpus, "GPU") + " cut off";
    } else if (figure.isAlarming) {
        figure.detail = fmt::format("▲ {} from {}", formatPercent(snapshot.impact->slowdown),
                                    counted(snapshot.failures->size(), "failure"));
    }
    return figure;
}

void addChanges(std::vector<Figure>& figures, const Snapshot& snapshot, const Snapshot& before)
{
    const std::array formats{formatCount, formatCount,   formatCount,   formatPower,
                             formatMoney, formatSeconds, formatDuration};
    const std::array values = valuesOf(snapshot);
    const std::array earlier = valuesOf(before);
    for (std::size_t index = 0; index < figureCount; ++index) {
        const double change = values[index] - earlier[index];
        const bool isSimulated = index == indexOf(FigureKind::Time) || index == indexOf(FigureKind::Interruptions);
        if (std::isfinite(change) && std::abs(change) > (isSimulated ? 1e-4 : 1e-9) * values[index])
            figures[index].change = (change > 0 ? "+" : "−") + formats[index](std::abs(change));
    }
    if (!snapshot.damage->empty() || !before.damage->empty())
        figures[indexOf(FigureKind::Time)].change.clear();
}

} // namespace

std::vector<Figure> headlineFigures(const Snapshot& snapshot, const Snapshot* before, bool inPlainWords)
{
    const Bill& bill = snapshot.cluster->bill;

    const std::array values = valuesOf(snapshot);
    const double activeCables = bill.sum(&NetworkBill::activeOpticalCables);
    const bool hasUnpriced = std::ranges::any_of(bill.lines, [](const BillLine& line) { return !line.unitCostUsd; });
    const std::optional<double> goodput = snapshot.uptime->goodput();
    std::vector<Figure> figures{
        {"GPUs", formatCount(bill.gpus),
         "in " + counted(bill.racks, "rack") +
             (snapshot.healthy->spares.empty() ? "" : ", " + formatCount(snapshot.healthy->spares.size()) + " spare"),
         fmt::format("Every GPU or other accelerator on the floor, in {}.", counted(bill.servers, "server"))},
        {"Links", formatCount(values[1]), counted(bill.sum(&NetworkBill::switches), "switch", "switches"),
         fmt::format("Scale-out links. The compute network has {}, and is {}.",
                     describeSwitches(bill.network(Network::Compute)),
                     describeOversubscription(bill.network(Network::Compute)))},
        {"Optics", formatCount(values[2]),
         activeCables > 0 ? fmt::format("and {}", counted(activeCables, "optical cable"))
                          : formatLength(bill.sum(&NetworkBill::fiberKm) * 1000) + " of fiber runs",
         "Pluggable transceivers, which turn signals into light and back. One twin-port module serves two links. "
         "Copper and active optical cables need none."},
        {"IT power", formatPower(bill.totals.powerW),
         "network " + formatShare(bill.networkTotals().powerW, bill.totals.powerW),
         fmt::format("What the equipment draws at full load. The facility draws {}, or {} times that (its PUE). {}",
                     formatPower(bill.facilityPowerW), snapshot.cluster->design().assumptions.pue,
                     scopeOfTotals(bill))},
        {"Cost, estimated", formatMoney(bill.totals.costUsd),
         hasUnpriced ? "some parts have no price"
         : !snapshot.cluster->design().guesses.empty()
             ? "of guessed parts"
             : "network " + formatShare(bill.networkTotals().costUsd, bill.totals.costUsd),
         "Prices are estimates, and vary two- to threefold by channel. " + scopeOfTotals(bill)},
        timeFigure(snapshot),
        {"Interrupted every", goodput ? formatDuration(values.back()) : "–",
         goodput         ? "goodput " + formatPercent(*goodput)
         : bill.gpus > 0 ? "no job can run yet"
                         : "",
         "How often a failure stops one job on all the GPUs: an estimate. Goodput is the share of time left for useful "
         "work."}};
    if (before)
        addChanges(figures, snapshot, *before);
    // A total without the chips would be read as the whole, and is a small part of it.
    if (hasUnpriced && bill.gpus > 0 && bill.byCategory[indexOf(Category::Servers)].costUsd == 0) {
        Figure& cost = figures[indexOf(FigureKind::Cost)];
        cost.detail = cost.value + " without chips";
        cost.value = "No price";
    }
    if (bill.pricesAreHidden)
        figures[indexOf(FigureKind::Cost)] = {"Floor", formatCount(hallAreaM2(snapshot.cluster->design())) + " m²",
                                              counted(snapshot.cluster->design().halls.size(), "hall"),
                                              "The area of the halls. Prices are hidden."};
    if (inPlainWords)
        putPlainly(figures, snapshot);
    for (Figure& figure : figures)
        for (std::string* words : {&figure.title, &figure.detail, &figure.meaning})
            *words = withChipWords(snapshot.cluster->fabric, *words);
    return figures;
}

std::vector<PyramidLevel> bandwidthPyramid(const Cluster& cluster, const Run& run)
{
    if (cluster.fabric.gpus.empty())
        return {};
    const SystemPart& system = cluster.fabric.systemOf(cluster.fabric.gpus.front().server);
    const ScaleUpBill& up = cluster.bill.scaleUp;
    const double gpus = std::max(1, run.gpus);
    const double scaleUp = run.scaleUpBytes / gpus;
    const double scaleOut = run.scaleOutBytes / gpus;
    // All that is sent is read at one end and written at the other.
    const double memory = 2 * (scaleUp + scaleOut) + run.computeBytesPerGpu;
    std::vector<PyramidLevel> levels{
        {"Memory", fmt::format("its own {} GB", formatShort(system.memoryGb)), system.memoryTbs * 1000, memory},
        {"Scale-up", counted(up.largestDomainGpus, "GPU"), up.gbsPerGpu, scaleUp}};
    if (up.scaleOutGbsPerGpu > 0)
        levels.push_back(
            {"Scale-out", fmt::format("all {}", counted(cluster.bill.gpus, "GPU")), up.scaleOutGbsPerGpu, scaleOut});
    return levels;
}

} // namespace fabricscape
