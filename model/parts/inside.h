#pragma once

#include "model/base/text.h"

#include <optional>

namespace fabricscape {

enum class ScaleUpKind : std::uint8_t { Switched, Mesh, Torus };

constexpr auto enumNames(ScaleUpKind)
{
    return namesInOrder("switched", "mesh", "torus");
}

/// What a system does when one of its scale-up links dies. A GPU that is drained runs no job until the repair.
enum class LinkFailure : std::uint8_t { Reroutes, IsolatesGpu, DrainsServer, DrainsRack };

constexpr auto enumNames(LinkFailure)
{
    return namesInOrder("reroutes", "isolates-gpu", "drains-server", "drains-rack");
}

/// What it does when a scale-up switch dies. To stop is to drain every GPU that the switch served.
enum class SwitchFailure : std::uint8_t { Reroutes, Stops };

constexpr auto enumNames(SwitchFailure)
{
    return namesInOrder("reroutes", "stops");
}

constexpr int mostScaleUpLinksPerGpu = 128;

/// The scale-up hardware that comes with a system. The GPUs that it joins are an enclosure: a board, or a rack or two.
struct Inside {
    int gpus = 0;       ///< In one enclosure; 0 for a system that does not describe its inside.
    double linkGbs = 0; ///< One way. Where it is given, a GPU's links must add up to its scale-up bandwidth.

    /// Switched: every GPU has links to every chip, and the chips are not joined to each other.
    int chips = 0;
    int chipPorts = 0;
    std::vector<int> linksPerChip; ///< From one GPU to each chip. One number stands for all the chips.

    /// Torus: how many GPUs lie along each axis, the one that neighbors in a server share first.
    std::vector<int> shape;
    std::vector<double> axisGbs; ///< Of a link along each axis; empty where all links are alike.
    std::string circuitSwitch;   ///< The part that joins racks into a pod; empty for a torus that ends by itself.

    LinkFailure linkFailure = LinkFailure::Reroutes;
    SwitchFailure switchFailure = SwitchFailure::Reroutes;

    /// For a domain of several enclosures, which takes more chips and cables. What is left out is estimated.
    std::optional<double> chipCostUsd;
    double chipPowerW = 0;
    int addedTrayU = 0;
    std::string medium; ///< Of every cable to the second tier; empty for the cheapest that reaches.
    int linksPerCable = 0;

    /// A system that is sold as a rack: what stands in it besides servers and switch trays. Each takes 1 U.
    int serversBelowTrays = 0; ///< 0 for half of them.
    int powerShelves = 0;      ///< Half stand under the servers, and half over them.
    int managementSwitches = 0;

    int linksTo(int chip) const { return linksPerChip.empty() ? 1 : linksPerChip[chip % linksPerChip.size()]; }

    bool operator==(const Inside&) const = default;
};

} // namespace fabricscape
