#include "widgets/slides/headline.h"

#include "model/base/quantity.h"
#include "model/base/text.h"
#include "model/bill/summary.h"
#include "widgets/slides/captions.h"
#include "widgets/style/controls.h"
#include "widgets/style/glossary.h"

#include <fmt/format.h>

namespace fabricscape {
namespace {

std::array<double, figureCount> valuesOf(const Results& results)
{
    const Bill& bill = results.cluster->bill;
    return {1.0 * bill.gpus,
            1.0 * bill.sum(&NetworkBill::links),
            1.0 * bill.sum(&NetworkBill::transceivers),
            bill.totals.powerW,
            bill.totals.costUsd,
            (results.step() ? results.step()->stepS : results.traffic->timeS).value_or(NAN),
            results.climate->goodput ? results.climate->betweenInterruptionsS : NAN};
}

/// The same figures, against things that people know.
void putPlainly(std::vector<Figure>& figures, const Results& results)
{
    const Bill& bill = results.cluster->bill;
    const auto figure = [&](FigureKind kind) -> Figure& { return figures[indexOf(kind)]; };
    std::tie(figure(FigureKind::Gpus).title, figure(FigureKind::Gpus).detail) =
        std::pair("AI chips", "on " + inFootballFields(results.cluster->design()));
    std::tie(figure(FigureKind::Network).title, figure(FigureKind::Optics).title) =
        std::pair("Cables", "Laser modules");
    figure(FigureKind::Optics).detail = formatLength(bill.sum(&NetworkBill::fiberKm) * 1000) + " of fiber";
    std::tie(figure(FigureKind::Power).title, figure(FigureKind::Power).detail) =
        std::pair("Power", "like " + inHomes(bill));
    figure(FigureKind::Time).title = plainly(qText(figure(FigureKind::Time).title)).toStdString();
    if (!figure(FigureKind::Time).isAlarming)
        figure(FigureKind::Time).detail =
            results.step() ? formatPercent(results.step()->mfu) + " of peak speed" : "simulated";
    if (results.climate->goodput)
        figure(FigureKind::Interruptions).detail = formatPercent(*results.climate->goodput) + " useful time";
}

Figure timeFigure(const Results& results)
{
    const Workload& workload = results.inputs.workload;
    const Traffic& traffic = *results.traffic;
    Figure figure{fmt::format("{} of {}", capitalized(nameOf(workload.collective)), formatBytes(workload.bytes)), "–",
                  "needs two GPUs"};
    figure.meaning = fmt::format(
        "{}. This is how long it takes, simulated on the links drawn. Bus bandwidth is the speed that each GPU sees.",
        plainMeaningOf(workload.collective));
    figure.isAlarming = results.impact.status != Status::Ok;
    const Step* step = results.step();
    if (step)
        std::tie(figure.title, figure.meaning) = std::pair(
            "Training step", "One update of the model. MFU is the share of the GPUs' peak speed that goes into it.");
    if (!traffic.timeS) {
        figure.value = results.healthy->timeS ? "Stopped" : "Not wired";
        figure.detail = counted(traffic.cutOff.size(), "GPU") + " cut off";
    } else if (step || traffic.groupSize > 1) {
        figure.value = formatSeconds(step ? *step->stepS : *traffic.timeS);
        figure.detail = figure.isAlarming
                            ? fmt::format("▲ {} from {}", formatPercent(results.impact.slowdown),
                                          counted(std::max<std::size_t>(1, results.floor->failures.size()), "failure"))
                        : step ? "MFU " + formatPercent(step->mfu) + (step->work.fits ? "" : ", out of memory")
                               : fmt::format("{} GB/s bus bandwidth", formatShort(busBandwidthGbs(workload, traffic)));
    }
    return figure;
}

} // namespace

std::vector<Figure> headlineFigures(const Results& results, const Results* before)
{
    const Bill& bill = results.cluster->bill;

    const std::array values = valuesOf(results);
    const double activeCables = bill.sum(&NetworkBill::activeOpticalCables);
    const bool hasUnpriced = std::ranges::any_of(bill.lines, [](const BillLine& line) { return !line.unitCostUsd; });
    const std::optional<double> goodput = results.climate->goodput;
    std::vector<Figure> figures{
        {"GPUs",
         formatCount(bill.gpus),
         "in " + counted(bill.racks, "rack") +
             (results.spares().empty() ? "" : ", " + formatCount(results.spares().size()) + " spare"),
         {},
         fmt::format("Every GPU or other accelerator on the floor, in {}.", counted(bill.servers, "server"))},
        {"Links",
         formatCount(values[1]),
         counted(bill.sum(&NetworkBill::switches), "switch", "switches"),
         {},
         fmt::format("Scale-out links. The compute network has {}, and is {}.",
                     describeSwitches(bill.network(Network::Compute)),
                     describeOversubscription(bill.network(Network::Compute)))},
        {"Optics",
         formatCount(values[2]),
         activeCables > 0 ? fmt::format("and {}", counted(activeCables, "optical cable"))
                          : formatLength(bill.sum(&NetworkBill::fiberKm) * 1000) + " of fiber cords",
         {},
         "Pluggable transceivers, which turn signals into light and back. One twin-port module serves two links. "
         "Copper and active optical cables need none."},
        {"IT power",
         formatPower(bill.totals.powerW),
         "network " + formatShare(bill.networkTotals().powerW, bill.totals.powerW),
         {},
         fmt::format("What the equipment draws at full load. The facility draws {}, or {} times that (its PUE). {}",
                     formatPower(bill.facilityPowerW), results.cluster->design().assumptions.pue, scopeOfTotals(bill))},
        {"Cost, estimated",
         formatMoney(bill.totals.costUsd),
         hasUnpriced ? "some parts have no price"
         : !results.cluster->design().guesses.empty()
             ? "of guessed parts"
             : "network " + formatShare(bill.networkTotals().costUsd, bill.totals.costUsd),
         {},
         "Prices are estimates, and vary two- to threefold by channel. " + scopeOfTotals(bill),
         hasUnpriced},
        timeFigure(results),
        {"Interrupted every",
         goodput ? formatDuration(values.back()) : "–",
         goodput         ? "goodput " + formatPercent(*goodput)
         : bill.gpus > 0 ? "no job can run yet"
                         : "",
         {},
         "How often a failure stops one job on all the GPUs: an estimate. Goodput is the share of time left for useful "
         "work."}};
    const std::array formats{formatCount, formatCount,   formatCount,   formatPower,
                             formatMoney, formatSeconds, formatDuration};
    for (std::size_t index = 0; before && before->inputs.audience == results.inputs.audience && index < figureCount;
         ++index)
        if (const double change = values[index] - valuesOf(*before)[index];
            std::abs(change) > (index >= indexOf(FigureKind::Time) ? 1e-4 : 1e-9) * values[index] &&
            std::isfinite(change) &&
            (index != indexOf(FigureKind::Time) ||
             (before->inputs.workload == results.inputs.workload && before->inputs.job == results.inputs.job)))
            figures[index].change = (change > 0 ? "+" : "−") + formats[index](std::abs(change));
    if (!results.damage->empty() || (before && !before->damage->empty()))
        figures[indexOf(FigureKind::Time)].change.clear();
    if (bill.pricesAreHidden)
        figures[indexOf(FigureKind::Cost)] = {"Floor",
                                              formatCount(hallAreaM2(results.cluster->design())) + " m²",
                                              counted(results.cluster->design().halls.size(), "hall"),
                                              {},
                                              "The area of the halls. Prices are hidden."};
    if (results.inputs.audience.plainWords)
        putPlainly(figures, results);
    return figures;
}

void paintFigure(QPainter& painter, const QRectF& area, const Figure& figure, bool isStale)
{
    fillRounded(painter, area, theme().panel, 8);
    painter.setOpacity(isStale ? 0.45 : 1);
    const bool isShort = area.height() <= shortFigureHeightPx;
    const QRectF line(area.x() + 13, area.y() + (isShort ? 2 : 6), area.width() - 22, 16);
    const QFont valueFont = uiFont(isShort ? 18 : 22, QFont::Bold);

    drawLine(painter, {line.x(), line.y() + (isShort ? 12 : 14), line.width(), 28}, qText(figure.value), valueFont,
             theme().text);
    if (!isShort)
        drawLine(painter, line.translated(0, 41), qText(figure.detail), uiFont(12),
                 figure.isAlarming ? theme().warning : theme().muted);
    const double valuePx = QFontMetricsF(valueFont).horizontalAdvance(qText(figure.value)) + 8;
    // A change that has no room beside the value goes above it.
    const QFont changeFont = uiFont(12, QFont::DemiBold);
    const bool fitsBeside = QFontMetricsF(changeFont).horizontalAdvance(qText(figure.change)) <= line.width() - valuePx;
    drawLine(
        painter,
        line.adjusted(0, 0, fitsBeside ? 0 : -QFontMetricsF(changeFont).horizontalAdvance(qText(figure.change)) - 4, 0),
        qText(figure.title), uiFont(12), theme().muted);
    drawLine(painter, fitsBeside ? line.translated(0, isShort ? 19 : 22).adjusted(valuePx, 0, 0, 0) : line,
             qText(figure.change), changeFont, theme().accent, fitsBeside ? Qt::AlignLeft : Qt::AlignRight);
    painter.setOpacity(1);
}

} // namespace fabricscape
