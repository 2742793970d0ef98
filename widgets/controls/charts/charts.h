#pragma once

#include <QColor>
#include <QPainter>
#include <QPicture>
#include <QWidget>
#include <functional>
#include <vector>

/// The charts that the features show. These wrappers keep Qt Charts out of the features' headers.
namespace fabricscape {

struct Bar {
    QString name;
    double value = 0;
    QString reading;
    QColor color;
};

/// Horizontal bars, each labeled with its reading at its end.
class BarChart : public QWidget {
public:
    explicit BarChart(const QString& name);
    void setBars(const std::vector<Bar>& bars);

private:
    class View;
    View* m_view;
};

struct Stack {
    QString name;
    QColor color;
    QList<double> values; ///< One value per column.
};

/// Upright bars of stacked parts, with a legend.
class StackedChart : public QWidget {
public:
    explicit StackedChart(const QString& name);
    void setStacks(const QStringList& columns, const std::vector<Stack>& stacks);

private:
    class View;
    View* m_view;
};

struct Curve {
    QString name; ///< For the legend; it may be empty.
    QColor color;
    QList<QPointF> points;
    QList<QPointF> lowerEdge; ///< If not empty, the curve is drawn as a band between this edge and `points`.
};

/// The ticks of an axis, as values with labels. The axis runs from its first tick to its last.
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

/// A chart with its title, recorded as shapes. Unlike a widget, it may be painted on any one thread.
struct ChartPicture {
    QString title;
    QSizeF size;
    QPicture shapes;

    void paint(QPainter& painter) const { painter.drawPicture(0, 0, shapes); }
};

/// Records a BarChart, a StackedChart or a PlotChart.
ChartPicture pictureOfChart(QWidget* chart);
/// The charts that are on show in a window.
QList<QWidget*> chartsIn(const QWidget* window);
void copyChart(const ChartPicture& picture);
/// Asks where, and saves it as PNG, SVG or PDF.
void exportChart(QWidget* parent, const ChartPicture& picture);

} // namespace fabricscape
