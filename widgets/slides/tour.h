#pragma once

#include "widgets/scene/results.h"

namespace fabricscape {

/// A first set of scenes for any design, whose captions take its own figures.
std::vector<Scene> makeTour(const Results& results);

} // namespace fabricscape
