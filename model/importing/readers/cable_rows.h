#pragma once

#include "model/importing/readers/cable_columns.h"
#include "model/importing/wiring.h"

namespace fabricscape {

/// The rows of cable lists that were not read as they stand.
struct RowTally {
    std::size_t halves = 0;    ///< Rows that lack one end.
    std::size_t notFabric = 0; ///< Power cords, console cables and outside circuits.
    std::size_t gone = 0;      ///< Their status says that the cable is down or removed.
    std::size_t ranges = 0;    ///< They stand for several cables, by ranges of ports.
    /// Counts names, not rows: names that mean a different device in each rack.
    std::size_t namesWithinRacks = 0;
    std::size_t dittos = 0;   ///< Their device is that of the row above.
    std::size_t megabits = 0; ///< Their speed is a bare number that was not taken as Gb/s.
};

/// Adds the cables in the rows under the header. The columns must have both ends.
void addCableRows(const Sheet& sheet, const CableColumns& columns, Wiring& wiring, RowTally& tally);

} // namespace fabricscape
