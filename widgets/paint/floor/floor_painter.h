#pragma once

#include "widgets/paint/floor/floor_geometry.h"

namespace fabricscape {

/// Halls, racks, trays and labels: all of the floor that stands still. The same code draws the window and files.
/// Gives the places of the labels.
std::vector<QRectF> paintFloor(QPainter& painter, const FloorGeometry& floor, bool withLabels = true);
/// Outlines an item. With `withRoutes`, also traces the way of its links.
void paintHighlight(QPainter& painter, const FloorGeometry& floor, ItemKind kind, const Members& members,
                    const QColor& color, bool withRoutes);
/// These go over the moving dots. Pins that are given take the place of the scene's own.
void paintFailureMarks(QPainter& painter, const FloorGeometry& floor, std::span<const Pin> pins = {});

QColor rackColorOf(const ShownSnapshot& snapshot, RackId rack);

/// The whole floor, with no legend.
QImage thumbnail(const ShownSnapshot& snapshot, QSize size, double pixelRatio);

} // namespace fabricscape
