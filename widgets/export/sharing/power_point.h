#pragma once

#include "widgets/paint/shown_snapshot.h"

namespace fabricscape {

/// Saves the design's scenes, or a tour if it has none, as a 16:9 PowerPoint file that starts with a title slide.
/// Words, figures, tables and the money charts are PowerPoint's own, so they can be edited. Saving refuses if the file
/// cannot be written, can be canceled, and is safe off the GUI thread.
void savePowerPoint(const std::shared_ptr<const ShownSnapshot>& snapshot, const QString& path);

} // namespace fabricscape
