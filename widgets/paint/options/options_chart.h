#pragma once

#include "model/options/ranking.h"

#include <QPainter>

namespace fabricscape {

/// The compared options, with everything that the chart, the card and the table need to draw them.
struct WeighedOptions {
    std::vector<OptionRow> rows;
    std::vector<OptionRow> tried; ///< Options that a search tried but did not list.
    Ranking ranking;
    OptionsPlace place;
    bool isPairAlone = false; ///< No list stands beside the card, so its options need no letters.
    bool isPlain = false;

    /// The indices of the card's first and second rows. They default to the design and the best of the others. Empty
    /// unless both options are possible.
    std::optional<std::array<std::size_t, 2>> pair() const;
};

/// A scatter plot of the options over two figures, with the frontier. Options worth a look are labeled by letter.
class OptionsChart {
public:
    /// `options` must outlive the chart.
    OptionsChart(const WeighedOptions& options, const QRectF& area);

    void paint(QPainter& painter) const;
    /// The row whose dot is at that place, if any.
    std::optional<std::size_t> rowAt(QPointF pixel) const;

private:
    struct Dot {
        std::size_t row = 0;
        QPointF pixel;
    };

    /// The row's two plotted figures, or nothing if it lacks either.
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
    /// The ticks of the horizontal and the vertical axis. Empty while there is no dot.
    std::array<std::vector<std::pair<double, QString>>, 2> m_ticks;
    std::vector<Dot> m_dots;
};

/// Paints a slide's overview: the chart, above a table of the rows that are most worth a look.
void paintOptionsOverview(QPainter& painter, QSizeF size, const WeighedOptions& options);

} // namespace fabricscape
