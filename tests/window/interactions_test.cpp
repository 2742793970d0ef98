#include "model/base/random.h"
#include "model/design/design_file.h"
#include "model/edit/rack_edits.h"
#include "tests/window/window_fixture.h"
#include "widgets/build/selection_commands.h"
#include "widgets/export/exports.h"
#include "widgets/files/design_files.h"
#include "widgets/open/gallery_dialog.h"
#include "widgets/workload/timeline.h"

#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QSettings>
#include <QSlider>
#include <QTemporaryDir>
#include <QThreadPool>

namespace fabricscape {

/// Features against each other. scripts/sanitize also runs these under the sanitizers.
class Interactions : public Window {};

TEST_F(Interactions, AFailureGoesWithItsRackAndComesBackWithIt)
{
    open("preset:superpod-h100");
    editor.analysis().setFailures({{{"R1-server1:1"}}});
    editor.selection().select({ItemKind::Racks, {"R1"}});
    settle();
    press(Qt::Key_Delete);
    EXPECT_EQ(editor.snapshot().impact->status, Status::Ok);
    EXPECT_TRUE(editor.snapshot().floor->failures.empty());
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(editor.snapshot().impact->status, Status::Stopped);
}

TEST_F(Interactions, UndoTakesAJobAwayWhileItPlays)
{
    open("preset:two-servers");
    const std::size_t jobs = document.design().jobs.size();
    document.editOrRefuse("Remove the jobs", [](Design& design) { design.jobs.clear(); });
    settle();
    press(Qt::Key_J, Qt::ControlModifier);
    press(Qt::Key_Return);
    playback.setPlaying(true);
    ASSERT_NE(editor.snapshot().run->step(), nullptr);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(editor.snapshot().run->step(), nullptr);
    EXPECT_TRUE(window.findChild<Timeline*>()->isHidden());
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(document.design().jobs.size(), jobs);
}

TEST_F(Interactions, AnExportIsOfTheDesignAsItWasWhenItBegan)
{
    open("preset:superpod-h100");
    const QTemporaryDir folder;
    const auto links = prepareExport(ExportFormat::Links, editor.analysis().sharedSnapshot());
    const auto deck = prepareExport(ExportFormat::Deck, editor.analysis().sharedSnapshot());
    window.tasks().run(
        "Writing",
        [&] {
            deck(folder.filePath("a.pdf"));
            links(folder.filePath("a.csv"));
            return true;
        },
        [](bool) {}, [](const QString& refusal) { ADD_FAILURE() << refusal.toStdString(); });
    selectAllRacks(editor);
    deleteSelection(editor);
    settle();
    EXPECT_EQ(cluster().bill.racks, 0);
    EXPECT_EQ(std::ranges::count(readTextFile(folder.filePath("a.csv")), '\n'), 1 + 2048);
}

TEST_F(Interactions, APriceChangesOnlyTheSecondDesign)
{
    open("preset:superpod-h100");
    press(Qt::Key_K, Qt::ControlModifier);
    document.editOrRefuse("Price", [](Design& design) { *design.parts.switches.front().costUsd -= 10'000; });
    settle();
    EXPECT_NEAR(editor.snapshot().second->cluster->bill.totals.costUsd - cluster().bill.totals.costUsd, 48 * 10'000,
                1e-3);
    EXPECT_THAT(textOf("tradeoff"), HasSubstr("saves $480k"));
}

TEST_F(Interactions, ASceneWhoseTargetsAreGoneShowsWhatIsLeft)
{
    open("preset:superpod-h100");
    document.editOrRefuse("Scenes", [](Design& design) {
        design.scenes = {
            {.name = "Old",
             .caption = "{verdict}",
             .rackType = "Gone",
             .options = {.hiddenLayers = {"Gone"}, .unfolded = {{Role::Core, 5, 900}}, .callouts = {{"R900", "Here"}}},
             .collective = {.racks = "900", .gpus = 64},
             .job = "Gone",
             .phase = "tp",
             .failures = {{{"R900-leaf1"}}, {{"R37-spine1"}}}}};
    });
    settle();
    window.scenePlayer().show("Old");
    settleView();
    EXPECT_EQ(editor.snapshot().damage->links.size(), 64);
    EXPECT_THAT(textOf("caption"), HasSubstr("a switch and its 64 links lost"));
}

TEST_F(Interactions, ClosingCancelsWhatIsUnderWay)
{
    std::shared_ptr<Progress> task;
    {
        MainWindow other;
        other.show();
        other.document().open(loadDesign("preset:llama3-roce"));
        other.editor().navigation().setPanel(PanelKind::Risks);
        QObject::connect(&other.tasks(), &Tasks::started,
                         [&](const QString&, QObject*, const std::shared_ptr<Progress>& started) { task = started; });
        other.files().open("preset:million");
        QApplication::processEvents();
        EXPECT_TRUE(other.close());
    }
    EXPECT_TRUE(task->isCancelled());
    EXPECT_TRUE(QThreadPool::globalInstance()->waitForDone());
}

TEST_F(Interactions, ASelectionHoldsNoOldIdsWhenAnAnalysisEnds)
{
    open("preset:superpod-h100");
    editor.selection().select(racksItem({37}));
    ASSERT_EQ(editor.selection().members().racks.size(), 1);
    std::optional<std::size_t> racksAtEnd;
    const QObject listener;
    QObject::connect(&editor.analysis(), &Analysis::staleChanged, &listener, [&](bool isStale) {
        if (!isStale)
            racksAtEnd = editor.selection().members().racks.size();
    });
    document.editOrRefuse("Remove the rows", [](Design& design) { design.rows.clear(); });
    settle();
    EXPECT_EQ(racksAtEnd, 0);
}

TEST_F(Interactions, ACommandWaitsForTheSnapshotOfTheLastEdit)
{
    open("preset:superpod-h100");
    editor.selection().select({ItemKind::Hall, {"Hall A"}});
    document.editOrRefuse("Limit", [](Design& design) { design.halls[0].powerLimitW = 7e6; });
    choose("Properties…");
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
    settle();
    ASSERT_NE(QApplication::activeModalWidget(), nullptr);
    EXPECT_EQ(QApplication::activeModalWidget()->findChild<QLineEdit*>("power_limit_mw")->text(), "7");
}

TEST_F(Interactions, AFormRefusesWhenItsTargetIsGone)
{
    open("preset:superpod-h100");
    editor.selection().select({ItemKind::Hall, {"Hall A"}});
    choose("Properties…");
    document.editOrRefuse("Swap", [](Design& design) { design.halls = {{"Other", {0, 0, 50, 50}}}; });
    fill("power_limit_mw", "3");
    press(Qt::Key_Return);
    EXPECT_NE(QApplication::activeModalWidget(), nullptr);
    EXPECT_EQ(document.design().halls.at(0), (Hall{"Other", {0, 0, 50, 50}}));
}

TEST_F(Interactions, TheSecondDesignOpensNoFormThatCouldOutliveIt)
{
    open("preset:superpod-h100");
    press(Qt::Key_K, Qt::ControlModifier);
    settleView();
    QList<FloorView*> views = window.findChildren<FloorView*>();
    views.removeOne(&floor());
    const QPoint wall =
        views.at(0)->camera().toScreen(document.design().halls[0].bounds.corner() + Point{3, 0}).toPoint();
    ASSERT_EQ(FloorGeometry(views[0]->camera(), views[0]->snapshot()).itemAt(wall).kind, ItemKind::Hall);
    QTest::mouseDClick(views[0], Qt::LeftButton, {}, wall);
    QTest::mouseRelease(views[0], Qt::LeftButton, {}, wall);
    settle();
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
    press(Qt::Key_K, Qt::ControlModifier);
    EXPECT_EQ(editor.snapshot().second, nullptr);
    EXPECT_FALSE(document.isModified());
}

TEST_F(Interactions, PropertiesStraightAfterRedoingALinksDeletionOpenNothing)
{
    open("preset:superpod-h100");
    const Item link{ItemKind::Links, {"R9-leaf1:33"}};
    editor.selection().select(link);
    press(Qt::Key_Delete);
    press(Qt::Key_Z, Qt::ControlModifier);
    editor.selection().select(link);
    document.undoStack().redo();
    choose("Properties…");
    settle();
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
    EXPECT_EQ(network().links, 2047);
}

TEST_F(Interactions, RemovingAScenarioStraightAfterUndoingItIsRefused)
{
    open("preset:superpod-h100");
    document.editOrRefuse("Save", [](Design& design) { design.scenarios = {{"Bad day", {{{"R1"}}}}}; });
    settle();
    QAbstractButton* remove = control("Remove…");
    document.undoStack().undo();
    remove->click();
    settle();
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
    EXPECT_EQ(textOf("notice"), "The design has no scenarios.");
}

TEST_F(Interactions, AFailedGpuStaysWithItsServerWhenAnotherRackGoes)
{
    open("preset:superpod-h100");
    editor.analysis().setFailures({{{"gpu-40"}}});
    document.editOrRefuse("Delete", [](Design& design) { deleteRacks(design, {1}); });
    settle();
    // R1 held GPUs 0 to 31, so the ninth GPU of R2 is now number 8.
    EXPECT_THAT(editor.snapshot().damage->slowGpus, ElementsAre(std::pair(GpuId(8), 0.0)));
}

TEST_F(Interactions, NoRackTakesTheNumberOfOneThatWasDeletedOrUndone)
{
    open("preset:superpod-h100");
    const auto addRack = [&] {
        document.editOrRefuse("Add", [](Design& design) { addRacks(design, {design.rackTypes[0].name, {40, 40}}); });
        return placeRacks(document.design()).back().number;
    };
    document.editOrRefuse("Delete", [](Design& design) { deleteRacks(design, {37}); });
    document.open(readDesign(writeDesign(document.design()), {}));
    EXPECT_EQ(addRack(), 38);
    document.undoStack().undo();
    EXPECT_EQ(addRack(), 39);
}

TEST_F(Interactions, AWhatIfUnderWayNeverReachesAFileOpenedAfterIt)
{
    open("preset:superpod-h100");
    click(control("What if"));
    control("Add one server")->click();
    control("Add one server")->click();
    const Design other = loadDesign("preset:two-servers");
    document.open(other);
    settle();
    EXPECT_EQ(document.design(), other);
    EXPECT_EQ(editor.snapshot().second, nullptr);
}

TEST_F(Interactions, AnExportStraightAfterAnEditHasThatEdit)
{
    open("preset:superpod-h100");
    const QTemporaryDir folder;
    const FileChooser chooser(folder.filePath("links.csv"));
    document.editOrRefuse("Delete", [](Design& design) { deleteRacks(design, {1}); });
    choose("The &cable list…");
    settle();
    EXPECT_EQ(std::ranges::count(readTextFile(folder.filePath("links.csv")), '\n'), 1 + 2048 - 32);
}

TEST_F(Interactions, AFormClosesWhenAnotherDesignArrivesUnderIt)
{
    open("lesson:2-scale-up");
    window.scenePlayer().setStudying(false);
    window.scenePlayer().editScene();
    const QWidget* form = QApplication::activeModalWidget();
    ASSERT_NE(form, nullptr);
    document.open(loadDesign("preset:two-servers"));
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
}

} // namespace fabricscape
