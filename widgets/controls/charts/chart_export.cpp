#include "widgets/controls/charts/chart_export.h"

#include "model/base/error.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/report_dialog.h"
#include "widgets/controls/theme.h"
#include "widgets/files/picture_files.h"

#include <QChartView>
#include <QClipboard>
#include <QGuiApplication>

namespace fabricscape {

namespace {

QSize pixelsOf(const ChartPicture& picture)
{
    return (picture.size * std::max(2.0, 1600 / picture.size.width())).toSize();
}

} // namespace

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
        if (const QString path =
                askWhereToSave(parent, "Export the chart", picture.title.toStdString(), pictureFilters());
            !path.isEmpty())
            savePicture(path, picture.size, pixelsOf(picture), picture.title,
                        [&](QPainter& painter) { picture.paint(painter); });
    } catch (const InputError& error) {
        complain(parent, "The chart was not exported.", error.what());
    }
}

} // namespace fabricscape
