#pragma once

#include "model/report/headline.h"

#include <QPainter>

namespace fabricscape {

constexpr int figureHeightPx = 68;
constexpr int shortFigureHeightPx = 42; ///< The height of a card without its line of detail.

void paintFigure(QPainter& painter, const QRectF& area, const Figure& figure, bool isStale);

} // namespace fabricscape
