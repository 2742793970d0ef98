#include "model/site/hall_layout.h"

#include "model/base/arithmetic.h"
#include "model/base/mapped.h"
#include "model/design/rack_load.h"

namespace fabricscape {
namespace {

/// Pairs of rows are never spread farther apart than this.
constexpr double widestPairPitchM = 14.4;

/// Puts a run of switches after the unit in the middle of those that it serves.
void insertAmongUnits(FloorSection& section, const RackRun& run)
{
    const std::size_t middle = run.firstGroup + divideUp<std::size_t>(run.groups, 2);
    section.insert(
        std::ranges::find_if(
            section, [&](const RackRun& other) { return other.role == RunRole::Unit && other.firstGroup >= middle; }),
        run);
}

/// The length of bay that holds a whole number of units, or an even piece of one, and suits a hall of this size.
double tidyBayM(const HallContents& contents, double longestM)
{
    std::vector<std::vector<double>> unitsM;
    for (const FloorSection& section : contents.sections) {
        unitsM.emplace_back();
        for (const RackRun& run : section)
            if (run.role == RunRole::Unit)
                unitsM.back().push_back(lengthOf(run.racks));
    }
    const auto longestRowM = [&](std::size_t unitsPerRow) {
        double rowM = standard::networkRackWidthM;
        for (const std::vector<double>& lengths : unitsM) {
            double sumM = 0;
            for (std::size_t unit = 0; unit < lengths.size(); ++unit) {
                sumM = lengths[unit] + (unit % unitsPerRow == 0 ? 0 : sumM);
                rowM = std::max(rowM, sumM);
            }
        }
        return rowM;
    };
    double bayM = longestRowM(1);
    if (bayM > longestM) {
        // A little more than its even share lets a row end between two racks.
        const double slackM = standard::networkRackWidthM;
        return std::min(longestM,
                        std::ceil((bayM / std::ceil(bayM / (longestM - slackM / 2)) + slackM) / standard::tileM) *
                            standard::tileM);
    }
    const double naturalM = std::min(longestM, std::sqrt(contents.rowLengthM * standard::rowPitchM * pleasingAspect));
    const std::size_t units = unitsM.front().size();
    std::size_t most = 1;
    while (most < units && longestRowM(most + 1) <= naturalM + halfMillimeterM)
        ++most;
    std::size_t dividing = most;
    while (units % dividing != 0)
        --dividing;
    bayM = units == 0 ? naturalM : longestRowM(2 * dividing > most ? dividing : most);
    return std::min(longestM, std::ceil(bayM / standard::tileM * 2 - 1e-6) * standard::tileM / 2);
}

/// Returns a winding path through the cells of these bays and pairs, in which each cell is next to the one before.
std::vector<GridCell> pathThrough(std::size_t firstBay, std::size_t bays, std::span<const std::size_t> pairs)
{
    std::vector<GridCell> path;
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        for (std::size_t step = 0; step < bays; ++step) {
            const std::size_t bay = firstBay + (index % 2 == 0 ? step : bays - 1 - step);
            path.insert(path.end(), {{bay, 2 * pairs[index]}, {bay, 2 * pairs[index] + 1}});
        }
    }
    return path;
}

std::vector<std::size_t> pairsFrom(std::size_t first, std::size_t count, std::size_t stride = 1)
{
    std::vector<std::size_t> pairs(count);
    for (std::size_t index = 0; index < count; ++index)
        pairs[index] = first + index * stride;
    return pairs;
}

/// Every cell of a grid: down two bays, and up the next two.
std::vector<GridCell> pathThroughAll(const FloorGrid& grid)
{
    std::vector<std::size_t> pairs = pairsFrom(0, grid.pairsM.size());
    std::vector<GridCell> path;
    for (std::size_t bay = 0; bay < grid.bays.size(); bay += 2) {
        std::ranges::copy(pathThrough(bay, std::min<std::size_t>(2, grid.bays.size() - bay), pairs),
                          std::back_inserter(path));
        std::ranges::reverse(pairs);
    }
    return path;
}

/// Places all the contents along one path, with the network rows halfway. Returns false if they do not fit.
bool placeInSequence(RowFiller& filler, const HallContents& contents)
{
    for (std::size_t index = 0; index < contents.sections.size(); ++index)
        if ((index == contents.sections.size() / 2 && !filler.place(contents.networkRows)) ||
            !filler.place(contents.sections[index]))
            return false;
    return true;
}

struct RowCounts {
    std::size_t perSection = 0; ///< The rows that the largest section needs.
    std::size_t ofNetwork = 0;
    std::size_t inAll = 0;
};

/// Counts the rows that the contents need on a floor without obstacles.
RowCounts countRows(const HallContents& contents, double bayM)
{
    const FloorGrid grid = regularGrid(1, bayM, 1, 0, 0);
    const std::vector<GridCell> sameCellAgain(static_cast<std::size_t>(contents.rowLengthM / standard::tileM) + 1);
    const auto rowsFor = [&](const FloorSection& section) {
        RowFiller filler(grid, sameCellAgain, Packing::Tidy);
        filler.place(section);
        return filler.cellsUsed();
    };
    RowCounts counts{.ofNetwork = rowsFor(contents.networkRows)};
    counts.inAll = counts.ofNetwork;
    for (const FloorSection& section : contents.sections) {
        const std::size_t rows = rowsFor(section);
        counts.perSection = std::max(counts.perSection, rows);
        counts.inAll += rows;
    }
    return counts;
}

/// Equal rectangles, one for each section, on both sides of the bays for the network rows.
struct Tiling {
    std::size_t tileBays = 1;
    std::size_t tilePairs = 1;
    std::size_t columns = 1;
    std::size_t pairs = 1;
    std::size_t networkBays = 0;

