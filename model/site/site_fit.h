#pragma once

#include "model/site/hall_layout.h"

namespace fabricscape {

/// What ends first as a site is filled.
enum class SiteLimit : std::uint8_t { Power, Floor, Network };

constexpr auto enumNames(SiteLimit)
{
    return namesInOrder("power", "floor", "network");
}

struct SiteFit {
    RackPlan plan;
    std::vector<HallLayout> layouts; ///< For each hall; that of an unused one has no racks.
    int mostGpus = 0;                ///< That the site would hold.
    SiteLimit limitedBy = SiteLimit::Power;
};

/// Finds how many of the recipe's GPUs the site's halls hold, and plans those that it asks for, in the fewest halls.
/// It refuses, with what would fit, if that is too many and the recipe will not settle for fewer.
/// `isUsable` says for each hall whether it may get racks.
SiteFit fitIntoSite(const Design& site, const Recipe& recipe, const Catalog& catalog,
                    const std::vector<bool>& isUsable);

} // namespace fabricscape
