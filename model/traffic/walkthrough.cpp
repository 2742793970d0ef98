#include "model/traffic/walkthrough.h"

#include "model/base/quantity.h"

#include <bit>

namespace fabricscape {

namespace {

Walkthrough::State& nextState(Walkthrough& walk, std::string title)
{
    return walk.states.emplace_back(Walkthrough::State{std::move(title), {}, walk.states.back().holdings});
}

const std::vector<std::uint32_t>& heldBefore(const Walkthrough& walk, int gpu)
{
    return walk.states[walk.states.size() - 2].holdings[gpu];
}

void walkRing(Walkthrough& walk, int gpus)
{
    for (int step = 0; step < 2 * (gpus - 1); ++step) {
        Walkthrough::State& state =
            nextState(walk, step < gpus - 1 ? "Adding up: each GPU passes one chunk to the next, which adds its own"
                                            : "Handing round: each GPU passes a finished chunk to the next");
        for (int from = 0; from < gpus; ++from) {
            const int chunk = (from - step + 2 * gpus) % gpus;
            state.moves.push_back({from, (from + 1) % gpus});
            state.holdings[(from + 1) % gpus][chunk] |= heldBefore(walk, from)[chunk];
        }
    }
}

void walkTree(Walkthrough& walk, int gpus)
{
    const int levels = std::bit_width(static_cast<unsigned>(gpus - 1));
    for (int step = 0; step < 2 * levels; ++step) {
        const bool goesUp = step < levels;
        const int gap = 1 << (goesUp ? step : 2 * levels - 1 - step);
        Walkthrough::State& state =
            nextState(walk, goesUp ? "Up the tree: half of the GPUs send all they have, and the others add it"
                                   : "Down the tree: each GPU that has the sum hands it to one more");
        for (int parent = 0; parent + gap < gpus; parent += 2 * gap) {
            const auto [from, to] = state.moves.emplace_back(goesUp ? Walkthrough::Move{parent + gap, parent}
                                                                    : Walkthrough::Move{parent, parent + gap});
            std::ranges::transform(state.holdings[to], heldBefore(walk, from), state.holdings[to].begin(),
                                   std::bit_or());
        }
    }
}

/// A GPU's chunk i is the place for what GPU i has for it.
void walkAllToAll(Walkthrough& walk, int gpus)
{
    for (int gap = 1; gap < gpus; ++gap) {
        Walkthrough::State& state =
            nextState(walk, fmt::format("Each GPU sends its piece for the GPU {} on", counted(gap, "place")));
        for (int from = 0; from < gpus; ++from) {
            state.moves.push_back({from, (from + gap) % gpus});
            state.holdings[(from + gap) % gpus][from] = 1U << from;
        }
    }
}

} // namespace

Walkthrough walkThrough(WalkthroughKind kind, int gpus)
{
    const bool isExchange = kind == WalkthroughKind::AllToAll;
    Walkthrough walk{{{isExchange ? "At the start, each GPU has only the piece that it made for itself"
                                  : "At the start, each GPU has only its own share of every chunk"}},
                     kind == WalkthroughKind::Tree ? 1 : 1.0 / gpus};
    for (int gpu = 0; gpu < gpus; ++gpu)
        walk.states.front().holdings.emplace_back(gpus, isExchange ? 0 : 1U << gpu)[gpu] = 1U << gpu;
    std::array{walkRing, walkTree, walkAllToAll}[indexOf(kind)](walk, gpus);
    return walk;
}

} // namespace fabricscape
