#pragma once

#include "model/analysis/snapshot.h"

namespace fabricscape {

enum class FigureKind : std::uint8_t { Gpus, Network, Optics, Power, Cost, Time, Interruptions };
constexpr std::size_t figureCount = 7;

struct Figure {
    std::string title;
    std::string value;
    std::string detail;
    std::string meaning;
    bool isAlarming = false;
    std::string change; ///< How much the last edit moved it; empty if it did not.
};

/// In the order of FigureKind. Each figure's change is measured from `before`, which may be null. Both snapshots need
/// a workload and its uptime.
std::vector<Figure> headlineFigures(const Snapshot& snapshot, const Snapshot* before, bool inPlainWords);

/// One of the three ways by which a GPU gets at data: memory, scale-up, scale-out.
struct PyramidLevel {
    std::string name;
    std::string reach; ///< "to 8 GPUs".
    double gbs = 0;    ///< Bandwidth per GPU, in one direction.
    double bytes = 0;  ///< Bytes per GPU in one step or collective. For memory, this is a rough lower bound.
};

/// Empty for a design without GPUs.
std::vector<PyramidLevel> bandwidthPyramid(const Cluster& cluster, const Run& run);

} // namespace fabricscape
