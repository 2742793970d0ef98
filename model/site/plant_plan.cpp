#include "model/site/plant_plan.h"

#include "model/design/box_index.h"
#include "model/design/hall_shape.h"

namespace fabricscape {
namespace {

/// A power block with a 5 MVA transformer. The size of its skid is an estimate.
constexpr double largestFeedW = 3.4e6;
constexpr double largestFeedWidthM = 6;
constexpr double feedMargin = 1.05;
constexpr double feedGapM = 0.6;

/// Fills each group with as many racks as its working units carry.
std::vector<SupplyGroup> formSupplyGroups(std::span<const double> racksW, double largestUnitW, int mostWorkingPerSpare,
                                          Redundancy redundancy)
{
    const int mostWorking = redundancy == Redundancy::OneSpare ? mostWorkingPerSpare : 1;
    std::vector<SupplyGroup> groups;
    for (std::size_t rack = 0; rack < racksW.size();) {
        const std::size_t first = rack;
        double loadW = 0;
        do
            loadW += racksW[rack++];
        while (rack < racksW.size() && loadW + racksW[rack] <= mostWorking * largestUnitW);
        const int working = std::max(1, static_cast<int>(std::ceil(loadW / largestUnitW)));
        const int spares = redundancy == Redundancy::None ? 0 : redundancy == Redundancy::Doubled ? working : 1;
        groups.push_back({first, rack - first, working + spares, loadW / working});
    }
    return groups;
}

/// Rounds up to two significant digits, and to whole kilowatts.
double usualRatingW(double neededW)
{
    const double stepW = std::pow(10, std::max(3.0, std::floor(std::log10(neededW)) - 1));
    return std::ceil(neededW / stepW) * stepW;
}

/// Offers places in lines along the north and south walls, then the west and east ones, then farther out.
class FeedYard {
public:
    FeedYard(const Box& walls, double feedWidthM, std::size_t feeds)
        : m_walls(walls), m_widthM(feedWidthM), m_feeds(feeds)
    {
    }

    /// The next place that is free, and the side of it that faces the hall.
    std::pair<Box, Facing> take(const BoxIndex& taken)
    {
        for (;; m_next = 0, ++m_line) {
            const Facing side = std::array{Facing::North, Facing::South, Facing::West, Facing::East}[m_line % 4];
            const bool runsEast = side == Facing::North || side == Facing::South;
            const double depthM = m_widthM / 2;
            const std::size_t ring = m_line / 4;
            const Box strip = stripBeside(m_walls.grown(feedGapM + ring * (depthM + 2 * feedGapM)), side, depthM);
            const Box line = runsEast ? strip : transposed(strip);
            // Each wall takes half of the feeds, evenly spaced, and one more place makes up for a duct in the way.
            const std::size_t places =
                std::clamp<std::size_t>(line.widthM / (m_widthM + 2 * feedGapM), 1, m_feeds / 2 + 1);
            while (m_next < places) {
                const double middleM = line.xM + (m_next++ + 0.5) * line.widthM / places;
                const Box inLine = Box{middleM - m_widthM / 2, line.yM, m_widthM, depthM}.moved({});
                if (const Box place = runsEast ? inLine : transposed(inLine);
                    !taken.anyOverlaps(place.grown(feedGapM / 2)))
                    return {place, opposite(side)};
            }
        }
    }

private:
    Box m_walls;
    double m_widthM;
    std::size_t m_feeds;
    std::size_t m_line = 0;
    std::size_t m_next = 0;
};

BoxIndex groundTakenIn(const Design& design)
{
    std::vector<Box> boxes;
    for (const Hall& hall : design.halls) {
        boxes.push_back(hall.bounds);
        // A feed stands against a wall, and the edge of the hall's rectangle is no wall where it passes the outdoors.
        for (const Box& outdoors : outdoorsOf(hall))
            boxes.push_back(outdoors.grown(feedGapM));
        for (const KeepOut& keepOut : hall.keepOuts)
            if (!hall.bounds.contains(hall.placeOf(keepOut)))
                boxes.push_back(hall.placeOf(keepOut));
    }
    for (const Tray& tray : design.trays)
        boxes.push_back(Box::between(tray.from, tray.to));
    for (const PlantUnit& unit : design.plant)
        boxes.push_back(unit.bounds);
    return BoxIndex(std::move(boxes));
}

} // namespace

std::vector<SupplyGroup> formCoolantLoops(std::span<const double> racksW, Redundancy redundancy)
{
    constexpr int mostWorkingPerSpare = 4;
    return formSupplyGroups(racksW, coolant::capacityW, mostWorkingPerSpare, redundancy);
}

int nextPlantNumber(const Design& design, PlantKind kind)
{
    int next = 1;
    for (const PlantUnit& unit : design.plant)
        next = unit.kind == kind ? std::max(next, unit.number + 1) : next;
    return next;
}

void addPowerFeeds(Design& design, const Fabric& fabric, const Bill& bill, Redundancy redundancy)
{
    constexpr int mostWorkingPerSpare = 3;
    std::map<HallId, std::vector<RackId>> unfed;
    for (const RackId rack : assessSupply(fabric, bill, PlantKind::PowerFeed).unserved)
        if (fabric.racks[rack].hall.valid())
            unfed[fabric.racks[rack].hall].push_back(rack);

    BoxIndex taken = groundTakenIn(design);
    int number = nextPlantNumber(design, PlantKind::PowerFeed);
    for (const auto& [hall, racks] : unfed) {
        std::vector<double> racksW;
        for (const RackId rack : racks)
            racksW.push_back(bill.rackPowerW[rack] * feedMargin);
        const std::vector<SupplyGroup> groups = formSupplyGroups(racksW, largestFeedW, mostWorkingPerSpare, redundancy);
        std::size_t feeds = 0;
        for (const SupplyGroup& group : groups)
            feeds += group.units;
        const double widthM = largestFeedWidthM * std::sqrt(groups.front().unitCapacityW / largestFeedW);
        FeedYard yard(design.halls[hall.index()].bounds, std::max(1.0, std::round(widthM)), feeds);
        for (const SupplyGroup& group : groups) {
            std::vector<int> numbers;
            for (const RackId rack : std::span(racks).subspan(group.firstRack, group.racks))
                numbers.push_back(fabric.racks[rack].number);
            for (int unit = 0; unit < group.units; ++unit) {
                const auto [place, facing] = yard.take(taken);
                taken.add(place);
                design.plant.push_back({PlantKind::PowerFeed, number++, place, facing,
                                        usualRatingW(group.unitCapacityW), rangesOf(numbers)});
            }
        }
    }
}

} // namespace fabricscape
