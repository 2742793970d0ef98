#include "model/traffic/spray.h"

#include "model/base/error.h"
#include "model/base/progress.h"
#include "model/base/quantity.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace fabricscape {
namespace {

/// Fills in SprayedLoads. The last hop of a path is the first hop of the way back, so one search from each class serves
/// both.
class Sprayer {
public:
    /// Routes toward every `stride`-th class from `first` on.
    Sprayer(const TwinGraph& graph, const NodeDemands& demands, std::size_t first, std::size_t stride)
        : m_graph(graph), m_demands(demands), m_search(graph), m_middle(graph.classEdges.values().size()),
          m_transit(graph.classes.size(), 0), m_shares(m_middle.size()), m_hasShares(graph.classes.size(), 0),
          m_owed(graph.classes.size(), 0), m_pending(graph.classOf.size(), 0)
    {
        m_firstSlot.add(0);
        for (const ClassId twins : graph.classOf)
            m_firstSlot.add(m_firstSlot.back() + graph.edgesOf(twins).size());
        group(sending);
        group(receiving);
        for (std::size_t root = first; root < graph.classes.size(); root += stride) {
            reportProgress(root, graph.classes.size());
            routeAt(ClassId(root));
        }
        for (Side& side : m_sides)
            for (const Party& party : side.parties)
                settle(side, party);
    }

    /// Takes in the loads toward the other classes.
    void add(const Sprayer& other)
    {
        const auto addAll = [](std::vector<double>& own, const std::vector<double>& more) {
            own.resize(std::max(own.size(), more.size()));
            std::ranges::transform(more, own, own.begin(), std::plus());
        };
        addAll(m_sides[sending].hops, other.m_sides[sending].hops);
        addAll(m_sides[receiving].hops, other.m_sides[receiving].hops);
        addAll(m_middle, other.m_middle);
        addAll(m_direct, other.m_direct);
        m_neighborsExchange = m_neighborsExchange || other.m_neighborsExchange;
    }

    /// Between neighbors the one hop depends on both ends, so those pairs of an exchange are taken one by one.
    void addNeighborPairs()
    {
        if (!m_neighborsExchange)
            return;
        IdVector<NodeId, double> receiverWeights(m_graph.classOf.size(), 0);
        for (const NodeExchange& exchange : m_demands.exchanges) {
            for (const NodeWeight& receiver : exchange.receivers)
                receiverWeights[receiver.node] = receiver.weight;
            for (const NodeWeight& sender : exchange.senders)
                for (const Neighbor& neighbor : m_graph.neighborsOf(sender.node))
                    addDirect(&neighbor - m_graph.neighbors->values().data(),
                              sender.weight * receiverWeights[neighbor.node]);
            for (const NodeWeight& receiver : exchange.receivers)
                receiverWeights[receiver.node] = 0;
        }
    }

    SprayedLoads takeLoads()
    {
        return {std::move(m_firstSlot), std::move(m_sides[sending].hops), std::move(m_sides[receiving].hops),
                std::move(m_middle), std::move(m_direct)};
    }

private:
    static constexpr std::size_t sending = 0;
    static constexpr std::size_t receiving = 1;

    /// The nodes of one class on one side of an exchange.
    struct Party {
        std::size_t exchange = 0;
        ClassId twins;
        double weight = 0;
        std::vector<NodeWeight> members;
        std::vector<double> hops; ///< By class edge, for a member of weight 1.
    };

    struct Side {
        std::vector<double> hops; ///< By node and class edge: first hops when sending, last hops when receiving.
        Grouped<std::uint32_t> flowsByFar; ///< By the class of the flow's other end.
        std::vector<Party> parties;        ///< In the order of their exchanges.
        std::vector<std::size_t> firstParty;
        Grouped<std::uint32_t> partiesByClass;

        std::span<Party> partiesOf(std::size_t exchange)
        {
            return {parties.data() + firstParty[exchange], parties.data() + firstParty[exchange + 1]};
        }
    };

    static NodeId endOf(const NodeFlow& flow, std::size_t side) { return side == sending ? flow.from : flow.to; }

