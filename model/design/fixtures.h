#pragma once

#include "model/design/design.h"

/// Fixtures are the things on a floor that are no rack, tray or hall: keep-outs, dimension lines, coolant units and
/// power feeds. They go by names such as "keepout-12", "dimension-2", "cdu-3" and "feed-3".
namespace fabricscape {

std::string nameOf(const KeepOut& keepOut);
std::string nameOf(const DimensionLine& line);

struct Fixture {
    std::string name;
    Box bounds; ///< On the site.
    /// One of these three is set, and a keep-out has its hall too. They point into the design.
    const KeepOut* keepOut = nullptr;
    const DimensionLine* line = nullptr;
    const PlantUnit* unit = nullptr;
    const Hall* hall = nullptr;
};

std::vector<Fixture> fixturesOf(const Design& design);
/// Returns the fixtures with these names, in the design's order. Letter case is ignored, and unknown names are skipped.
std::vector<Fixture> fixturesNamed(const Design& design, std::span<const std::string> names);

/// The wall of its hall that a door opens in.
Facing wallOf(const KeepOut& door, const Hall& hall);

} // namespace fabricscape
