#pragma once

#include "widgets/scene/results.h"

#include <QPainter>

namespace fabricscape {

enum class FigureKind : std::uint8_t { Gpus, Network, Optics, Power, Cost, Time, Interruptions };
constexpr std::size_t figureCount = 7;
constexpr int figureHeightPx = 68;
constexpr int shortFigureHeightPx = 42; ///< Without its detail.

struct Figure {
    std::string title;
    std::string value;
    std::string detail;
    std::string change; ///< How much the last edit moved it; empty if it did not.
    std::string meaning;
    bool isAlarming = false;
};

/// In the order of FigureKind. `before` is the results before the last edit, if there was one.
std::vector<Figure> headlineFigures(const Results& results, const Results* before);
void paintFigure(QPainter& painter, const QRectF& area, const Figure& figure, bool isStale);

} // namespace fabricscape
