#pragma once

#include <QPainter>
#include <QPicture>
#include <QWidget>

namespace fabricscape {

/// A chart with its title, recorded as shapes. Unlike a widget, it may be painted on any one thread.
struct ChartPicture {
    QString title;
    QSizeF size;
    QPicture shapes;

    void paint(QPainter& painter) const { painter.drawPicture(0, 0, shapes); }
};

/// Of a BarChart, a StackedChart or a PlotChart.
ChartPicture pictureOfChart(QWidget* chart);
/// Those that are on show in a window.
QList<QWidget*> chartsIn(const QWidget* window);
void copyChart(const ChartPicture& picture);
/// Asks where, and saves it as PNG, SVG or PDF.
void exportChart(QWidget* parent, const ChartPicture& picture);

} // namespace fabricscape
