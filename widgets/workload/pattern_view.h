#pragma once

#include "widgets/document/editor.h"
#include "widgets/document/playback.h"

namespace fabricscape {

/// Who sends to whom in the workload on show, with the controls that choose what is followed.
QWidget* makePatternView(Editor& editor, Playback& playback);
/// The job's model in its slices, and its pipeline's schedule.
QWidget* makeModelView(Editor& editor);

} // namespace fabricscape
