#pragma once

#include <QColor>
#include <QLabel>
#include <QWidget>

namespace fabricscape {

struct Bar {
    QString name;
    double value = 0;
    QString reading;
    QColor color;
};

/// Level bars, each with its reading at its end.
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
    QList<double> values; ///< By column.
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

} // namespace fabricscape