    void group(std::size_t index)
    {
        Side& side = m_sides[index];
        side.hops.resize(m_firstSlot.back());
        side.flowsByFar = Grouped<std::uint32_t>(m_graph.classes.size(), [&](auto add) {
            for (std::uint32_t number = 0; number < m_demands.flows.size(); ++number)
                if (const NodeFlow& flow = m_demands.flows[number]; flow.from != flow.to)
                    add(m_graph.classOf[endOf(flow, 1 - index)].index(), number);
        });
        for (std::size_t exchange = 0; exchange < m_demands.exchanges.size(); ++exchange) {
            side.firstParty.push_back(side.parties.size());
            std::vector<NodeWeight> members =
                index == sending ? m_demands.exchanges[exchange].senders : m_demands.exchanges[exchange].receivers;
            std::ranges::sort(members, {}, [&](const NodeWeight& member) {
                return std::pair(m_graph.classOf[member.node], member.node);
            });
            for (const NodeWeight& member : members) {
                const ClassId twins = m_graph.classOf[member.node];
                if (side.parties.size() == side.firstParty.back() || side.parties.back().twins != twins)
                    side.parties.push_back(
                        {exchange, twins, 0, {}, std::vector<double>(m_graph.edgesOf(twins).size())});
                side.parties.back().weight += member.weight;
                side.parties.back().members.push_back(member);
            }
            if (side.parties.size() - side.firstParty.back() > mostExchangeClasses)
                refuse("an all-to-all among switches or chips of more than {} different neighborhoods is over the "
                       "limit; use fewer GPUs, or smaller groups",
                       formatCount(mostExchangeClasses));
        }
        side.firstParty.push_back(side.parties.size());
        side.partiesByClass = Grouped<std::uint32_t>(m_graph.classes.size(), [&](auto add) {
            for (std::uint32_t party = 0; party < side.parties.size(); ++party)
                add(side.parties[party].twins.index(), party);
        });
    }

    /// Calls `onFlow(flow)` and `onParty(party, partner)` for all of `side` whose other end is in `root`.
    template <class OnFlow, class OnParty>
    void forEachFacing(ClassId root, std::size_t side, OnFlow onFlow, OnParty onParty)
    {
        for (const std::uint32_t flow : m_sides[side].flowsByFar[root.index()])
            onFlow(m_demands.flows[flow]);
        for (const std::uint32_t index : m_sides[1 - side].partiesByClass[root.index()])
            for (const Party& partner = m_sides[1 - side].parties[index];
                 Party & party : m_sides[side].partiesOf(partner.exchange))
                onParty(party, partner);
    }

    void routeAt(ClassId root)
    {
        m_wanted.clear();
        for (const std::size_t side : {sending, receiving})
            forEachFacing(
                root, side, [&](const NodeFlow& flow) { m_wanted.push_back(m_graph.classOf[endOf(flow, side)]); },
                [&](const Party& party, const Party&) { m_wanted.push_back(party.twins); });
        if (m_wanted.empty())
            return;
        m_search.run(root, m_wanted);
        for (const std::size_t side : {sending, receiving}) {
            forEachFacing(
                root, side, [&](const NodeFlow& flow) { routeFlow(flow, side); },
                [&](Party& party, const Party& partner) { routeParty(party, partner, side); });
            spreadPending(side);
        }
        passOnOwed();
        pushTransit();
    }

    /// All of a node's flows toward one class take the same first hops, so their bytes are added up first.
    void routeFlow(const NodeFlow& flow, std::size_t side)
    {
        const NodeId node = endOf(flow, side);
        if (m_search.distance(m_graph.classOf[node]) != 1) {
            if (m_pending[node] == 0)
                m_pendingNodes.push_back(node);
            m_pending[node] += flow.bytes;
        } else if (side == sending) {
            addDirect(m_graph.arcIndex(flow.from, flow.to), flow.bytes);
        }
    }

    void spreadPending(std::size_t side)
    {
        for (const NodeId node : m_pendingNodes) {
            const double bytes = std::exchange(m_pending[node], 0);
            spread(side, m_graph.classOf[node], &m_sides[side].hops.data()[m_firstSlot[node]], bytes, bytes);
        }
        m_pendingNodes.clear();
    }

    void routeParty(Party& party, const Party& partner, std::size_t side)
    {
        if (m_search.distance(party.twins) == 1) {
            m_neighborsExchange = true;
            return;
        }
        spread(side, party.twins, party.hops.data(), partner.weight, party.weight * partner.weight);
        if (party.twins != partner.twins)
            return;
        // A node sends nothing to itself.
        for (const NodeWeight& member : party.members)
            if (const auto self = std::ranges::lower_bound(partner.members, member.node, {}, &NodeWeight::node);
                self != partner.members.end() && self->node == member.node)
                spread(side, party.twins, &m_sides[side].hops.data()[m_firstSlot[member.node]],
                       -member.weight * self->weight, 0);
    }

    /// The part of a node's traffic toward the root that goes to each single node along each edge of its class. It is
    /// worked out once a search, since the rails of an all-to-all, and the leaves of a pod, all ask for the same.
    const double* sharesOf(ClassId twins)
    {
        double* shares = m_shares.data() + m_graph.classEdges.offset(twins.index());
        if (std::exchange(m_hasShares[twins], 1) == 0) {
            m_sharing.push_back(twins);
            std::fill_n(shares, m_graph.edgesOf(twins).size(), 0);
            m_search.forEachStep(
                twins, [&](std::uint32_t position, const ClassEdge&, double share) { shares[position] = share; });
        }
        return shares;
    }

