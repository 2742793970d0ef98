#pragma once

#include "widgets/present/scene_player.h"

namespace fabricscape {

/// The current scene's words with their live figures; in front of an audience, large and with a few controls.
QWidget* makeCaptionBar(ScenePlayer& scenePlayer);
/// The design's scenes in a row, where they are picked and dragged into order. It hides while there are none.
QWidget* makeSceneStrip(ScenePlayer& scenePlayer);

} // namespace fabricscape
