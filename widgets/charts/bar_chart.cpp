#include "widgets/charts/bar_chart.h"

#include "model/base/quantity.h"
#include "widgets/charts/chart_view.h"
#include "widgets/style/controls.h"

#include <QBarCategoryAxis>
#include <QBarSet>
#include <QChartView>
#include <QGraphicsLayout>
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
    View() : BarsView(new QHorizontalStackedBarSeries, Qt::AlignLeft, {68, 0, 60, 0}) {}

    void setBars(const std::vector<Bar>& bars)
    {
        m_bars = bars;
        m_highest = 0;
        std::vector<Stack> stacks;
        for (const Bar& bar : bars) {
            stacks.push_back({bar.name, bar.color, QList<double>(std::ssize(bars), 0)});
            stacks.back().values[std::ssize(bars) - std::ssize(stacks)] = bar.value;
            m_highest = std::max(m_highest, bar.value);
        }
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
    View() : BarsView(new QStackedBarSeries, Qt::AlignBottom, {0, 16, 0, 18}) { setFixedHeight(118); }

    void setStacks(const QStringList& columns, const std::vector<Stack>& stacks)
    {
        m_columns = columns;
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
        double takenToPx = -99;
        for (qsizetype index = 0; index < m_columns.size(); ++index) {
            const double middlePx = area.left() + (index + 0.5) * pitchPx;
            if (const double halfPx = metrics.horizontalAdvance(m_columns[index]) / 2 + 1;
                middlePx - halfPx >= takenToPx + 2) {
                drawLine(*painter,
                         {std::min(middlePx - halfPx, width() - 2 * halfPx), area.bottom() + 2, 2 * halfPx, 15},
                         m_columns[index], uiFont(10), theme().muted);
                takenToPx = middlePx + halfPx;
            }
            const QString total = qText(formatCount(m_totals[index]));
            const bool isTallest = index == std::ranges::max_element(m_totals) - m_totals.begin();
            if (m_totals[index] > 0 && (isTallest || metrics.horizontalAdvance(total) < pitchPx - 1))
                drawLine(*painter,
                         {middlePx - 40,
                          area.bottom() - area.height() * m_totals[index] / std::ranges::max(m_totals) - 15, 80, 15},
                         total, uiFont(10), theme().text, Qt::AlignHCenter);
        }
    }

private:
    QStringList m_columns;
    QList<double> m_totals;
};

StackedChart::StackedChart(const QString& name) : m_view(new View)
{
    setAccessibleName(name);
    QVBoxLayout* layout = column(this, 0, 2);
    layout->addWidget(m_view);
    m_legend = wrappedLabel({}, "muted");
    m_legend->setTextFormat(Qt::RichText);
    layout->addWidget(m_legend);
}

void StackedChart::setStacks(const QStringList& columns, const std::vector<Stack>& stacks)
{
    QStringList keys;
    for (const Stack& stack : stacks)
        keys << QString("<span style='color:%1'>■</span>&nbsp;%2")
                    .arg(stack.color.name(), stack.name.toHtmlEscaped().replace(' ', "&nbsp;"));
    m_legend->setText(keys.join(" &nbsp; "));
    m_legend->setVisible(!stacks.empty() && !stacks.front().name.isEmpty());
    m_view->setStacks(columns, stacks);
}

} // namespace fabricscape
