#pragma once

#include "model/analysis/snapshot.h"

namespace fabricscape {

/// The `page` of a scene that plays the time-lapse.
constexpr auto timeLapsePage = "time-lapse";

/// A first set of scenes for any design, whose captions take its own figures. They play the snapshot's job, if it has
/// one, and otherwise `collective`.
std::vector<Scene> makeTour(const Snapshot& snapshot, const CollectiveWorkload& collective);

/// What each word in a caption's braces, such as "gpus", stands for. A figure that is hidden or unknown is empty.
/// The snapshot needs a workload and its uptime.
std::map<std::string, std::string> captionFigures(const Snapshot& snapshot, bool inPlainWords);

} // namespace fabricscape
