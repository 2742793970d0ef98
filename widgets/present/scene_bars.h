#pragma once

#include "widgets/present/scene_player.h"

namespace fabricscape {

/// Makes the bar that shows the current scene's caption with its live figures. While presenting, it is larger and has a
/// few controls.
QWidget* makeCaptionBar(ScenePlayer& scenePlayer);
/// The design's scenes in a row, where they are picked and dragged into order. It hides while there are none.
QWidget* makeSceneStrip(ScenePlayer& scenePlayer);

} // namespace fabricscape
