#pragma once

#include "model/story/live_figures.h"

namespace fabricscape {

/// Puts live figures into a scene's words.
class CaptionFiller {
public:
    /// The snapshot needs a workload and its uptime.
    CaptionFiller(const Snapshot& snapshot, bool inPlainWords);

    const std::vector<LiveFigure>& figures() const { return m_figures; }

    /// The new figure overrides any other of the same name.
    void add(LiveFigure figure) { m_figures.insert(m_figures.begin(), std::move(figure)); }

    /// Replaces each word such as {gpus}, and leaves other text in braces as it is. A sentence whose figure is hidden
    /// or unknown is left out. While prices are hidden, so is one in which the author typed a price.
    std::string fill(std::string_view caption) const;

private:
    std::optional<std::string> fillSentence(std::string_view sentence) const;

    std::vector<LiveFigure> m_figures;
    bool m_hidesPrices;
};

/// A word in braces that is no figure.
struct MistypedFigure {
    std::string typed;
    std::string nearest; ///< The figure that was probably meant; it may be empty.
};

/// Braces with punctuation in them, such as "{a, b}", are plain text. Those in `alsoKnown` are not mistyped.
std::vector<MistypedFigure> findMistypedFigures(std::string_view caption,
                                                std::span<const std::string_view> alsoKnown = {});
/// "{gpsu} is no live figure. Did you mean {gpus}?"
std::string describeMistyped(const MistypedFigure& mistyped);

} // namespace fabricscape
