#include "widgets/paint/marks.h"

#include "model/base/quantity.h"
#include "model/bill/plant_supply.h"
#include "widgets/controls/controls.h"

namespace fabricscape {
namespace {

/// Lays a legend out from the right.
class LegendWriter {
public:
    LegendWriter(QPainter& painter, const QRectF& room) : m_painter(painter), m_room(room) {}

    void text(const QString& words)
    {
        const double width = QFontMetricsF(uiFont(12)).horizontalAdvance(words) + 1;
        if (width <= m_room.width())
            drawLine(m_painter, take(width), words, uiFont(12), theme().muted);
    }

    void heatScale(const QString& title, const QString& low, const QString& high, QColor (*colorAt)(double))
    {
        text(high);
        const QRectF bar = take(std::clamp(m_room.width() - 190, 40.0, 110.0));
        QLinearGradient scale(bar.topLeft(), bar.topRight());
        for (const double heat : {0.0, 0.25, 0.5, 0.75, 1.0})
            scale.setColorAt(heat, colorAt(heat));
        fillRounded(m_painter, {bar.x(), bar.center().y() - 4, bar.width(), 8}, scale, 2);
        text(low);
        text(title + " ");
    }

    /// Returns whether there was room for it.
    bool swatch(const QColor& color, const QString& name)
    {
        if (QFontMetricsF(uiFont(12)).horizontalAdvance(name) + 23 > m_room.width())
            return false;
        text(name);
        const QRectF place = take(10);
        fillRounded(m_painter, {place.x(), place.center().y() - 5, 10, 10}, color, 2);
        take(0);
        return true;
    }

private:
    QRectF take(double width)
    {
        const QRectF place(m_room.right() - width, m_room.y(), width, m_room.height());
        m_room.setRight(place.x() - 6);
        return place;
    }

    QPainter& m_painter;
    QRectF m_room;
};

void paintStrandKey(LegendWriter& legend, const ShownSnapshot& snapshot)
{
    const bool byRail = snapshot.options().coloring == Coloring::Rail;
    const int count = byRail ? snapshot.floor->rails : snapshot.cluster->fabric.planes;
    const int only = byRail ? snapshot.options().onlyRail : snapshot.options().onlyPlane;
    if (only == 0)
        legend.swatch(shadeColor(Coloring::Rail, strandColors), "Shared");
    for (int strand = only > 0 ? only : std::min<int>(count, strandColors); strand >= std::max(only, 1); --strand)
        legend.swatch(strandColor(strand - 1), QString::number(strand));
    legend.text(qText(titleOf(snapshot.options().coloring)) +
                (count > int{strandColors} && only == 0 ? " (colors repeat) " : " "));
}

/// Paints a scale bar at the left of the strip, and returns the width that it took.
double paintScaleBar(QPainter& painter, const QRectF& strip, double pixelsPerMeter)
{
    constexpr double longestPx = 110;
    const double decade = std::pow(10, std::floor(std::log10(longestPx / pixelsPerMeter)));
    const double room = longestPx / pixelsPerMeter / decade;
    const double meters = decade * (room >= 5 ? 5 : room >= 2 ? 2 : 1);
    const QRectF bar(strip.x(), strip.center().y() - 4, meters * pixelsPerMeter, 8);
    for (const QRectF& stroke : {QRectF(bar.x(), bar.center().y() - 0.5, bar.width(), 1),
                                 QRectF(bar.x(), bar.y(), 1, 8), QRectF(bar.right() - 1, bar.y(), 1, 8)})
        painter.fillRect(stroke, theme().muted);
    drawLine(painter, {bar.right() + 7, strip.y(), 60, strip.height()}, qText(formatLength(meters)), uiFont(12),
             theme().muted);
    return bar.width() + 60;
}

} // namespace

void paintFailureMark(QPainter& painter, QPointF center, double radiusPx)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().error, radiusPx / 4.5, Qt::SolidLine, Qt::RoundCap));
    painter.setBrush(theme().canvas);
    painter.drawEllipse(center, radiusPx, radiusPx);
    const double arm = radiusPx * 0.42;
    painter.drawLine(center + QPointF(-arm, -arm), center + QPointF(arm, arm));
    painter.drawLine(center + QPointF(-arm, arm), center + QPointF(arm, -arm));
}

