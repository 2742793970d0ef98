#pragma once

#include "model/design/scene.h"

namespace fabricscape {

/// A collective on a few GPUs, a step at a time, as a textbook draws it: no pipelining and no latency.
struct Walkthrough {
    struct Move {
        int from = 0;
        int to = 0;
        int tree = 0; ///< Which of the two it is in.
    };

    struct State {
        std::string title; ///< What the step before it did.
        std::vector<Move> moves;
        /// By GPU and chunk, a bit for each GPU whose data is in it.
        std::vector<std::vector<std::uint32_t>> holdings;
    };

    std::vector<State> states;        ///< The start, and then one after each step.
    double bufferFractionPerStep = 0; ///< The most that passes through one GPU's link in a step.
    /// For each of the two trees, how far each GPU is from the root. They are empty for the other kinds.
    std::array<std::vector<int>, 2> depths;

    int steps() const { return static_cast<int>(states.size()) - 1; }

    double secondsFor(int stepsDone, double bytes, double gbs) const
    {
        return stepsDone * bufferFractionPerStep * bytes / (gbs * 1e9);
    }
};

/// Plays the demands that the simulation routes. The ring and the tree are all-reduces, and the tree is two trees that
/// each carry half of the chunks.
Walkthrough walkThrough(WalkthroughKind kind, int gpus);

} // namespace fabricscape
