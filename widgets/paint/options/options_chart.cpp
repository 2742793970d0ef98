#include "widgets/paint/options/options_chart.h"

#include "model/base/quantity.h"
#include "model/report/option_words.h"
#include "widgets/controls/charts/charts.h"
#include "widgets/controls/painting.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/diagrams/report_painters.h"

namespace fabricscape {
namespace {

constexpr double letterRadiusPx = 10;

} // namespace

std::optional<std::array<std::size_t, 2>> WeighedOptions::pair() const
{
    const auto rowNamed = [&](const std::string& name) {
        return static_cast<std::size_t>(
            std::ranges::find_if(rows, [&](const OptionRow& row) { return sameLetters(row.option.name, name); }) -
            rows.begin());
    };
    const std::size_t first = rowNamed(place.against) < rows.size() ? rowNamed(place.against) : 0;
    std::size_t second = rowNamed(place.option);
    if (second == rows.size() || second == first) {
        std::vector<std::size_t> order = rowsByInterest(rows, ranking);
        std::erase(order, first);
        second = order.empty() ? rows.size() : order.front();
    }
    if (second == rows.size() || !rows[first].isPossible() || !rows[second].isPossible())
        return std::nullopt;
    return std::array{first, second};
}

OptionsChart::OptionsChart(const WeighedOptions& options, const QRectF& area)
    : m_options(options), m_across(options.ranking.shownFor(options.place.across)),
      m_up(options.ranking.shownFor(options.place.up)), m_area(area)
{
    QPolygonF all;
    // Options that a search tried and dropped affect the axes only while at most two rows are listed.
    for (const std::vector<OptionRow>* rows : {&options.rows, &options.tried})
        for (const OptionRow& row : *rows)
            if (const std::optional<QPointF> values = valuesOf(row);
                values && (rows == &options.rows || options.rows.size() <= 2))
                all << *values;
    if (all.empty())
        return;
    const QRectF bounds = all.boundingRect();
    m_ticks = {roundTicks(bounds.left(), bounds.right(), std::bind_front(formatFigure, m_across)),
               roundTicks(bounds.top(), bounds.bottom(), std::bind_front(formatFigure, m_up))};
    double namesPx = 0;
    for (const auto& tick : m_ticks[1])
        namesPx = std::max(namesPx, QFontMetricsF(uiFont(12)).horizontalAdvance(tick.second));
    m_plot = area.adjusted(namesPx + 22, 16, -26, -48);
    for (std::size_t row = 0; row < options.rows.size(); ++row)
        if (const std::optional<QPointF> values = valuesOf(options.rows[row]))
            m_dots.push_back({row, pixelOf(*values)});
}

std::optional<QPointF> OptionsChart::valuesOf(const OptionRow& row) const
{
    if (!row.isPossible() || !row.figures->valueOf(m_across) || !row.figures->valueOf(m_up))
        return std::nullopt;
    return QPointF(*row.figures->valueOf(m_across), *row.figures->valueOf(m_up));
}

QPointF OptionsChart::pixelOf(QPointF values) const
{
    const auto shareOf = [](double value, const Ticks& ticks) {
        return (value - ticks.front().first) / (ticks.back().first - ticks.front().first);
    };
    return {m_plot.left() + m_plot.width() * shareOf(values.x(), m_ticks[0]),
            m_plot.bottom() - m_plot.height() * shareOf(values.y(), m_ticks[1])};
}

std::optional<std::size_t> OptionsChart::rowAt(QPointF pixel) const
{
    const auto apartPx = [&](const Dot& dot) { return QLineF(dot.pixel, pixel).length(); };
    const auto nearest = std::ranges::min_element(m_dots, {}, apartPx);
    return nearest != m_dots.end() && apartPx(*nearest) <= letterRadiusPx + 2 ? std::optional(nearest->row)
                                                                              : std::nullopt;
}

void OptionsChart::paintAxes(QPainter& painter) const
{
    for (const auto& [value, name] : m_ticks[1]) {
        const double yPx = std::round(pixelOf({0, value}).y());
        painter.fillRect(QRectF(m_plot.left(), yPx, m_plot.width(), 1), theme().border);
        drawLine(painter, {m_area.left(), yPx - 8, m_plot.left() - m_area.left() - 14, 16}, name, uiFont(12),
                 theme().muted, Qt::AlignRight);
    }
    double takenToPx = -HUGE_VAL;
    for (const auto& [value, name] : m_ticks[0]) {
        const double widthPx = QFontMetricsF(uiFont(12)).horizontalAdvance(name) + 4;
        const double leftPx = std::min(pixelOf({value, 0}).x() - widthPx / 2, m_area.right() - widthPx);
        if (leftPx > takenToPx + 6) {
            drawLine(painter, {leftPx, m_plot.bottom() + 11, widthPx, 16}, name, uiFont(12), theme().muted,
                     Qt::AlignHCenter);
            takenToPx = leftPx + widthPx;
        }
    }
    const std::string title = fmt::format("{} (up) against {}. The line joins those that none beats in both.",
                                          titleOf(m_up, m_options.rows), lowercase(titleOf(m_across, m_options.rows)));
    drawLine(painter, {m_area.left(), m_area.bottom() - 18, m_area.width(), 16}, qText(title), uiFont(12),
             theme().muted, Qt::AlignHCenter);
}

/// The band of times that are within the chosen share of the fastest.
void OptionsChart::paintLimit(QPainter& painter) const
{
    const std::optional<std::size_t> fastest = m_options.ranking.winnerOf(Merit::Fastest);
    if (!fastest || m_up != OptionFigure::Time || m_dots.size() < 2)
        return;
    const double leastS = *m_options.rows[*fastest].figures->timeS;
    QRectF band = m_plot;
    band.setTop(std::max(m_plot.top(), pixelOf({0, leastS * (1 + m_options.ranking.within)}).y()));
    band.setBottom(pixelOf({0, leastS}).y());
    painter.fillRect(band, withAlpha(theme().good, 0.1));
    const double wordsPx = band.top() - m_area.top() > 15 ? band.top() - 16 : m_area.top();
    const QString words = qText(fmt::format("within {} of the fastest", formatPercent(m_options.ranking.within)));
    QRectF place(band.x(), wordsPx, QFontMetricsF(uiFont(11)).horizontalAdvance(words) + 2, 15);
    const auto isCovered = [&] {
        const QRectF near = place.adjusted(-letterRadiusPx, -letterRadiusPx, letterRadiusPx, letterRadiusPx);
        return std::ranges::any_of(m_dots, [&](const Dot& dot) { return near.contains(dot.pixel); });
    };
    while (isCovered() && place.right() + letterRadiusPx <= band.right())
        place.translate(letterRadiusPx, 0);
    drawLine(painter, place, words, uiFont(11), theme().good);
}

void OptionsChart::paintFrontier(QPainter& painter) const
{
    std::vector<OptionRow> all = m_options.rows;
    all.insert(all.end(), m_options.tried.begin(), m_options.tried.end());
    const std::vector<bool> isOnFrontier = frontierOf(all, m_across, m_up);
    QPolygonF line;
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(theme().muted, 0.55));
    for (std::size_t row = 0; row < all.size(); ++row) {
        const std::optional<QPointF> values = valuesOf(all[row]);
        if (!values || !m_plot.adjusted(-1, -1, 1, 1).contains(pixelOf(*values)))
            continue;
        if (isOnFrontier[row])
            line << pixelOf(*values);
        else
            painter.drawEllipse(pixelOf(*values), 3.2, 3.2);
    }
    std::ranges::sort(line, {}, &QPointF::x);
    painter.setPen(QPen(theme().accent, 1.6));
    painter.drawPolyline(line);
    painter.setBrush(theme().accent);
    for (const QPointF& pixel : line)
        painter.drawEllipse(pixel, 3, 3);
}

