#pragma once

#include "model/cabling/cabling.h"

/// Trays and ducts. There are two pathways: odd planes take the first, and even planes the second. A fabric of one
/// plane takes the shorter of the two, unless its layers split their links over both.
namespace fabricscape {

/// Returns the planes that take the first pathway, or the second. With one plane, both pathways admit all.
PlaneSet planesOfPathway(std::size_t pathway, int planes);

/// Adds the trays, each under the first free name for its kind.
void appendTrays(Design& design, std::vector<Tray> trays);
/// Turns every automatic tray into a drawn one.
void keepAllAutomaticTrays(Design& design);

/// Lengthens each cross tray that is limited to some planes until it passes every row of its hall.
void extendPathwaysToAllRows(Design& design);

/// The pathways leave each hall by opposite walls. For links of short reach, both leave toward the middle of the site.
enum class DuctExits : std::uint8_t { OppositeWalls, TowardMiddle };

/// Replaces the design's ducts. Each pathway joins every hall that has racks to its neighbors, around the other halls.
void layDucts(Design& design, DuctExits style);

/// A design with its links routed.
struct RoutedDesign {
    Fabric fabric;
    Cabling cabling;
};

/// Refuses a design that is not valid. Reuses the wiring of `like` where it still applies.
RoutedDesign routeLinks(const Design& design, const Fabric* like = nullptr);
/// Gives every tray and duct the size for what it carries. An automatic tray that would be overfull becomes a drawn
/// one.
RoutedDesign sizeTrays(Design& design, const Fabric* like = nullptr);
/// Lays the ducts by opposite walls, unless some link then does not reach, and sizes the trays.
RoutedDesign joinHalls(Design& design);

/// Enlarges every tray and duct that has a stated size and is too full for it.
void growOverfullTrays(Design& design);

} // namespace fabricscape
