#pragma once

#include "model/options/ranking.h"

#include <QPainter>

namespace fabricscape {

/// A list of options with all that is drawn of it.
struct WeighedOptions {
    std::vector<OptionRow> rows;
    std::vector<OptionRow> tried; ///< What a search looked at and did not list.
    Ranking ranking;
    OptionsPlace place;
    bool isPairAlone = false; ///< No list stands beside the card, so its options need no letters.
    bool isPlain = false;

    /// The two rows on the card, as the first and the second. Where none is chosen, they are the design and the best of
    /// the others. Empty unless both are possible.
    std::optional<std::array<std::size_t, 2>> pair() const;
};

/// Every option as a dot over two of its figures, with the frontier. Those worth a look carry their letters.
class OptionsChart {
public:
    /// It refers to `options`.
    OptionsChart(const WeighedOptions& options, const QRectF& area);

    void paint(QPainter& painter) const;
    /// The row whose dot is at that place, if any.
    std::optional<std::size_t> rowAt(QPointF pixel) const;

private:
    struct Dot {
        std::size_t row = 0;
        QPointF pixel;
    };

    /// Empty for a row that lacks either figure.
    std::optional<QPointF> valuesOf(const OptionRow& row) const;
    QPointF pixelOf(QPointF values) const;
    void paintAxes(QPainter& painter) const;
    void paintLimit(QPainter& painter) const;
    void paintFrontier(QPainter& painter) const;
    void paintLetters(QPainter& painter) const;

    const WeighedOptions& m_options;
    OptionFigure m_across;
    OptionFigure m_up;
    QRectF m_area;
    QRectF m_plot;
    std::array<std::vector<std::pair<double, QString>>, 2> m_ticks; ///< Across, and up. Empty while there is no dot.
    std::vector<Dot> m_dots;
};

/// The chart above the rows that are most worth a look, for a slide.
void paintOptionsOverview(QPainter& painter, QSizeF size, const WeighedOptions& options);

} // namespace fabricscape
