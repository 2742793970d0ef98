#pragma once

#include "model/options/settings.h"

namespace fabricscape {

/// "4 planes", "7:1", "co-packaged optics". The value is spelled plainly. A part that `parts` has goes by its name.
std::string describeSetting(const Setting& setting, const std::string& value, const Catalog& parts);
/// Like `describeSetting`, but only the value, to stand beside the setting's title: "4", "Yes", "Usual".
std::string describeValue(const Setting& setting, const std::string& value, const Catalog& parts);
/// An option that is named for its settings: "InfiniBand, 2 tiers, 4:1". What is left to the planner is left unsaid.
Option optionWith(const Settings& settings, const Catalog& parts);

} // namespace fabricscape
