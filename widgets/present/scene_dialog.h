#pragma once

#include "widgets/document/editor.h"

namespace fabricscape {

/// Edits a scene's words, picture, controls and task beside a preview of its slide. `onShow` lists unsaved options that
/// the scene may refer to. If `apply` refuses, the dialog stays open and says why.
void openSceneDialog(Editor& editor, const QString& title, const Scene& scene, const std::vector<Option>& onShow,
                     std::function<void(const Scene&)> apply);

} // namespace fabricscape
