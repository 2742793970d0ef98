#pragma once

#include "model/options/trial.h"

namespace fabricscape {

/// The whole of another design, under a name that `design` has free.
Option optionOfDesign(const Design& design, Design other, const std::string& wish);

/// Saves those that the design does not have yet. One whose name is taken gets a number.
void keepOptions(Design& design, std::span<const Option> options);
/// The scenes that show it follow.
void renameOption(Design& design, std::string_view name, const std::string& newName);
/// Refuses one that a scene shows.
void removeOption(Design& design, std::string_view name);

/// The question's design with the option in its place. What it was stays as an option, and the other options gain
/// the settings that keep them as they were. A scene that showed the option beside the design still shows both.
Design withOptionAdopted(const Question& question, const Option& option, const Shipped& shipped);

} // namespace fabricscape