    std::size_t bays() const { return columns * tileBays + networkBays; }
};

struct TilingRoom {
    Point cellM; ///< From one bay to the next, and from one pair to the next.
    double aspect = pleasingAspect;
    std::size_t bays = std::numeric_limits<std::size_t>::max();
    std::size_t pairs = std::numeric_limits<std::size_t>::max();
};

/// The tiling that best gives the wanted shape, squarish tiles and little empty floor. Empty if none fits.
std::optional<Tiling> chooseTiling(std::size_t sections, RowCounts rows, const TilingRoom& room)
{
    const auto misshape = [&](std::size_t bays, std::size_t pairs, double aspect) {
        return std::abs(std::log(bays * room.cellM.xM / (pairs * room.cellM.yM) / aspect));
    };
    std::optional<Tiling> best;
    double leastFlaws = HUGE_VAL;
    for (std::size_t tileBays = 1; tileBays <= std::min(room.bays, divideUp<std::size_t>(rows.perSection, 2));
         ++tileBays) {
        for (std::size_t columns = 1; columns <= sections; ++columns) {
            Tiling tiling{tileBays, divideUp(rows.perSection, 2 * tileBays), columns};
            tiling.pairs = tiling.tilePairs * divideUp(sections, columns);
            tiling.networkBays = divideUp(rows.ofNetwork, 2 * tiling.pairs);
            const double filled = (sections * rows.perSection + rows.ofNetwork) / (2.0 * tiling.bays() * tiling.pairs);
            const double flaws = misshape(tiling.bays(), tiling.pairs, room.aspect) + 3 * (1 - filled) +
                                 (sections > 1 ? misshape(tileBays, tiling.tilePairs, 1) / 2 : 0);
            if (tiling.bays() <= room.bays && tiling.pairs <= room.pairs && flaws < leastFlaws) {
                leastFlaws = flaws;
                best = tiling;
            }
        }
    }
    return best;
}

/// Fills the tiles, which start at `firstBay` and lie on `pairs`. Empty if a section does not fit its own.
std::optional<std::vector<RackInGrid>> fillTiles(const HallContents& contents, const FloorGrid& grid,
                                                 const Tiling& tiling, std::size_t firstBay,
                                                 std::vector<std::size_t> pairs)
{
    std::vector<RackInGrid> racks;
    const auto fill = [&](const FloorSection& section, const std::vector<GridCell>& path) {
        RowFiller filler(grid, path, Packing::Tidy);
        const bool fits = filler.place(section);
        racks.insert(racks.end(), filler.placed().begin(), filler.placed().end());
        return fits;
    };
    const std::size_t columnsBeforeNetwork = divideUp<std::size_t>(tiling.columns, 2);
    for (std::size_t index = 0; index < contents.sections.size(); ++index) {
        const std::size_t column = index % tiling.columns;
        const std::size_t bay =
            firstBay + column * tiling.tileBays + (column < columnsBeforeNetwork ? 0 : tiling.networkBays);
        const std::span<const std::size_t> tilePairs =
            std::span(pairs).subspan(index / tiling.columns * tiling.tilePairs, tiling.tilePairs);
        if (!fill(contents.sections[index], pathThrough(bay, tiling.tileBays, tilePairs)))
            return std::nullopt;
    }
    const double middle = (pairs.front() + pairs.back()) / 2.0;
    std::ranges::stable_sort(pairs, {}, [&](std::size_t pair) { return std::abs(pair - middle); });
    if (!fill(contents.networkRows,
              pathThrough(firstBay + columnsBeforeNetwork * tiling.tileBays, tiling.networkBays, pairs)))
        return std::nullopt;
    return racks;
}

/// Lists starting offsets to try, given `spare` unused places: the middle first, and then farther to either side, to
/// avoid obstacles.
std::vector<std::size_t> offsetsToTry(std::size_t spare)
{
    std::vector<std::size_t> offsets;
    for (const std::size_t quarters : {2, 1, 3, 0, 4})
        if (const std::size_t offset = spare * quarters / 4; std::ranges::count(offsets, offset) == 0)
            offsets.push_back(offset);
    return offsets;
}

double rowLengthAlong(const FloorGrid& grid, std::span<const GridCell> path)
{
    double lengthM = 0;
    for (const GridCell cell : path)
        for (const Span& span : grid.freeSpans(cell))
            lengthM += std::floor(span.lengthM() / standard::tileM + 1e-6) * standard::tileM;
    return lengthM;
}

} // namespace

