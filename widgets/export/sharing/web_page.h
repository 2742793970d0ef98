#pragma once

#include "widgets/paint/shown_snapshot.h"

namespace fabricscape {

/// Saves the design's scenes, or a tour if it has none, as one web page that needs no network. The page only replays
/// pictures and words that are worked out here. Without scripts, as in a mail preview, it shows the scenes one under
/// another. Saving refuses if the file cannot be written, can be canceled, and is safe off the GUI thread.
void saveWebPage(const std::shared_ptr<const ShownSnapshot>& snapshot, const QString& path);

} // namespace fabricscape
