#pragma once

#include "widgets/document/editor.h"

namespace fabricscape {

/// Proposes a layer for the lowest tiers that have none.
void addLayer(Editor& editor);
void editLayer(Editor& editor, const std::string& name);
/// Handles a drag of the Fiber tool between two sets of devices. It proposes the likely layer between their kinds, or
/// opens the existing one. With `singleLink`, it draws one link between the least used devices instead. The ids belong
/// to the snapshot on show.
void drawFiber(Editor& editor, const std::vector<DeviceId>& from, const std::vector<DeviceId>& to, bool singleLink);

} // namespace fabricscape
