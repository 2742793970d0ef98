#pragma once

#include "widgets/paint/shown_snapshot.h"

#include <QString>

#include <functional>

namespace fabricscape {

/// A design's report as PDF, always in the light theme: floor, tiers, charts, the bill and the assumptions.
/// Its charts are recorded at once, on the GUI thread. The function that it gives writes the file, on any thread.
std::function<void(const QString& path)> prepareReport(const std::shared_ptr<const ShownSnapshot>& snapshot);

} // namespace fabricscape
