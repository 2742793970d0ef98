#pragma once

#include "model/site/row_filler.h"

/// Arranges one hall's racks: each pod or block in a rectangle of its own, and the network rows down the middle.
namespace fabricscape {

struct HallContents {
    std::vector<FloorSection> sections;
    FloorSection networkRows;
    bool hasCoolantUnits = false;
    double powerW = 0; ///< With a module in every cage.
    double rowLengthM = 0;
    double heaviestPa = 0;
};

/// Sorts the plan's racks by hall. The result has `halls` entries.
std::vector<HallContents> contentsOfHalls(const RackPlan& plan, std::size_t halls);

struct HallLayout {
    Direction direction = Direction::East; ///< For South, the grid's x and y are exchanged.
    FloorGrid grid;
    std::vector<RackInGrid> racks;
};

/// The shape, of width over depth, that invented halls and campuses aim for: about that of a screen.
constexpr double pleasingAspect = 1.5;

/// Lays out a hall that will be built around its contents. Hot aisles widen, within reason, until the hall covers about
/// `wantedAreaM2`.
HallLayout layOutNewHall(const HallContents& contents, double wantedAreaM2);
/// The width and depth of a hall built around the layout.
Point sizeAround(const HallLayout& layout);

/// A hall that stands already, with its columns and other keep-outs.
class GivenFloor {
public:
    GivenFloor(const Hall& hall, double aisleM);

    /// The greatest total length of rows that the floor can hold.
    double rowLengthM() const { return m_rowLengthM; }

    /// The share of the floor that the contents need when they are packed tight; over 1 if they do not fit.
    double fullness(const HallContents& contents) const;
    /// Lays out the contents as tidily as the floor allows. They must fit.
    HallLayout layOut(const HallContents& contents) const;

private:
    std::optional<HallLayout> layOutInTiles(const HallContents& contents, double roomFactor,
                                            bool wantsClearLines) const;

    Direction m_direction = Direction::East;
    Point m_size;
    std::vector<Box> m_obstacles;
    double m_powerLimitW;
    FloorGrid m_tightGrid;
    std::vector<GridCell> m_tightPath;
    double m_rowLengthM = 0;
};

} // namespace fabricscape
