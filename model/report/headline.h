#pragma once

#include "model/analysis/snapshot.h"

namespace fabricscape {

enum class FigureKind : std::uint8_t { Gpus, Network, Optics, Power, Cost, Time, Interruptions };
constexpr std::size_t figureCount = 7;

struct Figure {
    std::string title;
    std::string value;
    std::string detail;
    std::string change; ///< How much the last edit moved it; empty if it did not.
    std::string meaning;
    bool isAlarming = false;
};

/// In the order of FigureKind. Each figure's change is measured from `before`, which may be null. Both snapshots need
/// a workload and a climate.
std::vector<Figure> headlineFigures(const Snapshot& snapshot, const Snapshot* before, bool inPlainWords);

/// A short label with the trade's names for tiers and collectives put plainly.
std::string plainly(std::string label);

} // namespace fabricscape
