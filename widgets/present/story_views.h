#pragma once

#include "widgets/document/editor.h"

namespace fabricscape {

/// The views from Money on, which are pictures without controls.
QWidget* makeStoryView(Editor& editor, ViewKind view);

} // namespace fabricscape
