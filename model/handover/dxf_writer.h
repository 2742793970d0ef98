#pragma once

#include "model/exchange/csv_writer.h"
#include "model/handover/site_drawing.h"

namespace fabricscape {

/// Writes the drawing as AutoCAD 2000 DXF, in meters. The y axis points north in DXF, so the site's y is negated. Every
/// outline is a closed polyline.
void writeDxf(const SiteDrawing& drawing, const Sink& sink);

} // namespace fabricscape
