#pragma once

#include "model/base/random.h"

#include <QPainter>

namespace fabricscape {

/// Moving dots, drawn as streaks that show their direction, on routes in a picture's pixels. Their number along a route
/// follows its bytes.
class Particles {
public:
    /// One straight part of a route. Dots keep to the right of the line, within the width.
    struct Stretch {
        QLineF line;
        double widthPx = 0;
    };

    /// The most dots in one picture, however much traffic it has.
    static constexpr double budget = 1400;

    /// Sets the number of dots per byte per pixel of route. Fractions of a dot carry over to the next route.
    void setDensity(double perByteAndPixel) { m_density = perByteAndPixel; }

    /// Returns how many dots a route gets. Call it before building the route, since most routes get none.
    int claim(double bytes, double lengthPx);
    /// Adds dots to a route: `counts[0]` going forward and `counts[1]` going back. Its stretches need not join.
    void addBothWays(std::array<int, 2> counts, std::vector<Stretch> route);

    /// Hides the dots while they pass through these areas, such as labels.
    void hideIn(std::vector<QRectF> areas) { m_hiddenIn = std::move(areas); }

    /// Dims the dots, so that they do not distract from a failure on show.
    void setDimmed(bool isDimmed) { m_opacity = isDimmed ? 0.4 : 0.85; }

    bool empty() const { return m_dots.empty(); }

    std::vector<QPointF> placesAt(double seconds) const;
    /// Returns each dot's path over `seconds`, for a file that plays them in a loop.
    std::vector<std::vector<QLineF>> waysOver(double seconds) const;

    const std::vector<QRectF>& hiddenAreas() const { return m_hiddenIn; }

    double opacity() const { return m_opacity; }

    /// `motion` moves the dots without changing their size.
    void paint(QPainter& painter, double seconds, const QTransform& motion = {}) const;

private:
    struct Piece {
        QPointF start;
        QPointF direction;
        double lengthPx;
        double widthPx;
    };

    struct Dot {
        std::size_t firstPiece;
        double routePx;
        double offsetPx;
        double aside; ///< How far right of the line the dot runs, as a share of the width.
    };

    struct Streak {
        QPointF place;
        QPointF direction;
    };

    std::vector<Streak> streaksAt(double seconds) const;
    void add(int count, const std::vector<Stretch>& route);

    std::vector<Piece> m_pieces;
    std::vector<Dot> m_dots;
    std::vector<QRectF> m_hiddenIn;
    double m_density = 0;
    double m_opacity = 0.85;
    double m_owed = 0.5;
    Random m_random{1};
};

} // namespace fabricscape
