#include "widgets/paint/particles.h"

#include "widgets/controls/theme.h"

#include <QPaintEngine>

namespace fabricscape {
namespace {

constexpr double pixelsPerSecond = 55;
constexpr int spritePx = 9;

/// A dark rim keeps a white dot visible on the brightest ribbon and on a light floor.
QColor rimColor()
{
    return theme().kind == ThemeKind::Dark ? QColor(40, 16, 40) : QColor(30, 20, 60);
}

QImage sprite(double pixelRatio)
{
    const int side = std::max(1, qRound(spritePx * pixelRatio));
    QImage image(side, side, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    const QColor rim = rimColor();
    QRadialGradient glow(side / 2.0, side / 2.0, side / 2.0);
    glow.setStops({{0, Qt::white}, {0.3, Qt::white}, {0.48, withAlpha(rim, 0.6)}, {0.7, withAlpha(rim, 0)}});
    QPainter(&image).fillRect(image.rect(), glow);
    image.setDevicePixelRatio(pixelRatio);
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
    std::vector<QPointF> places;
    places.reserve(m_dots.size());
    for (const Dot& dot : m_dots) {
        double alongPx = std::fmod(dot.offsetPx + seconds * pixelsPerSecond, dot.routePx * (1 - 1e-9));
        const Piece* piece = &m_pieces[dot.firstPiece];
        for (; alongPx > piece->lengthPx; ++piece)
            alongPx -= piece->lengthPx;
        places.push_back(piece->start + piece->direction * alongPx +
                         QPointF(-piece->direction.y(), piece->direction.x()) * dot.aside * piece->widthPx);
    }
    std::erase_if(places, [&](QPointF place) {
        return std::ranges::any_of(m_hiddenIn, [&](const QRectF& area) {
            return place.y() > area.top() && place.y() < area.bottom() && place.x() > area.left() &&
                   place.x() < area.right();
        });
    });
    return places;
}

void Particles::paint(QPainter& painter, double seconds, const QTransform& motion) const
{
    // A drawing file keeps shapes, not thousands of images.
    if (painter.paintEngine()->type() != QPaintEngine::Raster) {
        painter.setPen(QPen(withAlpha(rimColor(), 0.6), 0.7));
        painter.setBrush(Qt::white);
        for (const QPointF place : placesAt(seconds))
            painter.drawEllipse(motion.map(place), 1.7, 1.7);
        return;
    }
    const QImage dot = sprite(painter.deviceTransform().m11());
    for (const QPointF place : placesAt(seconds))
        painter.drawImage(motion.map(place) - QPointF(spritePx, spritePx) / 2, dot);
}

} // namespace fabricscape
