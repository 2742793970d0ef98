#pragma once

#include "model/analysis/snapshot.h"

namespace fabricscape {

/// What a live figure's number is counted in. Students answer in it, and goals are set in it.
enum class Unit : std::uint8_t {
    Count,
    Times,
    Percent,
    Gigabytes,
    Gbs,
    Seconds,
    Hours,
    Days,
    Kilowatts,
    Kilometers,
    MillionUsd
};

/// "GB/s"; empty for a count.
std::string_view symbolOf(Unit unit);
/// "450 GB/s", "$12.5M".
std::string formatIn(Unit unit, double value);

/// What a word in a caption's braces stands for.
struct LiveFigure {
    std::string name; ///< Without the braces.
    std::string_view topic;
    std::string meaning;
    std::string text;            ///< Empty while it is hidden or not known.
    std::optional<double> value; ///< Empty also for a figure that is only words.
    Unit unit = Unit::Count;
    bool isNumber = true;
};

/// The same names in the same order for every snapshot. The snapshot needs a workload and its uptime.
std::vector<LiveFigure> liveFigures(const Snapshot& snapshot, bool inPlainWords);
/// Returns the figures of an empty design. Use it for their names, meanings and units.
const std::vector<LiveFigure>& knownFigures();

} // namespace fabricscape
