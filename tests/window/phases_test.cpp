#include "tests/window/command_line_fixture.h"
#include "tests/window/window_fixture.h"

#include <QAbstractSlider>
#include <QJsonArray>

namespace fabricscape {
namespace {

TEST_F(Window, ADesignIsPhasedPlayedAndHandedOver)
{
    open("preset:superpod-h100");
    const std::int64_t allGpus = cluster().bill.gpus;
    choose("&Plan the phases…");
    settle();
    fill("phases", "2");
    press(Qt::Key_Return);
    ASSERT_EQ(cluster().phases.size(), 2);

    QAbstractSlider* slider = nullptr;
    for (QAbstractSlider* each : window.findChildren<QAbstractSlider*>())
        slider = each->accessibleName() == "Build phase" ? each : slider;
    ASSERT_TRUE(slider && slider->isVisible());
    click(slider, {10, 25});
    EXPECT_EQ(cluster().bill.gpus, allGpus / 2);
    EXPECT_EQ(editor.snapshot().run->gpus, allGpus / 2);
    EXPECT_FALSE(editor.snapshot().floor->laterBounds.empty());
    EXPECT_EQ(window.scenePlayer().capture(false).buildPhase, 1);

    const QTemporaryDir parent;
    const FileChooser chooser(parent.filePath("first"));
    choose("&Hand over…");
    settle();
    fill("racks", "Cab {rack:3}");
    press(Qt::Key_Return);
    ASSERT_TRUE(QTest::qWaitFor([&] { return QDir(parent.filePath("first")).exists(); }, 120'000));
    EXPECT_THAT(QDir(parent.filePath("first")).entryList(QDir::Files),
                ElementsAre("Drawing.dxf", "Drawings.pdf", "Order.csv", "Read me.txt", "Schedule - Hall A.csv"));
    const std::string schedule = readTextFile(parent.filePath("first/Schedule - Hall A.csv"));
    EXPECT_THAT(schedule, HasSubstr(",Cab 001,"));
    EXPECT_THAT(schedule, testing::Not(HasSubstr(",2\n")));
    EXPECT_EQ(document.design().naming.racks, "Cab {rack:3}");
}

TEST_F(CommandLine, EverySubcommandTakesAPhase)
{
    EXPECT_EQ(run("new --gpus 1024 --halls 2 --phases 2 -o a.json"), 0) << errors;
    EXPECT_EQ(run("train a.json --phase 1 --model llama3-8b --batch 1024 --save a.json"), 0) << errors;
    const QJsonDocument report = json("report a.json");
    EXPECT_EQ(report["gpus"].toInt(), 1024);
    EXPECT_NEAR(report["phases"][0]["cost_usd"].toDouble() + report["phases"][1]["cost_usd"].toDouble(),
                report["cost_usd"].toDouble(), 0.01);
    EXPECT_EQ(json("report a.json --phase 1")["cost_usd"].toDouble(), report["phases"][0]["cost_usd"].toDouble());
    for (const char* command : {"simulate a.json --collective all-reduce --bytes 1GB", "train a.json"})
        EXPECT_EQ(json(QString(command) + " --phase 1")["gpus"].toInt(), 512) << command;
    EXPECT_EQ(json("explore a.json --vary planes=1,2 --phase 1")["options"][0]["gpus"].toInt(), 512);
    for (const char* command : {"check a.json", "risks a.json", "reliability a.json", "compare a.json a.json",
                                "render a.json -o a.png --size 320x180"})
        EXPECT_EQ(run(QString(command) + " --phase 1"), 0) << command << errors;
    EXPECT_THAT(refusal("report a.json --phase 3"), HasSubstr("there is no phase"));

    EXPECT_EQ(run("export a.json --as schedule --phase 1 --split row -o first.xlsx"), 0) << errors;
    EXPECT_EQ(json("compare a.json first.xlsx --wiring --phase 1")["missing"].toArray().size(), 0);
    EXPECT_GT(json("compare a.json first.xlsx --wiring")["missing"].toArray().size(), 0);
}

TEST_F(CommandLine, AHandOverNeverMixesWithOldFilesNorShowsHiddenPrices)
{
    EXPECT_EQ(run("export preset:two-servers --as hand-over --hide-prices -o out"), 0) << errors;
    EXPECT_THAT(bytesOf("out/Order.csv").toStdString(), HasSubstr("qm9700,Quantum-2 QM9700,,Hall A,1,1,,,"));
    EXPECT_THAT(refusal("export preset:two-servers --as hand-over -o out"), HasSubstr("not an empty folder"));
    EXPECT_THAT(refusal("export preset:two-servers --as hand-over --labels X -o other"), HasSubstr("labels both"));
    EXPECT_THAT(QDir(folder.path()).entryList(QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot), ElementsAre("out"));
}

} // namespace
} // namespace fabricscape