    /// Passes what each class has sent on to the classes beyond it, and forgets the search's shares.
    void passOnOwed()
    {
        for (const ClassId twins : m_sharing) {
            const double bytes = std::exchange(m_owed[twins], 0);
            const double* shares = sharesOf(twins);
            for (const ClassEdge& edge : m_graph.edgesOf(twins))
                m_transit[edge.to] += bytes * *shares++;
            m_hasShares[twins] = 0;
        }
        m_sharing.clear();
    }

    /// Adds one node's `bytes` to its hops toward the root, and owes `transitBytes` to the classes there.
    void spread(std::size_t side, ClassId twins, double* hops, double bytes, double transitBytes)
    {
        if (m_search.distance(twins) > 1) {
            const double* shares = sharesOf(twins);
            for (std::size_t position = 0, count = m_graph.edgesOf(twins).size(); position < count; ++position)
                hops[position] += bytes * shares[position];
            m_owed[twins] += side == sending ? transitBytes : 0;
        } else if (m_search.distance(twins) == 0) {
            const std::span<const ClassEdge> edges = m_graph.edgesOf(twins);
            const double paths = m_graph.pathsBetweenTwins(twins);
            for (std::size_t position = 0; paths > 0 && position < edges.size(); ++position)
                hops[position] += bytes * m_graph.pathVia(edges[position]) / paths;
        }
    }

    void pushTransit()
    {
        for (std::size_t place = m_search.order().size(); place-- > 0;) {
            const ClassId at = m_search.order()[place];
            const double bytes = std::exchange(m_transit[at], 0);
            if (bytes == 0 || m_search.distance(at) < 2)
                continue;
            m_search.forEachStep(at, [&](std::uint32_t position, const ClassEdge& edge, double share) {
                m_middle[m_graph.classEdges.offset(at.index()) + position] += bytes * share;
                m_transit[edge.to] += bytes * share * m_graph.classes[at].size;
            });
        }
    }

    void settle(Side& side, const Party& party)
    {
        for (const NodeWeight& member : party.members)
            for (std::size_t position = 0; position < party.hops.size(); ++position)
                side.hops[m_firstSlot[member.node] + position] += member.weight * party.hops[position];
    }

    void addDirect(std::size_t arc, double bytes)
    {
        m_direct.resize(m_graph.neighbors->values().size());
        m_direct[arc] += bytes;
    }

    const TwinGraph& m_graph;
    const NodeDemands& m_demands;
    IdVector<NodeId, std::size_t> m_firstSlot;
    std::array<Side, 2> m_sides;
    ClassSearch m_search;
    std::vector<double> m_middle;        ///< By class edge.
    std::vector<double> m_direct;        ///< By arc; empty until neighbors talk.
    IdVector<ClassId, double> m_transit; ///< What each node of the class has to pass on toward the root.

    std::vector<double> m_shares; ///< By class edge, for the classes in `m_sharing`.
    std::vector<ClassId> m_sharing;
    IdVector<ClassId, std::uint8_t> m_hasShares;
    IdVector<ClassId, double> m_owed;   ///< What the nodes of the class have sent toward the root.
    IdVector<NodeId, double> m_pending; ///< The bytes of each node's flows toward the root that are yet to be spread.
    std::vector<NodeId> m_pendingNodes;
    std::vector<ClassId> m_wanted;
    bool m_neighborsExchange = false;
};

} // namespace

SprayedLoads spray(const TwinGraph& graph, const NodeDemands& demands)
{
    if (demands.empty()) // As when all stays inside the domains.
        return {};
    // The split does not depend on the machine, so that the sums are the same everywhere.
    const std::size_t parts = graph.classEdges.values().size() > 10'000 ? 2 : 1;
    std::array<std::optional<Sprayer>, 2> sprayers;
    const auto routePart = [&](std::size_t part) { sprayers[part].emplace(graph, demands, part, parts); };
    parts == 1 ? routePart(0) : together({[&] { routePart(0); }, [&] { routePart(1); }});
    Sprayer& sprayer = *sprayers[0];
    if (parts > 1)
        sprayer.add(*sprayers[1]);
    sprayer.addNeighborPairs();
    return sprayer.takeLoads();
}

std::vector<double> spray(const TwinGraph& graph, std::span<const Edge> edges, const NodeDemands& demands)
{
    const SprayedLoads loads = spray(graph, demands);
    LoadReader reader(graph, loads);
    std::vector<double> bytes(2 * edges.size());
    for (std::size_t index = 0; index < edges.size(); ++index)
        std::ranges::copy(reader.on(edges[index]), bytes.data() + 2 * index);
    return bytes;
}

} // namespace fabricscape