/// Labels the chosen and notable options by letter. A letter that would cover another moves up or down on a stalk.
void OptionsChart::paintLetters(QPainter& painter) const
{
    constexpr int mostSteps = 3;
    const Ranking& ranking = m_options.ranking;
    const auto pair = m_options.pair();
    const auto isChosen = [&](std::size_t row) { return pair && std::ranges::count(*pair, row) > 0; };
    std::vector<Dot> dots = m_dots;
    std::erase_if(dots, [&](const Dot& dot) { return !isChosen(dot.row) && !ranking.hasMerit(dot.row); });
    std::ranges::stable_sort(dots, {}, [&](const Dot& dot) {
        return std::pair(ranking.winnerOf(Merit::Best) != dot.row, !isChosen(dot.row));
    });
    std::vector<Dot> placed;
    for (const Dot& dot : dots) {
        const double stepPx = (2 * letterRadiusPx + 4) * (dot.pixel.y() < m_plot.center().y() ? 1 : -1);
        for (int step = 0; step <= mostSteps; ++step) {
            const QPointF at = dot.pixel + QPointF(0, step * stepPx);
            if (std::ranges::none_of(placed, [&](const Dot& other) {
                    return QLineF(other.pixel, at).length() < 2 * letterRadiusPx + 3;
                })) {
                painter.setPen(QPen(theme().muted, 1));
                painter.drawLine(dot.pixel, at);
                placed.push_back({dot.row, at});
                break;
            }
        }
    }
    for (const Dot& dot : placed) {
        const QColor color = ranking.winnerOf(Merit::Best) == dot.row ? theme().good : theme().accent;
        painter.setPen(isChosen(dot.row) ? QPen(theme().text, 2) : QPen(theme().canvas, 1));
        painter.setBrush(color);
        painter.drawEllipse(dot.pixel, letterRadiusPx, letterRadiusPx);
        const QString letter = qText(letterOfRow(dot.row));
        drawLine(painter, {dot.pixel.x() - 20, dot.pixel.y() - 8, 40, 16}, letter,
                 uiFont(13 - static_cast<int>(letter.size()) * 3 / 2, QFont::Bold), inkOn(color), Qt::AlignHCenter);
    }
}

