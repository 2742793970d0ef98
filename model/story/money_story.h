#pragma once

#include "model/bill/cluster.h"

namespace fabricscape {

enum class MoneyPartKind : std::uint8_t { Gpus, Network, Buildings, Energy, Switches, Optics, Fiber, Copper };

struct MoneyPart {
    MoneyPartKind kind = MoneyPartKind::Gpus;
    std::string name;
    double amount = 0;
};

/// Where the money goes over the years of ownership, in dollars. While prices are hidden, it is where the power goes,
/// in watts.
struct MoneyStory {
    bool isPower = false;
    double total = 0;
    std::string totalIs;            ///< "to build it and run it for 5 years".
    std::vector<MoneyPart> parts;   ///< They sum to the total. None is zero.
    std::vector<MoneyPart> network; ///< They sum to the network's part.
    std::string leftOut;            ///< A sentence or two.

    std::string format(double amount) const;
};

MoneyStory tellMoney(const Cluster& cluster);

} // namespace fabricscape
