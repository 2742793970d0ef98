#pragma once

#include "widgets/paint/floor/floor_geometry.h"
#include "widgets/paint/notes.h"

namespace fabricscape {

/// Paints all of the floor that stands still, and gives what moves over it. The same code draws the window and files.
/// Pins that are given take the place of the scene's own.
Foreground paintFloor(QPainter& painter, const FloorGeometry& floor, std::span<const Pin> pins = {});
/// Halls, racks and trays, with the names for which `notes` has room.
void paintFloorDrawing(QPainter& painter, const FloorGeometry& floor, Notes& notes);
/// Outlines an item. With `withRoutes`, also traces the way of its links.
void paintHighlight(QPainter& painter, const FloorGeometry& floor, ItemKind kind, const Members& members,
                    const QColor& color, bool withRoutes);

QColor rackColorOf(const ShownSnapshot& snapshot, RackId rack);

/// The whole floor, with no legend.
QImage thumbnail(const ShownSnapshot& snapshot, QSize size, double pixelRatio);

} // namespace fabricscape
