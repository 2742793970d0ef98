#include "model/base/quantity.h"
#include "model/report/scale_up_words.h"
#include "widgets/controls/controls.h"
#include "widgets/paint/inside/inside_painter.h"

/// The part of InsidePainter that lights a traced path.
namespace fabricscape {
namespace {

/// Returns the beginning of a path, up to `share` of its length.
QPolygonF firstShareOf(const QPolygonF& path, double share)
{
    double restPx = 0;
    for (qsizetype index = 1; index < path.size(); ++index)
        restPx += share * QLineF(path[index - 1], path[index]).length();
    QPolygonF part{path.front()};
    for (qsizetype index = 1; index < path.size() && restPx > 0; ++index) {
        const QLineF piece(path[index - 1], path[index]);
        part << piece.pointAt(piece.length() > restPx ? restPx / piece.length() : 1);
        restPx -= piece.length();
    }
    return part;
}

void paintBadge(QPainter& painter, QPointF center, const QString& text, const QColor& color)
{
    constexpr double radiusPx = 8;
    painter.setPen(QPen(theme().canvas, 1.5));
    painter.setBrush(color);
    painter.drawEllipse(center, radiusPx, radiusPx);
    drawLine(painter, {center - QPointF(radiusPx, radiusPx), QSizeF(2 * radiusPx, 2 * radiusPx)}, text,
             uiFont(10, QFont::DemiBold), inkOn(color), Qt::AlignHCenter);
}

QColor colorOf(const Hop& hop)
{
    return hop.isScaleUp ? scaleUpColor() : colorOf(Role::Leaf);
}

} // namespace

void InsidePainter::paintTrace(QPainter& painter, double hops) const
{
    painter.save();
    painter.setTransform(m_toScreen, true);
    painter.setRenderHint(QPainter::Antialiasing);
    const InsideScene::Shape* start = m_scene.shapeOf({.gpu = m_scene.tracedGpus[0]});
    QPointF reached = start ? start->area.center() : QPointF();
    std::vector<std::pair<QPointF, std::size_t>> badges;
    for (std::size_t index = 0; index < m_scene.trace.hops.size() && index < hops; ++index) {
        const Hop& hop = m_scene.trace.hops[index];
        const InsideScene::Wire* wire = m_scene.wireOf({.link = hop.link, .inside = hop.inside});
        if (!wire)
            continue;
        QPolygonF path = wire->lead + wire->path;
        if (QLineF(reached, path.back()).length() < QLineF(reached, path.front()).length())
            std::ranges::reverse(path);
        reached = path.back();
        for (const QPen& pen : {QPen(theme().canvas, 5), QPen(theme().text, 2.2)}) {
            painter.setPen(pen);
            painter.drawPolyline(firstShareOf(path, std::min(1.0, hops - index)));
        }
        // Neighboring hops often run side by side, so their numbers stand at different heights.
        if (hops >= index + 1.0)
            badges.emplace_back(firstShareOf(wire->path, index % 2 == 0 ? 0.38 : 0.62).back(), index);
    }
    for (const auto& [place, index] : badges)
        paintBadge(painter, place, QString::number(index + 1), colorOf(m_scene.trace.hops[index]));
    for (const std::size_t end : {0, 1})
        if (const GpuId gpu = m_scene.tracedGpus[end]; gpu.valid())
            if (const InsideScene::Shape* shape = m_scene.shapeOf({.gpu = gpu}))
                paintBadge(painter, shape->area.width() > 40 ? shape->area.topLeft() : shape->area.center(),
                           end == 0 ? "A" : "B", theme().text);
    paintFooter(painter, hops);
    painter.restore();
}

void InsidePainter::paintFooter(QPainter& painter, double hops) const
{
    constexpr std::size_t mostListed = 8;
    const QRectF& footer = m_scene.footer;
    const std::vector<Hop>& all = m_scene.trace.hops;
    if (all.empty()) {
        const auto [from, to] = m_scene.tracedGpus;
        return drawWrapped(painter, footer,
                           !from.valid()               ? m_scene.summary
                           : !to.valid() || from == to ? "Now click another GPU, in this domain or in another."
                                                       : "No live path joins these two GPUs.",
                           uiFont(13), theme().text, Qt::AlignCenter);
    }
    const std::size_t listed = std::min(all.size(), mostListed);
    const double pitchPx = std::min(230.0, footer.width() / listed);
    for (std::size_t index = 0; index < listed && index < hops; ++index) {
        const Hop& hop = all[index];
        const QRectF line(footer.center().x() + (index - listed / 2.0) * pitchPx + 22, footer.y() + 5, pitchPx - 24,
                          16);
        const bool standsForRest = index + 1 == listed && listed < all.size();
        paintBadge(painter, line.bottomLeft() - QPointF(12, 0), QString::number(index + 1), colorOf(hop));
        drawLine(painter, line, qText(capitalized(describeCarrier(hop.carrier, hop.medium))),
                 uiFont(12, QFont::DemiBold), theme().text);
        drawLine(painter, line.translated(0, 16),
                 qText(standsForRest ? "and " + counted(all.size() - listed, "more hop") : describeLengthAndSpeed(hop)),
                 uiFont(12), theme().muted);
    }
}

} // namespace fabricscape
