#pragma once

#include "model/fabric/fabric.h"

/// "R1-scaleup3" is a rack's third scale-up switch tray, and "R1-scaleup3:chip2" a chip in it. "R1-server1-scaleup3" is
/// a board's third chip. "R1-server1:gpu6:up3", or "gpu-5:up3", is a GPU's third scale-up link, and
/// "R1-scaleup3:up7" a switch's seventh link to the second tier.
namespace fabricscape {

/// A switch, one chip of a tray, or a link.
struct InsidePart {
    AssemblyId assembly;
    InsideSwitchId holder; ///< Invalid for a link.
    ChipId chip;           ///< Valid only where one chip of a tray is meant.
    InsideLinkId link;

    auto operator<=>(const InsidePart&) const = default;
};

/// "R1-scaleup3" for the tray at index 2.
std::string switchTrayName(const Fabric& fabric, RackId rack, std::size_t index);
/// The trays of a rack, in the order of their numbers.
std::vector<InsidePart> switchTraysIn(const Fabric& fabric, RackId rack);
/// The switch chips on a server's board, in the order of their numbers.
std::vector<InsidePart> switchChipsOn(const Fabric& fabric, DeviceId server);
/// Returns the part for one chip. If the chip is the only one in its switch, the part is that switch.
InsidePart chipPart(const Fabric& fabric, AssemblyId assembly, ChipId chip);

/// Returns where a switch stands or, for a link, where its lower end does.
SwitchPlace placeOfPart(const Fabric& fabric, const InsidePart& part);

std::string nameOfPart(const Fabric& fabric, const InsidePart& part);
/// Empty if nothing has that name.
std::optional<InsidePart> findInsidePart(const Fabric& fabric, std::string_view name);

} // namespace fabricscape
