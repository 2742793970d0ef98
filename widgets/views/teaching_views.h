#pragma once

#include "widgets/document/workspace.h"

#include <QWidget>

namespace fabricscape {

/// The step-through of a collective, with its controls.
QWidget* makeStepsView(Workspace& workspace);
QWidget* makePyramidView(Workspace& workspace);
void showGlossary(QWidget* parent);

} // namespace fabricscape
