#pragma once

#include "model/exchange/link_tables.h"
#include "tests/model/fixtures.h"

/// Judges a floor from the text of its rack list and the site's halls alone, with none of the planner's geometry.
namespace fabricscape {

struct ListedRack {
    std::string name;
    std::string hall;
    std::string kind;
    /// West, north, east and south.
    std::array<double, 4> sidesM{};
    std::size_t front = 0; ///< Which of those sides it is.
    double powerW = 0;
};

inline std::vector<ListedRack> listRacks(const Cluster& cluster)
{
    constexpr std::array<std::string_view, 4> sides{"west", "north", "east", "south"};
    std::istringstream lines(writtenBy(writeRackList, cluster));
    std::vector<ListedRack> racks;
    std::string line;
    for (std::getline(lines, line); std::getline(lines, line);) {
        const std::vector<std::string_view> cells = splitAt(line, ",");
        const auto number = [&](std::size_t cell) { return std::stod(std::string(cells.at(cell))); };
        racks.push_back({std::string(cells[0]),
                         std::string(cells[1]),
                         std::string(cells[2]),
                         {number(3), number(4), number(3) + number(5), number(4) + number(6)},
                         static_cast<std::size_t>(std::ranges::find(sides, cells[7]) - sides.begin()),
                         number(8)});
    }
    return racks;
}

constexpr double listToleranceM = 0.002;

/// How far `other` lies beyond one side of a rack, straight out from it. Infinite if it is not in that way.
inline double gapBeyond(const std::array<double, 4>& rack, std::size_t side, const std::array<double, 4>& other)
{
    const std::size_t across = (side + 1) % 2;
    if (std::min(rack[across + 2], other[across + 2]) - std::max(rack[across], other[across]) < listToleranceM)
        return HUGE_VAL;
    const double outward = side < 2 ? -1 : 1;
    const std::size_t back = (side + 2) % 4;
    return outward * (other[side] - rack[back]) < listToleranceM ? HUGE_VAL : outward * (other[back] - rack[side]);
}

/// The first rule that a hall's racks break; empty if they keep all.
inline std::string firstFaultIn(const Hall& hall, const std::vector<ListedRack>& racks)
{
    const std::array walls{hall.bounds.xM, hall.bounds.yM, hall.bounds.xM + hall.bounds.widthM,
                           hall.bounds.yM + hall.bounds.depthM};
    std::vector<const ListedRack*> nextInRow(racks.size());
    for (std::size_t index = 0; index < racks.size(); ++index) {
        const ListedRack& rack = racks[index];
        if (rack.front > 3)
            return rack.name + " faces no way";
        const std::size_t rear = (rack.front + 2) % 4;
        const std::size_t onward = rack.front % 2 == 0 ? 3 : 2;
        for (std::size_t side = 0; side < 4; ++side)
            if ((side < 2 ? -1 : 1) * (walls[side] - rack.sidesM[side]) < 1.2 - listToleranceM)
                return rack.name + " is in the way along the wall";
        const auto blocksAisle = [&](const std::array<double, 4>& other) {
            return gapBeyond(rack.sidesM, rack.front, other) < 1.2 - listToleranceM ||
                   gapBeyond(rack.sidesM, rear, other) < 0.9 - listToleranceM;
        };
        for (const KeepOut& keepOut : hall.keepOuts) {
            const Box& box = keepOut.bounds;
            if (blocksAisle({walls[0] + box.xM, walls[1] + box.yM, walls[0] + box.xM + box.widthM,
                             walls[1] + box.yM + box.depthM}))
                return rack.name + " or its aisle is in a keep-out";
        }
        double nextM = 1.2 - listToleranceM;
        for (const ListedRack& other : racks) {
            if (&other == &rack)
                continue;
            if (blocksAisle(other.sidesM))
                return other.name + " blocks " + rack.name;
            if (gapBeyond(rack.sidesM, rack.front, other.sidesM) < 2.5 && other.front != rear)
                return rack.name + " faces the back of " + other.name;
            if (const double gapM = gapBeyond(rack.sidesM, onward, other.sidesM); gapM < nextM) {
                nextM = gapM;
                nextInRow[index] = &other;
            }
        }
    }
    for (const ListedRack& first : racks) {
        const std::size_t onward = first.front % 2 == 0 ? 3 : 2;
        for (const ListedRack* rack = &first; rack; rack = nextInRow[rack - racks.data()])
            if (rack->sidesM[onward] - first.sidesM[onward - 2] > 16 + listToleranceM)
                return "the row of " + first.name + " is over 16 m";
    }
    return {};
}

/// Checks every hall's geometry, power and coolant, and gives the share of the site's power that is drawn.
inline double expectBuildable(const Cluster& cluster)
{
    const std::vector<ListedRack> all = listRacks(cluster);
    double drawnW = 0;
    double limitW = 0;
    std::size_t inHalls = 0;
    for (const Hall& hall : cluster.design().halls) {
        std::vector<ListedRack> racks;
        std::ranges::copy_if(all, std::back_inserter(racks),
                             [&](const ListedRack& rack) { return rack.hall == hall.name; });
        EXPECT_EQ(firstFaultIn(hall, racks), "");
        double hallW = 0;
        double uncooledW = 0;
        for (const ListedRack& rack : racks) {
            hallW += rack.powerW;
            uncooledW += rack.kind == "coolant" ? -2e6 : rack.powerW > 80'000 ? 0.9 * rack.powerW : 0;
        }
        EXPECT_LE(hallW, hall.powerLimitW) << hall.name;
        EXPECT_LE(uncooledW, 0) << hall.name;
        drawnW += hallW;
        limitW += hall.powerLimitW;
        inHalls += racks.size();
    }
    EXPECT_EQ(inHalls, all.size());
    return drawnW / limitW;
}

} // namespace fabricscape
