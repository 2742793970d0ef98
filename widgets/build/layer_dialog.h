#pragma once

#include "widgets/document/editor.h"

namespace fabricscape {

/// Proposes a layer for the lowest tiers that have none.
void addLayer(Editor& editor);
void editLayer(Editor& editor, const std::string& name);
/// What a drag with the Fiber tool does between two sets of devices: proposes the likely layer between their kinds, or
/// opens the one that is there. With `singleLink`, draws one link between the least used devices instead.
/// The ids are those of the snapshot on show.
void drawFiber(Editor& editor, const std::vector<DeviceId>& from, const std::vector<DeviceId>& to, bool singleLink);

} // namespace fabricscape
