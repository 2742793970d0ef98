#include "widgets/charts/plot_chart.h"

#include "widgets/charts/chart_view.h"
#include "widgets/style/controls.h"
#include "widgets/style/theme.h"

#include <QAreaSeries>
#include <QLineSeries>
#include <QScatterSeries>
#include <QToolTip>
#include <QValueAxis>

#include <algorithm>
#include <cmath>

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
        viewport()->setMouseTracking(true);
    }

    void setAxes(Ticks across, Ticks up, const QString& acrossTitle)
    {
        std::tie(m_acrossTicks, m_upTicks, m_acrossTitle) = std::tuple(std::move(across), std::move(up), acrossTitle);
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
            QXYSeries* points =
                curve.style == Curve::Dots ? static_cast<QXYSeries*>(new QScatterSeries) : new QLineSeries;
            points->replace(curve.points);
            m_series.push_back(points);
            if (curve.style == Curve::Band) {
                auto* lower = new QLineSeries;
                lower->replace(curve.lowerEdge);
                auto* band = new QAreaSeries(static_cast<QLineSeries*>(points), lower);
                points->setParent(band);
                lower->setParent(band);
                addSeries(band);
                band->setPen(Qt::NoPen);
                band->setBrush(withAlpha(curve.color, 0.25));
                continue;
            }
            addSeries(points);
            points->setPen(QPen(curve.color, curve.style == Curve::Dots ? 0.5 : 2));
            points->setBrush(curve.color);
            points->setMarkerSize(11);
        }
        fitAxes();
    }

    void setPoints(std::size_t curve, const QList<QPointF>& points) { m_series.at(curve)->replace(points); }

    std::vector<std::pair<QPointF, QString>> targets;
    std::function<void(std::size_t)> clicked;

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

    /// Names as many of the targets as have room, the first ones first.
    void drawForeground(QPainter* painter, const QRectF&) override
    {
        std::vector<QRectF> taken;
        taken.reserve(2 * targets.size());
        for (const auto& target : targets)
            taken.emplace_back(pixelOf(target.first) - QPointF(5, 5), QSizeF(10, 10));
        for (const auto& [place, words] : targets) {
            const QString name = words.section(": ", 0, 0);
            const QSizeF size(QFontMetricsF(uiFont(11)).horizontalAdvance(name) + 2, 14);
            for (const QPointF away : {QPointF(7, -20), QPointF(7, 6), QPointF(-7 - size.width(), 6)}) {
                QRectF area(pixelOf(place) + away, size);
                area.moveRight(std::min(area.right(), 1.0 * width()));
                if (area.left() < chart()->plotArea().left() || area.bottom() > chart()->plotArea().bottom() ||
                    std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(area); }))
                    continue;
                drawLine(*painter, taken.emplace_back(area), name, uiFont(11), theme().text);
                break;
            }
        }
    }

    void mouseMoveEvent(QMouseEvent* event) override
    {
        const std::optional<std::size_t> target = targetAt(event->position());
        viewport()->setCursor(target ? Qt::PointingHandCursor : Qt::ArrowCursor);
        QToolTip::showText(event->globalPosition().toPoint(), target ? plainTip(targets[*target].second) : QString(),
                           this);
    }

    void mousePressEvent(QMouseEvent* event) override
    {
        if (const std::optional<std::size_t> target = targetAt(event->position());
            target && event->button() == Qt::LeftButton)
            clicked(*target);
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

    std::optional<std::size_t> targetAt(QPointF pixel) const
    {
        const auto distance = [&](const auto& target) { return QLineF(pixelOf(target.first), pixel).length(); };
        const auto nearest = std::ranges::min_element(targets, {}, distance);
        return nearest != targets.end() && distance(*nearest) < 12
                   ? std::optional<std::size_t>(nearest - targets.begin())
                   : std::nullopt;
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

void PlotChart::setTargets(std::vector<std::pair<QPointF, QString>> targets, std::function<void(std::size_t)> clicked)
{
    m_view->targets = std::move(targets);
    m_view->clicked = std::move(clicked);
}

} // namespace fabricscape
