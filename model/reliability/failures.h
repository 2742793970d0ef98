#pragma once

#include "model/bill/cluster.h"
#include "model/traffic/damage.h"

namespace fabricscape {

/// Something on the floor, found by its name. At most one member is set.
struct Target {
    RackId rack;
    DeviceId device;
    LinkId link;
    std::optional<Leg> stretch; ///< Of tray or duct.

    bool found() const { return rack.valid() || device.valid() || link.valid() || stretch; }
};

/// A rack, a device, a link by either end, or a tray or duct, whole or at one place.
Target findTarget(const Cluster& cluster, std::string_view name);
/// The links that end in the target or run through it.
std::vector<LinkId> linksOf(const Cluster& cluster, const Target& target);

struct Failure {
    std::string name;
    double remaining = 0; ///< The share of capacity that its links keep.

    bool operator==(const Failure&) const = default;
};

/// Refuses a name that is not in the cluster. `randomLinks` more links between switches fail, chosen from `seed`.
Damage damageFrom(const Cluster& cluster, std::span<const Failure> failures, int randomLinks = 0,
                  std::uint64_t seed = 0);

} // namespace fabricscape
