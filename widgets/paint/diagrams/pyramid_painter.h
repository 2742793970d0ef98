#pragma once

#include "widgets/paint/shown_snapshot.h"

#include <QPainter>

namespace fabricscape {

/// Memory, scale-up and scale-out as bars to one scale, with the workload's traffic on each.
void paintPyramid(QPainter& painter, QSizeF size, const ShownSnapshot& snapshot);

} // namespace fabricscape
