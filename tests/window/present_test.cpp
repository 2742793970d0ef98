#include "model/design/design_file.h"
#include "tests/window/window_fixture.h"
#include "widgets/diagrams/walkthrough_painter.h"

#include <QSettings>

namespace fabricscape {

TEST_F(Window, EveryLessonPlaysWithLiveFiguresAndSomethingToTry)
{
    ASSERT_EQ(lessonNames().size(), 8);
    QSettings().setValue("reducedMotion", true);
    for (const QString& name : lessonNames()) {
        open(lessonPrefix + name);
        EXPECT_THAT(cluster().problems, testing::IsEmpty()) << name.toStdString();
        for (const Scene& scene : std::vector(document.design().scenes)) {
            settleView();
            SCOPED_TRACE(scene.name);
            ASSERT_EQ(window.director().current()->name, scene.name);
            EXPECT_EQ(workspace.results().error, "");
            EXPECT_EQ(workspace.results().step() != nullptr, !scene.job.empty());
            EXPECT_TRUE(scene.job.empty() || workspace.results().step()->work.fits);
            EXPECT_EQ(workspace.results().floor->failures.size(), scene.failures.size());
            const QString caption = QString::fromStdString(textOf("caption"));
            EXPECT_FALSE(caption.contains('{'));
            EXPECT_GE(caption.count(". "), qText(scene.caption).count(". ")) << "A sentence lost its figure.";
            press(Qt::Key_PageDown);
        }
    }
    QSettings().remove("reducedMotion");
}

TEST_F(Window, ASceneComesBackExactlyAfterASave)
{
    open("preset:superpod-h100");
    Director& director = window.director();
    workspace.analysis().setJob(0);
    workspace.analysis().setFailures({{{"R37-spine1"}, 0.5}});
    workspace.analysis().setViewOptions(
        {.coloring = Coloring::Change, .hiddenLayers = {"Server to leaf"}, .callouts = {{"R9", "<b>Leaves</b>"}}});
    workspace.setPlayedSeconds(19);
    floor().zoomBy(3);
    settle();
    Scene kept = director.capture(false);
    kept.name = "Kept";
    document.edit("Add", [&](Design& design) { design.scenes = {kept}; });
    document.open(readDesign(writeDesign(document.design()), shippedCatalog()));
    settle();
    ASSERT_EQ(document.design().scenes.front(), kept);
    director.show(0);
    settleView();
    const Scene back = director.capture(true);
    EXPECT_NEAR(floor().camera().scale, floor().height() / kept.frame.depthM, 1e-6);
    EXPECT_EQ(floor().camera().center + Point{}, kept.frame.center() + Point{});
    EXPECT_EQ(back, kept);
    EXPECT_EQ(back.phase, "dp");
}

TEST_F(Window, AnyPresetGetsATourThatPresentsWithoutPrices)
{
    QSettings().setValue("reducedMotion", true);
    for (const char* preset : {"preset:two-servers", "preset:tpu-v4-pod", "preset:superpod-gb200"}) {
        document.undoStack().setClean();
        open(preset);
        window.director().addTour();
        workspace.analysis().setAudience({.hidesPrices = true});
        window.director().setPresenting(true);
        for (const Scene& scene : document.design().scenes) {
            settleView();
            EXPECT_EQ(window.director().current(), &scene);
            EXPECT_THAT(textOf("caption"),
                        testing::AllOf(testing::Not(testing::IsEmpty()), testing::Not(HasSubstr("$"))));
            press(Qt::Key_Right);
        }
        for (const BillPage page : allOf<BillPage>())
            for (const std::vector<std::string>& row : tableOf(page, workspace.results(), nullptr).rows)
                EXPECT_THAT(row, testing::Each(testing::Not(HasSubstr("$"))));
        press(Qt::Key_Escape);
        EXPECT_FALSE(window.director().isPresenting());
    }
    window.director().moveScene(0, 2);
    EXPECT_EQ(document.design().scenes[2].name, "The whole cluster");
    QSettings().remove("reducedMotion");
}

TEST_F(Window, ATourKeepsTheJobAndTheComparisonOnShow)
{
    open("preset:superpod-h100");
    workspace.analysis().setJob(0);
    window.stage().comparison().pinCurrent();
    settleView();
    window.director().addTour();
    const Design& design = document.design();
    EXPECT_THAT(design.scenes, testing::Each(testing::Field(&Scene::job, design.jobs.front().name)));
    EXPECT_EQ(design.scenes.front().baseline, 0);
    EXPECT_EQ(design.scenes.back().baseline, 1);
    EXPECT_EQ(design.baselines.size(), 1);
}

TEST_F(Window, TwoDesignsPlaySideBySideWithOneCamera)
{
    open("preset:superpod-h100");
    press(Qt::Key_K, Qt::ControlModifier);
    Variant thin = window.whatIf().shownVariant();
    thin.turn(Knob::Oversubscription, 4);
    window.whatIf().apply(thin);
    settle();
    const auto baseline = window.stage().comparison().baseline();
    EXPECT_THAT(baseline->cluster->bill.network(Network::Compute).switchesByTier, ElementsAre(32, 16));
    EXPECT_THAT(network().switchesByTier, ElementsAre(32, 4));
    EXPECT_THAT(textOf("tradeoff"), HasSubstr("the second design saves"));
    EXPECT_EQ(baseline->floor->mostStrands, workspace.results().floor->mostStrands);
    floor().zoomBy(2);
    EXPECT_EQ(window.stage().comparison().findChild<FloorView*>()->camera().scale, floor().camera().scale);
    workspace.analysis().setJob(0);
    settle();
    EXPECT_NE(window.stage().comparison().baseline()->step(), nullptr);
    press(Qt::Key_A, Qt::ControlModifier | Qt::ShiftModifier);
    press(Qt::Key_Return);
    const std::string sentence = textOf("tradeoff");
    document.open(readDesign(writeDesign(document.design()), {}));
    settle();
    EXPECT_EQ(window.stage().comparison().baseline(), nullptr);
    window.director().show(0);
    settle();
    EXPECT_EQ(window.stage().comparison().sentence().toStdString(), sentence);
    EXPECT_EQ(shotOf(document.design().scenes[0], workspace.results()).baseline->step()->stepS,
              window.stage().comparison().baseline()->step()->stepS);
    window.director().removeScene();
    EXPECT_TRUE(document.design().baselines.empty());
}

TEST_F(Window, WhatIfAsksBeforeItDiscardsHandEdits)
{
    open("preset:superpod-h100");
    document.edit("Move", [](Design& design) { moveRacks(design, {1}, {0, -0.3}); });
    click(control("What if"));
    for (const char* answer : {"Cancel", "&Redraw"}) {
        click(control("Add one server"));
        ASSERT_EQ(cluster().bill.gpus, 1024);
        click(control(answer));
    }
    EXPECT_EQ(cluster().bill.gpus, 1032);
}

TEST_F(Window, LargerDomainsTakeTheExpertsOffTheNetwork)
{
    open("lesson:2-scale-up");
    const auto expertBytesOnTheNetwork = [&] {
        return workspace.results().step()->phases[indexOf(Axis::Expert)].traffic->scaleOutBytes;
    };
    EXPECT_GT(expertBytesOnTheNetwork(), 0);
    Variant wide = window.whatIf().shownVariant();
    wide.turn(Knob::ScaleUp, 72);
    window.whatIf().apply(wide);
    settle();
    EXPECT_EQ(expertBytesOnTheNetwork(), 0);
    EXPECT_THAT(walkthroughArithmetic(workspace.results(), {}),
                ElementsAre(HasSubstr("14 steps × 125 MB ÷ 450 GB/s = 3.89 ms"), HasSubstr("= 35 ms")));
}

} // namespace fabricscape
