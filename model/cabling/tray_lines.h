#pragma once

#include "model/design/racks.h"

namespace fabricscape {

enum class LineKind : std::uint8_t { RowTray, CrossTray, Duct, Automatic };

/// A straight stretch of tray or duct, in whole millimeters so that meeting points are exact.
struct TrayLine {
    std::string name;
    LineKind kind = LineKind::RowTray;
    Direction direction = Direction::East;
    int acrossMm = 0; ///< y of a line that runs east, x of one that runs south.
    int fromMm = 0;
    int toMm = 0;
    HallId hall; ///< Invalid for a drawn tray, which may cross several.
    TraySize size;
    PlaneSet planes;

    Point pointAt(int alongMm) const;

    bool covers(int alongMm) const { return alongMm >= fromMm && alongMm <= toMm; }
};

using LineId = Id<TrayLine>;

/// Where a rack's cables rise to a tray.
struct Tap {
    LineId line;
    int alongMm = 0;
};

struct TrayLines {
    IdVector<LineId, TrayLine> lines;
    IdVector<RackId, Tap> taps;
};

/// Two lines meet: they cross, or one ends on the other.
struct Meeting {
    Tap first;
    Tap second;
};

/// The point behind a rack at which its cables rise to the row's tray.
Point tapOf(const Rack& rack);
/// The design's trays and ducts in their order, then a tray along every line of racks, and automatic trays wherever a
/// hall's would not join up.
TrayLines layTrays(const Design& design, const Racks& racks);
std::vector<Meeting> findMeetings(const IdVector<LineId, TrayLine>& lines);

} // namespace fabricscape
