#pragma once

#include "widgets/document/editor.h"
#include "widgets/export/hand_over.h"

namespace fabricscape {

/// Asks what to hand over, and how racks and cables are named. A change of names is an edit of the design.
void askWhatToHandOver(Editor& editor, const std::function<void(const HandOverChoices&)>& chosen);

} // namespace fabricscape
