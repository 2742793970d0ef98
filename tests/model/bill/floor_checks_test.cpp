#include "model/cabling/tray_fill.h"
#include "model/edit/add_switches.h"
#include "model/edit/rack_edits.h"
#include "model/site/pathways.h"
#include "tests/model/fixtures.h"

#include <numbers>

namespace fabricscape {
namespace {

std::vector<Severity> severitiesOf(const Design& design, ProblemKind kind)
{
    std::vector<Severity> severities;
    for (const Problem& problem : buildCluster(design).problems)
        if (problem.kind == kind)
            severities.push_back(problem.severity);
    return severities;
}

/// Expects advice while the rows state no facing, as in an older file, and an error once they do.
void expectAdviceThenError(Design design, ProblemKind kind)
{
    EXPECT_THAT(severitiesOf(design, kind), ElementsAre(Severity::Warning));
    for (Row& row : design.rows)
        row.facing = Facing::South;
    EXPECT_THAT(severitiesOf(design, kind), ElementsAre(Severity::Error));
}

Design rowsAt(int racks, std::initializer_list<Point> corners)
{
    Sketch sketch;
    for (const Point corner : corners)
        sketch.row(racks, "dgx-h100", Role::Server, 1, corner);
    return sketch.design;
}

} // namespace

TEST(FloorChecks, FindBlockedAisles)
{
    EXPECT_THAT(severitiesOf(rowsAt(4, {{0, 0}, {0, 2.4}}), ProblemKind::BlockedAisle), IsEmpty());
    expectAdviceThenError(rowsAt(4, {{0, 0}, {0, 2}}), ProblemKind::BlockedAisle);
    expectAdviceThenError(rowsAt(4, {{0, -9.5}}), ProblemKind::BlockedAisle);
    Design withColumn = rowsAt(4, {{0, 0}});
    withColumn.halls.front().keepOuts.push_back({{10, 11.5, 0.6, 0.6}, KeepOutKind::Column});
    expectAdviceThenError(withColumn, ProblemKind::BlockedAisle);
}

// 26 racks are 15.6 m, and 10 are 6 m. The hall's west wall is at -10.
TEST(FloorChecks, FindOverlongRows)
{
    EXPECT_THAT(severitiesOf(rowsAt(26, {{0, 0}, {16.8, 0}}), ProblemKind::OverlongRow), IsEmpty());
    expectAdviceThenError(rowsAt(27, {{0, 0}}), ProblemKind::OverlongRow);
    expectAdviceThenError(rowsAt(14, {{0, 0}, {9, 0}}), ProblemKind::OverlongRow);
    EXPECT_THAT(severitiesOf(rowsAt(10, {{-10, 0}}), ProblemKind::OverlongRow), IsEmpty());
    expectAdviceThenError(rowsAt(11, {{-10, 0}}), ProblemKind::OverlongRow);
}

// A GB300 rack weighs 1,500 kg on 0.72 m²: 20.4 kPa.
TEST(FloorChecks, FindHeavyRacksAndThoseWithoutCoolant)
{
    Design design = Sketch().row(2, "gb300-nvl72", Role::Server, 18, {0, 0}).design;
    EXPECT_THAT(severitiesOf(design, ProblemKind::FloorOverload), ElementsAre(Severity::Warning));
    design.halls.front().floorLoadPa = 20'000;
    EXPECT_THAT(severitiesOf(design, ProblemKind::FloorOverload), ElementsAre(Severity::Error));
    design.halls.front().floorLoadPa = 21'000;
    EXPECT_THAT(severitiesOf(design, ProblemKind::FloorOverload), IsEmpty());

    EXPECT_THAT(severitiesOf(design, ProblemKind::NoCoolant), ElementsAre(Severity::Warning));
    replacePlant(design, Redundancy::None, Redundancy::None);
    EXPECT_THAT(severitiesOf(design, ProblemKind::NoCoolant), IsEmpty());
    design.plant.front().capacityW = 200'000;
    EXPECT_THAT(severitiesOf(design, ProblemKind::NoCoolant), ElementsAre(Severity::Error));
    design.plant.erase(design.plant.begin());
    EXPECT_THAT(severitiesOf(design, ProblemKind::NoCoolant), ElementsAre(Severity::Error));
}

TEST(FloorChecks, FindOverfullTraysAndSizingMendsThem)
{
    // Every one of 4,096 cords of 3 mm passes between the servers and the leaves.
    Design design = Sketch()
                        .row(128, "dgx-h100", Role::Server, 4, {0, 0})
                        .row(4, "qm9700", Role::Leaf, 32, {90, 0})
                        .layer({.media = MediaPolicy::SingleMode})
                        .design;
    const double cordsM2 = 4096 * std::numbers::pi / 4 * 0.003 * 0.003;
    const Cluster unsized = buildCluster(design);
    EXPECT_NEAR(findFullestTray(unsized.fabric, unsized.cabling).fill, cordsM2 / (0.3 * 0.1 * 0.4), 1e-6);
    EXPECT_THAT(severitiesOf(design, ProblemKind::OverfullTray), ElementsAre(Severity::Warning));

    // A quarter of a tray 150 mm deep holds them if it is 772 mm wide.
    sizeTrays(design);
    EXPECT_EQ(design.rows.front().tray, (TraySize{1, 0.914}));
    EXPECT_THAT(severitiesOf(design, ProblemKind::OverfullTray), IsEmpty());
    for (Row& row : design.rows)
        row.tray = {1, 0.3};
    EXPECT_THAT(severitiesOf(design, ProblemKind::OverfullTray), ElementsAre(Severity::Error));
}

} // namespace fabricscape
