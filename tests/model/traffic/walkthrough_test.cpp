#include "model/traffic/walkthrough.h"
#include "tests/model/fixtures.h"

namespace fabricscape {

TEST(Walkthrough, ARingOfEightTakes14Steps)
{
    const Walkthrough ring = walkThrough(WalkthroughKind::Ring, 8);
    EXPECT_EQ(ring.steps(), 14);
    EXPECT_NEAR(ring.secondsFor(14, 1e9, 450), 0.003889, 5e-7);
    EXPECT_NEAR(ring.secondsFor(14, 1e9, 50), 0.035, 1e-12);
    // Halfway, each GPU holds exactly one finished chunk.
    for (const std::vector<std::uint32_t>& chunks : ring.states[7].holdings)
        EXPECT_EQ(std::ranges::count(chunks, 0xffU), 1);
}

TEST(Walkthrough, EveryGpuEndsWithEverythingAndNoStepSooner)
{
    for (const WalkthroughKind kind : allOf<WalkthroughKind>()) {
        for (int gpus = 2; gpus <= mostWalkthroughGpus; ++gpus) {
            std::vector<std::uint32_t> complete(gpus, (1U << gpus) - 1);
            for (int chunk = 0; chunk < gpus && kind == WalkthroughKind::AllToAll; ++chunk)
                complete[chunk] = 1U << chunk;
            const Walkthrough walk = walkThrough(kind, gpus);
            EXPECT_THAT(walk.states.back().holdings, testing::Each(complete));
            EXPECT_THAT(walk.states[walk.steps() - 1].holdings, testing::Not(testing::Each(complete)));
        }
    }
}

} // namespace fabricscape
