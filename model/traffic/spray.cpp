#include "model/traffic/spray.h"

#include "model/base/progress.h"

#include <algorithm>
#include <array>
#include <utility>

namespace fabricscape {
namespace {

/// A path has a first hop, which depends on the sender; a last hop, which depends on the receiver; and middle hops,
/// which depend on classes alone. The last hop is the first hop of the way back, so one search from each class serves
/// both. All loads here are for one pair of nodes, over their parallel edges together.
class Sprayer {
public:
    Sprayer(const TwinGraph& graph, const NodeDemands& demands)
        : m_graph(graph), m_demands(demands), m_search(graph), m_middle(graph.classEdges.values().size()),
          m_transit(graph.classes.size(), 0)
    {
        m_firstSlot.add(0);
        for (const ClassId twins : graph.classOf)
            m_firstSlot.add(m_firstSlot.back() + graph.edgesOf(twins).size());
        for (Side& side : m_sides)
            side.hops.resize(m_firstSlot.back());
        groupFlows();
        groupExchanges();
        for (const ClassId root : graph.classes.ids()) {
            reportProgress(root.index(), graph.classes.size());
            routeAt(root);
        }
        for (Side& side : m_sides)
            for (const Party& party : side.parties)
                settle(side, party);
        for (const NodeExchange& exchange : demands.exchanges)
            addNeighborPairs(exchange);
    }

    /// Bytes from a to b, and from b to a.
    std::array<double, 2> between(NodeId a, NodeId b, double capacity) const
    {
        const ClassId classA = m_graph.classOf[a];
        const ClassId classB = m_graph.classOf[b];
        const std::uint32_t position = m_graph.edgePosition(classA, classB);
        const ClassEdge& edge = m_graph.edgesOf(classA)[position];
        const std::size_t slotA = m_firstSlot[a] + position;
        const std::size_t slotB = m_firstSlot[b] + edge.reverse;
        double forward = m_sides[sending].hops[slotA] + m_sides[receiving].hops[slotB] +
                         m_middle[m_graph.classEdges.offset(classA.index()) + position];
        double back = m_sides[sending].hops[slotB] + m_sides[receiving].hops[slotA] +
                      m_middle[m_graph.classEdges.offset(classB.index()) + edge.reverse];
        if (!m_direct.empty()) {
            forward += m_direct[m_graph.arcIndex(a, b)];
            back += m_direct[m_graph.arcIndex(b, a)];
        }
        const double share = static_cast<float>(capacity) / edge.capacity;
        return {forward * share, back * share};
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

    void groupFlows()
    {
        for (const std::size_t side : {sending, receiving})
            m_sides[side].flowsByFar = Grouped<std::uint32_t>(m_graph.classes.size(), [&](auto add) {
                for (std::uint32_t index = 0; index < m_demands.flows.size(); ++index)
                    if (const NodeFlow& flow = m_demands.flows[index]; flow.from != flow.to)
                        add(m_graph.classOf[endOf(flow, 1 - side)].index(), index);
            });
    }

    void groupExchanges()
    {
        for (const std::size_t index : {sending, receiving}) {
            Side& side = m_sides[index];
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
            }
            side.firstParty.push_back(side.parties.size());
            side.partiesByClass = Grouped<std::uint32_t>(m_graph.classes.size(), [&](auto add) {
                for (std::uint32_t party = 0; party < side.parties.size(); ++party)
                    add(side.parties[party].twins.index(), party);
            });
        }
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
        for (const std::size_t side : {sending, receiving})
            forEachFacing(
                root, side, [&](const NodeFlow& flow) { routeFlow(flow, side); },
                [&](Party& party, const Party& partner) { routeParty(party, partner, side); });
        pushTransit();
    }

    void routeFlow(const NodeFlow& flow, std::size_t side)
    {
        const NodeId node = endOf(flow, side);
        if (m_search.distance(m_graph.classOf[node]) != 1)
            spread(m_graph.classOf[node], &m_sides[side].hops.data()[m_firstSlot[node]], flow.bytes,
                   side == sending ? flow.bytes : 0);
        else if (side == sending)
            addDirect(m_graph.arcIndex(flow.from, flow.to), flow.bytes);
    }

