#pragma once

#include "model/story/task_answers.h"
#include "widgets/paint/slides/shot.h"

namespace fabricscape {

/// One page of the web file: a scene, with all that a reader can choose on it. Each choice is a scene of its own, which
/// is worked out beforehand.
struct PagePlan {
    struct Control {
        std::string title;
        std::vector<std::string> labels;
    };

    std::vector<Control> controls;
    /// One view for each combination of the controls' labels. The last control varies fastest.
    std::vector<Scene> views;
    std::size_t first = 0; ///< The view that the page opens on.
    /// The solution of the scene's task. Empty if there is no task, or only the program can check it.
    std::optional<Solution> solution;
    std::optional<Scene> afterAnswer; ///< What a right answer reveals.
};

/// A page for each scene of the snapshot's design. A design that is no lesson also gets a page of failures and one of
/// its options, unless its scenes show those.
std::vector<PagePlan> planPages(const ShownSnapshot& snapshot);

} // namespace fabricscape
