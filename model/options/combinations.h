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

/// The values are between commas, or between semicolons if there is one. They come back spelled plainly, and each once.
Variation readVariation(std::string_view setting, std::string_view values);

/// It may be far past the limit.
double countCombinations(std::span<const Variation> variations);
/// An option for each, with the last setting changing fastest. Refuses more than the limit, and a repeated setting.
std::vector<Option> everyCombination(std::span<const Variation> variations, const Catalog& parts);

} // namespace fabricscape
