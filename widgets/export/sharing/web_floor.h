#pragma once

#include "widgets/paint/slides/slide.h"

#include <QJsonArray>
#include <QJsonObject>

namespace fabricscape {

/// Where racks stand and what they are, for a web page to point at and to draw sharply when it zooms in. Pictures of
/// the same floor share one list of racks.
class WebFloors {
public:
    /// The floor that a pane shows, how its meters map to the slide's pixels, and its racks' colors.
    QJsonObject describe(const Slide::Pane& pane);

    const QJsonArray& floors() const { return m_floors; }

private:
    QJsonArray m_floors;
};

/// A number with no more digits than a picture needs.
double roundedTo(double value, double perUnit);

} // namespace fabricscape
