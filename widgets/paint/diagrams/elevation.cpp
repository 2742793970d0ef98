#include "widgets/paint/diagrams/elevation.h"

#include "model/base/quantity.h"
#include "model/design/built_ins.h"
#include "model/design/rack_load.h"
#include "widgets/controls/controls.h"

namespace fabricscape {

Elevation::Elevation(const ShownSnapshot& snapshot, RackType type, const Catalog& parts, RackId rack,
                     const QRectF& area)
    : m_snapshot(snapshot), m_type(std::move(type)), m_parts(parts), m_rack(rack), m_bay(area.adjusted(28, 6, -6, -6)),
      m_rightPx(area.right())
{
    if (showsDomains())
        m_bay.setRight(m_bay.right() - std::min(150.0, area.width() * 0.36));
}

bool Elevation::showsDomains() const
{
    return m_rack.valid() && m_snapshot.options().showsScaleUp && m_snapshot.floor->racks[m_rack].domains.isDrawn();
}

QRectF Elevation::plateAt(int u, int heightU) const
{
    const double unitPx = m_bay.height() / m_type.heightU;
    return {m_bay.x() + 2, m_bay.bottom() - (u - 1 + heightU) * unitPx + 0.5, m_bay.width() - 4, heightU * unitPx - 1};
}

QRectF Elevation::plateOf(const Slot& slot) const
{
    return plateAt(slot.u, heightOf(slot, m_parts));
}

int Elevation::uAt(double yPx, int heightU) const
{
    return static_cast<int>(std::lround((m_bay.bottom() - yPx) / m_bay.height() * m_type.heightU - heightU / 2.0)) + 1;
}

const Slot* Elevation::slotAt(QPointF pixel) const
{
    const auto found = std::ranges::find_if(
        m_type.slots, [&](const Slot& slot) { return plateOf(slot).adjusted(0, -0.5, 0, 0.5).contains(pixel); });
    return found == m_type.slots.end() ? nullptr : &*found;
}

DeviceId Elevation::deviceOf(const Slot& slot) const
{
    return m_rack.valid() ? m_snapshot.cluster->fabric.firstDevice[m_rack] + (&slot - m_type.slots.data()) : DeviceId();
}

std::span<const TrayInRack> Elevation::switchTrays() const
{
    return m_rack.valid() ? m_snapshot.floor->switchTrays[m_rack.index()] : std::span<const TrayInRack>();
}

Item Elevation::switchTrayAt(QPointF pixel) const
{
    for (std::size_t index = 0; index < switchTrays().size(); ++index)
        if (const TrayInRack& tray = switchTrays()[index]; tray.u > 0 && plateAt(tray.u, tray.heightU).contains(pixel))
            return {ItemKind::ScaleUp, {switchTrayName(m_snapshot.cluster->fabric, m_rack, index)}};
    return {};
}

void Elevation::paintBuiltIns(QPainter& painter) const
{
    for (const BuiltIn& builtIn : builtInsOf(m_type, m_parts)) {
        const bool isTray = builtIn.kind == BuiltInKind::SwitchTray;
        if (isTray && m_rack.valid())
            continue;
        const QColor body = isTray ? blend(scaleUpColor(), theme().hall, 0.55) : theme().tray;
        fillRounded(painter, plateAt(builtIn.u, 1), body, 2);
        if (plateAt(builtIn.u, 1).height() >= 8)
            drawLine(painter, plateAt(builtIn.u, 1).adjusted(7, -2, 0, 2),
                     isTray                                    ? "scale-up switch tray"
                     : builtIn.kind == BuiltInKind::PowerShelf ? "power shelf"
                                                               : "management switch",
                     uiFont(9), isTray ? inkOn(body) : theme().muted);
    }
    for (std::size_t index = 0; index < switchTrays().size(); ++index)
        if (const TrayInRack& tray = switchTrays()[index]; tray.u > 0)
            paintSwitchTray(painter, plateAt(tray.u, tray.heightU), m_snapshot, m_rack, index);
}

/// Beside the servers of each domain runs a broad amber line, and a thin blue one leaves their boundary.
void Elevation::paintDomain(QPainter& painter, const QRectF& plates, const DomainSpan& domains,
                            const SystemPart& system) const
{
    const PipeWidths widths = pipeWidthsOf(system, 16);
    const QRectF pipe(m_bay.right() + 6, plates.y() + 2, widths.insidePx, plates.height() - 4);
    const QRectF boundary(plates.topLeft(), QPointF(pipe.right() + 3, plates.bottom()));
    painter.fillRect(pipe, scaleUpLoadColor(domains.load));
    paintDomainBoundary(painter, boundary, 1.5);
    QRectF words(QPointF(boundary.right() + 6, boundary.top()), QPointF(m_rightPx, boundary.bottom()));
    const bool hasRoom = words.height() >= 72;
    if (widths.outsidePx > 0) {
        const double yPx = hasRoom ? words.top() + 18 : words.top() + 1;
        painter.fillRect(QRectF(pipe.right(), yPx, m_rightPx - pipe.right(), widths.outsidePx), scaleOutInk());
        if (hasRoom)
            drawLine(painter, {words.x(), words.top(), words.width(), 17},
                     qText(formatShort(system.adapterGbpsPerGpu() / 8) +
                           (system.hasOtherChips ? " GB/s per chip" : " GB/s per GPU")),
                     uiFont(11), scaleOutInk());
        words.setTop(yPx + widths.outsidePx);
    }
    if (words.height() >= 14)
        paintDomainTag(painter, words.center() - QPointF(0, hasRoom ? 8 : 0), words.width(), domains);
    if (hasRoom)
        drawLine(painter, {words.x(), words.center().y() + 1, words.width(), 17},
                 qText(formatShort(system.scaleUpGbs) + (system.hasOtherChips ? " GB/s per chip" : " GB/s per GPU")),
                 uiFont(11), scaleUpInk(), Qt::AlignHCenter);
}

void Elevation::paintDomains(QPainter& painter) const
{
    QRectF plates;
    DomainSpan domains;
    DeviceId server;
    const auto finish = [&] {
        if (domains.isDrawn())
            paintDomain(painter, plates, domains, m_snapshot.cluster->fabric.systemOf(server));
        plates = {};
        domains = {};
    };
    for (const Slot& slot : m_type.slots) {
        const DomainSpan own = domainsOf(m_snapshot, deviceOf(slot));
        if (own.count == 0)
            continue;
        if (!domains.runsInto(own))
            finish();
        server = deviceOf(slot);
        plates |= plateOf(slot);
        domains.append(own);
    }
    for (const TrayInRack& tray : switchTrays())
        if (tray.u > 0 && m_snapshot.floor->racks[m_rack].domains.count == 1)
            plates |= plateAt(tray.u, tray.heightU);
    finish();
}

void Elevation::paint(QPainter& painter) const
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().wall, 2));
    painter.setBrush(theme().hall);
    painter.drawRoundedRect(m_bay.adjusted(-3, -4, 3, 4), 5, 5);
    const int labelStep = m_bay.height() / m_type.heightU >= 13 ? 1 : m_bay.height() / m_type.heightU >= 7 ? 2 : 4;
    for (int u = 1; u <= m_type.heightU; ++u) {
        const QRectF unit = plateAt(u, 1);
        painter.fillRect(QRectF(unit.x(), unit.top() - 1, unit.width(), 1), withAlpha(theme().muted, 0.12));
        if (u % labelStep == 0)
            drawLine(painter, {m_bay.x() - 30, unit.center().y() - 8, 22, 16}, QString::number(u), uiFont(10),
                     theme().muted, Qt::AlignRight);
    }
    paintBuiltIns(painter);
    const LinkReader reader(m_snapshot);
    for (const Slot& slot : m_type.slots) {
        if (m_rack.valid()) {
            DeviceFace(m_snapshot.cluster->fabric, deviceOf(slot), plateOf(slot)).paint(painter, m_snapshot, reader);
            continue;
        }
        const QColor body = bodyColor(m_snapshot.options(), slot.role, slot.network);
        fillRounded(painter, plateOf(slot), body, 2);
        drawLine(painter, plateOf(slot).adjusted(7, -2, -4, 2),
                 qText(slot.name + "  " + m_parts.findPart(slot.part)->name),
                 uiFont(std::clamp(static_cast<int>(plateOf(slot).height()), 9, 12)), inkOn(body));
    }
    if (showsDomains())
        paintDomains(painter);
}

} // namespace fabricscape
