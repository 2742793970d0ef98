#include "model/fabric/names.h"
#include "tests/window/window_fixture.h"
#include "widgets/bill/headline_bar.h"
#include "widgets/workload/timeline.h"

#include <QTemporaryDir>

namespace fabricscape {

TEST_F(Window, FailingACoreOfLlama3SlowsTheAllToAllUntilItIsRepaired)
{
    open("preset:llama3-roce");
    EXPECT_EQ(window.findChild<HeadlineBar*>()->figure(FigureKind::Gpus).value, "24,576");
    const double healthyS = *editor.snapshot().traffic->timeS;
    const QPoint core = pixelOfRack(cluster().fabric.racks.back().number);
    press(Qt::Key_B);
    click(&floor(), core);
    // One stripe of 16 is lost.
    EXPECT_NEAR(editor.snapshot().impact->slowdown, 1.0 / 15, 1e-4);
    EXPECT_THAT(textOf("verdict"), HasSubstr("6.7% longer"));
    EXPECT_EQ(editor.snapshot().hotSpots->linksAsHot, 15 * 8 * 27);
    EXPECT_TRUE(std::ranges::any_of(editor.snapshot().floor->segments, &LinkSummary::isHotSpot));
    click(&floor(), core);
    EXPECT_EQ(editor.snapshot().traffic->timeS, healthyS);
}

TEST_F(Window, TheTopologySharesTheSelectionAndCutsBundles)
{
    open("preset:superpod-h100");
    press(Qt::Key_2);
    TopologyView& view = window.stage().topology();
    const auto drawn = [&] { return TopologyPainter(view.camera(), editor.snapshot()); };
    click(&view, drawn().nodeRect(editor.snapshot().topology->nodes.size() - 1).center().toPoint());
    EXPECT_THAT(editor.selection().item().names, ElementsAre("R37-spine16"));

    const std::size_t folded = editor.snapshot().topology->nodes.size();
    QTest::mouseDClick(&view, Qt::LeftButton, {}, drawn().nodeRect(0).center().toPoint());
    QTest::mouseRelease(&view, Qt::LeftButton, {}, drawn().nodeRect(0).center().toPoint());
    settle();
    EXPECT_EQ(editor.snapshot().topology->nodes.size(), folded + 31);

    press(Qt::Key_B);
    click(&view, {view.width() / 2, view.height() / 3 + 20});
    EXPECT_EQ(editor.snapshot().damage->links.size(), 2);
}

TEST_F(Window, DotsMoveOnlyWhereBytesDo)
{
    open("preset:superpod-h100");
    const auto dotsAt = [&](double seconds) {
        return FloorGeometry(floor().camera(), editor.snapshot()).particles().placesAt(seconds);
    };
    ASSERT_GT(dotsAt(0).size(), 50);
    EXPECT_NE(dotsAt(0), dotsAt(0.1));
    editor.analysis().set(&ShowSettings::collective, {.gpus = 8});
    settle();
    EXPECT_TRUE(dotsAt(0).empty());
}

TEST_F(Window, BothThemesPaintTheirCanvas)
{
    open("preset:two-servers");
    for (const ThemeKind kind : {ThemeKind::Light, ThemeKind::Dark}) {
        press(Qt::Key_L, Qt::ControlModifier | Qt::ShiftModifier);
        EXPECT_EQ(theme().kind, kind);
        EXPECT_EQ(floor().grab().toImage().pixelColor(2, floor().height() - 2), theme().canvas);
    }
}

TEST_F(Window, NewFromNumbersOffersAFourthTier)
{
    press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
    const auto figuresSay = [&](const char* text) {
        return QTest::qWaitFor([&] { return textOf("figures").find(text) != std::string::npos; }, 60'000);
    };
    fill("gpus", "16,384");
    ASSERT_TRUE(figuresSay("512 leaves, 512 spines, 256 cores"));
    QTest::keyClicks(QApplication::activeModalWidget()->findChild<QWidget*>("tiers"), "3");
    fill("gpus", "100000");
    ASSERT_TRUE(figuresSay("end at 65,536"));
    settle();
    click(control("Use 4 tiers"));
    ASSERT_TRUE(figuresSay("super cores"));
    click(control("Create"));
    EXPECT_EQ(cluster().bill.gpus, 100000);
}

TEST_F(Window, Llama3TrainsPhaseByPhase)
{
    open("preset:llama3-roce");
    editor.analysis().set(&ShowSettings::job, firstJob());
    settle();
    EXPECT_EQ(window.findChild<HeadlineBar*>()->figure(FigureKind::Time).title, "Training step");
    auto* timeline = window.findChild<Timeline*>();
    click(timeline, {1, 5});
    EXPECT_EQ(editor.snapshot().traffic->scaleUpBytes, 0) << "computing";
    press(Qt::Key_Right);
    EXPECT_GT(editor.snapshot().traffic->scaleUpBytes, 0) << "tensor traffic";
    EXPECT_EQ(editor.snapshot().traffic->scaleOutBytes, 0);
    click(timeline, {timeline->width() - 2, 5});
    EXPECT_EQ(editor.snapshot().settings.phase, Axis::Data);
    EXPECT_GT(std::ranges::max(std::span(editor.snapshot().traffic->busyS).subspan(2 * 24576)), 0) << "the core";
}

TEST_F(Window, WorkloadsAreSavedWithTheDesign)
{
    open("preset:two-servers");
    press(Qt::Key_J, Qt::ControlModifier);
    fill("tp", "3");
    press(Qt::Key_Return);
    ASSERT_TRUE(QApplication::activeModalWidget()) << "a layout that does not divide is refused";
    fill("tp", "8");
    press(Qt::Key_Return);
    editor.analysis().set(&ShowSettings::collective, {.collective = Collective::Broadcast, .bytes = 5e6});
    const QTemporaryDir folder;
    window.files().saveTo(folder.filePath("a.json"));
    open("preset:superpod-h100");
    open(folder.filePath("a.json"));
    EXPECT_EQ(document.design().jobs.at(0).tensor, 8);
    EXPECT_EQ(editor.snapshot().settings.collective.collective, Collective::Broadcast);
}

TEST_F(Window, FindGoesToAGpu)
{
    open("preset:superpod-h100");
    press(Qt::Key_F, Qt::ControlModifier);
    fill("name", "GPU 40");
    press(Qt::Key_Return);
    EXPECT_THAT(editor.selection().item().names, ElementsAre("R2-server2:gpu1"));
    EXPECT_EQ(deviceName(cluster().fabric, editor.selection().members().devices.at(0)), "R2-server2");
}

} // namespace fabricscape
