#pragma once

#include "model/options/settings.h"

namespace fabricscape {

namespace limits {
constexpr std::size_t combinations = 1000;
} // namespace limits

/// A setting, with the values to try for it.
struct Variation {
    std::string setting;
    std::vector<std::string> values;
};

/// Splits the values at commas, or at semicolons if there are any. They come back in canonical spelling, without
/// repeats.
Variation readVariation(std::string_view setting, std::string_view values);

/// The count may be far above `limits::combinations`.
double countCombinations(std::span<const Variation> variations);
/// Returns one option per combination, with the last setting changing fastest. Refuses more than the limit, and a
/// repeated setting.
std::vector<Option> everyCombination(std::span<const Variation> variations, const Catalog& parts);

} // namespace fabricscape
