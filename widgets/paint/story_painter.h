#pragma once

#include "model/report/failure_story.h"

#include <QPainter>

namespace fabricscape {

/// Numbered cards that tell a failure, each with a line to its place. `places` has a pixel for each beat, or nothing
/// where the view cannot show it. The cards keep clear of each other and of those places, and where they can of
/// `drawing`.
void paintStory(QPainter& painter, const QRectF& view, std::span<const QRectF> drawing, const FailureStory& story,
                std::span<const std::optional<QPointF>> places, bool isHarmful);

} // namespace fabricscape
