#include "model/site/floor_grid.h"

#include "model/design/box_index.h"

#include <numeric>

namespace fabricscape {
namespace {

/// Rows and aisles start on half tiles.
constexpr double gridStepM = standard::tileM / 2;
/// The width of the walkway between a wall and the back or front of a row.
constexpr double wayAlongRowsM = 1.8;
/// In a larger hall, only this much is used in each direction. That already holds more racks than a design may have.
constexpr double largestSurveyedM = 2000;

int stepsIn(double meters)
{
    return static_cast<int>(std::floor(meters / gridStepM + 1e-6));
}

/// For each step along y, how much of the width is lost to the obstacles within `zone` of that step.
std::vector<double> obstructionByStep(int steps, std::span<const Box> obstacles, Span zone)
{
    std::vector<double> lostM(steps + 1);
    for (const Box& obstacle : obstacles) {
        const int first = std::clamp(stepsIn(obstacle.yM - zone.toM) + 1, 0, steps);
        const int afterLast = std::clamp(-stepsIn(zone.fromM - obstacle.bottomM()), first, steps);
        // Besides its own width, an obstacle wastes about half a rack's.
        lostM[first] += obstacle.widthM + gridStepM;
        lostM[afterLast] -= obstacle.widthM + gridStepM;
    }
    std::partial_sum(lostM.begin(), lostM.end(), lostM.begin());
    for (double& lost : lostM)
        lost = roundedToMillimeter(lost);
    return lostM;
}

/// The floor that a line of a pair needs, from the pair's north edge: its racks, the cold aisle and room behind.
Span zoneOfLine(std::size_t line, double aisleM)
{
    const double fromM = line % 2 == 0 ? -standard::rearClearanceM : standard::rackDepthM;
    return {fromM, fromM + standard::rackDepthM + aisleM + standard::rearClearanceM};
}

/// What a pair is worth at each step: the length of row that it offers.
std::vector<double> worthOfPairs(Point size, std::span<const Box> obstacles, const GridWishes& wishes)
{
    constexpr double tieBreak = 0.01;
    const int steps = stepsIn(size.yM) + 1;
    std::vector<double> worth(steps);
    std::vector<bool> isObstructed(steps);
    // Rows can keep between lines of columns. A larger obstacle does not spoil its lines across the whole hall.
    constexpr double largestColumnM = 2;
    std::vector<Box> columns;
    std::ranges::copy_if(obstacles, std::back_inserter(columns),
                         [](const Box& box) { return std::max(box.widthM, box.depthM) <= largestColumnM; });
    for (const std::size_t line : {0, 1}) {
        const Span zone = zoneOfLine(line, wishes.aisleM);
        const std::vector<double> lostM = obstructionByStep(steps, obstacles, zone);
        const std::vector<double> lostToColumnsM = obstructionByStep(steps, columns, zone);
        const std::vector<double> nearM = obstructionByStep(
            steps, obstacles, {zone.fromM - standard::rearClearanceM, zone.toM + standard::rearClearanceM});
        const double offsetM = line * (standard::rackDepthM + wishes.aisleM);
        for (int step = stepsIn(wayAlongRowsM);
             step <= stepsIn(size.yM - wayAlongRowsM - standard::rackDepthM - offsetM); ++step) {
            worth[step] += std::max(0.0, size.xM - lostM[step]) * (nearM[step] > 0 ? 1 : 1 + tieBreak);
            isObstructed[step] = isObstructed[step] || lostToColumnsM[step] > 0;
        }
    }
    std::vector<bool> continuesLine(steps);
    for (const double lineM : wishes.linesToContinueM)
        if (const int step = stepsIn(lineM); step >= 0 && step < steps)
            continuesLine[step] = true;
    for (int step = 0; step < steps; ++step)
        worth[step] *= wishes.wantsClearLines && isObstructed[step] ? 0 : continuesLine[step] ? 1 + 10 * tieBreak : 1;
    return worth;
}

/// Chooses the positions for pairs of rows that have the highest total worth and are far enough apart.
std::vector<double> choosePairs(const std::vector<double>& worth, double aisleM)
{
    const std::size_t apart = stepsIn(closestPairsM(aisleM));
    std::vector<double> bestFrom(worth.size() + apart + 1);
    for (std::size_t step = worth.size(); step-- > 0;)
        bestFrom[step] = std::max(bestFrom[step + 1], worth[step] + bestFrom[step + apart]);
    std::vector<double> pairsM;
    for (std::size_t step = 0; step < worth.size();) {
        const bool isTaken =
            worth[step] > 0 && worth[step] + bestFrom[step + apart] >= bestFrom[step] - halfMillimeterM;
        if (isTaken)
            pairsM.push_back(roundedToMillimeter(step * gridStepM));
        step += isTaken ? apart : 1;
    }
    return pairsM;
}

/// The west edge of each cross aisle, in steps. The first and the last are the ways along the walls.
std::vector<int> chooseCrossAisles(double widthM, std::span<const Box> obstacles, std::optional<double> tidyBayM)
{
    const int aisle = stepsIn(standard::crossAisleM);
    const int last = stepsIn(widthM) - aisle;
    if (last <= aisle)
        return {};
    std::vector<Box> turned(obstacles.size());
    std::ranges::transform(obstacles, turned.begin(), [](const Box& box) { return transposed(box); });
    const std::vector<double> lostM =
        obstructionByStep(last + 1, turned, {gridStepM, standard::crossAisleM - gridStepM});
    // Finds the least obstructed step. On a tie, the one nearest to `preferred` wins.
    const auto clearest = [&](int preferred, int farthest) {
        int best = preferred;
        for (int step = preferred; step != farthest;) {
            step += farthest > preferred ? 1 : -1;
            best = lostM[step] < lostM[best] ? step : best;
        }
        return best;
    };

    const int pitch = aisle - stepsIn(-tidyBayM.value_or(longestBayM));
    const int leeway = 2 * aisle;
    std::vector<int> aisles{0};
    if (tidyBayM) {
        const int centered = last % pitch / 2;
        aisles.front() = last < pitch ? 0 : clearest(centered, std::min(centered + leeway, last - pitch));
    }
    while (aisles.back() + pitch <= last) {
        const int next = aisles.back() + pitch;
        aisles.push_back(tidyBayM       ? clearest(next, std::min(next + leeway, last))
                         : next == last ? last
                                        : clearest(next, next - leeway));
    }
    if (!tidyBayM && last - aisles.back() > aisle)
        aisles.push_back(last);
    return aisles;
}

} // namespace

std::vector<Span> FloorGrid::freeSpans(GridCell cell) const
{
    Span rest = bays[cell.bay];
    std::vector<Span> spans;
    if (!blocked.empty()) {
        const std::vector<Span>& line = blocked[cell.line];
        for (auto next = std::ranges::upper_bound(line, rest.fromM, {}, &Span::toM);
             next != line.end() && next->fromM < rest.toM; ++next) {
            spans.push_back({rest.fromM, next->fromM});
            rest.fromM = next->toM;
        }
    }
    spans.push_back(rest);
    std::erase_if(spans, [](const Span& span) { return span.lengthM() < standard::tileM - halfMillimeterM; });
    return spans;
}

FloorGrid regularGrid(std::size_t bays, double bayM, std::size_t pairs, double pairPitchM, double aisleM)
{
    FloorGrid grid{aisleM, {standard::crossAisleM / 2}};
    for (std::size_t bay = 0; bay < bays; ++bay) {
        const double fromM = grid.crossAislesM.back() + standard::crossAisleM / 2;
        grid.bays.push_back({fromM, fromM + bayM});
        grid.crossAislesM.push_back(roundedToMillimeter(fromM + bayM + standard::crossAisleM / 2));
    }
    for (std::size_t pair = 0; pair < pairs; ++pair)
        grid.pairsM.push_back(roundedToMillimeter(standard::crossAisleM + pair * pairPitchM));
    return grid;
}

FloorGrid surveyFloor(Point size, std::span<const Box> obstacles, const GridWishes& wishes)
{
    size = {std::min(size.xM, largestSurveyedM), std::min(size.yM, largestSurveyedM)};
    FloorGrid grid{.aisleM = wishes.aisleM,
                   .pairsM = choosePairs(worthOfPairs(size, obstacles, wishes), wishes.aisleM)};
    for (const int step : chooseCrossAisles(size.xM, obstacles, wishes.tidyBayM)) {
        const double westM = step * gridStepM;
        if (!grid.crossAislesM.empty()) {
            const double fromM = grid.crossAislesM.back() + standard::crossAisleM / 2;
            grid.bays.push_back({fromM, std::min(westM, fromM + longestBayM)});
        }
        grid.crossAislesM.push_back(roundedToMillimeter(westM + standard::crossAisleM / 2));
    }

    const BoxIndex index({obstacles.begin(), obstacles.end()});
    for (std::size_t line = 0; line < 2 * grid.pairsM.size(); ++line) {
        const Span zone = zoneOfLine(line, grid.aisleM);
        std::vector<Span> spans;
        for (const std::size_t obstacle :
             index.overlapping({0, grid.pairsM[line / 2] + zone.fromM, size.xM, zone.lengthM()}))
            spans.push_back({obstacles[obstacle].xM, obstacles[obstacle].rightM()});
        if (grid.lineM(line) + standard::rackDepthM > size.yM - wayAlongRowsM + halfMillimeterM)
            spans.push_back({0, size.xM});
        std::ranges::sort(spans, {}, &Span::fromM);
        std::vector<Span>& merged = grid.blocked.emplace_back();
        for (const Span& span : spans) {
            if (merged.empty() || span.fromM > merged.back().toM)
                merged.push_back(span);
            merged.back().toM = std::max(merged.back().toM, span.toM);
        }
    }
    return grid;
}

} // namespace fabricscape
