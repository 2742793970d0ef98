#pragma once

#include "widgets/document/editor.h"

namespace fabricscape {

/// Makes one of the views that are pictures without controls: ViewKind::Money and those after it.
QWidget* makeStoryView(Editor& editor, ViewKind view);

} // namespace fabricscape
