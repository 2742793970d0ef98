#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fabricscape {

/// A port as people name it. Ports are numbered from 1 in a speed that belongs to the device, so a number means the
/// same place however finely the cage is split: "33" is all of port 33, and "33/2" its second half, or second quarter.
struct PortName {
    int number = 0; ///< 0 when no port was named.
    int part = 0;   ///< Counted from 1; 0 for a port that is not split.

    auto operator<=>(const PortName&) const = default;
};

std::string formatPort(PortName port);
/// Empty for text that is neither "33" nor "33/2".
std::optional<PortName> parsePort(std::string_view text);

} // namespace fabricscape
