#pragma once

#include "model/site/floor_grid.h"
#include "model/site/rack_runs.h"

namespace fabricscape {

/// The runs of one pod or block in one hall, with its switches among its units.
using FloorSection = std::vector<RackRun>;

struct RackInGrid {
    PlannedRack rack;
    GridCell cell;
    double xM = 0; ///< Of its west side.
};

/// Tidy keeps each unit in one row where it can, and gives switches rows of their own. Tight wastes no floor.
enum class Packing : std::uint8_t { Tidy, Tight };

/// Stands racks along a path of cells, one after the other. The grid and the path must outlive it.
class RowFiller {
public:
    RowFiller(const FloorGrid& grid, std::span<const GridCell> path, Packing packing);

    /// False if the path ends first.
    bool place(const FloorSection& section);

    const std::vector<RackInGrid>& placed() const { return m_placed; }

    /// How many cells of the path are at least partly used.
    std::size_t cellsUsed() const { return m_nextCell; }

private:
    bool placeRun(std::span<const PlannedRack> racks, bool wantsOwnRows);
    bool beginRow();
    /// Where each of the first racks would stand in what is left of this row, as far as they fit.
    std::vector<double> placesInRow(std::span<const PlannedRack> racks, std::size_t most) const;

    const FloorGrid& m_grid;
    std::span<const GridCell> m_path;
    Packing m_packing;
    std::size_t m_nextCell = 0;
    std::vector<Span> m_rest; ///< What is free in the current row.
    std::vector<RackInGrid> m_placed;
};

} // namespace fabricscape
