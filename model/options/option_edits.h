#pragma once

#include "model/options/trial.h"

namespace fabricscape {

/// Wraps a whole other design as an option, under a name that `design` does not use yet.
Option optionOfDesign(const Design& design, Design other, const std::string& wish);

/// Saves the options that the design does not have yet. One whose name is taken gets a number.
void keepOptions(Design& design, std::span<const Option> options);
/// Also updates the scenes that show the option.
void renameOption(Design& design, std::string_view name, const std::string& newName);
/// Refuses to remove an option that a scene shows.
void removeOption(Design& design, std::string_view name);

/// Returns the question's design with the option applied. The former design is kept as an option, and the other options
/// gain the settings that keep them as they were. A scene that showed the option beside the design still shows both.
Design withOptionAdopted(const Question& question, const Option& option, const Shipped& shipped);

} // namespace fabricscape
