#pragma once

#include "model/design/geometry.h"

#include <optional>
#include <string>
#include <vector>

namespace fabricscape {

/// One entity as a line through points. Its coordinates are in the drawing's units, with y toward the south.
struct DxfShape {
    std::size_t layer = 0;
    std::vector<Point> points; ///< A closed shape ends where it starts.
    Box bounds;
};

/// A line of text, placed as a shape's points are.
struct DxfLabel {
    std::string text;
    Point at;
    double height = 0;
};

struct DxfDrawing {
    std::vector<std::string> layers; ///< Only the layers that have shapes.
    std::vector<DxfShape> shapes;    ///< There is at least one.
    std::vector<DxfLabel> labels;    ///< The text of the model space, without that in blocks.
    std::optional<double> statedMetersPerUnit;
};

/// Judges by the file's first lines. It is also true for the binary formats, which `readDxf` refuses with advice on
/// what to do.
bool looksLikeDxf(std::string_view start);

/// The lines, polylines, arcs, circles, ellipses and solids of a text DXF's model space, with its blocks expanded.
/// Hatching, splines and dimensions are passed over. Refuses a file that is damaged, or past the limits.
DxfDrawing readDxf(std::string_view text);

} // namespace fabricscape
