#pragma once

#include "model/analysis/snapshot.h"

namespace fabricscape {

/// The `page` of a scene that plays the time-lapse.
constexpr auto timeLapsePage = "time-lapse";

/// A first set of scenes for any design, whose captions take its own figures. They play the snapshot's job, if it has
/// one, and otherwise `collective`.
std::vector<Scene> makeTour(const Snapshot& snapshot, const CollectiveWorkload& collective);

} // namespace fabricscape
