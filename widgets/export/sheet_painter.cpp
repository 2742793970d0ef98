#include "widgets/export/sheet_painter.h"

#include "model/base/quantity.h"
#include "model/design/built_ins.h"
#include "model/design/rack_load.h"
#include "widgets/controls/theme.h"

namespace fabricscape {
namespace {

constexpr QRectF borderMm(10, 10, 821, 574);
constexpr QRectF titleBlockMm(10, 534, 821, 50);
constexpr QRectF drawingRoomMm({34, 34}, SheetPainter::roomMm);
/// Smaller letters cannot be read in print, so they appear only on sheets of a larger scale.
constexpr double smallestLettersMm = 0.55;

struct LayerLook {
    const char* name; ///< The layer's name in the key, or null to leave it out of the key.
    QColor ink;
    double lineMm = 0.13;
    QColor fill = Qt::transparent;
    Qt::PenStyle style = Qt::SolidLine;
};

LayerLook lookOf(DrawingLayer layer, bool holdsSwitches)
{
    const QColor gray(135, 135, 135);
    const QColor blue(20, 100, 200);
    switch (layer) {
    case DrawingLayer::Walls: return {"Wall", Qt::black, 0.7};
    case DrawingLayer::Columns: return {"Column", Qt::black, 0.13, QColor(90, 90, 90)};
    case DrawingLayer::KeepOuts: return {"Keep clear", gray, 0.25, QColor(240, 240, 240), Qt::DashLine};
    case DrawingLayer::Existing: return {"Built earlier", gray, 0.1, QColor(238, 238, 238)};
    case DrawingLayer::Later: return {"Built later", QColor(195, 195, 195), 0.1};
    case DrawingLayer::Racks:
        return {holdsSwitches ? "Network rack" : "Server rack", Qt::black, 0.13,
                holdsSwitches ? QColor(185, 215, 250) : QColor(Qt::white)};
    case DrawingLayer::RackFronts: return {"Front of a rack", Qt::black, 0.35};
    case DrawingLayer::CoolantUnits: return {"Coolant unit", Qt::black, 0.13, QColor(185, 235, 210)};
    case DrawingLayer::PowerFeeds: return {"Power feed", Qt::black, 0.13, QColor(222, 208, 242)};
    case DrawingLayer::Trays: return {"Tray", blue, 0.25};
    case DrawingLayer::Ducts: return {"Duct", blue, 0.8};
    case DrawingLayer::Panels: return {"Patch panels, with their count", QColor(150, 40, 150), 0.25, QColor(Qt::white)};
    case DrawingLayer::TrayNames: return {nullptr, blue};
    default: return {nullptr, Qt::black, 0.18};
    }
}

void takeLook(QPainter& painter, const LayerLook& look)
{
    painter.setPen(QPen(look.ink, look.lineMm, look.style, Qt::FlatCap, Qt::MiterJoin));
    painter.setBrush(look.fill.alpha() > 0 ? QBrush(look.fill) : QBrush());
}

/// Returns the smallest whole number, not below `least`, that is one of `steps` times a power of ten.
int roundedUp(double least, std::initializer_list<double> steps)
{
    for (int decade = 1;; decade *= 10)
        for (const double step : steps)
            if (const double value = step * decade; value >= least && value == std::floor(value))
                return static_cast<int>(value);
}

/// Rounds a drawing's scale up to one that is found on a scale rule.
int roundScaleFrom(double least)
{
    return roundedUp(least, {1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 7.5});
}

QRectF rectOf(const Box& box)
{
    return {box.xM, box.yM, box.widthM, box.depthM};
}

} // namespace

void SheetPainter::write(QPointF place, double heightMm, const QString& text, Qt::Alignment side, double widthMm,
                         bool runsUp)
{
    // Font sizes are whole pixels, so one large font is scaled to the height wanted.
    const QFont font = uiFont(100);
    const QFontMetricsF metrics(font);
    const double scale = heightMm / metrics.capHeight();
    const QString line = metrics.elidedText(text.simplified(), Qt::ElideRight, widthMm / scale);
    const double share = side == Qt::AlignHCenter ? 0.5 : side == Qt::AlignRight ? 1 : 0;
    const QTransform before = m_painter.transform();
    m_painter.translate(place);
    m_painter.rotate(runsUp ? -90 : 0);
    m_painter.scale(scale, scale);
    m_painter.setFont(font);
    m_painter.drawText(QPointF(-share * metrics.horizontalAdvance(line), metrics.capHeight() / 2), line);
    m_painter.setTransform(before);
}

void SheetPainter::paintFrame(const SheetTitle& title, int scale)
{
    constexpr double blockMm = 330;
    takeLook(m_painter, {nullptr, Qt::black, 0.5});
    m_painter.drawRect(borderMm);
    m_painter.drawLine(titleBlockMm.topLeft(), titleBlockMm.topRight());
    const QRectF block(titleBlockMm.right() - blockMm, titleBlockMm.y(), blockMm, titleBlockMm.height());
    const auto field = [&](QRectF share, const QString& name, const QString& value, double lettersMm) {
        const QRectF cell(block.x() + share.x() * block.width(), block.y() + share.y() * block.height(),
                          share.width() * block.width(), share.height() * block.height());
        m_painter.drawRect(cell);
        write(cell.topLeft() + QPointF(3, 4), 2, name, Qt::AlignLeft);
        write({cell.x() + 3, cell.center().y() + 2.5}, lettersMm, value, Qt::AlignLeft, cell.width() - 6);
    };
    field({0, 0, 0.7, 0.5}, "DESIGN", title.design, 6);
    field({0.7, 0, 0.3, 0.5}, "COVERS", title.scope, 4);
    field({0, 0.5, 0.52, 0.5}, "SHEET", title.subject, 6);
    field({0.52, 0.5, 0.18, 0.5}, "NUMBER", QString("%1 of %2").arg(title.number).arg(title.count), 5);
    field({0.7, 0.5, 0.3, 0.5}, "SCALE ON A1; DIMENSIONS IN METERS", QString("1:%1").arg(scale), 5);

    // A scale bar stays correct even on a sheet that was printed smaller.
    const int meters = roundedUp(0.04 * scale, {1, 2, 5});
    const QRectF bar(titleBlockMm.x() + 8, titleBlockMm.bottom() - 9, meters * 1000.0 / scale, 2);
    m_painter.fillRect(bar.adjusted(0, 0, -bar.width() / 2, 0), Qt::black);
    m_painter.drawRect(bar);
    write({bar.right() + 3, bar.center().y()}, 2.5, QString("%1 m").arg(meters), Qt::AlignLeft);
    m_painter.setPen(QColor(200, 30, 30));
    write({titleBlockMm.x() + 8, titleBlockMm.y() - 5}, 4, title.warning, Qt::AlignLeft, titleBlockMm.width() - 16);
}

void SheetPainter::paintKey(const std::set<std::pair<DrawingLayer, bool>>& used)
{
    constexpr int rows = 3;
    for (int place = 0; const auto& [layer, holdsSwitches] : used) {
        const LayerLook look = lookOf(layer, holdsSwitches);
        if (!look.name)
            continue;
        const int column = place / rows;
        const QRectF sample(titleBlockMm.x() + 8 + column * 85, titleBlockMm.y() + 6 + place++ % rows * 9, 12, 5);
        takeLook(m_painter, look);
        if (layer == DrawingLayer::Trays || layer == DrawingLayer::Ducts || layer == DrawingLayer::RackFronts)
            m_painter.drawLine(QPointF(sample.x(), sample.center().y()), QPointF(sample.right(), sample.center().y()));
        else
            m_painter.drawRect(sample);
        m_painter.setPen(Qt::black);
        write({sample.right() + 4, sample.center().y()}, 2.8, look.name, Qt::AlignLeft);
    }
    const QPointF north(titleBlockMm.x() + 470, titleBlockMm.y() + 16);
    m_painter.setPen(Qt::black);
    write(north - QPointF(0, 6), 4, "N");
    takeLook(m_painter, {nullptr, Qt::black, 0.13, Qt::black});
    m_painter.drawPolygon(QPolygonF{{0, 0}, {5, 22}, {0, 17}, {-5, 22}}.translated(north));
}

/// Paints grid lines at round site coordinates in meters, the same coordinates that the schedule uses.
void SheetPainter::paintGrid(const Box& area, const QTransform& toPaper)
{
    constexpr double leastPitchMm = 35;
    const int stepM = roundedUp(leastPitchMm / toPaper.m11(), {1, 2, 5});
    const QRectF paper = toPaper.mapRect(rectOf(area));
    const auto addLine = [&](const QLineF& line, QPointF namePlace, const QString& name) {
        m_painter.setPen(QPen(QColor(215, 215, 215), 0.1));
        m_painter.drawLine(line);
        m_painter.setPen(QColor(90, 90, 90));
        write(namePlace, 2.5, name);
    };
    for (auto xM = std::llround(std::ceil(area.xM / stepM)) * stepM; xM <= area.rightM(); xM += stepM) {
        const double x = toPaper.map(QPointF(xM, 0)).x();
        addLine({x, paper.top() - 4, x, paper.bottom()}, {x, paper.top() - 8}, QString("x %1").arg(xM));
    }
    for (auto yM = std::llround(std::ceil(area.yM / stepM)) * stepM; yM <= area.bottomM(); yM += stepM) {
        const double y = toPaper.map(QPointF(0, yM)).y();
        addLine({paper.left() - 4, y, paper.right(), y}, {paper.left() - 13, y}, QString("y %1").arg(yM));
    }
}

void SheetPainter::paintPlan(const SiteDrawing& drawing, const Box& area, const SheetTitle& title)
{
    const int scale =
        roundScaleFrom(1000 * std::max(area.widthM / drawingRoomMm.width(), area.depthM / drawingRoomMm.height()));
    const double mmPerM = 1000.0 / scale;
    const QTransform toPaper(mmPerM, 0, 0, mmPerM, drawingRoomMm.center().x() - area.center().xM * mmPerM,
                             drawingRoomMm.center().y() - area.center().yM * mmPerM);
    const auto place = [&](Point point) { return toPaper.map(QPointF(point.xM, point.yM)); };
    paintGrid(area, toPaper);

    std::set<std::pair<DrawingLayer, bool>> used;
    m_painter.save();
    m_painter.setClipRect(toPaper.mapRect(rectOf(area)).adjusted(-1, -1, 1, 1));
    for (const auto& [layer, from, to] : drawing.strokes) {
        if (layer != DrawingLayer::RackFronts && Box::between(from, to).grown(0.01).overlaps(area)) {
            takeLook(m_painter, lookOf(layer, false));
            m_painter.drawLine(place(from), place(to));
            used.emplace(layer, false);
        }
    }
    for (const auto& [layer, box, holdsSwitches] : drawing.outlines) {
        if (box.overlaps(area)) {
            takeLook(m_painter, lookOf(layer, holdsSwitches));
            m_painter.drawRect(toPaper.mapRect(rectOf(box)));
            used.emplace(layer, holdsSwitches && layer == DrawingLayer::Racks);
        }
    }
    takeLook(m_painter, lookOf(DrawingLayer::RackFronts, false));
    for (const auto& [layer, from, to] : drawing.strokes) {
        if (layer == DrawingLayer::RackFronts && mmPerM >= 2 && area.contains(from)) {
            m_painter.drawLine(place(from), place(to));
            used.emplace(layer, false);
        }
    }
    for (const auto& [layer, center, heightM, runsUp, text] : drawing.letterings) {
        if (area.contains(center) && heightM * mmPerM >= smallestLettersMm) {
            m_painter.setPen(lookOf(layer, false).ink);
            write(place(center), heightM * mmPerM, qText(text), Qt::AlignHCenter, drawingRoomMm.width(), runsUp);
        }
    }
    m_painter.restore();
    paintKey(used);
    paintFrame(title, scale);
}

void SheetPainter::paintElevation(const Fabric& fabric, std::span<const TrayInRack> switchTrays,
                                  const RackSample& sample, QRectF room, double mmPerM)
{
    const RackType& type = fabric.typeOf(sample.rack);
    const double unitMm = standard::rackUnitM * mmPerM;
    const QRectF body(room.x() + 10, room.bottom() - type.heightU * unitMm, type.widthM * mmPerM,
                      type.heightU * unitMm);
    const double lettersMm = std::min(2.6, 0.45 * unitMm);
    takeLook(m_painter, {nullptr, Qt::black, 0.5});
    m_painter.drawRect(body);
    write({room.x(), body.top() - 16}, 4, qText(type.name), Qt::AlignLeft, room.width() - 6);
    write({room.x(), body.top() - 8}, 2.6,
          qText(fmt::format("{} × {} m, {} U: {}", type.widthM, type.depthM, type.heightU,
                            listedBriefly(sample.names, 3))),
          Qt::AlignLeft, room.width() - 6);
    for (int u = 1; u <= type.heightU; ++u)
        write({body.x() - 2, body.bottom() - (u - 0.5) * unitMm}, lettersMm * 0.85, QString::number(u), Qt::AlignRight);

    const auto mount = [&](int u, int heightU, const QColor& fill, const std::string& name) {
        const double insetMm = 0.08 * body.width();
        const QRectF plate(body.x() + insetMm, body.bottom() - (u + heightU - 1) * unitMm, body.width() - 2 * insetMm,
                           heightU * unitMm);
        takeLook(m_painter, {nullptr, Qt::black, 0.18, fill});
        m_painter.drawRect(plate);
        write(plate.center(), lettersMm, qText(name), Qt::AlignHCenter, plate.width() - 2);
    };
    for (const DeviceId device : fabric.devicesIn(sample.rack))
        mount(fabric.slotOf(device).u, fabric.heightOf(device),
              lookOf(DrawingLayer::Racks, !fabric.devices[device].isServer()).fill,
              fabric.slotOf(device).name + ": " + fabric.partOf(device).name);
    for (std::size_t index = 0; index < switchTrays.size(); ++index)
        if (switchTrays[index].u > 0)
            mount(switchTrays[index].u, switchTrays[index].heightU, QColor(255, 222, 160),
                  fmt::format("scaleup{}: scale-up switch tray", index + 1));
    for (const BuiltIn& part : builtInsOf(type, fabric.parts()))
        if (part.kind != BuiltInKind::SwitchTray)
            mount(part.u, 1, QColor(238, 238, 238),
                  part.kind == BuiltInKind::PowerShelf ? "Power shelf" : "Management switch");
}

void SheetPainter::paintElevations(const Fabric& fabric, const Grouped<TrayInRack>& switchTrays,
                                   std::span<const RackSample> racks, const SheetTitle& title)
{
    constexpr double headingMm = 22;
    const double pitchMm = drawingRoomMm.width() / racksPerSheet;
    double leastScale = 5;
    for (const auto& [rack, names] : racks)
        leastScale =
            std::max({leastScale, 1000 * fabric.typeOf(rack).widthM / (pitchMm - 20),
                      1000 * fabric.typeOf(rack).heightU * standard::rackUnitM / (drawingRoomMm.height() - headingMm)});
    const int scale = roundScaleFrom(leastScale);
    for (std::size_t place = 0; place < racks.size(); ++place)
        paintElevation(fabric, switchTrays[racks[place].rack.index()], racks[place],
                       {drawingRoomMm.x() + place * pitchMm, drawingRoomMm.y(), pitchMm, drawingRoomMm.height()},
                       1000.0 / scale);
    m_painter.setPen(Qt::black);
    write({titleBlockMm.x() + 8, titleBlockMm.y() + 10}, 2.8,
          "Seen from the front. The numbers are rack units. Servers are white, network switches blue, and scale-up "
          "switches amber.",
          Qt::AlignLeft);
    paintFrame(title, scale);
}

} // namespace fabricscape
