#pragma once

#include "widgets/paint/shown_snapshot.h"

#include <QPainter>

namespace fabricscape {

/// Each GPU's chunks, the logical pattern beside the physical path, and the arithmetic. Speeds are those of the
/// design's first server, and the size is the collective's. `seconds` moves the dots.
void paintWalkthrough(QPainter& painter, QSizeF size, const ShownSnapshot& snapshot, const WalkthroughPlace& place,
                      double seconds);

/// The time calculation as text, for scale-up and for the network: "14 steps × 125 MB ÷ 450 GB/s = 3.89 ms".
std::array<std::string, 2> walkthroughArithmetic(const ShownSnapshot& snapshot, const WalkthroughPlace& place);

} // namespace fabricscape
