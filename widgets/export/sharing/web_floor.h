#pragma once

#include "widgets/paint/slides/slide.h"

#include <QJsonArray>
#include <QJsonObject>

namespace fabricscape {

/// Where racks stand and what they are, for a web page to point at and to draw sharply when it zooms in. Pictures of
/// the same floor share one list of racks.
class WebFloors {
public:
    /// Describes a pane for the page's script: which floor it shows, how meters map to pixels, and its racks' colors.
    QJsonObject describe(const Slide::Pane& pane);

    const QJsonArray& floors() const { return m_floors; }

private:
    QJsonArray m_floors;
};

/// Rounds to the nearest 1 / `perUnit`, so that the page holds no more digits than it needs.
double roundedTo(double value, double perUnit);

} // namespace fabricscape
