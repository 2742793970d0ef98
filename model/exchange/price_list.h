#pragma once

#include "model/parts/catalog.h"

namespace fabricscape {

struct PriceListResult {
    std::size_t applied = 0;
    std::vector<std::string> unknownParts; ///< Named by the list, but not among the parts.
};

/// Takes prices from CSV or a workbook, with the columns `part` and `unit_cost_usd`, and grades them as the user's own.
/// A part is named as on the bill. A row without a price changes nothing.
PriceListResult applyPriceList(Catalog& parts, std::string_view csv);

} // namespace fabricscape
