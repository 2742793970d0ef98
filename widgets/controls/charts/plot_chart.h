#pragma once

#include <QColor>
#include <QWidget>

#include <functional>
#include <vector>

namespace fabricscape {

struct Curve {
    enum Style : std::uint8_t { Line, Band };

    QString name; ///< For the legend; it may be empty.
    QColor color;
    QList<QPointF> points;
    Style style = Line;
    QList<QPointF> lowerEdge; ///< Of a band.
};

/// An axis runs from its first tick to its last.
using Ticks = std::vector<std::pair<double, QString>>;
/// A few round values that cover a range.
Ticks roundTicks(double lowest, double highest, const std::function<std::string(double)>& format);

/// Lines and bands over two axes, with a legend above.
class PlotChart : public QWidget {
public:
    PlotChart(const QString& name, int heightPx);

    void setAxes(Ticks across, Ticks up, const QString& acrossTitle = {});
    void setCurves(const std::vector<Curve>& curves);
    /// Changes one curve's points, which is quick enough for an animation.
    void setPoints(std::size_t curve, const QList<QPointF>& points);

private:
    class View;
    View* m_view;
};

} // namespace fabricscape
