#pragma once

#include "model/base/grouped.h"
#include "model/cabling/tray_lines.h"

namespace fabricscape {

/// A stop is a tap, a meeting or an end of a line; the stops of one line are consecutive.
/// The segment with a stop's id runs from that stop to the next.
using StopId = Id<struct Stop>;
using SegmentId = StopId;

struct Stop {
    LineId line;
    int alongMm = 0;
};

/// A straight part of a route, between two stops of one line, in the direction of travel.
struct Leg {
    StopId from;
    StopId to;

    IdRange<SegmentId> segments() const
    {
        return {std::min(from, to), std::max(from, to).index() - std::min(from, to).index()};
    }
};

struct TrayNetwork {
    IdVector<LineId, TrayLine> lines;
    IdVector<LineId, StopId> firstStop; ///< Has one entry more than there are lines.
    IdVector<StopId, Stop> stops;
    IdVector<RackId, StopId> rackStops;
    std::vector<std::pair<StopId, StopId>> meetings;

    Point pointOf(StopId stop) const { return lines[stops[stop].line].pointAt(stops[stop].alongMm); }

    int lengthMm(Leg leg) const { return std::abs(stops[leg.to].alongMm - stops[leg.from].alongMm); }

    bool isDuct(Leg leg) const { return lines[stops[leg.from].line].kind == LineKind::Duct; }

    Leg wholeOf(LineId line) const { return {firstStop[line], StopId(firstStop[line + 1].index() - 1)}; }

    /// The last stop of the line that is not past `alongMm`, or else its first.
    StopId stopAt(LineId line, int alongMm) const;

    /// "tray-3@14.4": the line, and the middle of the segment as an x or y in meters.
    std::string segmentName(SegmentId segment) const;
    /// Finds a whole line or a single segment by name.
    std::optional<Leg> findStretch(std::string_view name) const;
};

TrayNetwork buildTrayNetwork(const Design& design, const Racks& racks);

} // namespace fabricscape
