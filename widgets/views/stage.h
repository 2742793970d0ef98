#pragma once

#include "widgets/style/controls.h"
#include "widgets/views/bill_view.h"
#include "widgets/views/comparison_pane.h"
#include "widgets/views/floor_view.h"
#include "widgets/views/rack_view.h"
#include "widgets/views/topology_view.h"

#include <QStackedWidget>

namespace fabricscape {

/// The middle of the window: the views, with their tabs, the tool's hint, and notices over them.
class Stage : public QFrame {
    Q_OBJECT

public:
    explicit Stage(Editor& editor);

    FloorView& floor() const { return *m_floor; }

    TopologyView& topology() const { return *m_topology; }

    RackView& rack() const { return *m_rack; }

    BillView& bill() const { return *m_bill; }

    ComparisonPane& comparison() const { return *m_comparison; }

    /// Without tabs or hints, and magnified, for a room.
    void setPresenting(bool presenting);

    /// Null while the Rack view or the bill is shown.
    Canvas* canvas() const { return qobject_cast<Canvas*>(m_views->currentWidget()); }

    /// Puts buttons for these actions before the hint.
    void setTabs(const QList<QAction*>& actions);
    void focusView();

    /// Whether the view in front shows the exact picture of the latest inputs.
    bool isUpToDate() const
    {
        return !m_workspace.analysis().isStale() && m_comparison->isUpToDate() &&
               (!canvas() || (canvas()->isUpToDate() && !canvas()->isGliding()));
    }

private:
    void showView();
    void showComparison();
    void showNotice(const QString& message);

    Workspace& m_workspace;
    FloorView* m_floor;
    TopologyView* m_topology;
    RackView* m_rack;
    QStackedWidget* m_views;
    QHBoxLayout* m_tabs;
    BillView* m_bill;
    ElidedLabel* m_hint;

    QLabel* m_notice;
    ComparisonPane* m_comparison;
    QWidget* m_header;
    std::array<ElidedLabel*, 2> m_paneTitles;
    QLabel* m_tradeoff;
    QTimer m_noticeTimer;
    QTimer m_progressDelay;
};

} // namespace fabricscape
