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

} // namespace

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
