#include "model/base/random.h"
#include "model/design/design_file.h"
#include "model/edit/rack_edits.h"
#include "tests/window/window_fixture.h"
#include "widgets/dialogs/gallery_dialog.h"
#include "widgets/document/files.h"
#include "widgets/panels/timeline.h"
#include "widgets/slides/exports.h"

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
    workspace.analysis().setFailures({{{"R1-server1:1"}}});
    workspace.select({ItemKind::Racks, {"R1"}});
    settle();
    press(Qt::Key_Delete);
    EXPECT_EQ(workspace.results().impact.status, Status::Ok);
    EXPECT_TRUE(workspace.results().floor->failures.empty());
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(workspace.results().impact.status, Status::Stopped);
}

TEST_F(Interactions, UndoTakesAJobAwayWhileItPlays)
{
    open("preset:two-servers");
    const std::size_t jobs = document.design().jobs.size();
    document.edit("Remove the jobs", [](Design& design) { design.jobs.clear(); });
    settle();
    press(Qt::Key_J, Qt::ControlModifier);
    press(Qt::Key_Return);
    workspace.setPlaying(true);
    ASSERT_NE(workspace.results().step(), nullptr);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(workspace.results().step(), nullptr);
    EXPECT_TRUE(window.findChild<Timeline*>()->isHidden());
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(document.design().jobs.size(), jobs);
}

TEST_F(Interactions, AnExportIsOfTheDesignAsItWasWhenItBegan)
{
    open("preset:superpod-h100");
    const QTemporaryDir folder;
    const auto links = prepareExport(ExportFormat::Links, workspace.analysis().sharedResults());
    const auto deck = prepareExport(ExportFormat::Deck, workspace.analysis().sharedResults());
    workspace.runTask(
        "Writing",
        [&] {
            deck(folder.filePath("a.pdf"));
            links(folder.filePath("a.csv"));
            return true;
        },
        [](bool) {});
    window.editor().selectAll();
    window.editor().deleteSelection();
    settle();
    EXPECT_EQ(cluster().bill.racks, 0);
    EXPECT_EQ(std::ranges::count(readTextFile(folder.filePath("a.csv")), '\n'), 1 + 2048);
}

