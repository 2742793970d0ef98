#pragma once

#include "model/site/hall_layout.h"

namespace fabricscape {

/// Whether the top tier stands with the servers, or in two or more halls of its own in the middle of the campus, which
/// halves its longest links.
enum class TopTierHalls : std::uint8_t { Shared, Own };

/// Deals the recipe's racks into the number of halls that it asks for, or else the fewest within its limits. A pod
/// stays in one hall if it fits in one.
RackPlan planInventedHalls(const Recipe& recipe, const Catalog& catalog, const Assumptions& assumptions,
                           TopTierHalls topTier);

struct InventedSite {
    std::vector<Hall> halls;
    std::vector<HallLayout> layouts;
};

/// Builds each hall around its racks, and arranges the halls in a grid. At a `spaciousness` of 1, a campus is as large
/// as real ones of the same power. At 0 it is as tight as its aisles allow, which suits links of short reach.
InventedSite inventSite(const RackPlan& plan, const Recipe& recipe, double spaciousness);

} // namespace fabricscape
