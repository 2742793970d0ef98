#pragma once

#include "model/design/design.h"

namespace fabricscape {

enum class BuiltInKind : std::uint8_t { SwitchTray, PowerShelf, ManagementSwitch };

/// A part of 1 U that comes with a system sold as a rack. It has no slot, since it cannot be moved or taken out.
struct BuiltIn {
    BuiltInKind kind = BuiltInKind::SwitchTray;
    int u = 0;
};

/// Places the built-in parts. Switch trays take the first free units above the lowest server, and are listed first,
/// from the bottom up. Power shelves go below and above the servers, and management switches above those. A part that
/// finds no free unit is left out.
std::vector<BuiltIn> builtInsOf(const RackType& type, const Catalog& parts);

/// Whether a device or a built-in part is in each rack unit. Index 0 is unused.
std::vector<bool> takenUnitsOf(const RackType& type, const Catalog& parts);

} // namespace fabricscape
