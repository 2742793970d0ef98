#pragma once

#include "widgets/document/editor.h"
#include "widgets/document/playback.h"

#include <QWidget>

namespace fabricscape {

/// The step-through of a collective, with its controls.
QWidget* makeStepsView(Editor& editor, const Playback& playback);
QWidget* makePyramidView(Editor& editor);
void showGlossary(QWidget* parent);

} // namespace fabricscape
