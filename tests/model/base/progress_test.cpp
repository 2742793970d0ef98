#include "model/base/progress.h"
#include "tests/model/fixtures.h"

namespace fabricscape {

TEST(Progress, EveryIndexIsDoneOnceAndARefusalComesBack)
{
    std::vector<int> done(100'000);
    inRuns(done.size(), [&](std::size_t first, std::size_t last) {
        inParallel(last - first, [&](std::size_t index) { ++done[first + index]; });
    });
    EXPECT_EQ(std::ranges::count(done, 1), done.size());
    EXPECT_EQ(refusalOf([] {
                  inParallel(50, [](std::size_t index) {
                      if (index == 37)
                          refuse("no");
                  });
              }),
              "no");
}

TEST(Progress, CancellingStopsTheWorkOnEveryThread)
{
    Progress progress;
    const Progress::Scope scope(&progress);
    std::atomic_int started = 0;
    EXPECT_THROW(inParallel(1000,
                            [&](std::size_t) {
                                ++started;
                                progress.cancel();
                            }),
                 Cancelled);
    EXPECT_LE(started, 8);
}

} // namespace fabricscape
