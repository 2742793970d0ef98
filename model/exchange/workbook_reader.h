#pragma once

#include "model/exchange/sheet.h"

namespace fabricscape {

/// The visible sheets of an .xlsx file. A formula gives its saved result, or "#VALUE!" if none was saved. Cells that
/// are merged downward each get the text. Refuses more than `mostRows` rows in all, besides the headers.
std::vector<Sheet> readWorkbook(std::string_view bytes, std::size_t mostRows);

} // namespace fabricscape