void OptionsChart::paint(QPainter& painter) const
{
    if (m_ticks[0].empty())
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    paintAxes(painter);
    paintLimit(painter);
    paintFrontier(painter);
    paintLetters(painter);
}

void paintOptionsOverview(QPainter& painter, QSizeF size, const WeighedOptions& options)
{
    constexpr std::size_t mostRows = 6;
    constexpr double rowPx = 26;
    constexpr double marginPx = 20;
    const ReportTable whole = optionsTable(options.rows, options.ranking);
    ReportTable table{whole.title, whole.alignment, {whole.rows.front()}};
    for (const std::size_t row : rowsByInterest(options.rows, options.ranking))
        if (table.rows.size() <= mostRows)
            table.rows.push_back(whole.rows[row + 1]);
    const double tablePx = rowPx * (static_cast<double>(table.rows.size()) + 2.5);
    OptionsChart(options, {marginPx, 0, size.width() - 2 * marginPx, size.height() - tablePx - 8}).paint(painter);
    QRectF room(marginPx, size.height() - tablePx, size.width() - 2 * marginPx, tablePx - 24);
    if (const std::size_t left = options.rows.size() + 1 - paintTable(painter, room, table, 1); left > 0)
        drawLine(
            painter, {room.x() + 8, room.y() + 4, room.width(), 16},
            qText(fmt::format("And {} more, which are the other dots unless they are impossible.", formatCount(left))),
            uiFont(12), theme().muted);
}

} // namespace fabricscape
