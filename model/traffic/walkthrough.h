#pragma once

#include "model/design/scene.h"

namespace fabricscape {

/// A collective on a few GPUs, a step at a time, as a textbook draws it: no pipelining and no latency.
struct Walkthrough {
    struct Move {
        int from = 0;
        int to = 0;
        int tree = 0; ///< Which of the two trees the move belongs to.
    };

    struct State {
        std::string title; ///< Describes the step that led to this state.
        std::vector<Move> moves;
        /// `holdings[gpu][chunk]` has one bit set for each GPU whose data the chunk includes.
        std::vector<std::vector<std::uint32_t>> holdings;
    };

    std::vector<State> states;        ///< The initial state, followed by the state after each step.
    double bufferFractionPerStep = 0; ///< The largest fraction of a buffer that one GPU's link carries in a step.
    /// Each GPU's distance from the root in each of the two trees. Both lists are empty unless the kind is a tree.
    std::array<std::vector<int>, 2> depths;

    int steps() const { return static_cast<int>(states.size()) - 1; }

    double secondsFor(int stepsDone, double bytes, double gbs) const
    {
        return stepsDone * bufferFractionPerStep * bytes / (gbs * 1e9);
    }
};

/// Builds a walkthrough from the same demands that the simulation routes. The ring and the tree are all-reduces, and
/// the tree kind uses two trees that each carry half of the chunks.
Walkthrough walkThrough(WalkthroughKind kind, int gpus);

} // namespace fabricscape
