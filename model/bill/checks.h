#pragma once

#include "model/bill/bill.h"

namespace fabricscape {

/// Everything wrong with a design, errors first.
std::vector<Problem> findProblems(const Fabric& fabric, const Cabling& cabling, const Bill& bill);

} // namespace fabricscape
