#include "model/base/mapped.h"
#include "tests/window/command_line_fixture.h"
#include "tests/window/window_fixture.h"
#include "widgets/inside/inside_view.h"
#include "widgets/paint/floor/floor_geometry.h"

namespace fabricscape {
namespace {

std::ptrdiff_t countShapes(const InsideScene& scene, InsideScene::Look look)
{
    return std::ranges::count_if(
        scene.shapes, [&](const InsideScene::Shape& shape) { return shape.look == look && !shape.isInRack; });
}

} // namespace

TEST_F(Window, TheInsideOfAnH100ServerHasEveryPartOfItsBoard)
{
    open("preset:superpod-h100");
    click(control("Inside"));
    const std::shared_ptr<const InsideScene> scene = window.findChild<InsideView*>()->scene();
    EXPECT_EQ(countShapes(*scene, InsideScene::Look::Gpu), 8);
    EXPECT_EQ(countShapes(*scene, InsideScene::Look::Chip), 4);
    EXPECT_EQ(countShapes(*scene, InsideScene::Look::Adapter), 8);
    EXPECT_EQ(countShapes(*scene, InsideScene::Look::Transceiver), 4); // Two adapters share a cage.
    EXPECT_EQ(std::ranges::count(scene->wires, true, &InsideScene::Wire::isScaleUp), 8 * 18);
    EXPECT_EQ(std::ranges::count(scene->wires, false, &InsideScene::Wire::isScaleUp), 8);
}

TEST_F(Window, TwoClicksOnGpusTraceThePathBetweenThem)
{
    open("preset:superpod-gb200");
    click(control("Inside"));
    auto* inside = window.findChild<InsideView*>();
    const auto traceBetween = [&](int from, int to) {
        for (const int gpu : {from, to})
            click(inside, inside->pixelOf({.gpu = GpuId(gpu)})->toPoint());
        return mapped(inside->scene()->trace.hops, [](const Hop& hop) { return hop.isScaleUp; });
    };
    EXPECT_THAT(traceBetween(0, 41), ElementsAre(true, true)); // Up to a switch chip, and down.
    // Each rack has its own leaves, so the same rail of the next rack lies beyond a spine.
    EXPECT_THAT(traceBetween(1, 73), ElementsAre(false, false, false, false));
}

TEST_F(Window, ASwitchTrayIsBrokenOnTheFloorAndTakesOutItsRack)
{
    open("preset:nvl72-rack");
    settleView();
    const QRectF third = FloorGeometry(floor().camera(), editor.snapshot()).switchTrayPlatesOf(RackId(0)).at(2);
    press(Qt::Key_B);
    click(&floor(), third.center().toPoint());
    ASSERT_EQ(editor.snapshot().failures->size(), 1);
    EXPECT_THAT(editor.snapshot().floor->failures.front().item.names, ElementsAre("R1-scaleup3"));
    EXPECT_EQ(editor.snapshot().traffic->cutOff.size(), 72);
    click(&floor(), third.center().toPoint());
    EXPECT_TRUE(editor.snapshot().damage->empty());
}

TEST_F(Window, TopologyHasOneBoundaryForEachDomain)
{
    open("preset:two-servers");
    ASSERT_EQ(editor.snapshot().topology->domainGroups.size(), 2);
    open("preset:nvl72-rack");
    ASSERT_EQ(editor.snapshot().topology->domainGroups.size(), 1);
    open("preset:superpod-gb200");
    int domains = 0;
    for (const TopologyScene::DomainGroup& group : editor.snapshot().topology->domainGroups)
        domains += group.domains.count;
    EXPECT_EQ(domains, 2304 / 72);
}

TEST_F(CommandLine, FocusGoesIntoEverySystem)
{
    for (const SystemPart& system : shippedCatalog().systems) {
        ASSERT_EQ(run(qText(fmt::format("new --gpus 128 --system {} {} -o a.json", system.id,
                                        system.isTorusPod() ? "--topology torus" : ""))),
                  0)
            << errors;
        ASSERT_EQ(run("render a.json --focus gpu-5 --size 960x540 -o a.svg"), 0) << errors;
        EXPECT_TRUE(bytesOf("a.svg").contains("Scale-up: inside a domain")) << system.id;
    }
    EXPECT_THAT(refusal("render a.json --focus gpu-5000 -o a.svg"), HasSubstr("gpu-5000"));
}

} // namespace fabricscape
