#pragma once

#include "widgets/paint/shown_snapshot.h"

#include <QPainter>

namespace fabricscape {

/// The model of the job on show, cut into the slices that its GPUs hold, over the pipeline's schedule with its bubble.
void paintSlicedModel(QPainter& painter, QSizeF size, const ShownSnapshot& snapshot);

} // namespace fabricscape
