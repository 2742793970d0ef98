#include "model/base/random.h"
#include "model/traffic/ecmp.h"
#include "tests/model/fixtures.h"

namespace fabricscape {
namespace {

/// Bytes on each of `edges` from node 0 to node 1, for one flow of 1 byte a key.
std::vector<double> hashedLoads(const std::vector<Edge>& edges, std::uint64_t firstKey, int flows)
{
    std::vector<Connection> connections(flows, {NodeId(0), NodeId(1), 1});
    for (Connection& connection : connections)
        connection.key = mixBits(firstKey++);
    std::vector<double> bytes(2 * edges.size());
    const TwinGraph graph = findTwins(2, NodeId(2), edges);
    std::vector<std::uint32_t> counts(bytes.size());
    Hasher(graph, edges).route(connections, bytes, counts);
    std::vector<double> loads;
    for (std::size_t arc = 0; arc < bytes.size(); arc += 2)
        loads.push_back(bytes[arc]);
    return loads;
}

/// The arcs of one connection: at each node, it draws among all the edges until one is live and leads nearer.
std::vector<std::uint32_t> plainlyHashed(const std::vector<Edge>& edges, std::size_t nodes,
                                         const Connection& connection)
{
    IdVector<NodeId, std::size_t> distances(nodes, nodes);
    distances[connection.to] = 0;
    for (int sweep = 0; sweep < 6; ++sweep) {
        for (const Edge& edge : edges) {
            if (edge.capacity > 0) {
                distances[edge.a] = std::min(distances[edge.a], distances[edge.b] + 1);
                distances[edge.b] = std::min(distances[edge.b], distances[edge.a] + 1);
            }
        }
    }
    std::vector<std::uint32_t> path;
    const auto endOf = [&](std::uint32_t arc) { return arc % 2 == 0 ? edges[arc / 2].b : edges[arc / 2].a; };
    for (NodeId at = connection.from; at != connection.to && distances[at] < nodes; at = endOf(path.back())) {
        std::vector<std::uint32_t> arcs;
        for (std::uint32_t arc = 0; arc < 2 * edges.size(); ++arc)
            if (endOf(arc ^ 1U) == at)
                arcs.push_back(arc);
        Random draws(connection.key ^ mixBits(at.index()));
        path.push_back(arcs[draws.below(arcs.size())]);
        while (edges[path.back() / 2].capacity == 0 || distances[endOf(path.back())] >= distances[at])
            path.back() = arcs[draws.below(arcs.size())];
    }
    return path;
}

} // namespace

// Three pods of four leaves and two spines, under four cores. Some links are dead, and some doubled.
TEST(Ecmp, PathsAreThoseOfPlainDrawing)
{
    constexpr std::size_t leaves = 12;
    constexpr std::size_t nodes = leaves + 6 + 4;
    for (int seed = 0; seed < 10; ++seed) {
        Random random(seed);
        std::vector<Edge> edges;
        const auto join = [&](std::size_t a, std::size_t b) {
            for (int copies = seed > 1 && random.below(12) == 0 ? 2 : 1; copies > 0; --copies)
                edges.push_back({NodeId(a), NodeId(b), seed > 0 && random.below(12) == 0 ? 0.0 : 1.0});
        };
        for (const std::size_t side : {0, 1}) {
            for (std::size_t leaf = 0; leaf < leaves; ++leaf)
                join(leaf, leaves + leaf / 4 * 2 + side);
            for (std::size_t pair = 0; pair < 6; ++pair)
                join(leaves + pair / 2 * 2 + side, leaves + 6 + 2 * side + pair % 2);
        }
        std::vector<Connection> connections(200);
        for (Connection& connection : connections)
            connection = {NodeId(random.below(leaves)), NodeId(random.below(leaves)), 1, random.next()};
        std::vector<std::vector<std::uint32_t>> paths(connections.size());
        const TwinGraph graph = findTwins(nodes, NodeId(nodes), edges);
        Hasher(graph, edges).follow(connections, [&](std::uint32_t index, std::uint32_t arc) {
            paths[index].push_back(arc);
        });
        for (std::size_t index = 0; index < connections.size(); ++index)
            EXPECT_EQ(paths[index], plainlyHashed(edges, nodes, connections[index])) << seed;
    }
}

TEST(Ecmp, ThirtyTwoFlowsLeaveAThirdOfThirtyTwoLinksIdle)
{
    const std::vector<Edge> edges(32, {NodeId(0), NodeId(1), 1});
    double idle = 0;
    double slowest = 0;
    for (int seed = 0; seed < 400; ++seed) {
        const std::vector<double> loads = hashedLoads(edges, 32 * seed, 32);
        idle += std::ranges::count(loads, 0) / 32.0 / 400;
        slowest += 1 / std::ranges::max(loads) / 400;
    }
    EXPECT_NEAR(idle, std::pow(31.0 / 32, 32), 0.01);
    EXPECT_NEAR(slowest, 0.30, 0.015);
}

TEST(Ecmp, OnlyTheFlowsOfALostLinkMove)
{
    const std::vector<Edge> whole(4, {NodeId(0), NodeId(1), 1});
    std::vector<Edge> damaged = whole;
    damaged[2].capacity = 0;
    for (std::uint64_t key = 0; key < 100; ++key) {
        const std::vector<double> before = hashedLoads(whole, key, 1);
        EXPECT_EQ(hashedLoads(damaged, key, 1) == before, before[2] == 0);
        EXPECT_EQ(std::ranges::max(hashedLoads(damaged, key, 1)), 1);
    }
}

} // namespace fabricscape
