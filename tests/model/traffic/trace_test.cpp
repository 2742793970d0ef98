#include "model/traffic/trace.h"
#include "tests/model/fixtures.h"

namespace fabricscape {

TEST(Trace, CountsHopsAndEqualPaths)
{
    const Cluster cluster = clusterOf({});
    EXPECT_NEAR(trace(cluster, {}, GpuId(0), GpuId(7)).gbs, 450, 1e-9);
    EXPECT_EQ(trace(cluster, {}, GpuId(0), GpuId(8)).hops.size(), 2);
    // 16 spines, with 2 links up to each and 2 down. 3.7 µs across a spine, plus 4.9 ns a meter.
    const Trace far = trace(cluster, {}, GpuId(0), GpuId(1023));
    ASSERT_EQ(far.hops.size(), 4);
    EXPECT_EQ(far.equalPaths, 64);
    EXPECT_EQ(far.gbs, 50);
    EXPECT_NEAR(far.latencyS,
                3.7e-6 +
                    4.9e-9 * (far.hops[0].lengthM + far.hops[1].lengthM + far.hops[2].lengthM + far.hops[3].lengthM),
                1e-12);
}

TEST(Trace, RailOnlyNeedsAScaleUpHop)
{
    const Trace path = trace(clusterOf({.gpus = 256, .topology = Topology::RailOnly}), {}, GpuId(0), GpuId(14));
    ASSERT_EQ(path.hops.size(), 4);
    EXPECT_EQ(path.hops[1].to, "GPU 6");
}

} // namespace fabricscape
