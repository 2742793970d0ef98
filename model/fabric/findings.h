#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

enum class FindingKind : std::uint8_t {
    Missing,
    Extra,
    Moved,
    Slower,
    ThinUplinks,
    SlowLink,
    SharedPort,
    ThinHost,
    Island
};

constexpr auto enumNames(FindingKind)
{
    return namesInOrder("missing", "extra", "moved", "slower", "thin-uplinks", "slow-link", "shared-port", "thin-host",
                        "island");
}

/// Something amiss in real wiring.
struct Finding {
    FindingKind kind = FindingKind::Missing;
    std::string where;   ///< The device or link to show the finding on; empty if the fabric has neither end.
    std::string what;    ///< "14 of the usual 18 uplinks", "to R40-spine2:1".
    std::string planned; ///< For a cable, `planned` and `found` give its ends, as in "A:1 to B:2".
    std::string found;

    bool operator==(const Finding&) const = default;
};

/// Finds ports with more than one cable; leaves with fewer uplinks than most, thinnest first; links slower than most of
/// their tier; GPU hosts with fewer cables than most; and parts of the network that no cable joins to the rest.
std::vector<Finding> findOddities(const Fabric& capture);

/// "2 cables are missing and 1 has moved."
std::string describeFindings(std::span<const Finding> findings);

} // namespace fabricscape
