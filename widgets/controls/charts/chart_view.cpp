#include "widgets/controls/charts/chart_view.h"

#include "widgets/controls/charts/chart_export.h"

#include <QGraphicsLayout>
#include <QMenu>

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

void BareChartView::contextMenuEvent(QContextMenuEvent* event)
{
    auto* menu = new QMenu(window());
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // Recorded now, since the chart may be gone by the time that a choice is made.
    const ChartPicture picture = pictureOfChart(parentWidget());
    menu->addAction("Copy the chart", [picture] { copyChart(picture); });
    menu->addAction("Export the chart…", [picture, top = window()] { exportChart(top, picture); });
    menu->popup(event->globalPos());
}

} // namespace fabricscape
