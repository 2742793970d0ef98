#pragma once

#include "widgets/controls/charts/charts.h"
#include "widgets/document/editor.h"
#include "widgets/document/playback.h"

#include <QFrame>
#include <QLabel>
#include <QTimer>

namespace fabricscape {

/// The day, the count of failures and a goodput chart, shown while a time-lapse is on the floor.
class TimeLapseBar : public QFrame {
public:
    TimeLapseBar(Editor& editor, Playback& playback);

private:
    void follow();
    void redraw();
    void advance();

    Editor& m_editor;
    Playback& m_playback;
    std::shared_ptr<const TimeLapse> m_lapse;
    QLabel* m_day;
    QLabel* m_tally;
    PlotChart* m_chart;
    QList<QPointF> m_goodput; ///< The whole run's curve: x is the day, and y the goodput up to that day.
    QTimer m_frames;
};

} // namespace fabricscape
