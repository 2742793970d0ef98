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
    Recipe recipe;        ///< For the design's own halls, if they are the user's and not the planner's.
    bool isPlain = false; ///< The design is just what the planner draws from that, so redrawing loses nothing.

    bool operator==(const Basis&) const = default;
};

/// It takes as long as drawing the design. `cluster` was built from `design`, and may have its prices hidden.
Basis basisOf(const Design& design, const Cluster& cluster, const Catalog& shipped);

} // namespace fabricscape
