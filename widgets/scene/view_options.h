#pragma once

#include "model/design/design.h"

#include <set>

namespace fabricscape {

enum class Coloring : std::uint8_t { Load, Change, Tier, Medium, RackPower };

constexpr auto enumNames(Coloring)
{
    return namesInOrder("load", "change", "tier", "medium", "rack-power");
}

constexpr std::string_view titleOf(Coloring coloring)
{
    return namesInOrder("Link load", "Change since failure", "Tier", "Medium", "Rack power")[indexOf(coloring)];
}

/// Devices `first` to `last` of a tier, in the Topology view's order, drawn as one box.
struct Fold {
    Role role = Role::Server;
    std::size_t first = 0;
    std::size_t last = 0;
    /// When it is whole pods, blocks or units: the first and last of them. Boxes of other tiers for the same ones open
    /// with it.
    std::optional<std::pair<Groups, Groups>> groups;

    std::size_t size() const { return last - first; }

    bool operator==(const Fold&) const = default;
};

/// How the results are shown. None of it is saved in the design.
struct ViewOptions {
    Coloring coloring = Coloring::Load;
    std::set<std::string> hiddenLayers;
    bool showsScaleUp = true;
    std::vector<Fold> unfolded;

    bool showsHeat() const { return coloring == Coloring::Load || coloring == Coloring::Change; }

    bool operator==(const ViewOptions&) const = default;
};

} // namespace fabricscape
