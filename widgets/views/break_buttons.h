#pragma once

#include "widgets/document/editor.h"

#include <QWidget>

namespace fabricscape {

/// A row of buttons that each break a cable, a switch, a rack or a duct, so that nobody has to hunt for one.
QWidget* makeBreakButtons(Editor& editor);

} // namespace fabricscape
