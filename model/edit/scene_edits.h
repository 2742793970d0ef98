#pragma once

#include "model/design/design.h"

namespace fabricscape {

/// Puts a scene at `index`, which may be one past the last, with the design that it is shown beside, if any.
void putScene(Design& design, std::size_t index, Scene scene, std::optional<Design> baseline);
void removeScene(Design& design, std::size_t index);
/// "name", or else "name 2", "name 3" and so on.
std::string freeSceneName(const Design& design, const std::string& wish);

} // namespace fabricscape
