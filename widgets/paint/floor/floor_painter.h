#pragma once

#include "widgets/paint/floor/floor_geometry.h"
#include "widgets/paint/notes.h"

namespace fabricscape {

/// Paints the still picture of the floor, and returns the dots and notes to be drawn over it. The same code draws the
/// window and files. If `pins` are given, they replace the scene's own.
Foreground paintFloor(QPainter& painter, const FloorGeometry& floor, std::span<const Pin> pins = {});
/// Halls, racks and trays, with the names for which `notes` has room.
void paintFloorDrawing(QPainter& painter, const FloorGeometry& floor, Notes& notes);
/// Outlines an item. With `withRoutes`, it also traces the routes of its links.
void paintHighlight(QPainter& painter, const FloorGeometry& floor, ItemKind kind, const Members& members,
                    const QColor& color, bool withRoutes);

QColor rackColorOf(const ShownSnapshot& snapshot, RackId rack);

/// Renders a small image of the whole floor, with no legend.
QImage thumbnail(const ShownSnapshot& snapshot, QSize size, double pixelRatio);

} // namespace fabricscape
