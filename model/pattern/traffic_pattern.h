#pragma once

#include "model/traffic/demands.h"

namespace fabricscape {

/// Who sends to whom in one group of GPUs, read off the demands and gathered into few enough members to draw.
struct TrafficPattern {
    /// Neighboring GPUs of the group: a part of one scale-up domain, or whole domains.
    struct Member {
        GpuId first;
        GpuId last;
        int gpus = 0;
        int domains = 0;
        Point place; ///< The middle of their racks.
    };

    struct Bytes {
        double scaleUp = 0;
        double scaleOut = 0;

        double all() const { return scaleUp + scaleOut; }
    };

    struct Arrow {
        std::size_t from = 0;
        std::size_t to = 0;

        auto operator<=>(const Arrow&) const = default;
    };

    static constexpr std::size_t mostMembers = 32;

    TrafficShape shape = TrafficShape::Pairs;
    std::vector<Member> members; ///< It is empty if nothing is sent.
    /// A row for each sender. What a GPU sends to switches that add up is on the diagonal.
    std::vector<Bytes> matrix;
    /// The arrows drawn to represent the whole pattern: one ring or chain in order, one tree from its leaves up, or
    /// what one member sends.
    std::vector<Arrow> lead;
    std::vector<Arrow> ofFollowedGpu; ///< Everything that the followed GPU sends and receives.
    /// The followed GPU and the few that it talks to, one by one, where the members are too coarse to show that.
    std::shared_ptr<const TrafficPattern> closeUp;
    GpuId followedGpu;
    std::size_t followedMember = 0;
    std::size_t groups = 0; ///< How many such groups run at once.
    int gpus = 0;
    bool addsUpInDomains = false; ///< The domains' scale-up switches do the reduction.

    const Bytes& bytesOf(Arrow arrow) const { return matrix[arrow.from * members.size() + arrow.to]; }

    Bytes total() const;
};

/// Reads the pattern of the group that `followed` is in, or of the first group if that GPU takes no part.
TrafficPattern readPattern(const Fabric& fabric, const Demands& demands, GpuId followed);

} // namespace fabricscape
