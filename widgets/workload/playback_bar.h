#pragma once

#include "widgets/document/editor.h"
#include "widgets/document/playback.h"

namespace fabricscape {

/// Play and pause, the collective or training job, its routing, its timeline, and the speed of the animation.
QWidget* makePlaybackBar(Editor& editor, Playback& playback);

} // namespace fabricscape
