#pragma once

#include "model/analysis/item.h"
#include "widgets/paint/domain_marks.h"
#include "widgets/paint/link_summary.h"

namespace fabricscape {

/// One network as tiers of boxes, folded so that no tier has more than a few dozen.
struct TopologyScene {
    struct Node {
        Fold fold;
        std::size_t tier = 0;
        std::string label;
        double left = 0; ///< `left` and `right` are shares of the drawing's width.
        double right = 0;
        std::uint8_t strand = mixed; ///< The node's rail or plane, when the tier is folded by rail or plane.
    };

    struct Tier {
        Role role = Role::Server;
        std::vector<DeviceId> devices;
        /// The member, `rail` or `plane`, by which `devices` is sorted. Null if it is sorted by neither.
        std::uint8_t Device::*strand = nullptr;
    };

    struct Bundle {
        std::uint32_t lower = 0;
        std::uint32_t upper = 0;
        LinkSummary summary;
    };

    /// Neighboring boxes of servers that share scale-up domains, or one box that holds whole domains.
    struct DomainGroup {
        std::size_t firstNode = 0;
        std::size_t lastNode = 0;
        DomainSpan domains;
    };

    Network network = Network::Compute;
    std::vector<DomainGroup> domainGroups;
    std::vector<Tier> tiers; ///< Lowest first.
    std::vector<Node> nodes;
    std::vector<Bundle> bundles; ///< Coolest first, which is the order to paint them in.
    /// Each device's index in `nodes`, or `nodes.size()` for a device of another network.
    IdVector<DeviceId, std::uint32_t> nodeOf;
    IdVector<DeviceId, float> deviceHeat;

    std::span<const DeviceId> devicesOf(const Node& node) const
    {
        return std::span(tiers[node.tier].devices).subspan(node.fold.first, node.fold.size());
    }
};

/// Builds the scene of the first network that has a visible layer.
TopologyScene buildTopologyScene(const ShownSnapshot& snapshot);
/// Returns the open folds after opening `fold`: that fold, and those in `unfolded` that contain it.
std::vector<Fold> withUnfolded(std::vector<Fold> unfolded, const Fold& fold);

Item nodeItem(const ShownSnapshot& snapshot, std::size_t node);
Item bundleItem(const ShownSnapshot& snapshot, std::size_t bundle);

} // namespace fabricscape
