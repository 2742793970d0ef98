#include "widgets/charts/line_chart.h"

#include "widgets/style/theme.h"

#include <QCategoryAxis>
#include <QChartView>
#include <QLineSeries>

namespace fabricscape {

QWidget* makeLineChart(const std::vector<Curve>& curves, const std::vector<std::pair<double, QString>>& ticks)
{
    auto* view = new QChartView;
    QChart* chart = view->chart();
    auto* across = new QCategoryAxis;
    auto* up = new QValueAxis;
    across->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    across->setStartValue(ticks.front().first - 1);
    for (const auto& [place, label] : ticks)
        across->append(label, place);
    chart->addAxis(across, Qt::AlignBottom);
    chart->addAxis(up, Qt::AlignLeft);
    double highest = 0;
    for (const Curve& curve : curves) {
        auto* series = new QLineSeries;
        series->setName(curve.name.toHtmlEscaped());
        series->replace(curve.points);
        chart->addSeries(series);
        series->setPen(QPen(curve.color, 2.2));
        series->attachAxis(across);
        series->attachAxis(up);
        for (const QPointF& point : curve.points)
            highest = std::max(highest, point.y());
    }
    across->setRange(ticks.front().first, ticks.back().first);
    up->setRange(0, highest);
    up->applyNiceNumbers();
    up->setLabelFormat("%g");
    for (QAbstractAxis* axis : chart->axes()) {
        axis->setLabelsColor(theme().muted);
        axis->setLabelsFont(uiFont(12));
        axis->setGridLineColor(theme().border);
        axis->setLinePenColor(theme().border);
    }
    chart->setBackgroundBrush(theme().panel);
    chart->legend()->setLabelColor(theme().text);
    chart->legend()->setFont(uiFont(12));
    view->setRenderHint(QPainter::Antialiasing);
    view->setBackgroundBrush(theme().window);
    view->setFrameShape(QFrame::NoFrame);
    view->setMinimumSize(640, 380);
    return view;
}

} // namespace fabricscape
