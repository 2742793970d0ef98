#include "model/design/design_delta.h"

#include "model/base/random.h"

#include <gmock/gmock.h>

namespace fabricscape {

TEST(DesignDelta, RebuildsAnyListFromAnyOther)
{
    Random random(15);
    // Few distinct names, so that keys repeat and runs break off often.
    const auto anyDesign = [&] {
        Design design{.name = std::to_string(random.below(9))};
        for (int count = random.between(0, 30); count > 0; --count) {
            design.addedLinks.push_back(
                {std::to_string(random.below(3)), std::to_string(random.below(3)), 100 << random.below(2)});
            design.rows.push_back({random.between(1, 5), random.between(1, 2)});
        }
        return design;
    };
    for (int round = 0; round < 500; ++round) {
        const Design from = anyDesign();
        const Design to = anyDesign();
        ASSERT_TRUE(DesignDelta(from, to).appliedTo(from) == to) << round;
        ASSERT_TRUE(DesignDelta(to, to).appliedTo(to) == to) << round;
    }
}

} // namespace fabricscape
