#pragma once

#include "model/design/geometry.h"

#include <span>
#include <vector>

namespace fabricscape {

/// The parts of the box around a building that lie outside its walls, such as the notch of an L. Each line of `walls`
/// runs through its points, and a gap of up to `doorwayM` counts as closed. Walls that enclose little of their box are
/// taken to be only partly drawn, and then nothing is outdoors.
std::vector<Box> findOutdoorFloor(const Box& building, std::span<const std::vector<Point>> walls, double doorwayM);

} // namespace fabricscape
