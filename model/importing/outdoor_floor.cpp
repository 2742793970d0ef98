#include "model/importing/outdoor_floor.h"

#include <map>
#include <set>

namespace fabricscape {
namespace {

constexpr double finestCellM = 0.3;
constexpr int mostCellsEachWay = 200;
constexpr double leastEnclosedShare = 0.25;

/// Square cells, each marked or not.
class CellGrid {
public:
    CellGrid(int columns, int rows) : m_columns(columns), m_rows(rows), m_isMarked(columns * rows) {}

    bool has(int x, int y) const { return x >= 0 && x < m_columns && y >= 0 && y < m_rows; }

    bool isMarked(int x, int y) const { return has(x, y) && m_isMarked[y * m_columns + x]; }

    void mark(int x, int y)
    {
        if (has(x, y))
            m_isMarked[y * m_columns + x] = true;
    }

    /// Returns a copy in which every cell within `cells` of a marked one, along both axes, is marked too.
    CellGrid thickened(int cells) const { return smeared(cells, 1, 0).smeared(cells, 0, 1); }

    /// Marks the cells that can be reached from the first corner without crossing a marked one.
    CellGrid floodedFromCorner() const
    {
        CellGrid reached(m_columns, m_rows);
        for (std::vector<std::pair<int, int>> open{{0, 0}}; !open.empty();) {
            const auto [x, y] = open.back();
            open.pop_back();
            if (!has(x, y) || isMarked(x, y) || reached.isMarked(x, y))
                continue;
            reached.mark(x, y);
            open.insert(open.end(), {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}});
        }
        return reached;
    }

private:
    CellGrid smeared(int cells, int stepX, int stepY) const
    {
        CellGrid result(m_columns, m_rows);
        for (int y = 0; y < m_rows; ++y)
            for (int x = 0; x < m_columns; ++x)
                for (int offset = -cells; isMarked(x, y) && offset <= cells; ++offset)
                    result.mark(x + offset * stepX, y + offset * stepY);
        return result;
    }

    int m_columns;
    int m_rows;
    std::vector<bool> m_isMarked;
};

/// The marked cells within an area, as boxes that are measured in cells. Equal runs in neighboring rows make one box.
std::vector<Box> markedBoxes(const CellGrid& grid, int first, int endX, int endY)
{
    std::vector<Box> boxes;
    std::map<std::pair<int, int>, std::size_t> lastBoxOfRun;
    for (int y = first; y < endY; ++y) {
        for (int x = first; x < endX; ++x) {
            const int start = x;
            while (x < endX && grid.isMarked(x, y))
                ++x;
            if (x == start)
                continue;
            const auto last = lastBoxOfRun.find({start, x});
            if (last != lastBoxOfRun.end() && boxes[last->second].bottomM() == y) {
                ++boxes[last->second].depthM;
            } else {
                lastBoxOfRun[{start, x}] = boxes.size();
                boxes.push_back({1.0 * start, 1.0 * y, 1.0 * (x - start), 1});
            }
        }
    }
    return boxes;
}

/// The coordinates at which walls have corners. A wall that runs along an axis lies exactly on one of them.
class WallCorners {
public:
    explicit WallCorners(std::span<const std::vector<Point>> walls)
    {
        for (const std::vector<Point>& wall : walls) {
            for (const Point corner : wall) {
                m_xsM.insert(corner.xM);
                m_ysM.insert(corner.yM);
            }
        }
    }

    /// Moves each side of the box inward to the nearest such coordinate, if one is within `reachM`.
    Box shrunk(const Box& box, double reachM) const
    {
        const auto raised = [&](const std::set<double>& values, double edgeM) {
            const auto next = values.lower_bound(edgeM - halfMillimeterM);
            return next != values.end() && *next <= edgeM + reachM + halfMillimeterM ? *next : edgeM;
        };
        const auto lowered = [&](const std::set<double>& values, double edgeM) {
            const auto next = values.upper_bound(edgeM + halfMillimeterM);
            return next != values.begin() && *std::prev(next) >= edgeM - reachM - halfMillimeterM ? *std::prev(next)
                                                                                                  : edgeM;
        };
        return Box::between({raised(m_xsM, box.xM), raised(m_ysM, box.yM)},
                            {lowered(m_xsM, box.rightM()), lowered(m_ysM, box.bottomM())});
    }

private:
    std::set<double> m_xsM;
    std::set<double> m_ysM;
};

} // namespace

std::vector<Box> findOutdoorFloor(const Box& building, std::span<const std::vector<Point>> walls, double doorwayM)
{
    const double cellM = std::max(finestCellM, std::max(building.widthM, building.depthM) / mostCellsEachWay);
    const int thickening = static_cast<int>(std::ceil(doorwayM / 2 / cellM));
    const int margin = thickening + 1;
    const auto cellAt = [&](double offsetM) { return margin + static_cast<int>(offsetM / cellM); };
    const int endX = cellAt(building.widthM) + 1;
    const int endY = cellAt(building.depthM) + 1;

    CellGrid grid(endX + margin, endY + margin);
    for (const std::vector<Point>& wall : walls) {
        for (std::size_t index = 1; index < wall.size(); ++index) {
            const Point from = wall[index - 1] - building.corner();
            const Point to = wall[index] - building.corner();
            const int steps = 1 + static_cast<int>(gridDistanceM(from, to) / cellM);
            for (int step = 0; step <= steps; ++step)
                grid.mark(cellAt(std::lerp(from.xM, to.xM, 1.0 * step / steps)),
                          cellAt(std::lerp(from.yM, to.yM, 1.0 * step / steps)));
        }
    }
    // Thickening the walls closes the doorways. The outdoor area is then grown by the same amount, back to the real
    // walls.
    const CellGrid outdoors = grid.thickened(thickening).floodedFromCorner().thickened(thickening);

    const WallCorners corners(walls);
    std::vector<Box> boxes;
    double outdoorM2 = 0;
    const auto placeOf = [&](Point cell) {
        return building.corner() + Point{std::clamp((cell.xM - margin) * cellM, 0.0, building.widthM),
                                         std::clamp((cell.yM - margin) * cellM, 0.0, building.depthM)};
    };
    for (const Box& cells : markedBoxes(outdoors, margin, endX, endY)) {
        outdoorM2 += cells.widthM * cells.depthM * cellM * cellM;
        // The wall itself lies somewhere in the next cell.
        const Box withWalls = Box::between(placeOf(cells.grown(1).corner()), placeOf(cells.grown(1).farCorner()));
        // A step of a slanted wall can be too thin to shrink.
        const Box exact = corners.shrunk(withWalls, cellM);
        boxes.push_back(std::min(exact.widthM, exact.depthM) >= cellM - halfMillimeterM ? exact : withWalls);
    }
    const bool isEnclosed = outdoorM2 <= (1 - leastEnclosedShare) * building.widthM * building.depthM;
    return isEnclosed ? boxes : std::vector<Box>();
}

} // namespace fabricscape
