#pragma once

#include "model/design/design.h"

namespace fabricscape {

/// The power that one of the recipe's halls may draw. It is infinite where the number of halls is given and their
/// limit is not, since the limit then follows what they hold.
double hallPowerLimitW(const Recipe& recipe);

/// The share of one of the recipe's halls that racks take, by power or by floor area, whichever is more.
double shareOfHall(const Recipe& recipe, double powerW, double totalRackWidthM);

} // namespace fabricscape
