#include "model/design/design_file.h"
#include "model/site/planner.h"
#include "tests/window/window_fixture.h"
#include "widgets/options/options_feature.h"
#include "widgets/paint/diagrams/walkthrough_painter.h"

#include <QSettings>

namespace fabricscape {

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
            EXPECT_THAT(fillCaption(scene.caption, editor.snapshot()).toStdString(),
                        testing::AllOf(testing::Not(testing::IsEmpty()), testing::Not(HasSubstr("$"))));
            press(Qt::Key_Right);
        }
        for (const BillPage page : allOf<BillPage>())
            for (const std::vector<std::string>& row : tableOf(page, editor.snapshot(), nullptr).rows)
                EXPECT_THAT(row, testing::Each(testing::Not(HasSubstr("$"))));
        press(Qt::Key_Escape);
        EXPECT_FALSE(window.scenePlayer().isPresenting());
    }
    window.scenePlayer().moveScene("How big it is", 2);
    EXPECT_EQ(document.design().scenes[3].name, "How big it is");
    QSettings().remove("reducedMotion");
}

TEST_F(Window, BreakingSomethingOnAChartSlideShowsTheFloorUntilItEnds)
{
    open("preset:superpod-h100");
    document.editOrRefuse("Add a slide",
                          [](Design& design) { design.scenes = {{.name = "Money", .view = ViewKind::Money}}; });
    settle();
    window.scenePlayer().setPresenting(true);
    settleView();
    const QList<QPushButton*> buttons = window.findChildren<QPushButton*>();
    const auto breaks = std::ranges::find(buttons, QString("Break something"), &QPushButton::text);
    ASSERT_NE(breaks, buttons.end());
    click(*breaks);
    settleView();
    EXPECT_EQ(editor.navigation().view(), ViewKind::Floor);
    EXPECT_EQ(editor.navigation().tool(), ToolKind::Break);
    click(*breaks);
    settleView();
    EXPECT_EQ(editor.navigation().view(), ViewKind::Money);
}

TEST_F(Window, ATourKeepsTheJobAndTheComparisonOnShow)
{
    open("preset:superpod-h100");
    editor.analysis().set(&ShowSettings::job, firstJob());
    showDesignAsItIs(editor);
    settleView();
    window.scenePlayer().addTour();
    settle();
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
    Design design = buildDesign({.gpus = 576}, shippedCatalog());
    design.jobs = {{.model = {.name = "experts",
                              .layers = 32,
                              .hidden = 4096,
                              .heads = 32,
                              .kvHeads = 8,
                              .headSize = 128,
                              .ffn = 14336,
                              .vocabulary = 128256,
                              .experts = 144,
                              .expertsPerToken = 8,
                              .expertFfn = 1536},
                    .batch = 4608,
                    .sequence = 4096,
                    .expert = 72}};
    document.open(design);
    editor.analysis().set(&ShowSettings::job, firstJob());
    settle();
    const auto expertBytesOnTheNetwork = [&] {
        return editor.snapshot().right().run->step()->phases[indexOf(Axis::Expert)].traffic->scaleOutBytes;
    };
    EXPECT_GT(expertBytesOnTheNetwork(), 0);
    turnWhatIf("scale-up", "72");
    EXPECT_EQ(expertBytesOnTheNetwork(), 0);
    EXPECT_THAT(walkthroughArithmetic(editor.snapshot(), {}),
                ElementsAre(HasSubstr("14 steps × 125 MB ÷ 450 GB/s = 3.89 ms"), HasSubstr("= 35 ms")));
}

TEST_F(Window, TheCaptionEditorPreviewsFiguresAndNamesAMistypedOne)
{
    open("preset:superpod-h100");
    choose("&Add a scene…");
    settle();
    fill("caption", "It has {gpus} and {rakcs}.");
    const QWidget* dialog = QApplication::activeModalWidget();
    const auto shown = [&](const char* name) { return dialog->findChild<QLabel*>(name)->text().toStdString(); };
    ASSERT_TRUE(QTest::qWaitFor([&] { return shown("preview").starts_with("It has"); }, 60'000));
    EXPECT_EQ(shown("preview"), "It has 1,024 GPUs and {rakcs}.");
    EXPECT_THAT(shown("note"), HasSubstr("Did you mean {racks}?"));
}

} // namespace fabricscape
