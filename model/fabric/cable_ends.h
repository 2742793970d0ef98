#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

/// A cable's end, in terms that a plan and a capture share.
struct KnownEnd {
    static constexpr std::uint32_t anyPort = 0;

    std::uint32_t device = 0; ///< Its index in the plan, or past the plan's devices for one that is not there.
    /// The same port of a device has the same number in the plan and in the capture.
    std::uint32_t port = anyPort;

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

/// Matches the devices and ports of a plan with those of a capture. Devices match by name, with or without a DNS
/// domain. Ports match by their whole names wherever both sides name them alike. Otherwise each device's ports are
/// paired by whichever rule fits most of its cables: by the numbers in their names, or by their positions.
KnownCables identifyCableEnds(const Fabric& plan, const Fabric& capture);

} // namespace fabricscape
