#pragma once

#include "model/exchange/csv_writer.h"
#include "model/handover/site_drawing.h"

namespace fabricscape {

/// As AutoCAD 2000 DXF, in meters. Its y axis points north, so it is the site's y with the other sign. Every outline is
/// a closed polyline.
void writeDxf(const SiteDrawing& drawing, const Sink& sink);

} // namespace fabricscape
