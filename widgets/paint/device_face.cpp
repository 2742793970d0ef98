#include "widgets/paint/device_face.h"

#include "model/base/arithmetic.h"
#include "widgets/controls/controls.h"
#include "widgets/paint/marks.h"

namespace fabricscape {
namespace {

constexpr double nameWidthPx = 62;
constexpr double largestCagePx = 26;
constexpr double cageAspect = 1.5;

} // namespace

QColor bodyColor(const ViewOptions& options, Role role, Network network)
{
    if (role == Role::Server)
        return theme().rack;
    const QColor color = network == Network::Compute ? colorOf(role) : colorOf(network);
    return options.coloring == Coloring::Tier ? color : blend(color, theme().hall, 0.42);
}

DeviceFace::DeviceFace(const Fabric& fabric, DeviceId device, const QRectF& plate)
    : m_fabric(fabric), m_device(device), m_plate(plate)
{
    const int cages = shownCages();
    const QRectF room = plate.adjusted(
        fabric.slotOf(device).isOwnName ? std::clamp(plate.width() * 0.45, nameWidthPx, 3 * nameWidthPx) : nameWidthPx,
        std::min(3.0, plate.height() / 12), -5, -std::min(3.0, plate.height() / 12));
    for (int rows = 1; rows <= cages && rows * 4 <= room.height(); ++rows) {
        const int columns = divideUp(cages, rows);
        const double height = std::min({room.height() / rows, room.width() / columns / cageAspect, largestCagePx});
        if (height > m_cellPx.height()) {
            m_cellPx = {height * cageAspect, height};
            m_columns = columns;
            m_firstCage = {room.right() - columns * m_cellPx.width(), room.center().y() - rows * height / 2};
        }
    }
}

/// A server shows its adapters, and its other ports only as far as they are wired.
int DeviceFace::shownCages() const
{
    const Device& device = m_fabric.devices[m_device];
    if (!device.isServer())
        return device.cages;
    int cages = m_fabric.systemOf(m_device).adapterCages();
    for (const LinkId link : m_fabric.linksOf(m_device))
        cages = std::max(cages, (m_fabric.links[link].portAt(m_device) - 1) / device.lanesPerCage + 1);
    return cages;
}

QRectF DeviceFace::cageAt(int cage) const
{
    const int row = cage / m_columns;
    const double gap = m_cellPx.height() / 11;
    return QRectF(m_firstCage + QPointF(cage % m_columns * m_cellPx.width(), row * m_cellPx.height()), m_cellPx)
        .adjusted(gap, gap, -gap, -gap);
}

QRectF DeviceFace::portOf(LinkId link) const
{
    if (!showsPorts())
        return {m_plate.right(), m_plate.center().y(), 0, 0};
    const Device& device = m_fabric.devices[m_device];
    const Link& ends = m_fabric.links[link];
    const int lane = ends.portAt(m_device) - 1;
    const int lanes = ends.lanesAt(m_device);
    const QRectF cage = cageAt(lane / device.lanesPerCage);
    const double lanePx = cage.width() / device.lanesPerCage;
    return {cage.x() + lane % device.lanesPerCage * lanePx, cage.y(), lanes * lanePx, cage.height()};
}

LinkId DeviceFace::linkAt(QPointF pixel) const
{
    for (const LinkId link : m_fabric.linksOf(m_device))
        if (showsPorts() && portOf(link).contains(pixel))
            return link;
    return {};
}

void DeviceFace::paint(QPainter& painter, const ShownSnapshot& snapshot, const LinkReader& reader) const
{
    const Device& device = m_fabric.devices[m_device];
    const ViewOptions& options = snapshot.options();
    const QColor body = bodyColor(options, device.role, device.network);
    fillRounded(painter, m_plate, body, std::min(3.0, m_plate.height() / 4));
    if (device.isServer() && options.showsScaleUp)
        painter.fillRect(
            QRectF(m_plate.x() + 1, m_plate.y() + 1, std::min(4.0, m_plate.width() / 12), m_plate.height() - 2),
            options.showsHeat() ? heatColor(reader.scaleUpHeatOf(m_device)) : scaleUpColor());
    if (m_plate.height() >= 8 && m_plate.width() >= 48) {
        const QRectF line(m_plate.x() + 7, m_plate.y(),
                          showsPorts() ? m_firstCage.x() - m_plate.x() - 9 : m_plate.width() - 8, m_plate.height());
        const QFont font =
            uiFont(std::clamp(static_cast<int>(std::min(m_plate.height() - 1, m_plate.width() / 5)), 9, 12));
        // Devices' names differ at their ends.
        drawLine(painter, line,
                 QFontMetricsF(font).elidedText(qText(m_fabric.slotOf(m_device).name), Qt::ElideLeft, line.width()),
                 font, inkOn(body));
    }
    if (showsPorts()) {
        for (int cage = 0; cage < shownCages(); ++cage)
            painter.fillRect(cageAt(cage), theme().canvas);
        for (const LinkId link : m_fabric.linksOf(m_device)) {
            const double gap = std::min(m_cellPx.height() / 14, portOf(link).width() / 6);
            const QRectF port = portOf(link).adjusted(gap, gap, -gap, -gap);
            if (snapshot.damage->shareOf(link) == 0) {
                painter.setPen(QPen(theme().error, 1.2));
                painter.drawLines(
                    {QLineF(port.topLeft(), port.bottomRight()), QLineF(port.bottomLeft(), port.topRight())});
            } else if (reader.isShown(link)) {
                painter.fillRect(port, reader.colorOf(link));
            }
        }
        painter.setBrush(Qt::NoBrush);
        for (const auto& [link, status] : snapshot.floor->flaggedLinks) {
            if (m_fabric.links[link].a != m_device && m_fabric.links[link].b != m_device)
                continue;
            painter.fillRect(portOf(link), theme().canvas);
            painter.setPen(QPen(colorOf(status), 2));
            painter.drawRect(portOf(link));
        }
    }
    if (std::ranges::count(snapshot.damage->devices, m_device) > 0)
        painter.fillRect(m_plate, QBrush(theme().error, Qt::BDiagPattern));
}

} // namespace fabricscape
