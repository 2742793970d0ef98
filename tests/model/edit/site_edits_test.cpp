#include "model/bill/plant_supply.h"
#include "model/edit/copy_edits.h"
#include "model/edit/floor_edits.h"
#include "tests/model/fixtures.h"

namespace fabricscape {
namespace {

std::vector<std::string> hallNamesOf(const Design& design)
{
    std::vector<std::string> names(design.halls.size());
    std::ranges::transform(design.halls, names.begin(), &Hall::name);
    return names;
}

} // namespace

TEST(SiteEdits, BuildingsGetColumnsAndRepeatAtAPitchUnderFollowingNames)
{
    Design design;
    addBuildings(design, {.size = {180, 60}, .columns = {{2, 2}}});
    EXPECT_EQ(design.halls.front().keepOuts.size(), 89 * 29);
    EXPECT_EQ(design.halls.front().keepOuts.front().bounds, (Box{1.7, 1.7, 0.6, 0.6}));
    repeatHall(design, HallId(0), {.copies = 2, .direction = Side::North, .pitchM = 100});
    validate(design);
    EXPECT_THAT(hallNamesOf(design), ElementsAre("Building 1", "Building 2", "Building 3"));
    EXPECT_EQ(design.halls.back().bounds, (Box{0, -200, 180, 60}));
    EXPECT_EQ(design.halls.back().keepOuts.size(), 89 * 29);
    EXPECT_THAT(refusalOf([&] { repeatHall(design, HallId(0), {.direction = Side::East, .pitchM = 100}); }),
                HasSubstr("overlap Building 1"));
    EXPECT_THAT(refusalOf([&] { setColumnGrid(design, HallId(0), {{0.2, 0.2}, 0.1}); }), HasSubstr("over the limit"));

    design.halls = {{"DH09"}, {"Hall C"}, {"North"}};
    EXPECT_EQ(nextHallName(design, "DH09"), "DH10");
    EXPECT_EQ(nextHallName(design, "Hall C"), "Hall D");
    EXPECT_EQ(nextHallName(design, "North"), "North 2");
}

TEST(SiteEdits, AKeepOutKeepsItsNameThroughMovesAndOtherDeletions)
{
    Design design{.halls = {{"West", {0, 0, 40, 20}}, {"East", {50, 0, 40, 20}}}};
    const FixtureNames first = addKeepOuts(design, {{{2, 2, 1, 1}}});
    const FixtureNames copies = repeatKeepOuts(design, first, {.copies = 3, .direction = Side::South, .pitchM = 5});
    deleteFixtures(design, {first.front(), copies[0], copies[1]});
    moveFixtures(design, {copies[2]}, {55, 0});
    EXPECT_THAT(design.halls[0].keepOuts, IsEmpty());
    EXPECT_THAT(design.halls[1].keepOuts, ElementsAre(KeepOut{{7, 17, 1, 1}, KeepOutKind::Area, 4}));
    EXPECT_THAT(refusalOf([&] { moveFixtures(design, {copies[2]}, {0, 50}); }), HasSubstr("inside a hall"));
    EXPECT_EQ(doorNear(design, {41, 10}).value().bounds, (Box{37.6, 8.8, 2.4, 2.4}));
}

TEST(SiteEdits, PlantGoesWithItsHall)
{
    Design design = buildDesign({.gpus = 576, .system = "gb200-nvl72"}, catalog());
    const std::vector<PlantUnit> plant = design.plant;
    moveHall(design, HallId(0), {30, 0});
    EXPECT_EQ(design.plant.back().bounds, plant.back().bounds.moved({30, 0}));
    repeatHall(design, HallId(0), {});
    const Cluster doubled = buildCluster(design);
    for (const PlantKind kind : allOf<PlantKind>())
        EXPECT_THAT(assessSupply(doubled.fabric, doubled.bill, kind).unserved, IsEmpty());
    deleteHall(design, HallId(0));
    EXPECT_EQ(design.plant.size(), plant.size());
}

} // namespace fabricscape
