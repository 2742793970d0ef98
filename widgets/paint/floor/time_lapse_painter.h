#pragma once

#include "model/reliability/time_lapse.h"
#include "widgets/paint/floor/floor_geometry.h"

namespace fabricscape {

/// What has failed lately at `nowS`: a cross until it is repaired, then a fading ring. The latest restart is named.
void paintTimeLapse(QPainter& painter, const FloorGeometry& floor, const TimeLapse& lapse, double nowS);

/// How far a time-lapse has got, in its own seconds, after `playedS` on the screen. A whole one takes a minute.
double timeLapseS(const TimeLapse& lapse, double playedS);

} // namespace fabricscape
