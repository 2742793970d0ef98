#pragma once

#include "model/recipe/rack_plan.h"

namespace fabricscape {

/// A pod or block, or a piece of one: rows of units, with a band of switch racks across its middle.
struct Section {
    std::vector<PlannedRacks> units;
    PlannedRacks band;
};

/// Sections in a grid, with a band of higher switches across the middle of the hall.
struct HallContents {
    std::vector<Section> sections;
    PlannedRacks band;
};

/// A hall drawn with its corner at the origin. Its rows are numbered from rack 1, servers in the plan's order.
struct HallDrawing {
    double widthM = 0;
    double depthM = 0;
    std::vector<Row> rows;
    std::vector<Tray> crossTrays; ///< From west to east, each from north to south; not yet named.
};

/// The shape, of width over depth, that halls and campuses aim for: about that of a screen.
constexpr double pleasingAspect = 1.5;

HallDrawing drawHall(const HallContents& contents, const std::vector<RackType>& types);

} // namespace fabricscape
