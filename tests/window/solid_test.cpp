#include "model/base/random.h"
#include "tests/window/window_fixture.h"

namespace fabricscape {

TEST(Camera, APixelLeadsBackToItsPlaceFromAnySide)
{
    Random random(5);
    for (int round = 0; round < 100; ++round) {
        const Camera camera{
            {800, 600}, {3, 4}, 1 + 50 * random.fraction(), {360 * random.fraction(), 70 * random.fraction()}};
        const Point place{100 * random.fraction(), 100 * random.fraction()};
        const Point back = camera.toFloor(camera.toScreen(place, 2), 2);
        EXPECT_NEAR(back.xM, place.xM, 1e-9);
        EXPECT_NEAR(back.yM, place.yM, 1e-9);
    }
    // Seen from the south at 60° from above, a meter of height rises by sin 60°, and one of depth by cos 60°.
    const Camera south{{0, 0}, {}, 1, {0, 60}};
    EXPECT_NEAR(south.toScreen(Point{0, -1}, 1).y(), -0.5 - std::sqrt(0.75), 1e-12);
}

TEST_F(Window, ARackIsBrokenIn3dFromEverySideAndDrawingReturnsToThePlan)
{
    open("preset:nvl72-rack");
    const auto comeToRest = [&] {
        settleView();
        ASSERT_TRUE(QTest::qWaitFor([&] { return !floor().isGliding(); }));
    };
    press(Qt::Key_B);
    press(Qt::Key_0);
    for (int side = 0; side < 3; ++side) {
        comeToRest();
        ASSERT_FALSE(floor().camera().pose.isPlan());
        click(&floor(),
              floor().camera().toScreen(cluster().fabric.racks.front().bounds.center(), rackHeightM).toPoint());
        ASSERT_EQ(editor.snapshot().failures->size(), 1);
        EXPECT_THAT(editor.snapshot().failures->front().names, ElementsAre("R1"));
        click(control("Repair"));
        click(control("Turn left"));
    }
    press(Qt::Key_V);
    comeToRest();
    EXPECT_TRUE(floor().camera().pose.isPlan());
}

} // namespace fabricscape
