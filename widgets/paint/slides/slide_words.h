#pragma once

#include "model/report/headline.h"
#include "widgets/paint/options/options_chart.h"
#include "widgets/paint/slides/shot.h"

namespace fabricscape {

/// All that a slide says around its picture, ready for its audience.
struct SlideWords {
    QString title;
    QString designName; ///< Empty where it is the title.
    QString answer;     ///< "7.8% slower"; empty if nothing has failed.
    bool isTrouble = false;
    QString caption;
    QString notes;
    QString footnote;            ///< What the totals on the slide leave out.
    std::vector<Figure> figures; ///< None beside a picture that has figures of its own.
};

/// Whether the shot shows two designs side by side.
bool isSideBySide(const Shot& shot);
/// For the Options view: the two on its card, or else the whole list. It builds and runs them, and may throw Cancelled.
WeighedOptions weighOptionsOf(const Shot& shot);
/// `options` are those of the Options view, and are not read for another.
SlideWords wordsOf(const Shot& shot, const WeighedOptions& options);

} // namespace fabricscape
