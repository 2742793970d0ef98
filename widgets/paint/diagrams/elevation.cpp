#include "widgets/paint/diagrams/elevation.h"

#include "model/design/rack_load.h"
#include "widgets/controls/controls.h"

namespace fabricscape {

Elevation::Elevation(const ShownSnapshot& snapshot, RackType type, const Catalog& parts, RackId rack,
                     const QRectF& area)
    : m_snapshot(snapshot), m_type(std::move(type)), m_parts(parts), m_rack(rack), m_bay(area.adjusted(28, 6, -6, -6))
{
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

/// The switch trays of a system sold as a rack stand in the free units among its servers, on a copper backplane.
void Elevation::paintScaleUpTrays(QPainter& painter) const
{
    int trays = 0;
    for (const auto& [system, count] : systemsIn(m_type, m_parts))
        trays += count * m_parts.systems[system].scaleUpTrays;
    QRectF servers;
    for (const Slot& slot : m_type.slots)
        servers |= slot.role == Role::Server ? plateOf(slot) : QRectF();
    if (trays == 0 || !m_snapshot.options().showsScaleUp)
        return;
    const QColor body = blend(scaleUpColor(), theme().hall, 0.35);
    for (int u = uAt(servers.bottom(), 0); trays > 0 && u <= m_type.heightU; ++u) {
        if (slotAt(plateAt(u, 1).center()))
            continue;
        fillRounded(painter, plateAt(u, 1), body, 2);
        drawLine(painter, plateAt(u, 1).adjusted(7, -2, 0, 2), "scale-up switch tray", uiFont(9), inkOn(body));
        servers |= plateAt(u, 1);
        --trays;
    }
    painter.fillRect(QRectF(m_bay.right() - 1, servers.top(), 4, servers.height()), scaleUpColor());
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
    paintScaleUpTrays(painter);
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
}

} // namespace fabricscape
