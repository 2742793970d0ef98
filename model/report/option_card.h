#pragma once

#include "model/options/option_figures.h"

namespace fabricscape {

/// The effect of choosing one option over another, worded for a board of directors.
struct OptionCard {
    struct Figure {
        std::string label; ///< "Saves", "Loses", "Net".
        std::string value;
        std::string detail;
        bool isAGain = false;
    };

    /// What the two differ in most: the tiers of their networks, what those cost or draw, or their time.
    enum class Picture : std::uint8_t { Tiers, Money, Power, Time };

    std::vector<Figure> figures;
    Picture picture = Picture::Time;
    std::string note; ///< What the figures rest on, and how far to trust them.
};

/// Both must run their workload.
OptionCard cardOf(const OptionFigures& first, const OptionFigures& second);
/// The card in one sentence. Both rows must be possible.
std::string describePair(const OptionRow& first, const OptionRow& second);

} // namespace fabricscape
