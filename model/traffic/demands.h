#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

/// Bytes from one GPU's adapter to another's.
struct Flow {
    GpuId from;
    GpuId to;
    double bytes = 0;
};

struct GpuWeight {
    GpuId gpu;
    double weight = 0;
};

/// An all-to-all, stored as a weight per GPU rather than as pairs. Each sender's adapter sends to every receiver
/// outside its own scale-up domain, and the number of bytes is the product of their two weights. Both lists are sorted
/// by GPU.
struct Exchange {
    std::vector<GpuWeight> senders;
    std::vector<GpuWeight> receivers;
};

/// Who sends to whom among the ranks that share a scale-up domain. Each rank has a weight, in bytes.
enum class DomainPattern : std::uint8_t {
    Ring,       ///< Each sends its weight to the next, and the last to the first.
    Tree,       ///< Each sends its weight to both of its neighbors: sums go one way, and results come back.
    AllPairs,   ///< Each receives its weight from every other.
    InSwitches, ///< Each sends its weight to the domain's switches, which add up and send as much back.
};

/// The traffic that stays on scale-up links.
struct DomainDemands {
    Grouped<GpuWeight> ranks; ///< Group i holds the ranks that follow `patterns[i]`.
    std::vector<DomainPattern> patterns;
    std::vector<Flow> pairs; ///< Single transfers.
};

/// One network step of a ring or tree, which must wait for another.
struct ChainStep {
    static constexpr std::uint32_t first = std::numeric_limits<std::uint32_t>::max();

    GpuId from;
    GpuId to;
    std::uint32_t after = first; ///< The index of the step that it waits for, which comes earlier in the list.
};

/// How the network steps of a collective depend on each other.
enum class StepOrder : std::uint8_t {
    AllAtOnce, ///< Every transfer starts at once, so the slowest path is the longest chain.
    Rings,
    Trees,     ///< This also covers any other dependent steps that `chains` lists.
    Unrelated, ///< Each transfer is timed by itself, so there is no chain.
};

/// The shape that a group's transfers form.
enum class TrafficShape : std::uint8_t {
    Pairs, ///< Single transfers, in no order.
    Ring,
    Chain,
    Tree,
    Hub, ///< Switches add up, and send the sum back.
    Mesh,
    Doubling, ///< Each sends to those 1, 2, 4 and so on places ahead.
    Grid,     ///< Each sends to its neighbors in a torus.
};

/// What a collective asks of the fabric.
struct Demands {
    std::vector<Flow> flows;
    std::vector<Exchange> exchanges;
    DomainDemands inDomains;
    std::vector<GpuId> ranks; ///< Every GPU that takes part.
    /// The numbers of steps that must run one after another, which determine the latency.
    double scaleUpSteps = 0;
    double networkSteps = 0;
    StepOrder stepOrder = StepOrder::AllAtOnce;
    TrafficShape shape = TrafficShape::Pairs;
    /// The steps of each group's first ring, or of its trees on the first rail. The other rails run beside them.
    std::vector<ChainStep> chains;
    double chainPasses = 0;   ///< How many times data travels a chain; a tree takes it up and then down.
    bool fansOutLast = false; ///< In a mesh, true if data crosses the network first and then spreads in its domain.
    bool reducesInScaleUp = false;
    double domains = 0;  ///< The largest number of scale-up domains that any group spans.
    double busBytes = 0; ///< A rank's buffer times the collective's bus factor, for the group where it is largest.
};

} // namespace fabricscape
