#include "widgets/controls/charts/charts.h"

#include "widgets/controls/charts/chart_view.h"
#include "widgets/controls/controls.h"

#include <QAreaSeries>
#include <QLineSeries>
#include <QValueAxis>

namespace fabricscape {

Ticks roundTicks(double lowest, double highest, const std::function<std::string(double)>& format)
{
    const double span = std::max({highest - lowest, std::abs(highest) * 0.02, 1e-12});
    const double decade = std::pow(10, std::floor(std::log10(span / 4)));
    const double step = decade * (span / decade > 20 ? 10 : span / decade > 8 ? 5 : 2);
    Ticks ticks;
    for (auto index = static_cast<long long>(std::floor(lowest / step + 1e-9));
         ticks.size() < 2 || ticks.back().first < highest - step * 1e-9; ++index)
        ticks.emplace_back(index * step, qText(format(index * step)));
    return ticks;
}

class PlotChart::View : public BareChartView {
public:
    View() : BareChartView({}), m_across(new QValueAxis), m_up(new QValueAxis)
    {
        addAxes(m_across, Qt::AlignBottom, m_up);
        setRenderHint(QPainter::Antialiasing);
    }

    void setAxes(Ticks across, Ticks up, const QString& acrossTitle)
    {
        m_acrossTicks = std::move(across);
        m_upTicks = std::move(up);
        m_acrossTitle = acrossTitle;
        double namesPx = 0;
        for (const auto& tick : m_upTicks)
            namesPx = std::max(namesPx, QFontMetricsF(uiFont(11)).horizontalAdvance(tick.second));
        setPlotMargins({namesPx + 7, 26, 8, acrossTitle.isEmpty() ? 19.0 : 34.0});
        fitAxes();
    }

    void setCurves(const std::vector<Curve>& curves)
    {
        m_curves = curves;
        m_series.clear();
        chart()->removeAllSeries();
        for (const Curve& curve : curves) {
            auto* points = new QLineSeries;
            points->replace(curve.points);
            m_series.push_back(points);
            if (!curve.lowerEdge.empty()) {
                auto* lower = new QLineSeries;
                lower->replace(curve.lowerEdge);
                auto* band = new QAreaSeries(points, lower);
                points->setParent(band);
                lower->setParent(band);
                addSeries(band);
                band->setPen(Qt::NoPen);
                band->setBrush(withAlpha(curve.color, 0.25));
                continue;
            }
            addSeries(points);
            points->setPen(QPen(curve.color, 2));
        }
        fitAxes();
    }

    void setPoints(std::size_t curve, const QList<QPointF>& points) { m_series.at(curve)->replace(points); }

protected:
    void drawBackground(QPainter* painter, const QRectF&) override
    {
        const QRectF area = chart()->plotArea();
        for (const auto& [value, name] : m_upTicks) {
            const double yPx = pixelOf({0, value}).y();
            painter->fillRect(QRectF(area.left(), std::round(yPx), area.width(), 1), theme().border);
            drawLine(*painter, {0, yPx - 8, area.left() - 5, 16}, name, uiFont(11), theme().muted, Qt::AlignRight);
        }
        double takenToPx = -99;
        for (const auto& [value, name] : m_acrossTicks) {
            const double widthPx = QFontMetricsF(uiFont(11)).horizontalAdvance(name) + 2;
            const double leftPx = std::min(pixelOf({value, 0}).x() - widthPx / 2, width() - widthPx);
            if (leftPx > takenToPx + 4) {
                drawLine(*painter, {leftPx, area.bottom() + 3, widthPx, 15}, name, uiFont(11), theme().muted);
                takenToPx = leftPx + widthPx;
            }
        }
        drawLine(*painter, {area.left(), area.bottom() + 18, area.width(), 15}, m_acrossTitle, uiFont(11),
                 theme().muted, Qt::AlignHCenter);
        QRectF room(area.left(), 0, width() - area.left(), 16);
        for (const Curve& curve : m_curves) {
            if (curve.name.isEmpty() || room.width() < 50)
                continue;
            fillRounded(*painter, {room.x(), 4, 9, 9}, curve.color, 2);
            drawLine(*painter, room.adjusted(14, 0, 0, 0), curve.name, uiFont(12), theme().muted);
            room.setLeft(room.left() + QFontMetricsF(uiFont(12)).horizontalAdvance(curve.name) + 28);
        }
    }

private:
    void fitAxes()
    {
        if (m_acrossTicks.empty() || m_upTicks.empty())
            return;
        m_across->setRange(m_acrossTicks.front().first, m_acrossTicks.back().first);
        // A little room, so that a line along the top or the bottom is not cut in half.
        const double slack = (m_upTicks.back().first - m_upTicks.front().first) / 50;
        m_up->setRange(m_upTicks.front().first - slack, m_upTicks.back().first + slack);
        viewport()->update();
    }

    QPointF pixelOf(QPointF value) const
    {
        const QRectF area = chart()->plotArea();
        return {area.left() + area.width() * (value.x() - m_across->min()) / (m_across->max() - m_across->min()),
                area.bottom() - area.height() * (value.y() - m_up->min()) / (m_up->max() - m_up->min())};
    }

    QValueAxis* m_across;
    QValueAxis* m_up;
    Ticks m_acrossTicks;
    Ticks m_upTicks;
    QString m_acrossTitle;
    std::vector<Curve> m_curves;
    std::vector<QXYSeries*> m_series;
};

PlotChart::PlotChart(const QString& name, int heightPx) : m_view(new View)
{
    setAccessibleName(name);
    m_view->setFixedHeight(heightPx);
    column(this, 0, 0)->addWidget(m_view);
}

void PlotChart::setAxes(Ticks across, Ticks up, const QString& acrossTitle)
{
    m_view->setAxes(std::move(across), std::move(up), acrossTitle);
}

void PlotChart::setCurves(const std::vector<Curve>& curves)
{
    m_view->setCurves(curves);
}

void PlotChart::setPoints(std::size_t curve, const QList<QPointF>& points)
{
    m_view->setPoints(curve, points);
}

} // namespace fabricscape
