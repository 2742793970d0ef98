#pragma once

#include "model/bill/cluster.h"
#include "model/recipe/recipe.h"
#include "model/site/site_fit.h"

/// The planner writes ordinary designs: rows with their coolant units, trays and ducts with their sizes, and power
/// feeds. It refuses what cannot be built, and says what would fit. It routes every link on the way, and leaves that in
/// `draft`, if given, for `finishCluster`.
namespace fabricscape {

/// Builds the recipe in halls that the planner invents.
Design buildDesign(const Recipe& recipe, const Catalog& shipped, const Assumptions& assumptions = {},
                   Draft* draft = nullptr);

struct FilledSite {
    Design design;
    int mostGpus = 0; ///< How many GPUs the site could hold, which may be more than the recipe asked for.
    SiteLimit limitedBy = SiteLimit::Power;
};

/// Builds the recipe in the halls of `site`. It replaces any racks, trays, layers and plant there, and keeps everything
/// else.
FilledSite fillSite(const Design& site, Recipe recipe, const Catalog& shipped, Draft* draft = nullptr);

} // namespace fabricscape
