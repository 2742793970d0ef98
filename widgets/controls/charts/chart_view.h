#pragma once

#include <QChartView>
#include <QWheelEvent>

namespace fabricscape {

/// A chart without its usual frame, margins and axes. Names are painted beside it, where they are never cut or turned.
class BareChartView : public QChartView {
public:
    explicit BareChartView(QMarginsF margins);

protected:
    void addAxes(QAbstractAxis* first, Qt::Alignment firstSide, QAbstractAxis* second);
    void addSeries(QAbstractSeries* series);
    void setPlotMargins(QMarginsF margins);
    void resizeEvent(QResizeEvent* event) override;

    void contextMenuEvent(QContextMenuEvent* event) override;

    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

private:
    QMarginsF m_margins;
};

} // namespace fabricscape
