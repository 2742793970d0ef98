#pragma once

#include "model/importing/readers/cable_columns.h"

#include <unordered_set>

namespace fabricscape {

/// Ports such as "33-36", or "swp1-4".
struct PortRange {
    std::string_view prefix;
    int first = 0;
    int last = 0;

    int count() const { return last - first + 1; }
};

/// Empty for a port that is not two numbers around a dash.
std::optional<PortRange> portRangeIn(std::string_view port);

/// How a cable list is written, where only all of its rows together can tell.
struct SheetHabits {
    /// "1-4" is four ports. Where any port is named like "1-1" or "3-2", such names are a cage and a part of it.
    bool hasPortRanges = false;
    /// Names that mean a different device in each rack. They are views of the sheet's cells.
    std::unordered_set<std::string_view> namesWithinRacks;
    /// The unit of speeds written without one. It is set if a value such as 100000 shows that the column is not in
    /// Gb/s.
    std::optional<double> gbpsPerUnit;
};

SheetHabits habitsOf(const Sheet& sheet, const CableColumns& columns);

} // namespace fabricscape
