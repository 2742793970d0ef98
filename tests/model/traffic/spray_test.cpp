#include "model/base/random.h"
#include "model/reliability/failures.h"
#include "model/traffic/simulation.h"
#include "tests/model/fixtures.h"
#include "tests/model/traffic/plain_spray.h"

namespace fabricscape {
namespace {

/// A random graph of groups, each blown up into twins, with parallel links; then some links fail or slow down.
std::vector<Edge> randomTwinRichGraph(Random& random, std::size_t& nodes)
{
    std::vector<IdRange<NodeId>> groups;
    for (int group = random.between(2, 7); group > 0; --group) {
        groups.emplace_back(NodeId(nodes), random.between(1, 3));
        nodes += groups.back().size();
    }
    std::vector<Edge> edges;
    for (std::size_t first = 0; first < groups.size(); ++first) {
        for (std::size_t second = 0; second < first; ++second) {
            const double capacity = random.between(1, 4) / 2.0;
            for (int parallel = random.between(-2, 2); parallel > 0; --parallel)
                for (const NodeId a : groups[first])
                    for (const NodeId b : groups[second])
                        edges.push_back({a, b, capacity});
        }
    }
    for (int failure = random.between(0, 4); failure > 0 && !edges.empty(); --failure)
        edges[random.below(edges.size())].capacity *= random.below(2) * 0.25;
    return edges;
}

} // namespace

TEST(Spray, TwinClassesEqualThePlainMethodOnRandomGraphs)
{
    std::size_t merged = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        Random random(seed);
        std::size_t nodes = 0;
        const std::vector<Edge> edges = randomTwinRichGraph(random, nodes);
        const NodeId firstEndpoint(nodes - random.below(2) * random.below(nodes / 2 + 1));
        NodeDemands demands{.exchanges = std::vector<NodeExchange>(2)};
        for (int flow = 0; flow < 8; ++flow)
            demands.flows.push_back({NodeId(random.below(nodes)), NodeId(random.below(nodes)), random.fraction()});
        std::vector<NodeFlow> pairs = demands.flows;
        for (NodeExchange& exchange : demands.exchanges) {
            for (std::vector<NodeWeight>* side : {&exchange.senders, &exchange.receivers})
                for (const NodeId node : IdRange(NodeId(0), nodes))
                    if (random.below(2))
                        side->push_back({node, random.fraction()});
            for (const NodeWeight& from : exchange.senders)
                for (const NodeWeight& to : exchange.receivers)
                    pairs.push_back({from.node, to.node, from.weight * to.weight});
        }
        std::vector<double> expected(2 * edges.size());
        for (const NodeFlow& flow : pairs)
            sprayPlainly(edges, firstEndpoint, flow, expected);

        const TwinGraph graph = findTwins(nodes, firstEndpoint, edges);
        merged += nodes - graph.classes.size();
        ASSERT_THAT(spray(graph, edges, demands), testing::Pointwise(testing::DoubleNear(1e-11), expected)) << seed;
    }
    EXPECT_GT(merged, 300) << "the graphs must have twins for this to test anything";
}

TEST(Spray, AnAllToAllEqualsItsPairsOnADamagedFabric)
{
    for (std::uint64_t seed = 0; seed < 2; ++seed) {
        // Three tiers of 8-port switches, under 4-GPU servers in domains of 8; the last domain is half full.
        Catalog parts = catalog();
        parts.switches[parts.findSwitch("qm9700")].cages = 4;
        parts.systems[parts.findSystem("dgx-h100")].gpusPerServer = 4;
        const Cluster cluster = buildCluster(
            buildDesign({.gpus = 28, .topology = seed % 2 ? Topology::TopOfRack : Topology::Rail, .tiers = 3}, parts));
        const Fabric& fabric = cluster.fabric;
        const Damage damage = damageFrom(cluster, randomFailures(cluster, {}, TargetKind::Link, 3, seed));

        // Here every GPU is a node, after the switches.
        const NodeId firstGpu(fabric.devices.size());
        std::vector<Edge> edges;
        for (const LinkId link : fabric.links.ids())
            edges.push_back({fabric.gpuOf(link).valid() ? firstGpu + fabric.gpuOf(link).index()
                                                        : NodeId(fabric.links[link].a.index()),
                             NodeId(fabric.links[link].b.index()), damage.shareOf(link)});
        std::vector<double> expected(2 * edges.size());
        for (const GpuId from : fabric.gpus.ids()) {
            for (const GpuId to : fabric.gpus.ids()) {
                // The GPUs of a domain on one rail share the sending to that rail, so each sends 4 slices.
                if (fabric.gpus[from].domain != fabric.gpus[to].domain &&
                    fabric.placeInServer(from) == fabric.placeInServer(to)) {
                    ASSERT_TRUE(
                        sprayPlainly(edges, firstGpu, {firstGpu + from.index(), firstGpu + to.index(), 4}, expected));
                }
            }
        }
        const Traffic traffic =
            simulate(cluster, {.collective = Collective::AllToAll, .bytes = 28, .gpus = 28}, damage);
        for (std::size_t arc = 0; arc < expected.size(); ++arc)
            ASSERT_NEAR(traffic.bytes[LinkId(arc / 2)][arc % 2], expected[arc], 1e-9) << seed;
    }
}

TEST(Spray, ParallelLinksShareEvenly)
{
    std::vector<Edge> edges(4, {NodeId(0), NodeId(1), 1});
    const NodeDemands demands{.flows = {{NodeId(0), NodeId(1), 12}}};
    EXPECT_THAT(spray(findTwins(2, NodeId(2), edges), edges, demands), ElementsAre(3, 0, 3, 0, 3, 0, 3, 0));
    edges[1].capacity = 0;
    EXPECT_THAT(spray(findTwins(2, NodeId(2), edges), edges, demands), ElementsAre(4, 0, 0, 0, 4, 0, 4, 0));
}

} // namespace fabricscape
