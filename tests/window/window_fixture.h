#pragma once

#include "app/window/main_window.h"
#include "widgets/files/design_files.h"
#include "widgets/options/options_feature.h"
#include "widgets/options/what_if_panel.h"

#include <gmock/gmock.h>

#include <QApplication>
#include <QDialog>
#include <QFileDialog>
#include <QLineEdit>
#include <QTest>
#include <QTimer>

namespace fabricscape {

using testing::ElementsAre;
using testing::HasSubstr;

/// While it lives, it answers every file dialog with one path.
class FileChooser {
public:
    explicit FileChooser(const QString& path)
    {
        QObject::connect(&m_timer, &QTimer::timeout, [this, path] {
            if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
                m_offered = dialog->selectedFiles().value(0);
                dialog->setOption(QFileDialog::DontConfirmOverwrite);
                dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
                static_cast<QDialog*>(dialog)->accept();
            }
        });
        m_timer.start(1);
    }

    /// The path that the last dialog opened with.
    const QString& offered() const { return m_offered; }

private:
    QTimer m_timer;
    QString m_offered;
};

/// A real main window, driven by mouse and key events.
class Window : public testing::Test {
protected:
    void SetUp() override
    {
        window.resize(1500, 900);
        window.show();
        playback.setPlaying(false);
        activate(&window);
    }

    static void activate(QWidget* widget)
    {
        widget->activateWindow();
        ASSERT_TRUE(QTest::qWaitForWindowActive(widget));
    }

    /// Until the analysis has ended and the panels show it.
    void settle()
    {
        for (int pass = 0; pass < 3; ++pass) { // Results can ask for more.
            ASSERT_TRUE(
                QTest::qWaitFor([&] { return !editor.analysis().isStale() && window.tasks().isEmpty(); }, 120'000));
            QApplication::processEvents();
        }
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    /// On the plan of its floor, whatever view it opens on.
    void open(const QString& source)
    {
        window.files().open(source);
        settle();
        if (document.design().opening != Opening()) {
            editor.navigation().setView(ViewKind::Floor);
            editor.analysis().set(&ShowSettings::options, ViewOptions());
            settleView();
        }
    }

    /// Also until the camera has come to rest and the picture is exact.
    void settleView()
    {
        settle();
        ASSERT_TRUE(QTest::qWaitFor([&] { return window.stage().isUpToDate(); }, 120'000));
    }

    /// Triggers an action of the menus, and does not wait for what follows.
    void choose(const QString& text)
    {
        const QList<QAction*> actions = window.actions();
        (*std::ranges::find(actions, text, &QAction::text))->trigger();
    }

    std::string firstJob() const { return document.design().jobs.front().name; }

    void turnWhatIf(const std::string& setting, const std::string& value)
    {
        dynamic_cast<WhatIfPanel*>(window.findChild<QWidget*>("whatIf"))->turn(setting, value);
        settle();
    }

    FloorView& floor() { return window.stage().floor(); }

    const Cluster& cluster() const { return *editor.snapshot().cluster; }

    const NetworkBill& network() const { return cluster().bill.network(Network::Compute); }

    QPoint pixelOf(Point place) { return floor().camera().toScreen(place).toPoint(); }

    QPoint pixelOfRack(int number)
    {
        return pixelOf(cluster().fabric.racks[findRack(cluster().fabric.racks, number)].bounds.center());
    }

    void click(QWidget* widget, QPoint pixel = {}, Qt::KeyboardModifiers keys = {})
    {
        QTest::mouseClick(widget, Qt::LeftButton, keys, pixel);
        settle();
    }

    /// `midway` runs with the button still down.
    void drag(QWidget* widget, QPoint from, QPoint to, Qt::KeyboardModifiers keys = {},
              const std::function<void()>& midway = {})
    {
        QTest::mousePress(widget, Qt::LeftButton, keys, from);
        for (const QPoint at : {(from + to) / 2, to}) {
            QMouseEvent move(QEvent::MouseMove, at, widget->mapToGlobal(at), Qt::NoButton, Qt::LeftButton, keys);
            QApplication::sendEvent(widget, &move);
        }
        settle();
        if (midway)
            midway();
        QTest::mouseRelease(widget, Qt::LeftButton, keys, to);
        settle();
    }

    /// To whatever has the focus, in the open dialog if there is one.
    void press(Qt::Key key, Qt::KeyboardModifiers keys = {})
    {
        QWidget* top = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &window;
        activate(top);
        QTest::keyClick(top->focusWidget() ? top->focusWidget() : top, key, keys);
        settle();
    }

    /// Replaces the text of a field of the open dialog.
    void fill(const char* key, const QString& text)
    {
        auto* field = QApplication::activeModalWidget()->findChild<QWidget*>(key);
        QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(field, text);
        settle();
    }

    /// The visible button with that text or accessible name.
    QAbstractButton* control(const QString& name)
    {
        for (QAbstractButton* each : window.findChildren<QAbstractButton*>())
            if (each->isVisible() && (each->text() == name || each->accessibleName() == name))
                return each;
        throw std::runtime_error("no control " + name.toStdString());
    }

    std::string textOf(const char* label) const { return window.findChild<QLabel*>(label)->text().toStdString(); }

    MainWindow window;
    Editor& editor = window.editor();
    Document& document = window.document();
    Playback& playback = window.playback();
};

} // namespace fabricscape