std::vector<HallContents> contentsOfHalls(const RackPlan& plan, std::size_t halls)
{
    const std::vector<double> loadsPa =
        mapped(plan.design.rackTypes, [&](const RackType& type) { return floorLoadPa(type, plan.design.parts); });
    std::vector<HallContents> all(halls);
    const auto sectionOf = [](const RackRun& run) {
        return std::pair(run.racks.front().groups.pod, run.racks.front().groups.block);
    };
    for (const RackRun& run : plan.runs) {
        HallContents& hall = all[run.hall.index()];
        hall.powerW += powerOf(run.racks);
        hall.rowLengthM += lengthOf(run.racks);
        for (const PlannedRack& rack : run.racks) {
            hall.hasCoolantUnits = hall.hasCoolantUnits || rack.coolantLoop;
            hall.heaviestPa = std::max(hall.heaviestPa, rack.coolantLoop ? 0 : loadsPa[rack.type]);
        }
        if (run.role == RunRole::InNetworkRows)
            hall.networkRows.push_back(run);
        else if (run.role == RunRole::AmongUnits)
            insertAmongUnits(hall.sections.back(), run);
        else if (hall.sections.empty() || sectionOf(hall.sections.back().front()) != sectionOf(run))
            hall.sections.push_back({run});
        else
            hall.sections.back().push_back(run);
    }
    for (HallContents& hall : all) {
        if (hall.sections.empty() && !hall.networkRows.empty())
            hall.sections.emplace_back();
        if (hall.sections.size() == 1)
            for (const RackRun& run : std::exchange(hall.networkRows, {}))
                insertAmongUnits(hall.sections.front(), run);
    }
    return all;
}

HallLayout layOutNewHall(const HallContents& contents, double wantedAreaM2)
{
    constexpr double usualShareFilled = 0.8;
    const double aisleM = aisleWidthM(contents.hasCoolantUnits);
    const double bayM = tidyBayM(contents, longestBayM);
    const RowCounts rows = countRows(contents, bayM);
    const double bayPitchM = bayM + standard::crossAisleM;
    const double wantedPitchM = wantedAreaM2 * usualShareFilled / (bayPitchM * rows.inAll / 2);
    const double pairPitchM = std::clamp(std::floor(wantedPitchM / standard::tileM) * standard::tileM,
                                         closestPairsM(aisleM), widestPairPitchM);
    const Tiling tiling = *chooseTiling(contents.sections.size(), rows, {{bayPitchM, pairPitchM}});
    HallLayout layout{.grid = regularGrid(tiling.bays(), bayM, tiling.pairs, pairPitchM, aisleM)};
    layout.racks = fillTiles(contents, layout.grid, tiling, 0, pairsFrom(0, tiling.pairs)).value();
    return layout;
}

Point sizeAround(const HallLayout& layout)
{
    GridCell last;
    for (const RackInGrid& rack : layout.racks)
        last = {std::max(last.bay, rack.cell.bay), std::max(last.line, rack.cell.line)};
    return Point{layout.grid.bays[last.bay].toM, layout.grid.lineM(last.line) + standard::rackDepthM} +
           Point{standard::crossAisleM, standard::crossAisleM};
}

