#include "model/base/mapped.h"
#include "model/design/design_file.h"
#include "model/design/hall_shape.h"
#include "model/handover/dxf_writer.h"
#include "model/importing/dxf_site.h"
#include "tests/model/fixtures.h"

namespace fabricscape {
namespace {

Design siteIn(std::string_view dxf, double metersPerUnit = 0)
{
    const DxfDrawing drawing = readDxf(dxf);
    return siteFromDxf(drawing, {guessLayerUses(drawing), metersPerUnit}, catalog());
}

/// From group codes and values with spaces between them.
std::string dxfWith(const std::string& blocks, const std::string& entities)
{
    return replacedIn("0 SECTION 2 BLOCKS " + blocks + "0 ENDSEC 0 SECTION 2 ENTITIES " + entities + "0 ENDSEC 0 EOF",
                      " ", "\n");
}

const std::string fortyByTwenty = "0 POLYLINE 8 WALLS 66 1 70 1 0 VERTEX 10 0 20 0 0 VERTEX 10 40 20 0 0 VERTEX 10 40 "
                                  "20 20 0 VERTEX 10 0 20 20 0 SEQEND ";

} // namespace

// The plan's y runs north and the site's south, so a column 10 m from the south wall of 30 m is at 20.
TEST(Dxf, WallsBecomeHallsAndColumnsKeepOutsWhateverTheHeaderSays)
{
    const std::string plan = sampleInput("plan.dxf");
    const Design site = siteIn(plan);
    ASSERT_EQ(site.halls.size(), 2);
    EXPECT_EQ(site.halls[0].bounds, (Box{0, 0, 60, 30}));
    EXPECT_EQ(site.halls[1].bounds, (Box{80, 0, 40, 30}));
    ASSERT_EQ(site.halls[0].keepOuts.size(), 10);
    EXPECT_EQ(site.halls[0].keepOuts.front(), (KeepOut{{9.7, 19.7, 0.6, 0.6}, KeepOutKind::Column, 1}));
    EXPECT_THAT(site.halls[1].keepOuts, ElementsAre(KeepOut{{19, 4, 2, 2}, KeepOutKind::Area, 11}));
    EXPECT_EQ(site.floorPlan.corner, (Point{-2, 0})) << "the stray line at the origin is left out";
    EXPECT_TRUE(readDesign(writeDesign(site), {}) == site);

    EXPECT_EQ(siteIn(plan, 0.002).halls[0].bounds, (Box{0, 0, 120, 60}));
    EXPECT_TRUE(siteIn(replacedIn(plan, "\n", "\r\n")) == site);
    EXPECT_THAT(refusalOf([&] { siteIn(plan, 1e-6); }), HasSubstr("set another scale"));
    EXPECT_THAT(refusalOf([&] { siteIn(plan, 1000); }), HasSubstr("over the limit"));
}

TEST(Dxf, TheDrawingThatIsHandedOverLiesOverThePlan)
{
    const Cluster cluster = buildCluster(
        siteIn(dxfWith("", "0 LWPOLYLINE 8 WALL 90 4 70 1 10 500 20 60 10 540 20 60 10 540 20 90 10 500 20 90 ")));
    std::string written;
    writeDxf(drawSite(HandOverScope::of(cluster)), [&](std::string_view piece) { written += piece; });
    const DxfDrawing drawing = readDxf(written);
    const auto walls =
        std::ranges::find(drawing.shapes, "WALLS", [&](const DxfShape& shape) { return drawing.layers[shape.layer]; });
    ASSERT_NE(walls, drawing.shapes.end());
    // The reader's y runs south.
    EXPECT_EQ(walls->bounds, (Box{500, -90, 40, 30}));
}

TEST(Dxf, TheLargestTextInsideAHallNamesIt)
{
    std::string walls;
    for (const int west : {0, 50, 100, 150})
        walls += fmt::format("0 LWPOLYLINE 8 WALL 90 4 70 1 10 {0} 20 0 10 {1} 20 0 10 {1} 20 30 10 {0} 20 30 ", west,
                             west + 40);
    const auto text = [](const char* record, int x, int height, std::string_view words) {
        return fmt::format("0 {} 8 NOTES 10 {} 20 15 30 0 40 {} 1 {} ", record, x, height, words);
    };
    const Design site = siteIn(dxfWith("", walls + text("TEXT", 10, 2, "Alder") + text("TEXT", 20, 1, "Stairs") +
                                               text("TEXT", 30, 3, "B7") + text("TEXT", 45, 9, "Street") +
                                               text("MTEXT", 60, 2, R"({\fArial|b1;Hall\PA})") +
                                               text("TEXT", 110, 2, "Plant") + text("TEXT", 160, 2, "PLANT")));
    EXPECT_THAT(mapped(site.halls, &Hall::name), ElementsAre("Alder", "Hall A", "Hall C", "Hall D"));
}

TEST(Dxf, TheNotchOfAnLIsKeptClear)
{
    // The north-east quarter of 60 × 30 m is outdoors, and the south wall has a doorway of 3 m.
    const std::string walls = "0 LWPOLYLINE 8 WALL 90 8 10 23 20 0 10 60 20 0 10 60 20 15 10 30 20 15 10 30 20 30 "
                              "10 0 20 30 10 0 20 0 10 20 20 0 ";
    const Hall hall = siteIn(dxfWith("", walls)).halls.at(0);
    EXPECT_EQ(hall.bounds, (Box{0, 0, 60, 30}));
    ASSERT_EQ(hall.keepOuts.size(), 1);
    EXPECT_THAT(outdoorsOf(hall), ElementsAre(Box{30, 0, 30, 15}));
    EXPECT_THAT(wallsOf(hall), testing::UnorderedElementsAre(Box{0, 0, 30, 0}, Box{30, 0, 0, 15}, Box{30, 15, 30, 0},
                                                             Box{60, 15, 0, 15}, Box{0, 30, 60, 0}, Box{0, 0, 0, 30}));

    const std::string threeWalls = "0 LWPOLYLINE 8 WALL 90 4 10 0 20 0 10 0 20 30 10 60 20 30 10 60 20 0 ";
    EXPECT_THAT(siteIn(dxfWith("", threeWalls)).halls.at(0).keepOuts, IsEmpty());
}

TEST(Dxf, ASlantedWallBecomesSteps)
{
    // The wall from (60, 15) to (25, 42) cuts off the north-east corner.
    const std::string walls = "0 LWPOLYLINE 8 WALL 90 5 70 1 10 0 20 0 10 60 20 0 10 60 20 15 10 25 20 42 10 0 20 42 ";
    const std::vector<Box> outdoors = outdoorsOf(siteIn(dxfWith("", walls)).halls.at(0));
    const auto isOutdoors = [&](Point point) {
        return std::ranges::any_of(outdoors, [&](const Box& box) { return box.contains(point); });
    };
    EXPECT_TRUE(isOutdoors({50, 10}));
    EXPECT_FALSE(isOutdoors({35, 15}));
}

TEST(Dxf, BlocksAreScaledTurnedAndMirrored)
{
    const std::string bar = "0 BLOCK 2 BAR 10 0 20 0 0 LINE 8 0 10 0 20 0 11 2 21 1 0 ENDBLK ";
    const auto placed = [&](const std::string& how) {
        return siteIn(dxfWith(bar, fortyByTwenty + "0 INSERT 8 KEEPOUT 2 BAR " + how))
            .halls.at(0)
            .keepOuts.at(0)
            .bounds;
    };
    EXPECT_EQ(placed("10 10 20 10 41 2 42 3 "), (Box{10, 7, 4, 3}));
    EXPECT_EQ(placed("10 10 20 10 50 90 "), (Box{9, 8, 1, 2}));
    EXPECT_EQ(placed("10 -10 20 10 230 -1 "), (Box{8, 9, 2, 1}));
}

TEST(Dxf, WhatCannotBeReadIsRefusedWithItsCause)
{
    const auto refusalOfDxf = [](const std::string& text) { return refusalOf([&] { readDxf(text); }); };
    const std::string plan = sampleInput("plan.dxf");
    EXPECT_THAT(refusalOfDxf("from,to\na,b\n"), HasSubstr("not a DXF"));
    EXPECT_THAT(refusalOfDxf(plan.substr(0, plan.find("CIRCLE") + 7)), HasSubstr("cut short"));
    EXPECT_THAT(refusalOfDxf("AutoCAD Binary DXF\r\n"), HasSubstr("text (ASCII) DXF"));
    EXPECT_THAT(refusalOfDxf(dxfWith("", "")), HasSubstr("no lines"));
    EXPECT_THAT(refusalOfDxf(dxfWith("", "0 LWPOLYLINE 90 2000000000 ")), HasSubstr("over the limit"));
    EXPECT_THAT(refusalOfDxf(dxfWith("0 BLOCK 2 A 0 INSERT 2 A 0 ENDBLK ", "0 INSERT 2 A ")), HasSubstr("nested"));
    EXPECT_THAT(refusalOfDxf(dxfWith("0 BLOCK 2 A 0 ENDBLK ", "0 INSERT 2 A 70 30000 71 30000 ")),
                HasSubstr("over the limit"));
}

} // namespace fabricscape
