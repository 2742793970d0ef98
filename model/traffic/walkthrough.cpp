#include "model/traffic/walkthrough.h"

#include "model/base/quantity.h"
#include "model/traffic/collectives.h"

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

Walkthrough::Move moveOf(GpuId from, GpuId to)
{
    return {static_cast<int>(from.index()), static_cast<int>(to.index())};
}

void walkRing(Walkthrough& walk, int gpus)
{
    const Demands demands = demandsAmongPeers(TrafficShape::Ring, gpus);
    walk.bufferFractionPerStep = demands.flows.front().bytes / demands.networkSteps;
    for (int step = 0; step < demands.networkSteps; ++step) {
        Walkthrough::State& state =
            nextState(walk, step < gpus - 1 ? "Adding up: each GPU passes one chunk to the next, which adds its own"
                                            : "Handing round: each GPU passes a finished chunk to the next");
        for (const Flow& flow : demands.flows) {
            const Walkthrough::Move move = state.moves.emplace_back(moveOf(flow.from, flow.to));
            const int chunk = (move.from - step + 2 * gpus) % gpus;
            state.holdings[move.to][chunk] |= heldBefore(walk, move.from)[chunk];
        }
    }
}

/// Gives the edges of both trees, each from a parent to its child.
std::vector<Walkthrough::Move> plantTrees(Walkthrough& walk, const Demands& demands, int gpus)
{
    std::vector<Walkthrough::Move> edges;
    walk.depths.fill(std::vector<int>(gpus, 0));
    for (const ChainStep& step : demands.chains) {
        Walkthrough::Move edge = moveOf(step.from, step.to);
        edge.tree = std::ssize(edges) < gpus - 1 ? 0 : 1;
        walk.depths[edge.tree][edge.to] = walk.depths[edge.tree][edge.from] + 1;
        edges.push_back(edge);
    }
    return edges;
}

void walkTree(Walkthrough& walk, int gpus)
{
    const Demands demands = demandsAmongPeers(TrafficShape::Tree, gpus);
    const std::vector<Walkthrough::Move> edges = plantTrees(walk, demands, gpus);
    const int levels = std::ranges::max(walk.depths.front());
    for (int step = 0; step < 2 * levels; ++step) {
        const bool goesUp = step < levels;
        Walkthrough::State& state =
            nextState(walk, goesUp ? "Up two trees, with half of the chunks in each: a GPU adds what it gets to its own"
                                   : "Down the trees: each GPU that has a sum hands it to those below it");
        std::vector<double> sent(gpus);
        for (Walkthrough::Move move : edges) {
            if (walk.depths[move.tree][move.to] != (goesUp ? levels - step : step - levels + 1))
                continue;
            if (goesUp)
                std::swap(move.from, move.to);
            state.moves.push_back(move);
            for (int chunk = 0; chunk < gpus; ++chunk)
                if (2 * chunk / gpus == move.tree)
                    state.holdings[move.to][chunk] |= heldBefore(walk, move.from)[chunk];
            sent[move.from] += demands.flows.front().bytes;
        }
        walk.bufferFractionPerStep = std::max(walk.bufferFractionPerStep, std::ranges::max(sent));
    }
}

/// Each GPU's chunk i receives the piece that GPU i sends to it.
void walkAllToAll(Walkthrough& walk, int gpus)
{
    const Exchange exchange = demandsAmongPeers(TrafficShape::Mesh, gpus).exchanges.front();
    walk.bufferFractionPerStep = exchange.senders.front().weight * exchange.receivers.front().weight;
    for (int gap = 1; gap < gpus; ++gap) {
        Walkthrough::State& state =
            nextState(walk, fmt::format("Each GPU sends its piece for the GPU {} on", counted(gap, "place")));
        for (int place = 0; place < gpus; ++place) {
            const Walkthrough::Move move = state.moves.emplace_back(
                moveOf(exchange.senders[place].gpu, exchange.receivers[(place + gap) % gpus].gpu));
            state.holdings[move.to][move.from] = 1U << move.from;
        }
    }
}

} // namespace

Walkthrough walkThrough(WalkthroughKind kind, int gpus)
{
    const bool isExchange = kind == WalkthroughKind::AllToAll;
    Walkthrough walk{{{isExchange ? "At the start, each GPU has only the piece that it made for itself"
                                  : "At the start, each GPU has only its own share of every chunk"}}};
    for (int gpu = 0; gpu < gpus; ++gpu)
        walk.states.front().holdings.emplace_back(gpus, isExchange ? 0 : 1U << gpu)[gpu] = 1U << gpu;
    std::array{walkRing, walkTree, walkAllToAll}[indexOf(kind)](walk, gpus);
    return walk;
}

} // namespace fabricscape
