#include "tests/model/fixtures.h"

namespace fabricscape {
namespace {

/// Two racks of two servers, and a leaf, with nothing wrong.
Sketch soundSketch()
{
    return Sketch().row(2, "dgx-h100", Role::Server, 2, {0, 0}).row(1, "qm9700", Role::Leaf, 1, {3, 0}).layer({});
}

/// What is found once `spoil` has been at the sound design.
template <class Spoil>
std::vector<ProblemKind> problemsAfter(Spoil spoil)
{
    Sketch sketch = soundSketch();
    spoil(sketch, sketch.design);
    std::vector<ProblemKind> kinds;
    for (const Problem& problem : sketch.build().problems) {
        EXPECT_FALSE(problem.remedy.empty() || problem.where.empty()) << problem.message;
        kinds.push_back(problem.kind);
    }
    return kinds;
}

} // namespace

TEST(Checks, FindFaultsOfTheFloor)
{
    using enum ProblemKind;
    EXPECT_THAT(problemsAfter([](Sketch&, Design&) {}), IsEmpty());
    EXPECT_THAT(problemsAfter([](Sketch&, Design& design) {
                    design.rows[1].corner = {1.1, 0.3};
                }),
                testing::Contains(Overlap));
    EXPECT_THAT(problemsAfter([](Sketch&, Design& design) { design.rows[1].corner = {1.2, 0}; }), IsEmpty());
    EXPECT_THAT(problemsAfter([](Sketch&, Design& design) {
                    design.halls[0].keepOuts.push_back({{10, 10, 1, 1}});
                }),
                ElementsAre(Overlap));
    EXPECT_THAT(problemsAfter([](Sketch&, Design& design) { design.halls[0].bounds.widthM = 13.5; }),
                ElementsAre(OutsideHall));
    EXPECT_THAT(problemsAfter([](Sketch&, Design& design) { design.halls[0].powerLimitW = 41000; }),
                ElementsAre(HallLimit));
}

TEST(Checks, FindRacksOverTheirLimits)
{
    using enum ProblemKind;
    // 20,400 W of servers fit; their 8 modules of 15 W do not.
    EXPECT_THAT(problemsAfter([](Sketch&, Design& design) { design.rackTypes[0].powerLimitW = 20450; }),
                ElementsAre(RackLimit));
    EXPECT_THAT(problemsAfter([](Sketch&, Design& design) { design.rackTypes[0].weightLimitKg = 259; }),
                ElementsAre(RackLimit));
    EXPECT_THAT(problemsAfter([](Sketch&, Design& design) { design.rackTypes[0].heightU = 15; }),
                ElementsAre(RackLimit));
    EXPECT_THAT(problemsAfter([](Sketch&, Design& design) { design.rackTypes[0].slots[1].u = 8; }),
                ElementsAre(RackLimit));
}

TEST(Checks, FindFaultsOfTheWiring)
{
    using enum ProblemKind;
    EXPECT_THAT(problemsAfter([](Sketch&, Design& design) { design.layers.clear(); }),
                ElementsAre(UnwiredGpus, IdleSwitches));
    EXPECT_THAT(problemsAfter([](Sketch&, Design& design) { design.layers[0].downlinks = 31; }),
                ElementsAre(OutOfPorts, UnwiredGpus));
    EXPECT_THAT(problemsAfter([](Sketch&, Design& design) { design.layers[0].gbps = 800; }),
                ElementsAre(SpeedMismatch, UnwiredGpus, IdleSwitches));
    EXPECT_THAT(problemsAfter([](Sketch& sketch, Design&) {
                    sketch.row(1, "sn5600", Role::Spine, 1, {6, 0})
                        .layer({.from = Role::Leaf, .to = Role::Spine, .pattern = Pattern::FullMesh});
                }),
                ElementsAre(ProtocolMismatch, IdleSwitches));
    EXPECT_THAT(
        problemsAfter([](Sketch& sketch, Design& design) {
            sketch.row(1, "dgx-h100", Role::Server, 1, {0, 3}, {2}).row(1, "qm9700", Role::Leaf, 1, {3, 3}, {2});
            design.layers[0].scope = Scope::Pod;
        }),
        ElementsAre(Islands));
}

} // namespace fabricscape
