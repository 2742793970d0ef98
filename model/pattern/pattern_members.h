#pragma once

#include "model/traffic/demands.h"

namespace fabricscape {

/// GPUs that traffic joins, however indirectly.
struct TalkingGroup {
    std::vector<GpuId> gpus;    ///< In chain order for a chain, and otherwise in GPU order.
    std::size_t likeGroups = 0; ///< How many groups the demands have, including this one.
};

/// The group of `gpu`, or the first group if that GPU takes no part. Single transfers count as one group.
TalkingGroup talkingGroupOf(const Fabric& fabric, const Demands& demands, GpuId gpu);

/// The edges of the group's first tree, from the root down. Their ends are the first GPUs of its domains.
std::vector<ChainStep> firstTreeOf(const Fabric& fabric, const Demands& demands, std::span<const GpuId> group);

/// Cuts the group into runs that are few enough to draw: GPUs, parts of domains, domains, places such as pods, or equal
/// runs of domains. A tree is cut into its top nodes and the branches below them, so that it stays a tree.
std::vector<std::span<const GpuId>> cutIntoMembers(const Fabric& fabric, const Demands& demands,
                                                   std::span<const GpuId> group);

} // namespace fabricscape
