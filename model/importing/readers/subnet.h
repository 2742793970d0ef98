#pragma once

#include "model/importing/wiring.h"

namespace fabricscape {

/// An InfiniBand subnet as its manager sees it: switch chips and adapters, and the links between their ports. Its
/// readers fill it, and `wiringOf` finds the chassis, hosts and cables that these are.
struct Subnet {
    struct Chip {
        std::string id;
        std::optional<bool> isSwitch; ///< Some formats do not say.
        int ports = 0;                ///< 0 if not stated.
        int highestPortSeen = 0;
        std::string description;
        std::string systemGuid;
        std::string guid;                      ///< Set if `id` is not the GUID.
        std::map<int, std::string> portLabels; ///< What the faceplate calls its ports, where the file has that.
    };

    using ChipId = Id<Chip>;

    struct ChipPort {
        ChipId chip;
        int port = 0;

        auto operator<=>(const ChipPort&) const = default;
    };

    struct Link {
        ChipPort a;
        ChipPort b;
        double gbps = 0; ///< 0 if not stated.
    };

    /// Returns the chip with that id, adding it if it is new. The description is stored if the chip has none yet. Both
    /// this and `join` refuse to exceed the import limits.
    ChipId chipFor(std::string_view id, std::string_view description);
    /// A link may be given from both of its ends.
    void join(ChipPort a, ChipPort b, double gbps);
    void noteDownPort(ChipPort port);

    IdVector<ChipId, Chip> chips;
    std::unordered_map<std::string, ChipId> byId;
    std::vector<Link> links;
    std::size_t downPorts = 0;
    std::size_t strayLines = 0;
};

int parseSubnetPort(std::string_view text);

Wiring wiringOf(Subnet subnet);

} // namespace fabricscape
