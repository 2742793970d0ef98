#pragma once

#include "model/report/report_tables.h"
#include "widgets/paint/shown_snapshot.h"

#include <QPainter>

namespace fabricscape {

/// Paints the header, then rows from `firstRow` on, as many as fit but at least one, then the note if there is room.
/// Gives the first row that did not fit, and lowers the top of `area` to below what it painted.
std::size_t paintTable(QPainter& painter, QRectF& area, const ReportTable& table, std::size_t firstRow);

/// Memory, scale-up and scale-out as bars to one scale, with the workload's traffic on each.
void paintPyramid(QPainter& painter, QSizeF size, const ShownSnapshot& snapshot);

} // namespace fabricscape
