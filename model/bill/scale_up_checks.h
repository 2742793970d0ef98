#pragma once

#include "model/bill/bill.h"

namespace fabricscape {

/// Finds scale-up cables that nothing reaches, and enclosures whose racks stand too far apart for their own copper.
std::vector<Problem> findScaleUpProblems(const Fabric& fabric, const Bill& bill);

} // namespace fabricscape
