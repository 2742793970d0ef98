#include "widgets/controls/charts/charts.h"

#include "model/base/arithmetic.h"
#include "model/base/quantity.h"
#include "widgets/controls/charts/chart_view.h"
#include "widgets/controls/controls.h"

#include <QBarCategoryAxis>
#include <QBarSet>
#include <QHorizontalStackedBarSeries>
#include <QStackedBarSeries>
#include <QValueAxis>

namespace fabricscape {

class BarsView : public BareChartView {
public:
    BarsView(QAbstractBarSeries* series, Qt::Alignment categorySide, QMarginsF margins)
        : BareChartView(margins), m_series(series), m_categories(new QBarCategoryAxis), m_values(new QValueAxis)
    {
        addAxes(m_categories, categorySide, m_values);
        addSeries(series);
        series->setBarWidth(0.72);
    }

protected:
    void plot(const std::vector<Stack>& stacks, qsizetype count, double highest)
    {
        m_series->clear();
        QStringList categories;
        for (qsizetype index = 0; index < count; ++index)
            categories << QString::number(index);
        m_categories->setCategories(categories);
        for (const Stack& stack : stacks) {
            auto* set = new QBarSet({});
            set->append(stack.values);
            set->setColor(stack.color);
            set->setBorderColor(Qt::transparent);
            m_series->append(set);
        }
        m_values->setRange(0, highest > 0 ? highest : 1);
        viewport()->update();
    }

private:
    QAbstractBarSeries* m_series;
    QBarCategoryAxis* m_categories;
    QValueAxis* m_values;
};

class BarChart::View : public BarsView {
public:
    View() : BarsView(new QHorizontalStackedBarSeries, Qt::AlignLeft, {}) {}

    void setBars(const std::vector<Bar>& bars)
    {
        m_bars = bars;
        m_highest = 0;
        double readingsPx = 46; // At least this, so that the bars of most charts are equally long.
        std::vector<Stack> stacks;
        for (const Bar& bar : bars) {
            readingsPx = std::max(readingsPx, QFontMetricsF(uiFont(12)).horizontalAdvance(bar.reading));
            stacks.push_back({bar.name, bar.color, QList<double>(std::ssize(bars), 0)});
            stacks.back().values[std::ssize(bars) - std::ssize(stacks)] = bar.value;
            m_highest = std::max(m_highest, bar.value);
        }
        setPlotMargins({106, 0, readingsPx + 8, 0});
        setFixedHeight(std::max(1, static_cast<int>(bars.size())) * rowPx);
        plot(stacks, std::ssize(bars), m_highest);
    }

protected:
    void drawForeground(QPainter* painter, const QRectF&) override
    {
        const QRectF area = chart()->plotArea();
        for (std::size_t index = 0; index < m_bars.size() && m_highest > 0; ++index) {
            const QRectF line(0, 1.0 * index * rowPx, area.left() - 4, rowPx);
            drawLine(*painter, line, m_bars[index].name, uiFont(12), theme().muted);
            drawLine(*painter, line.translated(area.left() + area.width() * m_bars[index].value / m_highest + 6, 0),
                     m_bars[index].reading, uiFont(12), theme().text);
        }
    }

private:
    static constexpr int rowPx = 21;
    std::vector<Bar> m_bars;
    double m_highest = 0;
};

BarChart::BarChart(const QString& name) : m_view(new View)
{
    setAccessibleName(name);
    column(this, 0, 0)->addWidget(m_view);
}

void BarChart::setBars(const std::vector<Bar>& bars)
{
    QStringList readings;
    for (const Bar& bar : bars)
        readings << bar.name + " " + bar.reading;
    setAccessibleDescription(readings.join(", "));
    m_view->setBars(bars);
}

class StackedChart::View : public BarsView {
public:
    View() : BarsView(new QStackedBarSeries, Qt::AlignBottom, {}) {}

    void setStacks(const QStringList& columns, const std::vector<Stack>& stacks)
    {
        m_columns = columns;
        m_legend.clear();
        std::ranges::copy_if(stacks, std::back_inserter(m_legend),
                             [](const Stack& stack) { return !stack.name.isEmpty(); });
        const int legendPx = legendLinePx * divideUp(static_cast<int>(m_legend.size()), 2);
        setFixedHeight(118 + legendPx);
        setPlotMargins({0, 16, 0, 18.0 + legendPx});
        m_totals.fill(0, columns.size());
        for (const Stack& stack : stacks)
            std::ranges::transform(m_totals, stack.values, m_totals.begin(), std::plus());
        plot(stacks, columns.size(), columns.empty() ? 0 : std::ranges::max(m_totals));
    }

protected:
    void drawForeground(QPainter* painter, const QRectF&) override
    {
        const QRectF area = chart()->plotArea();
        const double pitchPx = area.width() / std::max<qsizetype>(1, m_columns.size());
        const QFontMetricsF metrics(uiFont(10));
        for (std::size_t index = 0; index < m_legend.size(); ++index) {
            const std::size_t row = index / 2;
            const QRectF line(index % 2 * width() / 2.0, area.bottom() + 19 + row * legendLinePx, width() / 2.0,
                              legendLinePx);
            fillRounded(*painter, {line.x(), line.center().y() - 4, 9, 9}, m_legend[index].color, 2);
            drawLine(*painter, line.adjusted(14, 0, 0, 0), m_legend[index].name, uiFont(12), theme().muted);
        }
        if (std::ranges::all_of(m_totals, [](double total) { return total == 0; }))
            drawLine(*painter, area, "None", uiFont(12), theme().muted, Qt::AlignHCenter);
        double takenToPx = -99;
        QRectF lastTotal;
        for (qsizetype index = 0; index < m_columns.size(); ++index) {
            const double middlePx = area.left() + (index + 0.5) * pitchPx;
            if (const double halfPx = metrics.horizontalAdvance(m_columns[index]) / 2 + 1;
                middlePx - halfPx >= takenToPx + 2) {
                drawLine(*painter,
                         {std::min(middlePx - halfPx, width() - 2 * halfPx), area.bottom() + 2, 2 * halfPx, 15},
                         m_columns[index], uiFont(10), theme().muted);
                takenToPx = middlePx + halfPx;
            }
            const QString total = qText(m_totals[index] < 1e5   ? formatCount(m_totals[index])
                                        : m_totals[index] < 1e6 ? formatShort(m_totals[index] / 1e3) + "k"
                                                                : formatShort(m_totals[index] / 1e6) + "M");
            const bool isTallest = index == std::ranges::max_element(m_totals) - m_totals.begin();
            const double widthPx = metrics.horizontalAdvance(total);
            const QRectF place(std::min(middlePx - widthPx / 2, width() - widthPx - 1),
                               area.bottom() - area.height() * m_totals[index] / std::ranges::max(m_totals) - 15,
                               widthPx + 1, 15);
            if (m_totals[index] > 0 &&
                (isTallest || (widthPx < pitchPx - 1 && !place.intersects(lastTotal.adjusted(0, 0, 3, 0))))) {
                drawLine(*painter, place, total, uiFont(10), theme().text, Qt::AlignHCenter);
                lastTotal = place;
            }
        }
    }

private:
    static constexpr int legendLinePx = 17;
    std::vector<Stack> m_legend;
    QStringList m_columns;
    QList<double> m_totals;
};

StackedChart::StackedChart(const QString& name) : m_view(new View)
{
    setAccessibleName(name);
    column(this, 0, 0)->addWidget(m_view);
}

void StackedChart::setStacks(const QStringList& columns, const std::vector<Stack>& stacks)
{
    m_view->setStacks(columns, stacks);
}

} // namespace fabricscape
