#pragma once

#include "widgets/paint/notes.h"
#include "widgets/paint/shown_snapshot.h"

namespace fabricscape {

/// The cards that tell a failure, or else a hash collision. `pixelOf` gives the place of each of the scene's
/// `cardPlaces`, or nothing where the view cannot show it.
std::vector<Notes::Card> storyCards(const ShownSnapshot& snapshot,
                                    const std::function<std::optional<QPointF>(const FloorScene::CardPlace&)>& pixelOf);
QColor colorOf(const Pin& pin);

} // namespace fabricscape
