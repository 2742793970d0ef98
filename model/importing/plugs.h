#pragma once

#include "model/fabric/port_name.h"
#include "model/parts/catalog.h"

/// What the matching of hosts and that of switches share.
namespace fabricscape {

constexpr std::size_t mostPartsOfAKind = 200;

/// One end of a cable, at the device that is being matched.
struct Plug {
    std::size_t cable = 0;
    std::size_t side = 0;
    std::string_view name; ///< The port's name in the file; empty if it gives none.
    std::string_view sortsAs;
    int gbps = 0;
    Network network = Network::Compute;
    std::optional<MediumKind> medium;

    /// The matching fills these in.
    PortName port;
    int portsInCage = 1;
    int cageGbps = 0;
};

using Plugs = std::span<Plug>;

/// The speed of the slowest usual cage that carries a link.
int cageSpeedFor(int gbps);

/// Turns a copy of a shipped part into an estimate of another size, with `share` of its price and power.
void markAsMade(Part& part, const std::string& id, const std::string& name, double share);

/// Adds the part unless it is there already, and returns its id. If a different part has that id, a number is appended.
template <class Parts, class Kept>
std::string keepPart(Parts& parts, Kept part)
{
    const std::string wish = part.id;
    for (int number = 2;; part.id = fmt::format("{}-{}", wish, number++)) {
        const auto same = std::ranges::find(parts, part.id, &Part::id);
        if (same == parts.end() && parts.size() == mostPartsOfAKind)
            refuse("the devices are of more than the limit of {} kinds", mostPartsOfAKind);
        if (same == parts.end() || *same == part)
            return (same == parts.end() ? parts.emplace_back(part) : *same).id;
    }
}

} // namespace fabricscape
