#pragma once

#include "model/exchange/csv_writer.h"
#include "model/handover/scope.h"

namespace fabricscape {

/// The order as CSV, with a row for each line of `orderOf` that the scope covers.
void writeOrder(const HandOverScope& scope, const Sink& sink);

} // namespace fabricscape
