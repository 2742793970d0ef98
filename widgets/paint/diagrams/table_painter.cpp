#include "widgets/paint/diagrams/table_painter.h"

#include "widgets/controls/controls.h"
#include "widgets/controls/theme.h"

#include <numeric>

namespace fabricscape {

namespace {

constexpr double cellPadPx = 8;

/// Narrow columns get all that they need, and the wide ones share the rest. Spare room goes to the widest.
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

} // namespace fabricscape
