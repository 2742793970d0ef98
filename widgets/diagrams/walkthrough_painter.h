#pragma once

#include "widgets/scene/results.h"

#include <QPainter>

namespace fabricscape {

/// Each GPU's chunks, the logical pattern beside the physical path, and the arithmetic. Speeds are those of the
/// design's first server, and the size is the collective's. `seconds` moves the dots.
void paintWalkthrough(QPainter& painter, QSizeF size, const Results& results, const WalkthroughPlace& place,
                      double seconds);

/// The working, for scale-up and for the network: "14 steps × 125 MB ÷ 450 GB/s = 3.89 ms".
std::array<std::string, 2> walkthroughArithmetic(const Results& results, const WalkthroughPlace& place);

} // namespace fabricscape
