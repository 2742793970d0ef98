#pragma once

#include "model/importing/wiring.h"

/// What the words in a cable list's cells say.
namespace fabricscape {

/// From the type of a cable's end: NetBox's "dcim.frontport", or a role such as "spine".
struct EndType {
    Wiring::Kind kind = Wiring::Kind::Unknown;
    std::optional<Role> role;
    Wiring::Face face = Wiring::Face::Unstated;
    bool isNoFabric = false;

    static EndType of(std::string_view text);
};

struct PortWords {
    bool isNoFabric = false;
    bool isInfiniBand = false;
    double gbps = 0;
    Wiring::Face face = Wiring::Face::Unstated;

    /// Refuses a name that a spreadsheet has turned into a date.
    static PortWords of(std::string_view port);
};

/// What a cable's type or purpose says besides its medium.
struct CableWords {
    bool isNoFabric = false;
    bool isInfiniBand = false;
    std::optional<Network> network;
    double gbps = 0;

    static CableWords of(std::string_view text);
};

/// For a cable's status, such as "Down" or "Removed". One that is only planned is not gone.
bool saysCableIsGone(std::string_view status);
/// For a cell that stands for the one above it.
bool isDittoMark(std::string_view text);

} // namespace fabricscape
