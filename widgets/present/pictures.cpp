#include "widgets/present/pictures.h"

#include "widgets/canvas/marks.h"
#include "widgets/document/files.h"
#include "widgets/floor/floor_painter.h"
#include "widgets/present/headline.h"
#include "widgets/rack/elevation.h"
#include "widgets/style/controls.h"
#include "widgets/topology/topology_painter.h"

#include <QBuffer>

namespace fabricscape {
namespace {

void paintRackTypes(QPainter& painter, QSizeF size, const Results& results)
{
    constexpr double narrowestPx = 230;
    const Fabric& fabric = results.cluster->fabric;
    std::map<RackTypeId, RackId> examples;
    for (const RackId rack : fabric.racks.ids())
        if (examples.size() < size.width() / narrowestPx - 1 || examples.empty())
            examples.try_emplace(fabric.racks[rack].type, rack);
    const double pitchPx = std::min(420.0, size.width() / std::max<std::size_t>(1, examples.size()));
    double leftPx = (size.width() - pitchPx * examples.size()) / 2;
    for (const auto& [type, rack] : examples) {
        drawLine(painter, {leftPx, 4, pitchPx, 22}, qText(fabric.typeOf(rack).name), uiFont(13, QFont::DemiBold),
                 theme().text, Qt::AlignHCenter);
        Elevation(results, fabric.typeOf(rack), fabric.parts(), rack,
                  {leftPx + 8, 30, pitchPx - 16, size.height() - 34 - legendHeightPx})
            .paint(painter);
        leftPx += pitchPx;
    }
}

void paintView(QPainter& painter, QSizeF size, const Results& results, ViewKind view)
{
    double pixelsPerMeter = 0;
    if (view == ViewKind::Topology) {
        const TopologyPainter topology(fitTopology(size), results);
        topology.paint(painter, ItemKind::None, {});
        topology.particles().paint(painter, 0);
        topology.paintFailureMarks(painter);
    } else if (view == ViewKind::Rack) {
        paintRackTypes(painter, size, results);
    } else {
        const FloorGeometry floor(fitFloor(results, size), results);
        paintFloor(painter, floor);
        floor.particles().paint(painter, 0);
        paintFailureMarks(painter, floor);
        pixelsPerMeter = floor.camera().scale;
    }
    paintLegend(painter, {0, size.height() - legendHeightPx, size.width(), legendHeightPx}, results, pixelsPerMeter);
}

} // namespace

QImage thumbnail(const Results& results, QSize size, double pixelRatio)
{
    QImage image(size * pixelRatio, QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelRatio);
    QPainter painter(&image);
    paintFloor(painter, FloorGeometry(Camera::fitting(results.floor->bounds, size, QMarginsF(6, 6, 6, 6)), results),
               false);
    return image;
}

void paintPicture(QPainter& painter, QSizeF size, const Results& results, ViewKind view)
{
    constexpr double marginPx = 16;
    constexpr double headerPx = 64 + figureHeightPx + 8;
    painter.fillRect(QRectF({}, size), theme().canvas);
    painter.setRenderHint(QPainter::Antialiasing);
    drawLine(painter, {marginPx, 10, size.width() - 2 * marginPx, 28}, qText(results.cluster->design().name),
             uiFont(20, QFont::DemiBold), theme().text);
    drawLine(painter, {marginPx, 37, size.width() - 2 * marginPx, 20}, qText(results.impact.sentence), uiFont(13),
             theme().muted);
    const std::vector<Figure> figures = headlineFigures(results, nullptr);
    const double pitchPx = (size.width() - 2 * marginPx + 8) / figures.size();
    for (std::size_t index = 0; index < figures.size(); ++index)
        paintFigure(painter, {marginPx + index * pitchPx, 64, pitchPx - 8, figureHeightPx}, figures[index], false);
    painter.translate(0, headerPx);
    painter.setClipRect(QRectF({}, size - QSizeF(0, headerPx)));
    paintView(painter, size - QSizeF(0, headerPx), results, view);
}

QImage picture(const Results& results, ViewKind view, QSize size)
{
    constexpr QSizeF page(1280, 720);
    QImage image(size, QImage::Format_RGB32);
    image.setDevicePixelRatio(std::min(size.width() / page.width(), size.height() / page.height()));
    QPainter painter(&image);
    if (image.devicePixelRatio() < 1) // Qt applies only ratios above 1 by itself.
        painter.scale(image.devicePixelRatio(), image.devicePixelRatio());
    paintPicture(painter, image.deviceIndependentSize(), results, view);
    return image;
}

void savePng(const QImage& image, const QString& path)
{
    QBuffer png;
    image.save(&png, "PNG");
    writeFile(path, [&](const Sink& sink) { sink({png.data().constData(), static_cast<std::size_t>(png.size())}); });
}

} // namespace fabricscape
