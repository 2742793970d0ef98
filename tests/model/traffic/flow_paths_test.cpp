#include "model/base/random.h"
#include "model/reliability/failures.h"
#include "model/traffic/paths.h"
#include "tests/model/fixtures.h"

namespace fabricscape {

// Routing spreads a flow over every link by another method, so it checks the few links that stand for them all.
TEST(FlowPaths, TheListedLinksOfASprayedFlowAreAsBusyAsAnyThatItUses)
{
    Random random(7);
    for (const Recipe& recipe :
         {Recipe{.gpus = 512}, Recipe{.gpus = 4096, .oversubscription = 3},
          Recipe{.gpus = 512, .leafSwitch = "sn5600", .dualHomed = true}, Recipe{.gpus = 128, .system = "tpu-v4"}}) {
        const Cluster cluster = clusterOf(recipe);
        const Damage damage = damageFrom(cluster, randomFailures(cluster, {}, TargetKind::Link, 9, 1));
        const LiveNetwork network = buildLiveNetwork(cluster, damage);
        std::vector<Flow> flows(12);
        for (Flow& flow : flows)
            flow = {GpuId(random.below(recipe.gpus / 2)), GpuId(recipe.gpus / 2 + random.below(recipe.gpus / 2)),
                    1 + random.fraction()};
        const FlowPaths paths = findPaths(cluster, damage, network, flows, {});
        const Routed routed = route(cluster.fabric, network, {.flows = flows}, {});
        std::map<std::uint32_t, double> listed;
        for (std::size_t part = 0; part < paths.bytes.size(); ++part)
            for (const Usage& usage : paths.usages[part])
                listed[usage.resource] += paths.bytes[part] * usage.weight;
        for (const auto& [resource, bytes] : listed)
            ASSERT_NEAR(bytes, routed.bytes[LinkId(resource / 2)][resource % 2], 1e-6);
        for (const LinkBytes& both : routed.bytes)
            for (const double bytes : both)
                ASSERT_TRUE(bytes == 0 || std::ranges::any_of(
                                              listed, [&](const auto& entry) { return entry.second > bytes - 1e-6; }));
    }
}

} // namespace fabricscape
