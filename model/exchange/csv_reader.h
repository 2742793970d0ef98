#pragma once

#include "model/exchange/sheet.h"

namespace fabricscape {

/// Refuses text with more than `mostRows` lines that hold anything, besides a header.
Sheet readCsv(std::string_view text, char separator, std::size_t mostRows);

} // namespace fabricscape
