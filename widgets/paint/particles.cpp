#include "widgets/paint/particles.h"

#include "widgets/controls/theme.h"

#include "model/base/mapped.h"
#include <QPaintEngine>
#include <QScopeGuard>
#include <numbers>

namespace fabricscape {
namespace {

constexpr double pixelsPerSecond = 55;
constexpr int spritePx = 13;
constexpr int streakDirections = 24;

/// A dark rim keeps a white dot visible on the brightest ribbon and on a light floor.
QColor rimColor()
{
    return theme().kind == ThemeKind::Dark ? QColor(40, 16, 40) : QColor(30, 20, 60);
}

/// A bright head at the place, and a tail that thins out behind it.
void paintStreak(QPainter& painter, QPointF head, QPointF direction)
{
    const QPointF aside(-direction.y(), direction.x());
    painter.setPen(QPen(withAlpha(rimColor(), 0.45), 0.6));
    painter.setBrush(Qt::white);
    painter.drawConvexPolygon(QPolygonF{head + 3.5 * direction, head + 2 * direction + 1.4 * aside,
                                        head - 5.5 * direction, head + 2 * direction - 1.4 * aside});
}

QImage sprite(double pixelRatio, int direction)
{
    const int side = std::max(1, qRound(spritePx * pixelRatio));
    QImage image(side, side, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    image.setDevicePixelRatio(pixelRatio);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    const double angle = 2 * std::numbers::pi * direction / streakDirections;
    paintStreak(painter, QPointF(spritePx, spritePx) / 2, {std::cos(angle), std::sin(angle)});
    return image;
}

} // namespace

int Particles::claim(double bytes, double lengthPx)
{
    m_owed += bytes * lengthPx * m_density;
    const double whole = std::floor(m_owed);
    m_owed -= whole;
    return static_cast<int>(whole);
}

void Particles::add(int count, const std::vector<Stretch>& route)
{
    const std::size_t first = m_pieces.size();
    double routePx = 0;
    for (const auto& [line, widthPx] : route) {
        if (line.length() > 0) {
            m_pieces.push_back({line.p1(), (line.p2() - line.p1()) / line.length(), line.length(), widthPx});
            routePx += line.length();
        }
    }
    const double shift = m_random.fraction();
    for (int dot = 0; dot < count && routePx > 0; ++dot)
        m_dots.push_back(
            {first, routePx, (dot + shift + m_random.fraction() / 2) / count * routePx, 0.45 * m_random.fraction()});
}

void Particles::addBothWays(std::array<int, 2> counts, std::vector<Stretch> route)
{
    if (counts[0] > 0)
        add(counts[0], route);
    std::ranges::reverse(route);
    for (Stretch& stretch : route)
        stretch.line = {stretch.line.p2(), stretch.line.p1()};
    if (counts[1] > 0)
        add(counts[1], route);
}

std::vector<QPointF> Particles::placesAt(double seconds) const
{
    return mapped(streaksAt(seconds), [](const Streak& streak) { return streak.place; });
}

std::vector<std::vector<QLineF>> Particles::waysOver(double seconds) const
{
    constexpr double leastPx = 1e-6;
    std::vector<std::vector<QLineF>> ways;
    for (const Dot& dot : m_dots) {
        std::vector<QLineF>& way = ways.emplace_back();
        double alongPx = std::fmod(dot.offsetPx, dot.routePx * (1 - 1e-9));
        double startPx = 0; // Where along the route the piece begins.
        const Piece* piece = &m_pieces[dot.firstPiece];
        for (double leftPx = seconds * pixelsPerSecond; leftPx > leastPx;) {
            if (const double goesPx = std::min(leftPx, startPx + piece->lengthPx - alongPx); goesPx > 0) {
                const QPointF from = piece->start + piece->direction * (alongPx - startPx) +
                                     QPointF(-piece->direction.y(), piece->direction.x()) * dot.aside * piece->widthPx;
                way.emplace_back(from, from + piece->direction * goesPx);
                alongPx += goesPx;
                leftPx -= goesPx;
            }
            startPx += piece++->lengthPx;
            if (startPx >= dot.routePx - leastPx) {
                piece = &m_pieces[dot.firstPiece];
                alongPx = startPx = 0;
            }
        }
    }
    return ways;
}

std::vector<Particles::Streak> Particles::streaksAt(double seconds) const
{
    std::vector<Streak> places;
    places.reserve(m_dots.size());
    for (const Dot& dot : m_dots) {
        double alongPx = std::fmod(dot.offsetPx + seconds * pixelsPerSecond, dot.routePx * (1 - 1e-9));
        const Piece* piece = &m_pieces[dot.firstPiece];
        for (; alongPx > piece->lengthPx; ++piece)
            alongPx -= piece->lengthPx;
        places.push_back({piece->start + piece->direction * alongPx +
                              QPointF(-piece->direction.y(), piece->direction.x()) * dot.aside * piece->widthPx,
                          piece->direction});
    }
    std::erase_if(places, [&](const Streak& streak) {
        const QPointF place = streak.place;
        return std::ranges::any_of(m_hiddenIn, [&](const QRectF& area) {
            return place.y() > area.top() && place.y() < area.bottom() && place.x() > area.left() &&
                   place.x() < area.right();
        });
    });
    return places;
}

void Particles::paint(QPainter& painter, double seconds, const QTransform& motion) const
{
    const double opacity = painter.opacity();
    painter.setOpacity(opacity * m_opacity);
    const auto restore = qScopeGuard([&] { painter.setOpacity(opacity); });
    // In a vector file, draw shapes rather than thousands of small images.
    if (painter.paintEngine()->type() != QPaintEngine::Raster) {
        for (const Streak& streak : streaksAt(seconds))
            paintStreak(painter, motion.map(streak.place), streak.direction);
        return;
    }
    std::array<QImage, streakDirections> sprites;
    for (const Streak& streak : streaksAt(seconds)) {
        const double turns = std::atan2(streak.direction.y(), streak.direction.x()) / (2 * std::numbers::pi);
        const int direction = qRound((turns + 1) * streakDirections) % streakDirections;
        if (sprites[direction].isNull())
            sprites[direction] = sprite(painter.deviceTransform().m11(), direction);
        painter.drawImage(motion.map(streak.place) - QPointF(spritePx, spritePx) / 2, sprites[direction]);
    }
}

} // namespace fabricscape
