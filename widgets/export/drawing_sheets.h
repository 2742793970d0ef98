#pragma once

#include "model/handover/site_drawing.h"

#include <QString>

namespace fabricscape {

/// Writes a PDF of A1 sheets, each at a round scale: the site, each hall that has work in the scope, and the front of
/// each rack type that the scope builds. It is safe off the GUI thread.
void saveDrawingSheets(const HandOverScope& scope, const SiteDrawing& drawing, const QString& path);

} // namespace fabricscape
