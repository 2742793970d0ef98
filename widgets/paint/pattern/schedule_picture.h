#pragma once

#include "model/training/step.h"

#include <QPainter>

namespace fabricscape {

/// A card with what each stage of the pipeline does over a step, and a bar of the step's time to scale.
void paintSchedule(QPainter& painter, const QRectF& card, const Job& job, const Step& step);

} // namespace fabricscape
