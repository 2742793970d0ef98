#include "widgets/charts/chart_view.h"

#include <QGraphicsLayout>

namespace fabricscape {

BareChartView::BareChartView(QMarginsF margins) : m_margins(margins)
{
    chart()->setBackgroundVisible(false);
    chart()->legend()->hide();
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->setMargins({});
    setFrameShape(NoFrame);
    setProperty("look", "clear");
    viewport()->setAutoFillBackground(false);
    setFocusPolicy(Qt::NoFocus);
    setInteractive(false);
    setContextMenuPolicy(Qt::NoContextMenu);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void BareChartView::addAxes(QAbstractAxis* first, Qt::Alignment firstSide, QAbstractAxis* second)
{
    chart()->addAxis(first, firstSide);
    chart()->addAxis(second, firstSide == Qt::AlignLeft ? Qt::AlignBottom : Qt::AlignLeft);
    first->hide();
    second->hide();
}

void BareChartView::addSeries(QAbstractSeries* series)
{
    chart()->addSeries(series);
    for (QAbstractAxis* axis : chart()->axes())
        series->attachAxis(axis);
}

void BareChartView::setPlotMargins(QMarginsF margins)
{
    m_margins = margins;
    chart()->setPlotArea(QRectF(rect()).marginsRemoved(m_margins));
}

void BareChartView::resizeEvent(QResizeEvent* event)
{
    QChartView::resizeEvent(event);
    setPlotMargins(m_margins);
}

} // namespace fabricscape