TEST_F(Interactions, APriceChangesOnlyTheSecondDesign)
{
    open("preset:superpod-h100");
    press(Qt::Key_K, Qt::ControlModifier);
    document.edit("Price", [](Design& design) { *design.parts.switches.front().costUsd -= 10'000; });
    settle();
    EXPECT_NEAR(window.stage().comparison().baseline()->cluster->bill.totals.costUsd - cluster().bill.totals.costUsd,
                48 * 10'000, 1e-3);
    EXPECT_THAT(textOf("tradeoff"), HasSubstr("saves $480k"));
}

TEST_F(Interactions, ASceneWhoseTargetsAreGoneShowsWhatIsLeft)
{
    open("preset:superpod-h100");
    document.edit("Scenes", [](Design& design) {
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
    window.director().show(0);
    settleView();
    EXPECT_EQ(workspace.results().damage->links.size(), 64);
    EXPECT_THAT(textOf("caption"), HasSubstr("a switch and its 64 links lost"));
}

TEST_F(Interactions, ClosingCancelsWhatIsUnderWay)
{
    std::shared_ptr<Progress> task;
    {
        MainWindow other;
        other.show();
        other.workspace().document().open(loadDesign("preset:llama3-roce"));
        other.workspace().setPanel(PanelKind::Risks);
        QObject::connect(&other.workspace(), &Workspace::taskStarted,
                         [&](const QString&, QObject*, const std::shared_ptr<Progress>& started) { task = started; });
        other.files().open("preset:million");
        QApplication::processEvents();
        EXPECT_TRUE(other.close());
    }
    EXPECT_TRUE(task->isCancelled());
    EXPECT_TRUE(QThreadPool::globalInstance()->waitForDone());
}

/// Clicks, drags, types and picks from menus at random, mostly without waiting for the results.
class Monkey {
public:
    Monkey(MainWindow& window, std::uint64_t seed) : m_window(window), m_random(seed)
    {
        // These wait for an answer, or would build every preset.
        QObject::connect(&m_doorman, &QTimer::timeout, [] {
            if (QWidget* popup = QApplication::activePopupWidget())
                popup->close();
            QWidget* top = QApplication::activeModalWidget();
            if (auto* question = qobject_cast<QMessageBox*>(top); question && question->button(QMessageBox::Discard))
                question->button(QMessageBox::Discard)->click();
            else if (qobject_cast<QFileDialog*>(top) || qobject_cast<GalleryDialog*>(top) ||
                     qobject_cast<QMessageBox*>(top))
                top->close();
        });
        m_doorman.start(1);
    }

    void act()
    {
        while (QWidget* popup = QApplication::activePopupWidget())
            popup->close();
        if (QWidget* dialog = QApplication::activeModalWidget())
            return m_random.below(3) == 0
                       ? useControl(*dialog)
                       : QTest::keyClick(dialog, m_random.below(3) == 0 ? Qt::Key_Escape : Qt::Key_Return);
        switch (m_random.below(8)) {
        case 0:
        case 1: return useMenu();
        case 2:
        case 3: return useControl(m_window);
        case 4:
            return m_random.below(3) == 0 ? m_window.workspace().document().undoStack().undo()
                                          : m_window.workspace().setView(static_cast<ViewKind>(m_random.below(5) / 2));
        default: return usePointer();
        }
    }

private:
    void useMenu()
    {
        const QList<QAction*> actions = m_window.actions();
        if (QAction* action = actions[m_random.below(actions.size())];
            action->isEnabled() && action->text() != "&Quit" && action->text() != "&Manual")
            action->trigger();
    }

    void useControl(QWidget& top)
    {
        QList<QWidget*> controls = top.findChildren<QWidget*>();
        controls.removeIf([&](QWidget* each) {
            return each->window() != &top || !each->isVisible() || !each->isEnabled() ||
                   !(qobject_cast<QAbstractButton*>(each) || qobject_cast<QComboBox*>(each) ||
                     qobject_cast<QLineEdit*>(each) || qobject_cast<QSlider*>(each));
        });
        if (controls.empty())
            return;
        QWidget* control = controls[m_random.below(controls.size())];
        if (auto* pushed = qobject_cast<QAbstractButton*>(control)) {
            pushed->click();
        } else if (qobject_cast<QLineEdit*>(control)) {
            QTest::keyClick(control, Qt::Key_A, Qt::ControlModifier);
            QTest::keyClicks(control, QString::number(m_random.between(-1, 9)));
        } else {
            QTest::keyClick(control, m_random.below(2) == 0 ? Qt::Key_Up : Qt::Key_Down);
        }
    }

    void usePointer()
    {
        QWidget* view =
            m_window.stage().canvas() ? static_cast<QWidget*>(m_window.stage().canvas()) : &m_window.stage().rack();
        const auto anywhere = [&] {
            const int x = m_random.between(view->width() / 4, view->width() * 3 / 4);
            return QPoint(x, m_random.between(view->height() / 8, view->height() * 3 / 4));
        };
        const QPoint from = anywhere();
        const QPoint to = m_random.below(2) == 0 ? from : anywhere();
        if (!view->isVisible())
            return;
        QTest::mousePress(view, Qt::LeftButton, {}, from);
        QMouseEvent move(QEvent::MouseMove, to, view->mapToGlobal(to), Qt::NoButton, Qt::LeftButton, {});
        QApplication::sendEvent(view, &move);
        QApplication::processEvents();
        QTest::mouseRelease(view, Qt::LeftButton, {}, to);
        if (m_window.stage().canvas() && m_random.below(4) == 0)
            m_window.stage().canvas()->zoomBy(m_random.below(2) == 0 ? 2 : 0.5);
    }

    MainWindow& m_window;
    Random m_random;
    QTimer m_doorman;
};

TEST_F(Interactions, ASelectionHoldsNoOldIdsWhenAnAnalysisEnds)
{
    open("preset:superpod-h100");
    workspace.select(racksItem({37}));
    ASSERT_EQ(workspace.selectedMembers().racks.size(), 1);
    std::optional<std::size_t> racksAtEnd;
    const QObject listener;
    QObject::connect(&workspace.analysis(), &Analysis::staleChanged, &listener, [&](bool isStale) {
        if (!isStale)
            racksAtEnd = workspace.selectedMembers().racks.size();
    });
    document.edit("Remove the rows", [](Design& design) { design.rows.clear(); });
    settle();
    EXPECT_EQ(racksAtEnd, 0);
}

TEST_F(Interactions, CommandsCopeWithResultsThatAreBehindTheDocument)
{
    open("preset:superpod-h100");
    workspace.analysis().setJob(0);
    workspace.select(racksItem({37}));
    settle();
    QStringList notices;
    const QObject listener;
    QObject::connect(&workspace, &Workspace::noticed, &listener, [&](const QString& text) { notices << text; });
    const auto choose = [&](const QString& text) {
        const QList<QAction*> actions = window.actions();
        (*std::ranges::find(actions, text, &QAction::text))->trigger();
    };
    ASSERT_TRUE(document.edit("Change much", [](Design& design) {
        deleteRacks(design, {37});
        design.jobs.push_back(design.jobs.front());
        design.jobs.back().name = "Second";
    }));
    for (const char* command : {"Properties…", "&Suggest a layout…", "&Least network…"})
        choose(command);
    EXPECT_EQ(notices.size(), 3);
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
    choose("Add a training &job…");
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    ASSERT_NE(dialog, nullptr);
    dialog->reject();
}

TEST_F(Interactions, AFormClosesWhenAnotherDesignArrivesUnderIt)
{
    open("lesson:2-scale-up");
    window.director().editScene();
    const QWidget* form = QApplication::activeModalWidget();
    ASSERT_NE(form, nullptr);
    document.open(loadDesign("preset:two-servers"));
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
}

/// FABRICSCAPE_SEED picks other actions.
TEST_F(Interactions, RandomActionsLeaveTheResultsInStepWithADesignThatSaves)
{
    Monkey monkey(window, qEnvironmentVariableIntValue("FABRICSCAPE_SEED"));
    int edits = 0;
    QObject::connect(&document, &Document::changed, &window, [&](bool settled) { edits += settled ? 1 : 0; });
    for (const char* source :
         {"preset:superpod-h100", "preset:two-servers", "lesson:2-scale-up", "preset:nvl72-rack"}) {
        document.open(loadDesign(source));
        for (int step = 0; step < 200; ++step) {
            monkey.act();
            QTest::qWait(step % 3);
            if (step % 10 == 0)
                settle();
        }
        for (QDialog* dialog : window.findChildren<QDialog*>())
            dialog->reject();
        workspace.setPlaying(false);
        settle();
        EXPECT_EQ(workspace.results().inputs.design, document.settled());
        EXPECT_EQ(writeDesign(readDesign(writeDesign(document.design()), {})), writeDesign(document.design()));
    }
    EXPECT_GT(edits, 5);
    document.disconnect(&window);
    QSettings().clear();
    setTheme(ThemeKind::Dark);
}

} // namespace fabricscape
