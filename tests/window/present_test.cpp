#include "model/design/design_file.h"
#include "tests/window/window_fixture.h"
#include "widgets/options/options_feature.h"
#include "widgets/paint/diagrams/walkthrough_painter.h"

#include <QSettings>

namespace fabricscape {

TEST_F(Window, EveryLessonPlaysWithLiveFiguresAndSomethingToTry)
{
    ASSERT_EQ(lessonNames().size(), 9);
    QSettings().setValue("reducedMotion", true);
    for (const QString& name : lessonNames()) {
        open(lessonPrefix + name);
        EXPECT_THAT(cluster().problems, testing::IsEmpty()) << name.toStdString();
        for (const Scene& scene : std::vector(document.design().scenes)) {
            settleView();
            SCOPED_TRACE(scene.name);
            ASSERT_EQ(window.scenePlayer().current()->name, scene.name);
            EXPECT_EQ(editor.snapshot().error, "");
            EXPECT_EQ(editor.snapshot().run->step() != nullptr, !scene.job.empty());
            EXPECT_TRUE(scene.job.empty() || editor.snapshot().run->step()->work.fits);
            EXPECT_EQ(editor.snapshot().floor->failures.size(), scene.failures.size());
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
    ScenePlayer& scenePlayer = window.scenePlayer();
    editor.analysis().set(&ShowSettings::job, firstJob());
    editor.analysis().setFailures({{{"R37-spine1"}, 0.5}});
    editor.analysis().set(
        &ShowSettings::options,
        {.coloring = Coloring::Change, .hiddenLayers = {"Server to leaf"}, .callouts = {{"R9", "<b>Leaves</b>"}}});
    playback.setPlayedSeconds(19);
    floor().zoomBy(3);
    settle();
    Scene kept = scenePlayer.capture(false);
    kept.name = "Kept";
    document.editOrRefuse("Add", [&](Design& design) { design.scenes = {kept}; });
    document.open(readDesign(writeDesign(document.design()), shippedCatalog()));
    settle();
    ASSERT_EQ(document.design().scenes.front(), kept);
    scenePlayer.show("Kept");
    settleView();
    const Scene back = scenePlayer.capture(true);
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
        window.scenePlayer().addTour();
        settle();
        editor.analysis().set(&ShowSettings::audience, {.hidesPrices = true});
        window.scenePlayer().setPresenting(true);
        for (const Scene& scene : document.design().scenes) {
            settleView();
            EXPECT_EQ(window.scenePlayer().current(), &scene);
            EXPECT_THAT(textOf("caption"),
                        testing::AllOf(testing::Not(testing::IsEmpty()), testing::Not(HasSubstr("$"))));
            press(Qt::Key_Right);
        }
        for (const BillPage page : allOf<BillPage>())
            for (const std::vector<std::string>& row : tableOf(page, editor.snapshot(), nullptr).rows)
                EXPECT_THAT(row, testing::Each(testing::Not(HasSubstr("$"))));
        press(Qt::Key_Escape);
        EXPECT_FALSE(window.scenePlayer().isPresenting());
    }
    window.scenePlayer().moveScene("The whole cluster", 2);
    EXPECT_EQ(document.design().scenes[2].name, "The whole cluster");
    QSettings().remove("reducedMotion");
}

TEST_F(Window, ATourKeepsTheJobAndTheComparisonOnShow)
{
    open("preset:superpod-h100");
    editor.analysis().set(&ShowSettings::job, firstJob());
    showDesignAsItIs(editor);
    settleView();
    window.scenePlayer().addTour();
    const Design& design = document.design();
    EXPECT_THAT(design.scenes, testing::Each(testing::Field(&Scene::job, design.jobs.front().name)));
    ASSERT_EQ(design.options.size(), 1);
    EXPECT_EQ(design.scenes.front().choice.option, "");
    EXPECT_EQ(design.scenes.back().choice.option, design.options.front().name);
}

TEST_F(Window, TwoDesignsPlaySideBySideWithOneCamera)
{
    open("preset:superpod-h100");
    press(Qt::Key_K, Qt::ControlModifier);
    document.editOrRefuse("Thin",
                          [](Design& design) { design = redrawn(design, {.oversubscription = 4}, shippedCatalog()); });
    settle();
    const auto baseline = editor.snapshot().second;
    EXPECT_THAT(baseline->cluster->bill.network(Network::Compute).switchesByTier, ElementsAre(32, 16));
    EXPECT_THAT(network().switchesByTier, ElementsAre(32, 4));
    EXPECT_THAT(textOf("tradeoff"), HasSubstr("the second design saves"));
    EXPECT_EQ(baseline->scale.strands, editor.snapshot().scale.strands);
    floor().zoomBy(2);
    for (const FloorView* view : window.findChildren<FloorView*>())
        EXPECT_EQ(view->camera().scale, floor().camera().scale);

    editor.analysis().set(&ShowSettings::job, firstJob());
    settle();
    EXPECT_NE(editor.snapshot().second->run->step(), nullptr);
    press(Qt::Key_A, Qt::ControlModifier | Qt::ShiftModifier);
    press(Qt::Key_Return);
    const std::string sentence = textOf("tradeoff");
    document.open(readDesign(writeDesign(document.design()), {}));
    settle();
    EXPECT_EQ(editor.snapshot().second, nullptr);
    window.scenePlayer().step(1);
    settle();
    EXPECT_EQ(textOf("tradeoff"), sentence);
    EXPECT_EQ(shotOf(document.design().scenes[0], editor.snapshot()).snapshot->second->run->timeS,
              editor.snapshot().second->run->timeS);
}

TEST_F(Window, LargerDomainsTakeTheExpertsOffTheNetwork)
{
    open("lesson:2-scale-up");
    const auto expertBytesOnTheNetwork = [&] {
        return editor.snapshot().right().run->step()->phases[indexOf(Axis::Expert)].traffic->scaleOutBytes;
    };
    EXPECT_GT(expertBytesOnTheNetwork(), 0);
    turnWhatIf("scale-up", "72");
    EXPECT_EQ(expertBytesOnTheNetwork(), 0);
    EXPECT_THAT(walkthroughArithmetic(editor.snapshot(), {}),
                ElementsAre(HasSubstr("14 steps × 125 MB ÷ 450 GB/s = 3.89 ms"), HasSubstr("= 35 ms")));
}

} // namespace fabricscape
