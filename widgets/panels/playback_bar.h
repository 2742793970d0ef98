#pragma once

#include "widgets/edit/editor.h"

#include <QWidget>

namespace fabricscape {

/// Play and pause, the collective or training job, its routing, its timeline, and the speed of the animation.
QWidget* makePlaybackBar(Editor& editor);

} // namespace fabricscape
