#pragma once

#include "model/analysis/item.h"

namespace fabricscape {

enum class Breakable : std::uint8_t { Cable, Switch, Rack, Duct };

constexpr auto enumNames(Breakable)
{
    return namesInOrder("cable", "switch", "rack", "duct");
}

/// The word for it in this cluster: where no duct carries cables, a tray stands in for one.
std::string_view nounOf(Breakable kind, const Cluster& cluster);

/// Picks an instructive thing to break: the busiest cable between switches, the switch above it, a rack of GPUs, or the
/// fullest duct. Without ducts, it cuts the longest stretch of the longest cable. Empty if the design has none.
Item exampleOf(Breakable kind, const Cluster& cluster, const Traffic& traffic);

} // namespace fabricscape
