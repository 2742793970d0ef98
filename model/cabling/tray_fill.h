#pragma once

#include "model/cabling/cabling.h"

/// How full trays and ducts are. A cable takes its cross-section, and a strand in a trunk its share of the trunk's.
namespace fabricscape {

/// The cross-section of cables that a line may hold, in m²: half of trays filled 150 mm deep, or 40% of conduits
/// (TIA-569). A line of no stated size counts as one tray of 300 × 100 mm, filled to 40%.
double capacityM2(const TrayLine& line);
/// The smallest usual size that these cables fill to a quarter, as TIA-569 asks of a new tray.
TraySize sizeFor(LineKind kind, double cablesM2);
/// "3 trays of 610 mm", "12 conduits of 125 mm".
std::string describeSize(LineKind kind, TraySize size);

double crossSectionM2(const Fabric& fabric, const Cabling& cabling, std::span<const LinkId> links);

/// The segment of a line that holds the largest cross-section of cables.
struct FullestPlace {
    SegmentId segment; ///< Invalid when no link runs there.
    double cablesM2 = 0;
    double fill = 0; ///< As a share of the line's capacity.
};

IdVector<LineId, FullestPlace> findFullestPlaces(const Fabric& fabric, const Cabling& cabling);
/// Returns the fullest place across all lines.
FullestPlace findFullestTray(const Fabric& fabric, const Cabling& cabling);

} // namespace fabricscape
