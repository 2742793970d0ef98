#pragma once

#include "model/bill/cluster.h"

namespace fabricscape {

/// The design's recipe, or for one that has none, the nearest that its floor suggests. The scale-up domain is filled
/// in.
Recipe recipeOf(const Cluster& cluster);

/// A new drawing from `recipe`, with all that `design` keeps beside its drawing: prices, assumptions, jobs and scenes.
/// A recipe for given halls keeps the design's buildings. `draft` is as for the planner.
Design redrawn(const Design& design, Recipe recipe, const Catalog& shipped, Draft* draft = nullptr);

/// What a design's options are drawn from.
struct Basis {
    Recipe recipe; ///< It uses the design's own halls if the user drew them.
    /// The design is exactly what the planner draws from `recipe`, so redrawing loses nothing.
    bool isPlain = false;

    bool operator==(const Basis&) const = default;
};

/// It takes as long as drawing the design. `cluster` was built from `design`, and may have its prices hidden.
Basis basisOf(const Design& design, const Cluster& cluster, const Catalog& shipped);

} // namespace fabricscape