void paintAilmentMark(QPainter& painter, QPointF center)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().error, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(theme().canvas);
    painter.drawPolygon(QPolygonF{{0, -10}, {10, 7}, {-10, 7}}.translated(center));
    painter.drawLine(center + QPointF(0, -3.5), center + QPointF(0, 0.5));
    painter.drawPoint(center + QPointF(0, 4));
}

void paintSmallMark(QPainter& painter, QPointF center, const QColor& color)
{
    painter.setRenderHint(QPainter::Antialiasing, false);
    const QPoint at = center.toPoint();
    painter.fillRect(QRect(at - QPoint(4, 4), QSize(9, 9)), withAlpha(theme().canvas, color.alphaF()));
    painter.setPen(QPen(color, 0));
    painter.drawLines(
        QList<QLine>{QLine(at - QPoint(3, 3), at + QPoint(3, 3)), QLine(at - QPoint(3, -3), at + QPoint(3, -3))});
}

QColor colorOf(Status status)
{
    return std::array{theme().good, blend(theme().error, theme().muted, 0.4), theme().error}[indexOf(status)];
}

void paintLegend(QPainter& painter, const QRectF& strip, const ShownSnapshot& snapshot, double pixelsPerMeter)
{
    painter.fillRect(strip, theme().canvas);
    painter.setRenderHint(QPainter::Antialiasing);
    QRectF room = strip.adjusted(14, 0, -14, 0);
    if (pixelsPerMeter > 0)
        room.setLeft(room.left() + paintScaleBar(painter, room, pixelsPerMeter));
    LegendWriter legend(painter, room);
    const Cluster& cluster = *snapshot.cluster;
    if (cluster.fabric.racks.empty())
        return;
    switch (snapshot.options().coloring) {
    case Coloring::Load:
        legend.heatScale(snapshot.settings.inPlainWords() ? "How busy the cables are" : "Link load", "idle", "full",
                         loadColor);
        if (snapshot.options().showsScaleUp && cluster.bill.gpus > 0) {
            legend.text(" ");
            legend.swatch(scaleUpColor(), qText(snapshot.worded("Scale-up domain")));
        }
        if (!snapshot.damage->empty())
            legend.swatch(theme().error, "Trouble");
        if (const int stages = snapshot.floor->coloredStages; stages > 1 && pixelsPerMeter > 0) {
            legend.text(" ");
            legend.heatScale(snapshot.settings.inPlainWords() ? "Part of the model" : "Pipeline stage", "1",
                             QString::number(stages), stageColor);
        } else if (stages == 1 && pixelsPerMeter > 0) {
            if (legend.swatch(stageColor(0), "Copies of the model, by turns"))
                legend.swatch(stageColor(1), {});
        }
        break;
    case Coloring::Rail:
    case Coloring::Plane: paintStrandKey(legend, snapshot); break;
    case Coloring::Change: legend.heatScale("Load added (log scale)", "0.1%", "100%", loadColor); break;
    case Coloring::RackPower:
        legend.heatScale("Rack power", "0", qText(formatPower(snapshot.scale.rackPowerW)), powerColor);
        break;
    case Coloring::BuildPhase:
        for (std::size_t phase = cluster.phases.size(); phase-- > 0;)
            legend.swatch(strandColor(phase), qText(cluster.phases[phase].name));
        break;
    case Coloring::Tier:
        for (std::size_t index = cluster.design().layers.size(); index-- > 0;)
            if (const Layer* layer = &cluster.design().layers[index];
                layer->network == Network::Compute || layer->from == Role::Server)
                legend.swatch(layerColor(*layer),
                              qText(layer->network == Network::Compute ? snapshot.worded(layer->name)
                                                                       : capitalized(spoken(nameOf(layer->network)))));
        break;
    case Coloring::Medium:
        for (std::size_t kind = enumCount<MediumKind>; kind-- > 0;)
            if (std::ranges::any_of(cluster.bill.linksByLengthM,
                                    [&](const auto& entry) { return entry.second[kind] > 0; }))
                legend.swatch(colorOf(static_cast<MediumKind>(kind)), qText(titleOf(static_cast<MediumKind>(kind))));
        break;
    }
    if (snapshot.options().overlaysPattern)
        legend.text("Arrows: who sends to whom  ");
    if (const ViewOptions& options = snapshot.options(); options.onlyRail > 0 || options.onlyPlane > 0)
        legend.text(
            qText(fmt::format("Only{}{}{}    ", options.onlyRail > 0 ? fmt::format(" rail {}", options.onlyRail) : "",
                              options.onlyRail > 0 && options.onlyPlane > 0 ? " of" : "",
                              options.onlyPlane > 0 ? fmt::format(" plane {}", options.onlyPlane) : "")));
    if (pixelsPerMeter == 0)
        return;
    legend.text(" ");
    if (!snapshot.options().colorsRacks() && snapshot.options().coloring != Coloring::Tier)
        for (std::size_t tier = cluster.bill.network(Network::Compute).switchesByTier.size(); tier > 0; --tier)
            legend.swatch(colorOf(static_cast<Role>(tier)),
                          qText(snapshot.worded(capitalized(pluralOf(static_cast<Role>(tier))))));
    if (countPlant(cluster.design(), PlantKind::PowerFeed) > 0)
        legend.swatch(colorOf(PlantKind::PowerFeed), "Power feeds");
    if (countPlant(cluster.design(), PlantKind::CoolantUnit) > 0)
        legend.swatch(colorOf(PlantKind::CoolantUnit), "Coolant units");
}

