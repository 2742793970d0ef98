#include "model/edit/rack_edits.h"
#include "tests/window/command_line_fixture.h"
#include "tests/window/window_fixture.h"
#include <QJsonArray>
#include <QJsonObject>

namespace fabricscape {

TEST_F(Window, WhatIfLeavesTheDesignAloneAndAdoptingKeepsWhatItWas)
{
    open("preset:superpod-h100");
    document.editOrRefuse("Move", [](Design& design) { moveRacks(design, {1}, {0, -0.3}); });
    const Design moved = document.design();
    click(control("What if"));
    click(control("Add one server"));
    EXPECT_EQ(editor.snapshot().second->cluster->bill.gpus, 1032);
    EXPECT_EQ(document.undoStack().count(), 1);
    click(control("Make this the design"));
    EXPECT_EQ(cluster().bill.gpus, 1032);
    EXPECT_EQ(editor.snapshot().second, nullptr);
    EXPECT_EQ(document.design().options.at(0).design->rows, moved.rows);
    document.undoStack().undo();
    EXPECT_EQ(document.design(), moved);
}

TEST_F(Window, AWhatIfThatCannotBeBuiltGivesWayToTheOneBefore)
{
    open("preset:superpod-h100");
    turnWhatIf("oversubscription", "4");
    turnWhatIf("planes", "7"); // No adapter splits seven ways.
    EXPECT_FALSE(textOf("notice").empty());
    EXPECT_THAT(editor.snapshot().second->cluster->bill.network(Network::Compute).switchesByTier, ElementsAre(32, 4));
    EXPECT_EQ(editor.analysis().settings().option.value().settings, (Settings{{"oversubscription", "4"}}));
}

TEST_F(Window, ASceneKeepsItsOptionWhateverIsTriedLater)
{
    open("preset:superpod-h100");
    turnWhatIf("oversubscription", "4");
    press(Qt::Key_A, Qt::ControlModifier | Qt::ShiftModifier);
    press(Qt::Key_Return);
    turnWhatIf("oversubscription", "2");
    window.scenePlayer().show(document.design().scenes.at(0).name);
    settle();
    EXPECT_THAT(editor.snapshot().second->cluster->bill.network(Network::Compute).switchesByTier, ElementsAre(32, 4));
    EXPECT_THAT(network().switchesByTier, ElementsAre(32, 16));
}

TEST_F(Window, VariedSettingsAreWeighedAndAnyTwoPlaySideBySide)
{
    open("preset:superpod-h100");
    choose("Options");
    settle();
    click(control("Vary settings…"));
    for (const char* value : {"2:1", "4:1", "1 plane", "8 planes"})
        click(control(value));
    EXPECT_EQ(textOf("combinations"), "4 options.");
    click(control("Weigh them"));
    const WeighedOptions& options = window.stage().options().options();
    ASSERT_EQ(options.rows.size(), 5);
    EXPECT_THAT(textOf("bestOption"), HasSubstr("is the cheapest within 2% of the fastest"));
    EXPECT_EQ(options.rows[0].figures->timeS, editor.snapshot().run->timeS);
    EXPECT_TRUE(options.rows[0].figures->isTraining);

    editor.navigation().setChoice({.option = "1 plane, 4:1", .against = "1 plane, 2:1"});
    click(control("Play side by side"));
    settleView();
    EXPECT_THAT(editor.snapshot().left().cluster->bill.network(Network::Compute).switchesByTier, ElementsAre(32, 8));
    EXPECT_THAT(editor.snapshot().right().cluster->bill.network(Network::Compute).switchesByTier, ElementsAre(32, 4));
    EXPECT_FALSE(floor().isVisible());
    EXPECT_EQ(document.undoStack().count(), 1);
}

TEST_F(Window, ARemedyIsTriedWithTheSameFailure)
{
    open("preset:superpod-h100");
    editor.analysis().setFailures({{{"R1-server1:1"}}});
    settle();
    const auto offersIt = [&] {
        return std::ranges::any_of(window.findChildren<QAbstractButton*>(), [](QAbstractButton* each) {
            return each->isVisible() && each->accessibleName() == "A second plane";
        });
    };
    ASSERT_TRUE(QTest::qWaitFor(offersIt, 120'000));
    click(control("A second plane"));
    EXPECT_EQ(editor.snapshot().impact->status, Status::Stopped);
    EXPECT_EQ(editor.snapshot().second->impact->status, Status::Slowed);
    EXPECT_FALSE(document.isModified());
}

TEST_F(CommandLine, EachOptionsFiguresAreThoseOfItsSavedDesign)
{
    ASSERT_EQ(run("new --gpus 512 -o a.json"), 0);
    const QString job = " --model llama3-70b --batch 512 --tp 8 --pp 4";
    const QJsonDocument explored = json("explore a.json --vary protocol=infiniband,roce --vary planes=1,7 --within 50% "
                                        "--save-dir out --save b.json --workbook a.xlsx" +
                                        job);
    const QJsonArray options = explored["options"].toArray();
    ASSERT_EQ(options.size(), 4);
    for (const QJsonValue option : options) {
        if (option["settings"]["planes"] == "7") {
            EXPECT_EQ(option["status"], "impossible");
            EXPECT_TRUE(option["file"].isNull() && option["reason"].isString());
            continue;
        }
        const QString file = option["file"].toString();
        EXPECT_EQ(option["time_s"], json("train " + file + job)["step_s"]);
        EXPECT_EQ(option["time_s"], json("train " + file)["step_s"]);
        EXPECT_EQ(option["goodput"], json("reliability " + file)["goodput"]);
        EXPECT_EQ(option["network_cost_usd"].toDouble(),
                  json("compare a.json " + file)["b"]["network_cost_usd"].toDouble());
    }
    EXPECT_EQ(explored["best"], "RoCE, 1 plane");
    EXPECT_EQ(json("explore b.json")["options"].toArray().size(), 5);
    EXPECT_EQ(run("render b.json --view options -o a.png"), 0) << errors;
    EXPECT_EQ(run("export b.json --as xlsx -o b.xlsx"), 0) << errors;
    EXPECT_THAT(refusal("explore a.json --vary tp=1,2"), HasSubstr("needs a training job"));
}

TEST(Presets, AreJustWhatTheirRecipesDraw)
{
    for (const QString& name : presetNames()) {
        const Design design = loadDesign(presetPrefix + name);
        if (design.recipe.gpus > 30'000)
            continue;
        EXPECT_TRUE(basisOf(design, buildCluster(design), shippedCatalog()).isPlain) << name.toStdString();
    }
}

} // namespace fabricscape
