#pragma once

#include <QColor>
#include <QWidget>

namespace fabricscape {

struct Curve {
    QString name;
    QColor color;
    QList<QPointF> points;
};

/// The x axis runs from the first of `ticks` to the last, and the y axis from 0.
QWidget* makeLineChart(const std::vector<Curve>& curves, const std::vector<std::pair<double, QString>>& ticks);

} // namespace fabricscape
