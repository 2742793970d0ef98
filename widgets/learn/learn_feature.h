#pragma once

#include "widgets/document/editor.h"
#include "widgets/document/playback.h"

namespace fabricscape {

/// The step-through of a collective, with its controls.
QWidget* makeStepsView(Editor& editor, const Playback& playback);
QWidget* makePyramidView(Editor& editor);
void showGlossary(QWidget* parent);

/// Opens the manual, made of the pages that the README lists, in a window that stays open beside the work.
void showManual(QWidget* parent);

} // namespace fabricscape
