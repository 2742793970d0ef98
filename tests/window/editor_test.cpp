#include "model/design/design_file.h"
#include "tests/window/window_fixture.h"
#include "widgets/bill/headline_bar.h"

#include <QMessageBox>

namespace fabricscape {

TEST_F(Window, BuildsTheSuperPodFromAnEmptyFloor)
{
    press(Qt::Key_N, Qt::ControlModifier);
    drag(&floor(), pixelOf({0, 0}), pixelOf({24, 18}));
    click(control("DGX H100 rack"));
    drag(&floor(), pixelOf({3.3, 3.6}), pixelOf({3.3 + 7 * 0.6, 3.6 + 3 * 2.7}));
    EXPECT_EQ(cluster().bill.gpus, 1024);
    EXPECT_EQ(cluster().problems.front().kind, ProblemKind::UnwiredGpus);
    click(control("Leaf rack"));
    drag(&floor(), pixelOf({8.2, 3.6}), pixelOf({8.2, 3.6 + 3 * 2.7}));
    QWidget* card = control("Spine rack");
    drag(card, card->rect().center(), card->mapFromGlobal(floor().mapToGlobal(pixelOf({13, 6.3}))));

    click(control("Fiber"));
    for (const auto& [from, to] : {std::pair(1, 33), std::pair(33, 37)}) {
        drag(&floor(), pixelOfRack(from), pixelOfRack(to));
        EXPECT_EQ(network().linksByTier.back(), 1024) << "previewed before it applies";
        press(Qt::Key_Return);
    }
    EXPECT_THAT(network().switchesByTier, ElementsAre(32, 16));
    EXPECT_THAT(network().linksByTier, ElementsAre(1024, 1024));
    EXPECT_TRUE(cluster().problems.empty());
    EXPECT_EQ(document.undoStack().count(), 6);
    EXPECT_EQ(window.findChild<HeadlineBar*>()->figure(FigureKind::Network).change, "+1,024");

    press(Qt::Key_A, Qt::ControlModifier);
    press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
    fill("copies", "8");
    press(Qt::Key_Return);
    EXPECT_THAT(network().linksByTier, ElementsAre(9216, 9216));
    ASSERT_EQ(cluster().problems.size(), 1);
    EXPECT_EQ(cluster().problems.front().kind, ProblemKind::Islands);
}

TEST_F(Window, MediaAndCostFollowADragThatIsOneUndoStep)
{
    open("preset:superpod-h100");
    document.editOrRefuse("Enlarge", [](Design& design) { design.halls[0].bounds.widthM = 90; });
    settle();
    press(Qt::Key_F);
    press(Qt::Key_V);
    const std::string before = writeDesign(document.design());
    const double costUsd = network().totals.costUsd;
    const auto uplinkMedium = [&] { return cluster().cabling.cables.back().kind; };
    EXPECT_EQ(uplinkMedium(), MediumKind::Multimode);
    drag(&floor(), pixelOfRack(37), pixelOf({85, 6}), {}, [&] { EXPECT_EQ(uplinkMedium(), MediumKind::SingleModeDr); });
    EXPECT_GT(network().totals.costUsd, costUsd + 1024 * (1100 - 750));
    EXPECT_TRUE(cluster().problems.empty());
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(writeDesign(document.design()), before);

    drag(&floor(), pixelOfRack(37), pixelOf({85, 6}), {}, [&] { press(Qt::Key_Escape); });
    EXPECT_EQ(writeDesign(cluster().design()), before);
}

TEST_F(Window, SelectsCopiesNudgesAndDeletes)
{
    open("preset:superpod-h100");
    press(Qt::Key_V);
    drag(&floor(), pixelOfRack(1) + QPoint(-30, 10), pixelOfRack(3));
    click(&floor(), pixelOfRack(2), Qt::ShiftModifier);
    EXPECT_THAT(editor.selection().item().names, ElementsAre("R1", "R3"));
    press(Qt::Key_C, Qt::ControlModifier);
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_THAT(editor.selection().item().names, ElementsAre("R38", "R39"));
    const double xM = cluster().fabric.racks.back().bounds.xM;
    press(Qt::Key_Right);
    EXPECT_NEAR(cluster().fabric.racks.back().bounds.xM, xM + 0.3, 1e-9);
    press(Qt::Key_A, Qt::ControlModifier);
    press(Qt::Key_Delete);
    EXPECT_EQ(cluster().bill.racks, 0);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(cluster().bill.racks, 39);
}

TEST_F(Window, ADeviceDraggedIntoTheRackViewChangesEveryRackOfTheType)
{
    open("preset:superpod-h100");
    click(&floor(), pixelOfRack(1));
    press(Qt::Key_3);
    RackView& rack = window.stage().rack();
    QWidget* card = control("DGX H100");
    drag(card, card->rect().center(),
         card->mapFromGlobal(rack.mapToGlobal(rack.elevation().plateAt(41, 8).center().toPoint())));
    EXPECT_EQ(cluster().bill.servers, 32 * 5);
    EXPECT_EQ(document.design().rackTypes[0].slots.back().u, 41);
    drag(&rack, rack.elevation().plateAt(41, 8).center().toPoint(), rack.elevation().plateAt(35, 8).center().toPoint());
    EXPECT_EQ(document.design().rackTypes[0].slots.back().u, 35);

    click(control("Edit the part…"));
    fill("cost_usd", "250,000");
    press(Qt::Key_Return);
    EXPECT_EQ(cluster().bill.lines[0].unitCostUsd, 250000);
    EXPECT_EQ(cluster().bill.lines[0].costGrade, Grade::UsersOwn);
    EXPECT_EQ(cluster().bill.lines[0].powerGrade, Grade::SecondHand);
}

TEST_F(Window, ClosingAsksAboutUnsavedChanges)
{
    open("preset:two-servers");
    press(Qt::Key_A, Qt::ControlModifier);
    press(Qt::Key_Delete);
    for (const QMessageBox::StandardButton answer : {QMessageBox::Cancel, QMessageBox::Discard}) {
        QTimer::singleShot(
            0, [answer] { qobject_cast<QMessageBox*>(QApplication::activeModalWidget())->button(answer)->click(); });
        EXPECT_EQ(window.close(), answer == QMessageBox::Discard);
    }
}

} // namespace fabricscape
