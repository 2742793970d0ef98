#include "model/design/design_file.h"
#include "tests/window/window_fixture.h"
#include "widgets/controls/theme.h"

namespace fabricscape {

TEST_F(Window, FailuresCombineAreSavedAsAScenarioAndRepairOneAtATime)
{
    open("preset:superpod-h100");
    const double healthyS = *editor.snapshot().traffic->timeS;
    press(Qt::Key_B, Qt::ControlModifier);
    fill("name", "r37-spine16");
    press(Qt::Key_Return);
    press(Qt::Key_B, Qt::ControlModifier | Qt::ShiftModifier);
    fill("count", "3");
    press(Qt::Key_Return);
    EXPECT_EQ(editor.snapshot().damage->links.size(), 64 + 3);

    click(control("Save as a scenario…"));
    fill("name", "Bad day");
    press(Qt::Key_Return);
    click(control("✕ R37-spine16"));
    EXPECT_EQ(editor.snapshot().damage->links.size(), 3);
    click(control("Repair all"));
    EXPECT_EQ(editor.snapshot().traffic->timeS, healthyS);

    document.open(readDesign(writeDesign(document.design()), shippedCatalog()));
    settle();
    click(control("Bad day"));
    EXPECT_EQ(editor.snapshot().damage->links.size(), 64 + 3);
}

TEST_F(Window, ATrayIsCutWholeOrByOneCable)
{
    open("preset:superpod-h100");
    const std::shared_ptr<const Cluster> cluster = editor.snapshot().cluster;
    const QPoint onTray = pixelOf(*markPlace(*cluster, itemNamed(*cluster, "R9-leaf1:33")));
    press(Qt::Key_B);
    click(&floor(), onTray);
    const auto inTray = editor.snapshot().damage->links;
    ASSERT_GT(inTray.size(), 1);
    click(control("Fail just one cable in it"));
    const auto one = editor.snapshot().damage->links;
    ASSERT_EQ(one.size(), 1);
    EXPECT_THAT(inTray, testing::Contains(*one.begin()));

    click(control("Repair"));
    click(&floor(), onTray, Qt::ShiftModifier);
    EXPECT_EQ(editor.snapshot().damage->links, one);
}

TEST_F(Window, AStoppedJobMarksItsGpusAndOffersFailover)
{
    open("preset:superpod-h100");
    editor.analysis().setFailures({{{"R1-server1:1"}}});
    settle();
    EXPECT_THAT(textOf("verdict"), HasSubstr("Stopped"));
    EXPECT_EQ(editor.snapshot().floor->story.beats.back().title, "1 GPU is cut off");
    click(control("Try failover through a neighbor"));
    EXPECT_THAT(textOf("verdict"), HasSubstr("Slowed"));
}

TEST_F(Window, AButtonBreaksOneOfEachKindAndThePictureSaysWhat)
{
    open("preset:superpod-h100");
    for (const auto& [button, title] : {std::pair("Break a cable", "A leaf-to-spine cable from Unit 1 is down"),
                                        {"Break a switch", "A spine switch in Hall A is down"},
                                        {"Break a rack", "A rack in Unit 3 is down"},
                                        {"Break a tray", "A cable tray is down"}}) {
        click(control(button));
        EXPECT_EQ(editor.snapshot().floor->story.beats.at(0).title, title);
        click(control("Repair"));
        EXPECT_TRUE(editor.snapshot().floor->story.beats.empty());
    }
}

TEST(Colors, RedIsInProportionToTheHarm)
{
    const auto rednessAt = [&](float harm) {
        return summaryColor({}, {.links = 1, .heat = 1, .isHotSpot = true, .harm = harm});
    };
    EXPECT_EQ(rednessAt(0), loadColor(1));
    EXPECT_LT(rednessAt(0.3F).red(), rednessAt(0.6F).red());
    EXPECT_EQ(rednessAt(1), theme().error);
}

TEST_F(Window, RisksArePinnedOnTheFloorAndTheTimeLapsePlays)
{
    open("preset:superpod-h100");
    click(control("Risks"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return !floor().pins().empty(); }, 120'000));
    EXPECT_EQ(*floor().pins().front().status, Status::Stopped);
    click(control("Uptime"));
    EXPECT_TRUE(floor().pins().empty());
    click(control("Play 54 days"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return editor.snapshot().timeLapse != nullptr; }, 120'000));
    EXPECT_THAT(textOf("tally"), HasSubstr("Useful time"));
    document.editOrRefuse("Rename", [](Design& design) { design.name = "Other"; });
    settle();
    EXPECT_EQ(editor.snapshot().timeLapse, nullptr);
}

} // namespace fabricscape
