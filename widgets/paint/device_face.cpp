#include "widgets/paint/device_face.h"

#include "model/base/arithmetic.h"
#include "model/fabric/names.h"
#include "widgets/controls/controls.h"
#include "widgets/paint/marks.h"

namespace fabricscape {
namespace {

constexpr double nameWidthPx = 62;
constexpr double narrowestWithGpusPx = 50;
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
    const double padPx = std::min(3.0, plate.height() / 12);
    QRectF room = plate.adjusted(
        fabric.slotOf(device).isOwnName ? std::clamp(plate.width() * 0.45, nameWidthPx, 3 * nameWidthPx) : nameWidthPx,
        padPx, -5, -padPx);
    if (fabric.gpusOf(device).size() > 0 && room.width() >= narrowestWithGpusPx) {
        m_gpuRoom = room.adjusted(0, 0, cages > 0 ? -room.width() / 2 - 4 : 0, 0);
        room.setLeft(m_gpuRoom.right() + 8);
    } else if (fabric.gpusOf(device).size() > 0 && !showsName()) {
        m_gpuRoom = plate.adjusted(3, padPx, -3, -padPx);
        return;
    }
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

void DeviceFace::paintGpus(QPainter& painter, const ShownSnapshot& snapshot) const
{
    const int gpus = static_cast<int>(m_fabric.gpusOf(m_device).size());
    double cellPx = 0;
    int columns = 1;
    for (int rows = 1; rows <= gpus && !m_gpuRoom.isNull(); rows *= 2) {
        const double fitsPx = std::min({m_gpuRoom.height() / rows, m_gpuRoom.width() / divideUp(gpus, rows), 30.0});
        if (fitsPx > cellPx) {
            cellPx = fitsPx;
            columns = divideUp(gpus, rows);
        }
    }
    if (cellPx < 3)
        return;
    const double pitchPx = std::min(m_gpuRoom.width() / columns, std::max(1.6 * cellPx, 12.0));
    const QPointF corner = m_gpuRoom.center() - QPointF(columns * pitchPx, divideUp(gpus, columns) * cellPx) / 2;
    for (const GpuId gpu : m_fabric.gpusOf(m_device)) {
        const int row = m_fabric.placeInServer(gpu) / columns;
        const QRectF cell(corner + QPointF(m_fabric.placeInServer(gpu) % columns * pitchPx, row * cellPx),
                          QSizeF(pitchPx, cellPx));
        const QColor color = snapshot.damage->speedOf(gpu) == 0 ? theme().error : gpuColor();
        const QRectF chip = cell.adjusted(pitchPx / 12, cellPx / 10, -pitchPx / 12, -cellPx / 10);
        painter.fillRect(chip, color);
        if (chip.width() >= 23 && chip.height() >= 10)
            drawLine(painter, chip.adjusted(0, -2, 0, 2), qText(withChipWords(m_fabric, "GPU")), uiFont(9),
                     inkOn(color), Qt::AlignHCenter);
    }
}

void DeviceFace::paint(QPainter& painter, const ShownSnapshot& snapshot, const LinkReader& reader) const
{
    const Device& device = m_fabric.devices[m_device];
    const ViewOptions& options = snapshot.options();
    const QColor body = bodyColor(options, device.role, device.network);
    fillRounded(painter, m_plate, body, std::min(3.0, m_plate.height() / 4));
    paintGpus(painter, snapshot);
    if (showsName()) {
        const double endPx = !m_gpuRoom.isNull() ? m_gpuRoom.x() : showsPorts() ? m_firstCage.x() : m_plate.right();
        const QRectF line(m_plate.x() + 7, m_plate.y(), endPx - m_plate.x() - 8, m_plate.height());
        const QFont font =
            uiFont(std::clamp(static_cast<int>(std::min(m_plate.height() - 1, m_plate.width() / 5)), 9, 12));
        // Elide at the left, since devices' names differ at their ends.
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
                LinkSummary alone;
                reader.addTo(alone, link);
                painter.fillRect(port, alone.ailingLinks > 0 ? QBrush(theme().error, Qt::Dense4Pattern)
                                                             : QBrush(summaryColor(options, alone)));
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
