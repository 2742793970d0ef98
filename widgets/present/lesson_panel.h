#pragma once

#include "widgets/present/scene_player.h"

namespace fabricscape {

/// All that a student sees beside the picture: the step's words, its controls and its task, with Back and Next. It
/// shows only while the design is taken as a lesson, and keeps the student's results for as long as the window is open.
/// `open` takes a source such as "lesson:2-scale-up".
QWidget* makeLessonPanel(ScenePlayer& scenePlayer, std::function<void(const QString&)> open);

} // namespace fabricscape
