#pragma once

#include "model/report/headline.h"
#include "widgets/paint/options/options_chart.h"
#include "widgets/paint/slides/shot.h"

namespace fabricscape {

/// All that a slide says around its picture, ready for its audience.
struct SlideWords {
    QString title;
    QString designName; ///< Empty when the design's name is already the title.
    QString answer;     ///< The effect of the failures, such as "7.8% slower"; empty if nothing has failed.
    bool isTrouble = false;
    QString caption;
    QString notes;
    QString footnote;            ///< What the totals on the slide leave out.
    std::vector<Figure> figures; ///< Empty for a view whose picture has figures of its own.
};

/// Whether the shot shows two designs side by side.
bool isSideBySide(const Shot& shot);
/// Builds and runs the options for a slide of the Options view: the two on its card, or else all. May throw Cancelled.
WeighedOptions weighOptionsOf(const Shot& shot);
/// Composes a slide's words. `options` is read only for the Options view.
SlideWords wordsOf(const Shot& shot, const WeighedOptions& options);

} // namespace fabricscape
