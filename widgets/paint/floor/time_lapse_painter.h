#pragma once

#include "model/reliability/time_lapse.h"
#include "widgets/paint/floor/floor_geometry.h"

namespace fabricscape {

/// Paints the recent failures at `nowS`: a cross until each is repaired, then a fading ring. One of them is labeled.
void paintTimeLapse(QPainter& painter, const FloorGeometry& floor, const TimeLapse& lapse, double nowS);

/// Converts `playedS` seconds of playback to simulated seconds. A whole time-lapse plays in one minute.
double timeLapseS(const TimeLapse& lapse, double playedS);

} // namespace fabricscape
