#pragma once

#include "model/traffic/damage.h"
#include "model/traffic/demands.h"
#include "model/traffic/fair_share.h"
#include "model/traffic/spray.h"

namespace fabricscape {

/// The traffic demands on one assembly's scale-up links. GPUs are numbered within the assembly, so assemblies that do
/// the same work have equal demands.
struct InsideDemands {
    struct Rank {
        int gpu = 0;
        double weight = 0;

        auto operator<=>(const Rank&) const = default;
    };

    /// A group consists of the next `size` entries of `ranks`.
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
    IdVector<InsideLinkId, std::array<double, 2>> bytes; ///< The bytes from end `a` to end `b`, and back.
    IdVector<InsideLinkId, double> busyS; ///< The busy time of each link's busier direction, at full efficiency.
    /// For each GPU, the longest busy time among its own links and the uplinks of the chips that it uses.
    std::vector<double> gpuBusyS;
    double sentBytes = 0; ///< The bytes that all the GPUs send, each counted once however many links it crosses.
    /// The GPUs that a partner cannot reach. If there are any, the other fields are meaningless.
    std::vector<int> cutOff;
};

/// Routes traffic inside one assembly as `spray` does in the network: over all shortest paths, in proportion to their
/// capacities.
///
/// In an assembly without switches, a collective runs many rings at once in order to use every link. A ring or tree
/// there is therefore spread over all the links among its ranks, provided that those links connect all the ranks.
class InsideRouter {
public:
    /// `layout` must outlive the router.
    InsideRouter(const InsideLayout& layout, const InsideDamage& damage);

    InsideLoads route(const InsideDemands& demands) const;
    /// Returns the share of a transfer that each link carries. Resource 2i is link i from its end `a`, and 2i + 1 is
    /// the opposite direction.
    std::vector<Usage> usagesOf(int from, int to) const;

    /// Returns the link's speed after damage, in bytes per second.
    double capacityOf(InsideLinkId link) const { return m_capacities[link]; }

private:
    using Ranks = std::span<const InsideDemands::Rank>;

    NodeId nodeOf(int gpu) const { return NodeId(m_layout.nodes - m_layout.gpus + gpu); }

    bool reach(int from, int to) const;
    void findCutOff(Ranks ranks, std::vector<int>& cutOff) const;
    void addGroup(DomainPattern pattern, Ranks ranks, NodeDemands& routed, InsideLoads& loads) const;
    /// Spreads each rank's traffic over its links to other ranks. Returns false and adds nothing if those links do not
    /// connect all the ranks.
    bool spreadAmongNeighbors(Ranks ranks, double timesWeight, InsideLoads& loads) const;
    void reduceInSwitches(Ranks ranks, InsideLoads& loads) const;
    void timeLinks(InsideLoads& loads) const;

    const InsideLayout& m_layout;
    IdVector<InsideLinkId, double> m_capacities;
    std::vector<Edge> m_edges; ///< There is one edge per link, in link order.
    TwinGraph m_graph;
    /// For each GPU, the sorted ids of the connected components (islands) that it can send into.
    std::vector<std::vector<std::uint32_t>> m_islandsOfGpu;
};

} // namespace fabricscape
