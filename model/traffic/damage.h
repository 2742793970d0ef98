#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

/// What is broken in a fabric. The default is a healthy one.
struct Damage {
    IdVector<LinkId, float> remaining; ///< The share of each link's capacity that is left; empty when all are whole.
    std::vector<LinkId> links;         ///< Those that are dead, slow or flapping.
    std::vector<DeviceId> devices;     ///< Those that are dead, in order.
    std::map<GpuId, double> slowGpus;  ///< The share of its speed that each keeps; 0 for a dead one.
    /// The damage while the flapping links are down, which they are taken to be together. Null if none flaps.
    std::shared_ptr<const Damage> whileDown;
    double downShare = 0;

    bool operator==(const Damage&) const = default;

    bool empty() const { return links.empty() && devices.empty() && slowGpus.empty(); }

    double shareOf(LinkId link) const { return remaining.empty() ? 1 : remaining[link]; }

    /// Over the times when it is up and down.
    double meanShareOf(LinkId link) const
    {
        return whileDown ? std::lerp(shareOf(link), whileDown->shareOf(link), downShare) : shareOf(link);
    }

    double speedOf(GpuId gpu) const
    {
        const auto slow = slowGpus.find(gpu);
        return slow == slowGpus.end() ? 1 : slow->second;
    }
};

} // namespace fabricscape
