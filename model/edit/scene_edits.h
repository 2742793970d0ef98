#pragma once

#include "model/design/design.h"

namespace fabricscape {

/// Puts a scene in the place of the one named `replaced`, or at the end if that is empty. Those of the options `onShow`
/// that it names are saved with it, if the design does not have them yet.
void putScene(Design& design, std::string_view replaced, Scene scene, std::span<const Option> onShow);
/// Moves a scene by so many places, as far as the ends of the list allow.
void moveScene(Design& design, std::string_view name, int places);
/// "name", or else "name 2", "name 3" and so on.
std::string freeSceneName(const Design& design, const std::string& wish);

} // namespace fabricscape
