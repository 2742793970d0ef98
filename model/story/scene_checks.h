#pragma once

#include "model/design/problem.h"
#include "model/options/settings.h"
#include "model/story/captions.h"

namespace fabricscape {

/// Searches all of a scene's texts.
std::vector<MistypedFigure> findMistypedFigures(const Scene& scene);
/// A warning for each word in braces that is no live figure. It only reads the scenes, so it is quick.
std::vector<Problem> findMistypedScenes(const Design& design);
/// A warning for each scene whose settings cannot be built, or whose task has no answer. It runs those scenes.
std::vector<Problem> findUnplayableScenes(const std::shared_ptr<const Design>& design, const Shipped& shipped);

} // namespace fabricscape
