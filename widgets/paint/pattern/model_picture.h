#pragma once

#include "widgets/paint/shown_snapshot.h"

#include <QPainter>

namespace fabricscape {

/// Paints the job's model cut into the slices that its GPUs hold, and under it the pipeline's schedule and bubble.
void paintSlicedModel(QPainter& painter, QSizeF size, const ShownSnapshot& snapshot);

} // namespace fabricscape
