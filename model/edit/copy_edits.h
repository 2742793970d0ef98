#pragma once

#include "model/edit/rack_edits.h"

namespace fabricscape {

/// A design of only these racks, with their types, their parts and the links edited by hand among them.
Design copyOf(const Design& design, const RackNumbers& racks);

/// What a copy of the racks would be: a pod if they are whole pods or hold their own spines, a unit if they are whole
/// units or hold their own leaves, and otherwise (Scope::Rack) just more racks.
Scope naturalCopyScope(const Design& design, const Design& copy);
/// Adds a copy with its corner at `corner`. As pods or units, its groups get numbers of their own, so layers wire it
/// apart.
RackNumbers paste(Design& design, const Design& copy, Point corner, Scope as);

struct Repetition {
    int copies = 1;
    Scope as = Scope::Rack;
    bool enlargesHall = true; ///< Toward the south, if the copies do not fit.
};

/// Lays copies out on free floor, east and then south of the racks, and gives the new racks.
RackNumbers repeatRacks(Design& design, const RackNumbers& racks, const Repetition& repetition);
/// Copies a hall with its racks, trays and keep-out areas, and joins each copy to the campus by a duct.
void repeatHall(Design& design, HallId hall, int copies);

} // namespace fabricscape
