#pragma once

#include "model/design/site.h"

#include <optional>
#include <span>

/// Where rows can stand in a hall. Everything here is measured from the hall's corner, with rows that run along x.
///
///         aisle      bay 0       aisle      bay 1       aisle
///           |   ▼▼▼▼▼▼▼▼▼▼▼▼▼▼▼    |   ▼▼▼▼▼▼▼▼▼▼▼▼▼▼▼    |     line 0  ┐ pair 0: fronts on one cold aisle
///           |   ▲▲▲▲▲▲▲▲▲▲▲▲▲▲▲    |   ▲▲▲▲▲▲▲▲▲▲▲▲▲▲▲    |     line 1  ┘
///           |   ▼▼▼▼▼▼ ■ ▼▼▼▼▼▼    |   ▼▼▼▼▼▼▼▼▼▼▼▼▼▼▼    |     line 2  ┐ pair 1, with a column in it
///           |   ▲▲▲▲▲▲▲▲▲▲▲▲▲▲▲    |   ▲▲▲▲▲▲▲▲▲▲▲▲▲▲▲    |     line 3  ┘
namespace fabricscape {

struct Span {
    double fromM = 0;
    double toM = 0;

    double lengthM() const { return toM - fromM; }
};

/// One line of one bay: the place for one row.
struct GridCell {
    std::size_t bay = 0;
    std::size_t line = 0;
};

/// The longest bay: the longest allowed row, rounded down to whole half tiles.
constexpr double longestBayM = 15.9;

/// The width of cold aisles, which is also the minimum width of hot aisles.
constexpr double aisleWidthM(bool hasLiquidCooledRacks)
{
    return hasLiquidCooledRacks ? 1.8 : 1.5;
}

constexpr double closestPairsM(double aisleM)
{
    return 2 * (standard::rackDepthM + aisleM);
}

struct FloorGrid {
    double aisleM = 0;
    std::vector<double> crossAislesM; ///< The middle of each, from the west; one more than there are bays.
    std::vector<Span> bays;
    std::vector<double> pairsM; ///< The north edge of each pair of lines.
    /// The obstructed spans of each line, in order. Empty for a floor without obstacles.
    std::vector<std::vector<Span>> blocked;

    /// The north edge of the line's racks.
    double lineM(std::size_t line) const
    {
        return pairsM[line / 2] + (line % 2 == 0 ? 0 : standard::rackDepthM + aisleM);
    }

    static Facing facingOf(std::size_t line) { return line % 2 == 0 ? Facing::South : Facing::North; }

    /// Where racks can stand in a cell, with their aisles clear.
    std::vector<Span> freeSpans(GridCell cell) const;
};

/// Makes an evenly spaced grid, for a hall that will be built around it.
FloorGrid regularGrid(std::size_t bays, double bayM, std::size_t pairs, double pairPitchM, double aisleM);

struct GridWishes {
    double aisleM = 0;
    /// If set, every bay is at least this long. Otherwise the bays hold as many racks as they can.
    std::optional<double> tidyBayM;
    bool wantsClearLines = false;         ///< Only lines with nothing in their way from wall to wall.
    std::vector<double> linesToContinueM; ///< The north edges of rows that stand already.
};

/// Lays a grid over a hall of that size, with its rows and cross aisles between the obstacles where it can.
FloorGrid surveyFloor(Point size, std::span<const Box> obstacles, const GridWishes& wishes);

} // namespace fabricscape
