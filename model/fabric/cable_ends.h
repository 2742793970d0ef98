#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

/// A cable's end, in terms that a plan and a capture share.
struct KnownEnd {
    static constexpr std::uint32_t anyPort = 0;

    std::uint32_t device = 0;     ///< Its index in the plan, or past the plan's devices for one that is not there.
    std::uint32_t port = anyPort; ///< Equal for the same port of the device in both.

    auto operator<=>(const KnownEnd&) const = default;
};

struct KnownCable {
    LinkId link;
    std::array<KnownEnd, 2> ends;
};

struct KnownCables {
    std::vector<KnownCable> planned;
    std::vector<KnownCable> found;
};

/// Devices are the same if their names are, with or without a domain. So are ports, by their whole names, wherever
/// both sides name them alike. Elsewhere each device's ports are paired in the one way that fits most of its cables:
/// by the numbers in their names, or by their places.
KnownCables identifyCableEnds(const Fabric& plan, const Fabric& capture);

} // namespace fabricscape