GivenFloor::GivenFloor(const Hall& hall, double aisleM) : m_powerLimitW(hall.powerLimitW)
{
    constexpr double gainWorthTurning = 1.15;
    for (const Direction direction : allOf<Direction>()) {
        const auto oriented = [&](const auto& shape) {
            return direction == Direction::East ? shape : transposed(shape);
        };
        const Point size = oriented(Point{hall.bounds.widthM, hall.bounds.depthM});
        std::vector<Box> obstacles = mapped(hall.keepOuts, [&](const KeepOut& keepOut) {
            // A wall needs a way along it.
            return oriented(keepOut.kind == KeepOutKind::Outdoors ? keepOut.bounds.grown(standard::frontClearanceM)
                                                                  : keepOut.bounds);
        });
        FloorGrid grid = surveyFloor(size, obstacles, {aisleM});
        std::vector<GridCell> path = pathThroughAll(grid);
        const double lengthM = rowLengthAlong(grid, path);
        if (lengthM <= m_rowLengthM * gainWorthTurning)
            continue;
        m_direction = direction;
        m_size = size;
        m_obstacles = std::move(obstacles);
        m_tightGrid = std::move(grid);
        m_tightPath = std::move(path);
        m_rowLengthM = lengthM;
    }
}

double GivenFloor::fullness(const HallContents& contents) const
{
    RowFiller filler(m_tightGrid, m_tightPath, Packing::Tight);
    if (placeInSequence(filler, contents))
        return std::min(1.0, contents.rowLengthM / m_rowLengthM);
    double placedM = 0;
    for (const RackInGrid& placed : filler.placed())
        placedM += placed.rack.widthM;
    return contents.rowLengthM / placedM;
}

std::optional<HallLayout> GivenFloor::layOutInTiles(const HallContents& contents, double roomFactor,
                                                    bool wantsClearLines) const
{
    const double longestM = std::ranges::max(m_tightGrid.bays, {}, &Span::lengthM).lengthM();
    const double neededM = tidyBayM(contents, longestM);
    const double bayM = std::min(longestM, neededM * roomFactor);
    const FloorGrid grid = surveyFloor(m_size, m_obstacles, {m_tightGrid.aisleM, bayM, wantsClearLines});
    if (grid.bays.empty() || grid.pairsM.empty())
        return std::nullopt;
    // If the bays are not long enough to give the extra room, add rows instead.
    RowCounts rows = countRows(contents, neededM);
    for (std::size_t* count : {&rows.perSection, &rows.ofNetwork})
        *count = static_cast<std::size_t>(std::ceil(*count * neededM * roomFactor / bayM - 1e-6));

    // Racks that take most of a hall's power are spread over it, as its cooling is.
    const Point cellM{m_size.xM / grid.bays.size(), m_size.yM / grid.pairsM.size()};
    const bool spreads = contents.powerW > m_powerLimitW / 2 && 2 * cellM.yM <= widestPairPitchM;
    for (std::size_t stride = spreads ? 2 : 1; stride > 0; --stride) {
        const double aspect = contents.powerW > m_powerLimitW / 2 ? m_size.xM / m_size.yM : pleasingAspect;
        const std::optional<Tiling> tiling = chooseTiling(
            contents.sections.size(), rows,
            {{cellM.xM, cellM.yM * stride}, aspect, grid.bays.size(), divideUp(grid.pairsM.size(), stride)});
        if (!tiling)
            continue;
        const std::size_t sparePairs = grid.pairsM.size() - 1 - (tiling->pairs - 1) * stride;
        for (const std::size_t firstPair : offsetsToTry(sparePairs))
            for (const std::size_t firstBay : offsetsToTry(grid.bays.size() - tiling->bays()))
                if (auto racks =
                        fillTiles(contents, grid, *tiling, firstBay, pairsFrom(firstPair, tiling->pairs, stride)))
                    return HallLayout{m_direction, grid, std::move(*racks)};
    }
    return std::nullopt;
}

HallLayout GivenFloor::layOut(const HallContents& contents) const
{
    if (std::optional<HallLayout> layout = layOutInTiles(contents, 1, true))
        return std::move(*layout);
    // Obstacles in the rows call for more room than the racks alone.
    for (const double roomFactor : {1.0, 1.15, 1.3, 1.6, 2.0})
        if (std::optional<HallLayout> layout = layOutInTiles(contents, roomFactor, false))
            return std::move(*layout);
    RowFiller tidy(m_tightGrid, m_tightPath, Packing::Tidy);
    if (placeInSequence(tidy, contents))
        return {m_direction, m_tightGrid, tidy.placed()};
    RowFiller tight(m_tightGrid, m_tightPath, Packing::Tight);
    placeInSequence(tight, contents);
    return {m_direction, m_tightGrid, tight.placed()};
}

} // namespace fabricscape
