#pragma once

#include "model/options/trial.h"

namespace fabricscape {

/// A story for a board: what it is, how big, where the money goes, why the network matters, what a failure does and
/// what is done about it, and the choice to make.
struct Tour {
    std::vector<Scene> scenes;
    std::optional<Option> choice; ///< The option that its last scene weighs. The design may not have saved it.
};

/// Makes a tour whose captions use the design's own figures. It plays the question's job, or else the design's first
/// job, or else the question's collective. The final choice is `onShow` if given. Otherwise it is the best of the saved
/// options or of a few cheaper networks, which are built and run to find out. The question needs no basis, and
/// `cluster` must be built from its design.
Tour makeTour(Question question, const Cluster& cluster, const Shipped& shipped,
              const std::optional<Option>& onShow = {});

/// Adds the tour's scenes and its option, under names that are free. Gives the name of the first scene.
std::string addTour(Design& design, const Tour& tour);

} // namespace fabricscape
