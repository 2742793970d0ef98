#pragma once

#include "model/cabling/cabling.h"

namespace fabricscape {

/// How much of a usual tray (300 × 100 mm, filled to 40%) the links take; past 1, so many trays side by side.
/// Strands in trunks are counted as loose cords, so between halls this is an upper bound.
double trayFillOf(const Cabling& cabling, std::span<const LinkId> links);

struct FullestTray {
    SegmentId segment; ///< Invalid when no link runs in a tray.
    double fill = 0;
};

FullestTray findFullestTray(const Cabling& cabling);

} // namespace fabricscape
