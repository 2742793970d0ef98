#pragma once

#include "model/bill/bill.h"

namespace fabricscape {

/// What a data center engineer would object to: racks in keep-outs, blocked aisles, overlong rows, overfull trays, an
/// overloaded floor, and racks without coolant or power.
///
/// A problem is an error where it breaks something that the design states: a rack's facing, a tray's size, a floor's
/// rating, or its plant. Where the design is silent, it is a warning.
std::vector<Problem> findFloorProblems(const Fabric& fabric, const Cabling& cabling, const Bill& bill);

} // namespace fabricscape
