#include "tests/window/command_line_fixture.h"
#include "tests/window/window_fixture.h"

#include <QJsonObject>

namespace fabricscape {
namespace {

constexpr auto samplePlan = FABRICSCAPE_SOURCE_DIR "/tests/samples/inputs/plan.dxf";

/// A dialog with a preview closes only once that is ready.
bool dialogCloses()
{
    return QTest::qWaitFor([] { return QApplication::activeModalWidget() == nullptr; }, 120'000);
}

} // namespace

TEST_F(Window, ASiteGoesFromAnEmptyFloorToACheckedDesign)
{
    press(Qt::Key_N, Qt::ControlModifier);
    click(control("Add buildings…"));
    fill("count", "2");
    fill("power_limit_mw", "4");
    press(Qt::Key_Return);
    const Design site = document.design();
    ASSERT_EQ(site.halls.size(), 2);

    click(control("Fill the site…"));
    fill("planes", "2");
    press(Qt::Key_Return);
    ASSERT_TRUE(dialogCloses());
    settleView();
    EXPECT_EQ(cluster().design().halls, site.halls);
    EXPECT_TRUE(cluster().problems.empty());
    EXPECT_NEAR(cluster().bill.totals.powerW, 0.95 * 8e6, 0.05 * 8e6);
    EXPECT_EQ(cluster().fabric.planes, 2);
    EXPECT_GT(editor.snapshot().traffic->timeS.value_or(0), 0);

    click(&floor(), pixelOf(cluster().design().plant.back().bounds.center()));
    press(Qt::Key_X);
    EXPECT_THAT(textOf("verdict"), HasSubstr("no rack stops"));
    editor.selection().select({ItemKind::Hall, {"Building 2"}});
    press(Qt::Key_X);
    EXPECT_EQ(editor.snapshot().traffic->cutOff.size(), cluster().bill.gpus / 2);

    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(document.design() == site);
}

TEST_F(Window, KeepOutsDoorsAndDimensionLinesAreDrawnMovedAndCopied)
{
    press(Qt::Key_N, Qt::ControlModifier);
    drag(&floor(), pixelOf({0, 0}), pixelOf({30, 18}));
    press(Qt::Key_K);
    drag(&floor(), pixelOf({3, 3}), pixelOf({6, 6}));
    press(Qt::Key_O);
    click(&floor(), pixelOf({15, 18}));
    press(Qt::Key_M, Qt::ShiftModifier);
    drag(&floor(), pixelOf({0, 9}), pixelOf({30, 9}));
    const auto keepOuts = [&] { return document.design().halls.front().keepOuts; };
    EXPECT_EQ(keepOuts().at(1), (KeepOut{{13.8, 15.6, 2.4, 2.4}, KeepOutKind::Door, 2}));
    EXPECT_THAT(document.design().dimensionLines, ElementsAre(DimensionLine{1, {0, 9}, {30, 9}}));

    press(Qt::Key_V);
    drag(&floor(), pixelOf({4.5, 4.5}), pixelOf({7.5, 4.5}));
    EXPECT_EQ(keepOuts().back().bounds, (Box{6, 3, 3, 3}));
    press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
    fill("copies", "2");
    fill("pitch_m", "7.5");
    press(Qt::Key_Return);
    EXPECT_EQ(keepOuts().back().bounds, (Box{21, 3, 3, 3}));
    press(Qt::Key_C, Qt::ControlModifier);
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_EQ(keepOuts().size(), 5);
    press(Qt::Key_Delete);
    EXPECT_EQ(keepOuts().size(), 4);
}

TEST_F(Window, ADxfPlanOpensAtTheScaleThatIsTyped)
{
    open(samplePlan);
    ASSERT_TRUE(QTest::qWaitFor([] { return QApplication::activeModalWidget() != nullptr; }));
    fill("scale", "0.002");
    press(Qt::Key_Return);
    ASSERT_TRUE(dialogCloses());
    EXPECT_EQ(document.design().halls.at(0).bounds, (Box{0, 0, 120, 60}));
    EXPECT_TRUE(document.design().floorPlan.exists());
}

TEST_F(CommandLine, APlanIsImportedFilledAndListed)
{
    EXPECT_EQ(json(QString("import \"%1\" --scale 0.001 --hall-mw 3 -o site.json").arg(samplePlan))["halls"].toInt(),
              2);
    const QJsonDocument filled = json("new --site site.json --gpus max --system gb200-nvl72 -o full.json");
    EXPECT_EQ(filled["limited_by"].toString(), "power");
    EXPECT_EQ(run("check full.json"), 0);
    const QJsonDocument report = json("report full.json");
    EXPECT_DOUBLE_EQ(report["building_cost_usd"].toDouble(), 12 * report["it_power_w"].toDouble());
    EXPECT_EQ(run("export full.json --as racks -o racks.csv"), 0);
    EXPECT_TRUE(bytesOf("racks.csv").startsWith("rack,hall,kind,x_m,y_m,width_m,depth_m,facing,power_w,phase"));
    EXPECT_EQ(bytesOf("racks.csv").count(",gpu,") * 72, filled["gpus"].toInt());
    EXPECT_EQ(
        json("simulate full.json --collective all-reduce --bytes 1GB --fail \"hall:Hall B\"")["status"].toString(),
        "stopped");

    EXPECT_THAT(refusal("new --gpus max -o a.json"), HasSubstr("needs --site"));
    EXPECT_THAT(refusal("new --site full.json --gpus 8 -o a.json"), HasSubstr("has racks already"));
    EXPECT_THAT(refusal("new --site site.json --gpus 8 -o site.json"), HasSubstr("same file as --site"));
    EXPECT_THAT(refusal(QString("import \"%1\" --walls roof -o a.json").arg(samplePlan)), HasSubstr("A-WALL"));
}

} // namespace fabricscape
