#pragma once

#include "widgets/paint/options/options_chart.h"

namespace fabricscape {

/// Paints a card that compares two options: what the second saves and loses, the net result, and a picture of where
/// they differ most. If there is no such pair, the card says why.
void paintOptionCard(QPainter& painter, QSizeF size, const WeighedOptions& options);

} // namespace fabricscape
