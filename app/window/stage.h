#pragma once

#include "widgets/build/rack_view.h"
#include "widgets/controls/controls.h"
#include "widgets/document/tasks.h"
#include "widgets/floor/floor_view.h"
#include "widgets/topology/topology_view.h"

#include "widgets/inside/inside_view.h"
#include "widgets/options/options_view.h"
#include <QGridLayout>
#include <QStackedWidget>

namespace fabricscape {

/// The middle of the window: the views, with their tabs, the tool's hint, and notices over them.
class Stage : public QFrame {
    Q_OBJECT

public:
    Stage(Editor& editor, Playback& playback, Tasks& tasks, ToolFactory makeTool);

    FloorView& floor() const { return *m_floor; }

    TopologyView& topology() const { return *m_topology; }

    RackView& rack() const { return *m_rack; }

    InsideView& inside() const { return *m_inside; }

    OptionsView& options() const { return *m_options; }

    /// Adds a button at the right of the tabs. It shows only in the Floor view and, with `isFor3d`, only in 3D.
    void addFloorButton(QAction* action, bool isFor3d);
    /// `isOnShow` hides the tabs and hints for an audience. `fillsScreen` magnifies the drawing so a room can read it.
    void setOnShow(bool isOnShow, bool fillsScreen);

    /// Returns the canvas in front, or null if the current view has no camera.
    Canvas* canvas() const
    {
        return qobject_cast<Canvas*>((m_firstViews->isHidden() ? m_views : m_firstViews)->currentWidget());
    }

    /// Adds the view tabs before the hint. `actions` is indexed by ViewKind.
    void setTabs(const QList<QAction*>& actions);

    void focusView() { m_views->currentWidget()->setFocus(); }

    void hideNotice() { m_notice->hide(); }

    /// Whether the view in front shows the exact picture of the latest design and settings.
    bool isUpToDate() const
    {
        return !m_editor.analysis().isStale() &&
               (m_secondViews->isHidden() || static_cast<Canvas*>(m_secondViews->currentWidget())->isUpToDate()) &&
               (!canvas() || (canvas()->isUpToDate() && !canvas()->isGliding())) && !m_inside->isLighting() &&
               m_options->isUpToDate();
    }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showProgress(QVBoxLayout* layout, const Tasks& tasks);
    void showView();
    void showComparison();
    void placeNotice();
    void showNotice(const QString& message);

    Editor& m_editor;
    FloorView* m_floor;
    TopologyView* m_topology;
    RackView* m_rack;
    InsideView* m_inside;
    OptionsView* m_options;
    QStackedWidget* m_views;
    QStackedWidget* m_secondViews; ///< The floor and the topology of the option on show.
    QStackedWidget* m_firstViews;  ///< The same two views for an option that is shown in place of the open design.
    QGridLayout* m_panes;
    QHBoxLayout* m_tabs;
    ElidedLabel* m_hint;
    QLabel* m_notice;
    QWidget* m_header;
    std::array<ElidedLabel*, 2> m_paneTitles;
    QLabel* m_tradeoff;
    QTimer m_noticeTimer;
    QTimer m_progressDelay;
};

} // namespace fabricscape
