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

/// What a system does when a scale-up switch dies. Stops drains every GPU that the switch served.
enum class SwitchFailure : std::uint8_t { Reroutes, Stops };

constexpr auto enumNames(SwitchFailure)
{
    return namesInOrder("reroutes", "stops");
}

constexpr int mostScaleUpLinksPerGpu = 128;

/// The scale-up hardware that comes with a system. The GPUs that it joins are an enclosure: a board, or a rack or two.
struct Inside {
    int gpus = 0; ///< In one enclosure; 0 for a system that does not describe its inside.
    /// One link's bandwidth in one direction. If it is given, a GPU's links must add up to its scale-up bandwidth.
    double linkGbs = 0;

    /// Switched: every GPU has links to every chip, and the chips are not joined to each other.
    int chips = 0;
    int chipPorts = 0;
    std::vector<int> linksPerChip; ///< Links from one GPU to each chip. A single number applies to all chips.

    /// Torus: how many GPUs lie along each axis. The first axis is the one along which a server's GPUs are neighbors.
    std::vector<int> shape;
    std::vector<double> axisGbs; ///< A link's bandwidth along each axis; empty if all links are alike.
    std::string circuitSwitch;   ///< The part that joins racks into a pod; empty for a self-contained torus.

    LinkFailure linkFailure = LinkFailure::Reroutes;
    SwitchFailure switchFailure = SwitchFailure::Reroutes;

    /// These describe the extra chips and cables that a domain of several enclosures needs. Missing values are
    /// estimated.
    std::optional<double> chipCostUsd;
    double chipPowerW = 0;
    int addedTrayU = 0;
    std::string medium; ///< The medium of every cable to the second tier; empty to use the cheapest that reaches.
    int linksPerCable = 0;

    /// For a system sold as a rack, these describe what it holds besides servers and switch trays. Each part takes 1 U.
    int serversBelowTrays = 0; ///< With 0, half the servers are below the trays.
    int powerShelves = 0;      ///< Half stand under the servers, and half over them.
    int managementSwitches = 0;

    int linksTo(int chip) const { return linksPerChip.empty() ? 1 : linksPerChip[chip % linksPerChip.size()]; }

    bool operator==(const Inside&) const = default;
};

} // namespace fabricscape
