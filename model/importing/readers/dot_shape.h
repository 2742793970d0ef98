#pragma once

#include <string_view>

namespace fabricscape {

/// Refuses DOT text from which Graphviz would build a graph past the limits, or which would leave its scanner, which is
/// shared, in the middle of a string.
void checkDotShape(std::string_view text);

} // namespace fabricscape
