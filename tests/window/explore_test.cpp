#include "model/fabric/names.h"
#include "tests/window/window_fixture.h"
#include "widgets/panels/headline_bar.h"
#include "widgets/panels/timeline.h"

#include <QTemporaryDir>

namespace fabricscape {

TEST_F(Window, FailingACoreOfLlama3SlowsTheAllToAllUntilItIsRepaired)
{
    open("preset:llama3-roce");
    EXPECT_EQ(window.findChild<HeadlineBar*>()->figure(FigureKind::Gpus).value, "24,576");
    const double healthyS = *workspace.results().traffic->timeS;
    const QPoint core = pixelOfRack(cluster().fabric.racks.back().number);
    press(Qt::Key_B);
    click(&floor(), core);
    // One stripe of 16 is lost.
    EXPECT_NEAR(workspace.results().impact.slowdown, 1.0 / 15, 1e-4);
    EXPECT_THAT(textOf("verdict"), HasSubstr("6.7% longer"));
    EXPECT_EQ(workspace.results().impact.linksAsHot, 15 * 8 * 27);
    EXPECT_TRUE(std::ranges::any_of(workspace.results().floor->segments, &LinkSummary::isHotSpot));
    click(&floor(), core);
    EXPECT_EQ(workspace.results().traffic->timeS, healthyS);
}

TEST_F(Window, TheTopologySharesTheSelectionAndCutsBundles)
{
    open("preset:superpod-h100");
    press(Qt::Key_2);
    TopologyView& view = window.stage().topology();
    const auto drawn = [&] { return TopologyPainter(view.camera(), workspace.results()); };
    click(&view, drawn().nodeRect(workspace.results().topology->nodes.size() - 1).center().toPoint());
    EXPECT_THAT(workspace.selection().names, ElementsAre("R37-spine16"));

    const std::size_t folded = workspace.results().topology->nodes.size();
    QTest::mouseDClick(&view, Qt::LeftButton, {}, drawn().nodeRect(0).center().toPoint());
    QTest::mouseRelease(&view, Qt::LeftButton, {}, drawn().nodeRect(0).center().toPoint());
    settle();
    EXPECT_EQ(workspace.results().topology->nodes.size(), folded + 31);

    press(Qt::Key_B);
    click(&view, {view.width() / 2, view.height() / 3 + 20});
    EXPECT_EQ(workspace.results().damage->links.size(), 2);
}

TEST_F(Window, DotsMoveOnlyWhereBytesDo)
{
    open("preset:superpod-h100");
    const auto dotsAt = [&](double seconds) {
        return FloorGeometry(floor().camera(), workspace.results()).particles().placesAt(seconds);
    };
    ASSERT_GT(dotsAt(0).size(), 50);
    EXPECT_NE(dotsAt(0), dotsAt(0.1));
    workspace.analysis().setWorkload({.gpus = 8});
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
    workspace.analysis().setJob(0);
    settle();
    EXPECT_EQ(window.findChild<HeadlineBar*>()->figure(FigureKind::Time).title, "Training step");
    auto* timeline = window.findChild<Timeline*>();
    click(timeline, {1, 5});
    EXPECT_EQ(workspace.results().traffic->scaleUpBytes, 0) << "computing";
    press(Qt::Key_Right);
    EXPECT_GT(workspace.results().traffic->scaleUpBytes, 0) << "tensor traffic";
    EXPECT_EQ(workspace.results().traffic->scaleOutBytes, 0);
    click(timeline, {timeline->width() - 2, 5});
    EXPECT_EQ(workspace.results().inputs.phase, Axis::Data);
    EXPECT_GT(std::ranges::max(std::span(workspace.results().traffic->busyS).subspan(2 * 24576)), 0) << "the core";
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
    workspace.analysis().setWorkload({.collective = Collective::Broadcast, .bytes = 5e6});
    const QTemporaryDir folder;
    window.files().saveTo(folder.filePath("a.json"));
    open("preset:superpod-h100");
    open(folder.filePath("a.json"));
    EXPECT_EQ(document.design().jobs.at(0).tensor, 8);
    EXPECT_EQ(workspace.results().inputs.workload.collective, Collective::Broadcast);
}

TEST_F(Window, FindGoesToAGpu)
{
    open("preset:superpod-h100");
    press(Qt::Key_F, Qt::ControlModifier);
    fill("name", "GPU 40");
    press(Qt::Key_Return);
    EXPECT_THAT(workspace.selection().names, ElementsAre("gpu-40"));
    EXPECT_EQ(deviceName(cluster().fabric, workspace.selectedMembers().devices.at(0)), "R2-server2");
}

} // namespace fabricscape
