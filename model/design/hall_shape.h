#pragma once

#include "model/design/site.h"

#include <span>
#include <vector>

/// The shape of a hall that is not a rectangle. All places are on the site.
namespace fabricscape {

/// The parts of the hall's rectangle that lie outside its walls. They may overlap each other.
std::vector<Box> outdoorsOf(const Hall& hall);

/// The hall's walls, or the lines that run `insetM` inside them. Each is a box of no width or no depth.
std::vector<Box> wallsOf(const Hall& hall, double insetM = 0);

/// How far east a label outside the hall must move so that no duct runs through it. It is 0 if the label would then
/// pass the hall's east wall.
double shiftOffDuctsM(const Box& label, const Hall& hall, std::span<const Tray> trays);

/// Cuts a line that runs along either axis into its pieces that stay `clearM` away from the outdoors. Each line is a
/// box of no width or no depth.
std::vector<Box> indoorPiecesOf(const Box& line, const std::vector<Box>& outdoors, double clearM);

} // namespace fabricscape