    void routeParty(Party& party, const Party& partner, std::size_t side)
    {
        if (m_search.distance(party.twins) == 1) {
            m_neighborsExchange = true;
            return;
        }
        spread(party.twins, party.hops.data(), partner.weight, side == sending ? party.weight * partner.weight : 0);
        if (party.twins != partner.twins)
            return;
        // A node sends nothing to itself.
        for (const NodeWeight& member : party.members)
            if (const auto self = std::ranges::lower_bound(partner.members, member.node, {}, &NodeWeight::node);
                self != partner.members.end() && self->node == member.node)
                spread(party.twins, &m_sides[side].hops.data()[m_firstSlot[member.node]], -member.weight * self->weight,
                       0);
    }

    /// Adds one node's `bytes` to its hops toward the root, and passes `transitBytes` on to the classes there.
    void spread(ClassId twins, double* hops, double bytes, double transitBytes)
    {
        if (m_search.distance(twins) > 1) {
            m_search.forEachStep(twins, [&](std::uint32_t position, const ClassEdge& edge, double share) {
                hops[position] += bytes * share;
                m_transit[edge.to] += transitBytes * share;
            });
        } else if (m_search.distance(twins) == 0) {
            // Twins are two links apart, through any neighbor that forwards.
            const std::span<const ClassEdge> edges = m_graph.edgesOf(twins);
            const auto pathsVia = [&](const ClassEdge& edge) {
                return m_graph.classes[edge.to].forwards ? edge.capacity * edge.capacity : 0;
            };
            double paths = 0;
            for (const ClassEdge& edge : edges)
                paths += pathsVia(edge) * m_graph.classes[edge.to].size;
            for (std::size_t position = 0; paths > 0 && position < edges.size(); ++position)
                hops[position] += bytes * pathsVia(edges[position]) / paths;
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

    /// Between neighbors the one hop depends on both ends, so those pairs are taken one by one.
    void addNeighborPairs(const NodeExchange& exchange)
    {
        if (!m_neighborsExchange)
            return;
        m_receiverWeights.resize(m_graph.classOf.size());
        for (const NodeWeight& receiver : exchange.receivers)
            m_receiverWeights[receiver.node] = receiver.weight;
        for (const NodeWeight& sender : exchange.senders)
            for (const Neighbor& neighbor : m_graph.neighborsOf(sender.node))
                addDirect(&neighbor - m_graph.neighbors.values().data(),
                          sender.weight * m_receiverWeights[neighbor.node]);
        for (const NodeWeight& receiver : exchange.receivers)
            m_receiverWeights[receiver.node] = 0;
    }

    void addDirect(std::size_t arc, double bytes)
    {
        m_direct.resize(m_graph.neighbors.values().size());
        m_direct[arc] += bytes;
    }

    const TwinGraph& m_graph;
    const NodeDemands& m_demands;
    ClassSearch m_search;
    IdVector<NodeId, std::size_t> m_firstSlot;
    std::array<Side, 2> m_sides;
    std::vector<double> m_middle;        ///< By class edge.
    std::vector<double> m_direct;        ///< By arc; empty until neighbors talk.
    IdVector<ClassId, double> m_transit; ///< What each node of the class has to pass on toward the root.
    std::vector<ClassId> m_wanted;
    bool m_neighborsExchange = false;
    IdVector<NodeId, double> m_receiverWeights;
};

} // namespace

std::vector<double> spray(const TwinGraph& graph, std::span<const Edge> edges, const NodeDemands& demands)
{
    const Sprayer sprayer(graph, demands);
    std::vector<double> bytes;
    bytes.reserve(2 * edges.size());
    for (const Edge& edge : edges) {
        const bool live = edge.capacity > 0 && edge.a != edge.b;
        const std::array<double, 2> both =
            live ? sprayer.between(edge.a, edge.b, edge.capacity) : std::array<double, 2>{};
        bytes.insert(bytes.end(), both.begin(), both.end());
    }
    return bytes;
}

} // namespace fabricscape
