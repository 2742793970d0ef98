#pragma once

#include "widgets/paint/options/options_chart.h"

namespace fabricscape {

/// What one option saves and loses against another, the net, and the picture in which they differ most. Where there is
/// no such pair, it says why.
void paintOptionCard(QPainter& painter, QSizeF size, const WeighedOptions& options);

} // namespace fabricscape
