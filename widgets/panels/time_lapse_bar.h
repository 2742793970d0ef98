#pragma once

#include "widgets/charts/plot_chart.h"
#include "widgets/document/workspace.h"

#include <QFrame>
#include <QLabel>
#include <QTimer>

namespace fabricscape {

/// The day, the count of failures and a goodput chart, shown while a time-lapse is on the floor.
class TimeLapseBar : public QFrame {
public:
    explicit TimeLapseBar(Workspace& workspace);

private:
    void restart();
    void advance();

    Workspace& m_workspace;
    QLabel* m_day;
    QLabel* m_tally;
    PlotChart* m_chart;
    QList<QPointF> m_goodput; ///< Of the whole run, by day.
    QTimer m_frames;
    std::uint64_t m_runs = 0;
};

} // namespace fabricscape