void paintKey(QPainter& painter, const QRectF& strip, const std::vector<std::pair<QColor, QString>>& entries)
{
    painter.fillRect(strip, theme().canvas);
    painter.setRenderHint(QPainter::Antialiasing);
    LegendWriter legend(painter, strip.adjusted(14, 0, -14, 0));
    for (std::size_t index = entries.size(); index-- > 0;)
        legend.swatch(entries[index].first, entries[index].second);
}

void paintCallout(QPainter& painter, const QRectF& viewport, QPointF anchor, const QStringList& lines)
{
    constexpr double linePx = 18;
    constexpr double gapPx = 16;
    if (lines.empty())
        return;
    const auto fontOf = [](qsizetype line) { return line == 0 ? uiFont(13, QFont::DemiBold) : uiFont(12); };
    double width = 0;
    for (qsizetype line = 0; line < lines.size(); ++line)
        width = std::max(width, QFontMetricsF(fontOf(line)).horizontalAdvance(lines[line]));
    QRectF box(anchor + QPointF(gapPx, gapPx),
               QSizeF(std::min(width + 24, viewport.width() - 8), lines.size() * linePx + 14));
    if (box.right() > viewport.right() - 4)
        box.moveLeft(std::max(viewport.left() + 4, anchor.x() - gapPx - box.width()));
    if (box.bottom() > viewport.bottom() - 4)
        box.moveBottom(anchor.y() - gapPx);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().wall);
    painter.setBrush(withAlpha(theme().raised, 0.97));
    painter.drawRoundedRect(QRectF(box.toRect()).translated(0.5, 0.5), 7, 7);
    for (qsizetype line = 0; line < lines.size(); ++line)
        drawLine(painter, {box.x() + 11, box.y() + 7 + line * linePx, box.width() - 20, linePx}, lines[line],
                 fontOf(line), line == 0 ? theme().text : theme().muted);
}

void paintAdvice(QPainter& painter, const QRectF& viewport, const QString& title, const QString& text)
{
    const double width = std::min(440.0, viewport.width() - 40);
    const QRectF area(viewport.center().x() - width / 2, viewport.center().y() - 50, width, 28);
    drawLine(painter, area, title, uiFont(19, QFont::DemiBold), theme().text, Qt::AlignHCenter);
    painter.setFont(uiFont(14));
    painter.setPen(theme().muted);
    painter.drawText(area.adjusted(0, 36, 0, 140), Qt::AlignHCenter | Qt::TextWordWrap, text);
}

} // namespace fabricscape
