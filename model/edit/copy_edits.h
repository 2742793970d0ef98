#pragma once

#include "model/edit/rack_edits.h"
#include "model/edit/site_edits.h"

namespace fabricscape {

/// A design of only these racks, with their types, their parts and the links edited by hand among them.
Design copyOf(const Design& design, const RackNumbers& racks);

/// What a copy of the racks would be: a pod if they are whole pods or hold their own spines, a unit if they are whole
/// units or hold their own leaves, and otherwise (Scope::Rack) just more racks.
Scope naturalCopyScope(const Design& design, const Design& copy);
/// Adds a copy with its corner at `corner`. When pasted as pods or units, its groups get new numbers, so the layers
/// wire it separately.
RackNumbers paste(Design& design, const Design& copy, Point corner, Scope as);

struct Repetition {
    int copies = 1;
    Scope as = Scope::Rack;
    bool enlargesHall = true; ///< If the copies do not fit, the hall grows toward the south.
    /// With a direction, the copies stand in one line. Without, they fill a grid toward the east and the south.
    std::optional<Side> direction;
    /// The distance between copies in that line; 0 for the copy's size plus an aisle or a street.
    double pitchM = 0;
};

/// Returns the numbers of the new racks.
RackNumbers repeatRacks(Design& design, const RackNumbers& racks, const Repetition& repetition);
/// Copies a hall with its racks, trays, plant and keep-outs, continues its name, and joins each copy to the campus by a
/// duct. Trays that the new cables overfill grow.
void repeatHall(Design& design, HallId hall, const Repetition& repetition);
/// Without a direction, the copies go east.
FixtureNames repeatKeepOuts(Design& design, const FixtureNames& names, const Repetition& repetition);

} // namespace fabricscape
