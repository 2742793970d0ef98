#pragma once

#include "model/traffic/damage.h"
#include "model/traffic/demands.h"
#include "model/traffic/fair_share.h"
#include "model/traffic/spray.h"

namespace fabricscape {

/// What is asked of one assembly's scale-up links. GPUs go by their places in it, so like assemblies have equal
/// demands.
struct InsideDemands {
    struct Rank {
        int gpu = 0;
        double weight = 0;

        auto operator<=>(const Rank&) const = default;
    };

    /// The next so many of `ranks`.
    struct Group {
        DomainPattern pattern = DomainPattern::Ring;
        std::size_t size = 0;

        auto operator<=>(const Group&) const = default;
    };

    struct Pair {
        int from = 0;
        int to = 0;
        double bytes = 0;

        auto operator<=>(const Pair&) const = default;
    };

    std::vector<Group> groups;
    std::vector<Rank> ranks;
    std::vector<Pair> pairs;

    auto operator<=>(const InsideDemands&) const = default;
};

struct InsideLoads {
    IdVector<InsideLinkId, std::array<double, 2>> bytes; ///< From end `a` to end `b`, and back.
    IdVector<InsideLinkId, double> busyS;                ///< In the busier direction, at the link's full efficiency.
    /// For each GPU, that of the busiest of its own links and of those that lead up from its chips.
    std::vector<double> gpuBusyS;
    double sentBytes = 0;    ///< By all the GPUs together, however many links each byte then crosses.
    std::vector<int> cutOff; ///< The GPUs that a partner cannot reach. With any, the rest means nothing.
};

/// Routes over one assembly, as `spray` does over the network: along all shortest paths, by their capacities.
///
/// Without switches, a collective runs many rings at once so as to use every link. So there a ring or tree sends over
/// all the links among its ranks, provided that those join them all.
class InsideRouter {
public:
    /// The layout must outlive it.
    InsideRouter(const InsideLayout& layout, const InsideDamage& damage);

    InsideLoads route(const InsideDemands& demands) const;
    /// The share of a transfer that each link takes. Resource 2i is link i from its end `a`, and 2i + 1 back.
    std::vector<Usage> usagesOf(int from, int to) const;

    /// What is left of its speed, in bytes per second.
    double capacityOf(InsideLinkId link) const { return m_capacities[link]; }

private:
    using Ranks = std::span<const InsideDemands::Rank>;

    NodeId nodeOf(int gpu) const { return NodeId(m_layout.nodes - m_layout.gpus + gpu); }

    bool reach(int from, int to) const;
    void findCutOff(Ranks ranks, std::vector<int>& cutOff) const;
    void addGroup(DomainPattern pattern, Ranks ranks, NodeDemands& routed, InsideLoads& loads) const;
    /// False, with nothing added, where the links among the ranks do not join them all.
    bool spreadAmongNeighbors(Ranks ranks, double timesWeight, InsideLoads& loads) const;
    void reduceInSwitches(Ranks ranks, InsideLoads& loads) const;
    void timeLinks(InsideLoads& loads) const;

    const InsideLayout& m_layout;
    IdVector<InsideLinkId, double> m_capacities;
    std::vector<Edge> m_edges; ///< By link.
    TwinGraph m_graph;
    /// For each GPU, the connected parts of the graph that it can send into, in order.
    std::vector<std::vector<std::uint32_t>> m_islandsOfGpu;
};

} // namespace fabricscape
