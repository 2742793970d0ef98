#include "model/base/random.h"
#include "tests/window/window_fixture.h"
#include "widgets/paint/floor/floor_painter.h"
#include "widgets/paint/pattern/pattern_picture.h"
#include "widgets/views/live_picture.h"

namespace fabricscape {

TEST(Notes, NothingThatIsPlacedCoversAnythingElse)
{
    Random random(3);
    for (int round = 0; round < 20; ++round) {
        const QRectF view(0, 0, 700 + 600 * random.fraction(), 320 + 400 * random.fraction());
        const auto anywhere = [&] {
            return QPointF(view.width() * random.fraction(), view.height() * random.fraction());
        };
        Notes notes(view);
        std::vector<QRectF> placed;
        for (int note = 0; note < 40; ++note) {
            const QRectF name(anywhere(), QSizeF(60, 16));
            const QRectF area = note < 3 ? notes.claimNear(anywhere(), {240, 60}) : notes.claim(name) ? name : QRectF();
            EXPECT_TRUE(note >= 3 || view.contains(area));
            EXPECT_TRUE(std::ranges::none_of(placed, [&](const QRectF& other) { return other.intersects(area); }));
            placed.push_back(area);
        }
    }
}

TEST(Notes, AStoryIsToldInOrder)
{
    Notes notes({0, 0, 800, 400});
    notes.addCards({{{100, 200}, "First", {}, Qt::green, 1}, {{700, 200}, "Second", {}, Qt::green, 2}});
    const auto isShownAt = [&](double storyS, QPoint ring) {
        QImage image(800, 400, QImage::Format_RGB32);
        image.fill(Qt::black);
        QPainter painter(&image);
        notes.paint(painter, storyS);
        return image.pixelColor(ring).green() > 80;
    };
    EXPECT_TRUE(isShownAt(0.5, {112, 200}));
    EXPECT_FALSE(isShownAt(0.5, {712, 200}));
    EXPECT_TRUE(isShownAt(HUGE_VAL, {712, 200}));
}

TEST_F(Window, APresetOpensOnItsOwnViewAndARailIsSingledOut)
{
    window.files().open("preset:superpod-h100");
    settleView();
    EXPECT_EQ(editor.navigation().view(), ViewKind::Topology);
    const TopologyScene& rails = *editor.snapshot().topology;
    EXPECT_EQ(std::ranges::count(rails.nodes, "Rail 8", &TopologyScene::Node::label), 1);

    editor.analysis().setOption(&ViewOptions::onlyRail, 3);
    settleView();
    std::uint32_t links = 0;
    for (const TopologyScene::Bundle& bundle : editor.snapshot().topology->bundles)
        links += bundle.summary.links;
    // One link from each of 128 servers, and 32 up from each of the rail's four leaves.
    EXPECT_EQ(links, 256U);
}

TEST_F(Window, AClickInThePatternViewFollowsThatGpu)
{
    open("preset:two-servers");
    press(Qt::Key_8);
    ASSERT_TRUE(editor.snapshot().pattern);
    EXPECT_EQ(editor.snapshot().pattern->shape, TrafficShape::Mesh);
    auto* picture = dynamic_cast<LivePicture*>(window.focusWidget());
    ASSERT_TRUE(picture);
    const PatternPicture drawn(QSizeF(picture->size()) / picture->magnification(), editor.snapshot());
    click(picture, (drawn.placeOf(13) * picture->magnification()).toPoint());
    EXPECT_EQ(editor.snapshot().pattern->followedGpu, GpuId(13));
    press(Qt::Key_1);
    EXPECT_FALSE(editor.snapshot().pattern);
}

TEST_F(Window, RacksTakeTheColorOfTheirStage)
{
    // Four stages of 256 GPUs, at 32 in a rack.
    open("preset:superpod-h100");
    editor.analysis().set(&ShowSettings::job, firstJob());
    settleView();
    std::map<QRgb, int> racksByColor;
    for (const RackId rack : cluster().fabric.racks.ids())
        if (editor.snapshot().floor->racks[rack].placeInJob >= 0)
            ++racksByColor[rackColorOf(editor.snapshot(), rack).rgb()];
    EXPECT_THAT(racksByColor, testing::AllOf(testing::SizeIs(4), testing::Each(testing::Pair(testing::_, 8))));
}

} // namespace fabricscape
