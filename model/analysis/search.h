#pragma once

#include "model/analysis/item.h"

namespace fabricscape {

/// What a person might type to find something: a name, "gpu 500", "pod 3", "unit 2", or part of a hall's or rack type's
/// name.
Item search(const Cluster& cluster, std::string_view text);

} // namespace fabricscape
