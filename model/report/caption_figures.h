#pragma once

#include "model/analysis/snapshot.h"

#include <map>

namespace fabricscape {

/// What each word in a caption's braces, such as "gpus", stands for. A figure that is hidden or unknown is empty.
/// The snapshot needs a workload and a climate.
std::map<std::string, std::string> captionFigures(const Snapshot& snapshot, bool inPlainWords);

} // namespace fabricscape
