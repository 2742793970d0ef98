#pragma once

#include "model/design/site.h"

#include <span>

namespace fabricscape {

/// Straight runs that join all the exits in a mesh: each to its nearest neighbors to the east and the south, and
/// further as needed. They follow the lines through the exits and `corners`, and cross a hall only where there is no
/// way around.
std::vector<std::pair<Point, Point>> routeDucts(std::span<const Point> exits, std::span<const Point> corners,
                                                std::span<const Hall> halls);

} // namespace fabricscape
