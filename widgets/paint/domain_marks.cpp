#include "widgets/paint/domain_marks.h"

#include "model/base/quantity.h"
#include "widgets/controls/painting.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/notes.h"
#include "widgets/paint/shown_snapshot.h"

namespace fabricscape {

void DomainSpan::append(const DomainSpan& next)
{
    if (next.count == 0)
        return;
    first = count == 0 ? next.first : first;
    count += next.count - (runsInto(next) ? 1 : 0);
    last = next.last;
    largestGpus = std::max(largestGpus, next.largestGpus);
    load = std::max(load, next.load);
    hasOtherChips = next.hasOtherChips;
}

DomainSpan domainsOf(const ShownSnapshot& snapshot, DeviceId device)
{
    const Fabric& fabric = snapshot.cluster->fabric;
    const IdRange<GpuId> gpus = fabric.gpusOf(device);
    if (gpus.size() == 0)
        return {};
    float busyS = 0;
    for (const GpuId gpu : gpus)
        busyS = std::max(busyS, snapshot.traffic->scaleUpBusyS[gpu]);
    const auto load =
        static_cast<float>(snapshot.options().coloring == Coloring::Load ? snapshot.traffic->shareOfTime(busyS) : 0);
    const SystemPart& system = fabric.systemOf(device);
    if (system.isTorusPod())
        return {{}, {}, 1, snapshot.cluster->bill.scaleUp.largestDomainGpus, load, system.hasOtherChips};
    const DomainId first = fabric.gpus[*gpus.begin()].domain;
    const DomainId last = fabric.gpus[*gpus.begin() + (gpus.size() - 1)].domain;
    return {first,
            last,
            static_cast<int>(last.index() - first.index()) + 1,
            fabric.domains[first].gpus,
            load,
            system.hasOtherChips};
}

PipeWidths pipeWidthsOf(const SystemPart& system, double broadestPx)
{
    const double outsideGbs = system.adapterGbpsPerGpu() / 8;
    const double pixelsPerGbs = broadestPx / std::max(system.scaleUpGbs, outsideGbs);
    return {system.scaleUpGbs * pixelsPerGbs, outsideGbs > 0 ? std::max(1.0, outsideGbs * pixelsPerGbs) : 0};
}

void paintDomainBoundary(QPainter& painter, const QRectF& boundary, double linePx)
{
    painter.setRenderHint(QPainter::Antialiasing, linePx > 1);
    painter.setPen(QPen(scaleUpColor(), linePx > 1 ? linePx : 0));
    painter.setBrush(Qt::NoBrush);
    if (linePx > 1)
        painter.drawRoundedRect(boundary, 2 * linePx, 2 * linePx);
    else
        painter.drawRect(boundary);
}

void paintDomainTag(QPainter& painter, QPointF center, double widestPx, const DomainSpan& domains, Notes* notes)
{
    constexpr double heightPx = 14;
    const QString gpus = qText(formatCount(domains.largestGpus));
    const QString count = qText(formatCount(domains.count));
    const QString noun = domains.hasOtherChips ? " chips" : " GPUs";
    const QStringList wordings = domains.count == 1 ? QStringList{"One scale-up domain: " + gpus + noun,
                                                                  "Scale-up: " + gpus + noun, gpus + " as one", gpus}
                                                    : QStringList{count + " scale-up domains of " + gpus + noun,
                                                                  count + " domains of " + gpus, count + " × " + gpus};
    for (const QString& words : wordings) {
        const double widthPx = QFontMetricsF(uiFont(10)).horizontalAdvance(words) + 9;
        const QRectF tag(center.x() - widthPx / 2, center.y() - heightPx / 2, widthPx, heightPx);
        if (widthPx > widestPx || (notes && !notes->claim(tag)))
            continue;
        painter.setRenderHint(QPainter::Antialiasing);
        fillRounded(painter, tag, scaleUpColor(), heightPx / 2);
        drawLine(painter, tag, words, uiFont(10), inkOn(scaleUpColor()), Qt::AlignHCenter);
        return;
    }
}

void paintDomainBlocks(QPainter& painter, const QRectF& area, const DomainSpan& domains)
{
    constexpr double closestPx = 3;
    const int blocks = std::clamp(static_cast<int>(area.width() / closestPx), 1, domains.count);
    const double gapPx = blocks > 1 ? std::clamp(area.width() / blocks / 5, 1.0, 3.0) : 0;
    const double pitchPx = (area.width() + gapPx) / blocks;
    for (int block = 0; block < blocks; ++block)
        painter.fillRect(QRectF(area.x() + block * pitchPx, area.y(), pitchPx - gapPx, area.height()),
                         scaleUpLoadColor(domains.load));
}

void paintSwitchTray(QPainter& painter, const QRectF& plate, const ShownSnapshot& snapshot, RackId rack,
                     std::size_t index)
{
    const QColor body = blend(scaleUpColor(), theme().hall, 0.55);
    fillRounded(painter, plate, body, std::min(3.0, plate.height() / 4));
    const bool hasName = plate.height() >= 8 && plate.width() >= 60;
    if (hasName)
        drawLine(painter, plate.adjusted(7, -2, 0, 2), plate.width() > 230 ? "scale-up switch tray" : "switch tray",
                 uiFont(std::clamp(static_cast<int>(plate.height() - 1), 9, 12)), inkOn(body));
    if (snapshot.damage->empty() && (plate.width() < 120 || plate.height() < 6))
        return;
    const Fabric& fabric = snapshot.cluster->fabric;
    const InsidePart tray = switchTraysIn(fabric, rack).at(index);
    const InsideSwitch& holder = fabric.layoutOf(tray.assembly).switches[tray.holder];
    const double pitchPx = std::min(24.0, plate.width() * 0.35 / holder.chips);
    const double heightPx = std::min(16.0, plate.height() * 0.7);
    const auto brushOf = [](double share) {
        return share == 1 ? QBrush(scaleUpColor())
                          : QBrush(theme().error, share == 0 ? Qt::SolidPattern : Qt::Dense4Pattern);
    };
    for (int chip = 0; chip < holder.chips; ++chip)
        painter.fillRect(QRectF(plate.right() - 3 - (holder.chips - chip) * pitchPx, plate.center().y() - heightPx / 2,
                                pitchPx * 0.8, heightPx),
                         brushOf(snapshot.damage->insideOf(tray.assembly).shareOf(holder.firstChip + chip)));
}

} // namespace fabricscape
