#pragma once

#include "widgets/document/workspace.h"

#include <QWidget>

namespace fabricscape {

/// Play and pause, the collective and its size, and the speed of the animation.
QWidget* makePlaybackBar(Workspace& workspace);

} // namespace fabricscape
