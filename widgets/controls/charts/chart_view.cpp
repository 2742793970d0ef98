#include "widgets/controls/charts/chart_view.h"

#include "widgets/controls/charts/charts.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/report_dialog.h"
#include "widgets/files/picture_files.h"

#include <QClipboard>
#include <QGraphicsLayout>
#include <QGuiApplication>
#include <QMenu>

namespace fabricscape {
namespace {

QSize pixelsOf(const ChartPicture& picture)
{
    return (picture.size * std::max(2.0, 1600 / picture.size.width())).toSize();
}

} // namespace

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

ChartPicture pictureOfChart(QWidget* chart)
{
    constexpr double marginPx = 14;
    constexpr double titlePx = 26;
    auto* view = chart->findChild<QChartView*>();
    ChartPicture picture{chart->accessibleName(), QSizeF(view->size()) + QSizeF(2 * marginPx, 2 * marginPx + titlePx),
                         QPicture()};
    QPainter painter(&picture.shapes);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(QRectF({}, picture.size), theme().panel);
    drawLine(painter, {marginPx, marginPx - 4, 1.0 * view->width(), titlePx - 4}, picture.title,
             uiFont(13, QFont::DemiBold), theme().text);
    view->render(&painter, QRectF(QPointF(marginPx, marginPx + titlePx), view->size()), view->rect());
    painter.end();
    return picture;
}

QList<QWidget*> chartsIn(const QWidget* window)
{
    QList<QWidget*> charts;
    for (const QChartView* view : window->findChildren<QChartView*>())
        if (view->isVisible())
            charts << view->parentWidget();
    return charts;
}

void copyChart(const ChartPicture& picture)
{
    QGuiApplication::clipboard()->setImage(
        pictureOf(picture.size, pixelsOf(picture), [&](QPainter& painter) { picture.paint(painter); }));
}

void exportChart(QWidget* parent, const ChartPicture& picture)
{
    try {
        const QString path = askWhereToSave(parent, "Export the chart", picture.title.toStdString(), pictureFilters());
        if (!path.isEmpty())
            savePicture(path, picture.size, pixelsOf(picture), picture.title,
                        [&](QPainter& painter) { picture.paint(painter); });
    } catch (const InputError& error) {
        complain(parent, "The chart was not exported.", error.what());
    }
}

} // namespace fabricscape
