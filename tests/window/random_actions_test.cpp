#include "model/base/random.h"
#include "model/design/design_file.h"
#include "model/design/rack_load.h"
#include "tests/window/window_fixture.h"
#include "widgets/controls/theme.h"
#include "widgets/files/design_files.h"
#include "widgets/open/gallery_dialog.h"
#include "widgets/options/options_feature.h"

#include <QComboBox>
#include <QMessageBox>
#include <QSettings>
#include <QSlider>
#include <QTemporaryDir>

namespace fabricscape {
namespace {

constexpr std::array startingDesigns{"preset:superpod-h100", "preset:two-servers", "lesson:2-scale-up",
                                     "preset:nvl72-rack", "lesson:8-things-break"};

constexpr int mostGpus = 8192;

/// Clicks, drags, types and picks from menus at random, mostly without waiting for the snapshot. It also does what no
/// user can: it goes on behind a dialog that is still open.
class RandomUser {
public:
    RandomUser(MainWindow& window, std::uint64_t seed) : m_window(window), m_random(seed)
    {
        // These wait for an answer, or would build every preset.
        QObject::connect(&m_answering, &QTimer::timeout, [] {
            if (QWidget* popup = QApplication::activePopupWidget())
                popup->close();
            QWidget* top = QApplication::activeModalWidget();
            auto* question = qobject_cast<QMessageBox*>(top);
            if (question && question->button(QMessageBox::Discard))
                question->button(QMessageBox::Discard)->click();
            else if (question || qobject_cast<QFileDialog*>(top) || qobject_cast<GalleryDialog*>(top))
                top->close();
        });
        m_answering.start(1);
    }

    void act()
    {
        while (QWidget* popup = QApplication::activePopupWidget())
            popup->close();
        if (QWidget* dialog = QApplication::activeModalWidget(); dialog && !oneIn(4))
            return oneIn(3) ? useControl(*dialog) : QTest::keyClick(dialog, oneIn(3) ? Qt::Key_Escape : Qt::Key_Return);
        switch (m_random.below(12)) {
        case 0:
        case 1:
        case 2: return useMenu();
        case 3:
        case 4: return useControl(m_window);
        case 5: return oneIn(3) ? m_window.document().undoStack().redo() : m_window.document().undoStack().undo();
        case 6: return m_window.editor().navigation().setView(static_cast<ViewKind>(m_random.below(5) / 2));
        case 7: return oneIn(2) ? useComparison() : useScenes();
        case 8: return oneIn(3) ? useFiles() : usePointer();
        default: return usePointer();
        }
    }

private:
    bool oneIn(std::size_t count) { return m_random.below(count) == 0; }

    template <class Items>
    auto anyOf(const Items& items)
    {
        return items[m_random.below(items.size())];
    }

    void useMenu()
    {
        if (QAction* action = anyOf(m_window.actions());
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
        QWidget* control = anyOf(controls);
        if (auto* pushed = qobject_cast<QAbstractButton*>(control)) {
            pushed->click();
        } else if (qobject_cast<QLineEdit*>(control)) {
            QTest::keyClick(control, Qt::Key_A, Qt::ControlModifier);
            QTest::keyClicks(control, QString::number(m_random.between(-1, 9)));
        } else {
            QTest::keyClick(control, oneIn(2) ? Qt::Key_Up : Qt::Key_Down);
        }
    }

    /// On the open design or the second, in any view that takes the pointer.
    void usePointer()
    {
        QList<QWidget*> views{&m_window.stage().rack()};
        for (Canvas* canvas : m_window.findChildren<Canvas*>())
            views << canvas;
        views.removeIf([](const QWidget* view) { return !view->isVisible(); });
        if (views.empty())
            return;
        QWidget* view = anyOf(views);
        const auto anywhere = [&] {
            const int x = m_random.between(view->width() / 4, view->width() * 3 / 4);
            return QPoint(x, m_random.between(view->height() / 8, view->height() * 3 / 4));
        };
        const QPoint from = anywhere();
        const QPoint to = oneIn(2) ? from : anywhere();
        oneIn(4) ? QTest::mouseDClick(view, Qt::LeftButton, {}, from)
                 : QTest::mousePress(view, Qt::LeftButton, {}, from);
        QMouseEvent move(QEvent::MouseMove, to, view->mapToGlobal(to), Qt::NoButton, Qt::LeftButton, {});
        QApplication::sendEvent(view, &move);
        QApplication::processEvents();
        QTest::mouseRelease(view, Qt::LeftButton, {}, to);
        if (m_window.stage().canvas() && oneIn(4))
            m_window.stage().canvas()->zoomBy(oneIn(2) ? 2 : 0.5);
    }

    void useComparison()
    {
        if (oneIn(3))
            endShowingOption(m_window.editor());
        else if (oneIn(2))
            showOtherDesign(m_window.editor(), loadDesign(anyOf(startingDesigns)));
        else
            m_window.editor().navigation().setShelf(ShelfKind::WhatIf);
    }

    void useScenes()
    {
        ScenePlayer& player = m_window.scenePlayer();
        if (player.scenes().empty())
            m_window.editor().run([&player](Editor&) { player.addTour(); });
        else if (oneIn(3))
            player.moveScene(anyOf(player.scenes()).name, m_random.between(-2, 2));
        else
            player.show(anyOf(player.scenes()).name);
    }

    /// Saves, opens, or writes over the file as a script would.
    void useFiles()
    {
        const QString path = m_folder.filePath("design.fabric.json");
        if (oneIn(2))
            m_window.files().saveTo(path);
        else if (oneIn(2))
            m_window.files().open(path);
        else
            saveDesign(loadDesign(anyOf(startingDesigns)), path);
    }

    MainWindow& m_window;
    Random m_random;
    QTimer m_answering;
    QTemporaryDir m_folder;
};

} // namespace

/// scripts/sanitize also runs this under the sanitizers, and can try any number of seeds.
class RandomActions : public Window, public testing::WithParamInterface<int> {};

TEST_P(RandomActions, LeaveTheSnapshotInStepWithADesignThatSaves)
{
    RandomUser user(window, GetParam());
    for (int round = 0; round < 2; ++round) {
        const Design start = loadDesign(startingDesigns[(2 * GetParam() + round) % startingDesigns.size()]);
        document.open(start);
        for (int step = 0; step < 150; ++step) {
            user.act();
            // Filling a site can make a design on which each further step takes seconds.
            if (countGpus(document.design()) > mostGpus)
                document.open(start);
            QTest::qWait(step % 3);
            ASSERT_TRUE(step % 10 != 0 || QTest::qWaitFor([&] { return !editor.analysis().isStale(); }, 120'000));
        }
        do {
            for (QDialog* dialog : window.findChildren<QDialog*>())
                dialog->reject();
            playback.setPlaying(false);
            QTest::qWait(20);
        } while (editor.analysis().isStale() || !window.tasks().isEmpty() || QApplication::activeModalWidget());
        EXPECT_EQ(editor.snapshot().original, document.settled());
        EXPECT_EQ(writeDesign(readDesign(writeDesign(document.design()), {})), writeDesign(document.design()));
    }
    QSettings().clear();
    setTheme(ThemeKind::Dark);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomActions,
                         testing::Range(0, std::max(3, qEnvironmentVariableIntValue("FABRICSCAPE_SEEDS"))));

} // namespace fabricscape
