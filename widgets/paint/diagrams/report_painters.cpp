#include "widgets/paint/diagrams/report_painters.h"

#include "model/base/quantity.h"
#include "model/report/headline.h"
#include "model/report/verdict.h"
#include "widgets/controls/controls.h"
#include "widgets/paint/marks.h"

namespace fabricscape {
namespace {

constexpr double cellPadPx = 8;

/// Sizes columns to their text, and shrinks the widest until all fit. Spare room goes to the widest column, or to the
/// last of two.
std::vector<double> columnWidths(const ReportTable& table, double roomPx)
{
    std::vector<double> widths(table.alignment.size(), 0);
    for (const std::vector<std::string>& row : table.rows)
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column],
                                      QFontMetricsF(uiFont(13, QFont::DemiBold)).horizontalAdvance(qText(row[column])) +
                                          3 * cellPadPx);
    const auto total = [&] { return std::accumulate(widths.begin(), widths.end(), 0.0); };
    while (total() > roomPx)
        *std::ranges::max_element(widths) *= 0.98;
    (table.alignment.size() == 2 ? widths.back() : *std::ranges::max_element(widths)) += roomPx - total();
    return widths;
}

double wrappedHeightPx(const std::string& text, double widthPx)
{
    return QFontMetricsF(uiFont(13)).boundingRect({0, 0, widthPx, 1e4}, Qt::TextWordWrap, qText(text)).height();
}

void paintLevels(QPainter& painter, const std::vector<PyramidLevel>& levels, const QString& workload)
{
    const std::array colors{colorOf(Role::Server), scaleUpColor(), colorOf(Role::Leaf)};
    const double fastest = std::ranges::max(levels, {}, &PyramidLevel::gbs).gbs;
    double allBytes = 0;
    for (const PyramidLevel& level : levels)
        allBytes += level.bytes;
    drawLine(painter, {170, 8, 420, 26}, "How fast one GPU gets at data", uiFont(17, QFont::DemiBold), theme().text,
             Qt::AlignHCenter);
    drawLine(painter, {630, 8, 260, 26}, "Its traffic in " + workload, uiFont(17, QFont::DemiBold), theme().text);
    for (std::size_t index = 0; index < levels.size(); ++index) {
        const PyramidLevel& level = levels[index];
        const double topPx = 60 + 108.0 * (levels.size() - 1 - index);
        const double widthPx = std::max(2.0, 420 * level.gbs / fastest);
        const QRectF bar(380 - widthPx / 2, topPx, widthPx, 100);
        fillRounded(painter, bar, colors[index], std::min(6.0, widthPx / 3));
        drawLine(painter, {20, topPx + 24, 150, 26}, qText(level.name), uiFont(19, QFont::DemiBold), theme().text);
        drawLine(painter, {20, topPx + 51, 150, 20}, qText("reaches " + level.reach), uiFont(13), theme().muted);
        const bool isInside = widthPx > 150;
        const QRectF words = isInside ? bar : QRectF(bar.right() + 12, topPx, 190, 100);
        const Qt::Alignment side = isInside ? Qt::AlignHCenter : Qt::AlignLeft;
        drawLine(painter, words.translated(0, index > 0 ? -10 : 0),
                 level.gbs > 0 ? qText(formatShort(level.gbs) + " GB/s") : "not known", uiFont(19, QFont::Bold),
                 isInside ? inkOn(colors[index]) : theme().text, side);
        if (index > 0 && level.gbs > 0 && levels[index - 1].gbs > 0)
            drawLine(painter, words.translated(0, 13),
                     qText(formatPercent(level.gbs / levels[index - 1].gbs) + " of the one below"), uiFont(13),
                     isInside ? inkOn(colors[index]) : theme().muted, side);

        const double share = allBytes > 0 ? level.bytes / allBytes : 0;
        drawLine(painter, {630, topPx + 16, 250, 26},
                 qText(formatPercent(share) + (index == 0 ? ", at least " : ", ") + formatBytes(level.bytes)),
                 uiFont(17, QFont::DemiBold), theme().text);
        fillRounded(painter, {630, topPx + 46, 250, 10}, theme().raised, 4);
        fillRounded(painter, {630, topPx + 46, 250 * share, 10}, colors[index], 4);
        if (level.gbs > 0)
            drawLine(painter, {630, topPx + 61, 250, 20},
                     qText(formatSeconds(level.bytes / level.gbs / 1e9) + " at full speed"), uiFont(13), theme().muted);
    }
    drawLine(painter, {20, 396, 860, 20},
             "Bars are to scale, one way. Traffic through memory is a rough estimate; the rest is simulated.",
             uiFont(13), theme().muted);
}

} // namespace

std::size_t paintTable(QPainter& painter, QRectF& area, const ReportTable& table, std::size_t firstRow)
{
    const std::vector<double> widths = columnWidths(table, area.width());
    const auto paintRow = [&](std::size_t index) {
        const std::vector<std::string>& row = table.rows[index];
        double heightPx = 0;
        for (std::size_t column = 0; column < row.size(); ++column)
            heightPx = std::max(heightPx, wrappedHeightPx(row[column], widths[column] - 2 * cellPadPx - 4) + 8);
        if (heightPx > area.height() && index > firstRow)
            return false;
        if (index % 2 == 1)
            painter.fillRect(QRectF(area.topLeft(), QSizeF(area.width(), heightPx)),
                             blend(theme().canvas, theme().raised, 0.7));
        double leftPx = area.x();
        for (std::size_t column = 0; column < row.size(); leftPx += widths[column++])
            drawWrapped(painter, {leftPx + cellPadPx, area.y() + 4, widths[column] - 2 * cellPadPx, heightPx},
                        qText(row[column]),
                        uiFont(13, index == 0 || row.front() == "Total" ? QFont::DemiBold : QFont::Normal),
                        index == 0 ? theme().muted : theme().text,
                        table.alignment[column] == 'r' ? Qt::AlignRight : Qt::AlignLeft);
        area.setTop(area.top() + heightPx);
        return true;
    };
    paintRow(0);
    std::size_t next = firstRow;
    while (next < table.rows.size() && paintRow(next))
        ++next;
    if (const double notePx = wrappedHeightPx(table.note, area.width() - 2 * cellPadPx) + 8;
        next == table.rows.size() && notePx <= area.height() + 24) {
        drawWrapped(painter, {area.x() + cellPadPx, area.y() + 6, area.width() - 2 * cellPadPx, notePx},
                    qText(table.note), uiFont(12), theme().muted);
        area.setTop(area.top() + notePx);
    }
    return next;
}

void paintPyramid(QPainter& painter, QSizeF size, const ShownSnapshot& snapshot)
{
    const std::vector<PyramidLevel> levels = bandwidthPyramid(*snapshot.cluster, *snapshot.run);
    paintFitted(painter, size, {900, 430}, [&] {
        if (levels.empty())
            paintAdvice(painter, {0, 0, 900, 430}, "No GPUs yet",
                        "Put servers on the floor, and their three speeds appear here.");
        else
            paintLevels(painter, levels, "one " + qText(lowercase(titleOf(snapshot.workload()))));
    });
}

} // namespace fabricscape
