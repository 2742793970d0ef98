#pragma once

#include "model/design/design.h"

namespace fabricscape {

/// Replaces the scene named `replaced`, or appends the scene if that is empty. Any options in `onShow` that the scene
/// names are saved too, if the design does not have them yet.
void putScene(Design& design, std::string_view replaced, Scene scene, std::span<const Option> onShow);
/// Moves a scene by `places` positions, stopping at the ends of the list.
void moveScene(Design& design, std::string_view name, int places);
/// Returns `wish` if no scene has that name, and otherwise the first free one of "wish 2", "wish 3" and so on.
std::string freeSceneName(const Design& design, const std::string& wish);

} // namespace fabricscape
