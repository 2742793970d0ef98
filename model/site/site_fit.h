#pragma once

#include "model/site/hall_layout.h"

namespace fabricscape {

/// The limit that is reached first as a site is filled.
enum class SiteLimit : std::uint8_t { Power, Floor, Network };

constexpr auto enumNames(SiteLimit)
{
    return namesInOrder("power", "floor", "network");
}

struct SiteFit {
    RackPlan plan;
    std::vector<HallLayout> layouts; ///< One per hall. An unused hall's layout has no racks.
    int mostGpus = 0;                ///< How many GPUs the site could hold.
    SiteLimit limitedBy = SiteLimit::Power;
};

/// Finds how many of the recipe's GPUs the site's halls can hold, and plans the requested number in the fewest halls.
/// If they do not fit and the recipe will not settle for fewer, it refuses and says what would fit. `isUsable` says for
/// each hall whether it may get racks.
SiteFit fitIntoSite(const Design& site, const Recipe& recipe, const Catalog& catalog,
                    const std::vector<bool>& isUsable);

} // namespace fabricscape
