#pragma once

#include "model/parts/catalog.h"

namespace fabricscape {

struct PriceListResult {
    std::size_t applied = 0;
    std::size_t partNumbers = 0;
    /// Prices for single lengths. They are ignored, since a cable costs a base price plus a price per meter.
    std::size_t pricesOfLengths = 0;
    std::vector<std::string> unknownParts; ///< Named by the list, but not among the parts.
};

/// Takes prices from CSV or a workbook, with the columns `part` and `unit_cost_usd`, and grades them as the user's own.
/// A part is named as on the bill. The column `part_number` gives the supplier's number, for one length if the row has
/// a `length_m`. An empty cell changes nothing.
PriceListResult applyPriceList(Catalog& parts, std::string_view csv);

} // namespace fabricscape
