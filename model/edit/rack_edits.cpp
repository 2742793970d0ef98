#include "model/edit/rack_edits.h"

#include "model/base/error.h"
#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/design/physical_rows.h"
#include "model/edit/link_edits.h"
#include <utility>

namespace fabricscape {
namespace {

template <class Change>
void changeRacks(Design& design, const RackNumbers& numbers, Change change)
{
    Racks racks = placeRacks(design);
    for (Rack& rack : racks)
        if (std::ranges::binary_search(numbers, rack.number))
            change(rack);
    setRacks(design, racks);
}

const RackType& requireType(const Design& design, const std::string& name)
{
    const RackType* type = design.findRackType(name);
    if (!type)
        refuse("there is no rack type {}", inQuotes(name));
    return *type;
}

/// The nearest rack, if it is no farther than the next row.
std::optional<Rack> rackNear(const Design& design, const Box& area)
{
    std::optional<Rack> nearest;
    double nearestM = standard::rowPitchM;
    for (const Rack& rack : placeRacks(design)) {
        const double apartM = std::max({0.0, rack.bounds.xM - area.rightM(), area.xM - rack.bounds.rightM()}) +
                              std::max({0.0, rack.bounds.yM - area.bottomM(), area.yM - rack.bounds.bottomM()});
        if (apartM < nearestM) {
            nearestM = apartM;
            nearest = rack;
        }
    }
    return nearest;
}

/// A new row faces the same way as a row that it continues, and the opposite way from a row beside it.
Facing facingBeside(const std::optional<Rack>& neighbor, const Box& row, Direction direction)
{
    if (!neighbor || neighbor->direction != direction)
        return frontOf({}, direction);
    const bool continuesIt =
        direction == Direction::East ? neighbor->bounds.yM == row.yM : neighbor->bounds.xM == row.xM;
    return continuesIt ? neighbor->facing : opposite(neighbor->facing);
}

/// Groups the racks into runs that touch end to end.
std::vector<Racks> linesOf(Racks racks)
{
    const auto place = [](const Rack& rack) {
        return rack.direction == Direction::East ? std::tuple(0, rack.bounds.yM, rack.bounds.xM)
                                                 : std::tuple(1, rack.bounds.xM, rack.bounds.yM);
    };
    std::ranges::stable_sort(racks, {}, place);
    std::vector<Racks> lines;
    for (const Rack& rack : racks) {
        const Rack* last = lines.empty() ? nullptr : &lines.back().back();
        if (!last || last->direction != rack.direction || std::get<1>(place(*last)) != std::get<1>(place(rack)) ||
            !last->bounds.grown(0.01).overlaps(rack.bounds))
            lines.emplace_back();
        lines.back().push_back(rack);
    }
    return lines;
}

} // namespace

double rowPitchM(const RackType& type)
{
    return type.depthM + standard::rowPitchM - RackType().depthM;
}

void retireRackNumbersBelow(Design& design, int next)
{
    const int retired = std::max(next - 1, std::exchange(design.lastDeletedRack, 0));
    design.lastDeletedRack = retired >= nextRackNumber(design) ? retired : 0;
}

Racks chosenRacks(const Design& design, const RackNumbers& racks)
{
    Racks chosen = placeRacks(design);
    std::erase_if(chosen, [&](const Rack& rack) { return !std::ranges::binary_search(racks, rack.number); });
    return chosen;
}

RackNumbers numbersOf(const Racks& racks)
{
    RackNumbers numbers;
    for (const Rack& rack : racks)
        numbers.push_back(rack.number);
    std::ranges::sort(numbers);
    return numbers;
}

Box boundsOf(const Racks& racks)
{
    if (racks.empty())
        refuse("select some racks first");
    Box bounds = racks.front().bounds;
    for (const Rack& rack : racks)
        bounds = bounds.united(rack.bounds);
    return bounds;
}

Point snapped(Point point)
{
    constexpr double stepM = standard::tileM / 2;
    return Point{std::round(point.xM / stepM) * stepM, std::round(point.yM / stepM) * stepM} + Point{};
}

RackNumbers rowOfRack(const Design& design, const Racks& racks, RackId rack)
{
    RackNumbers numbers = mapped(racksInRowOf(design, racks, rack), [&](RackId each) { return racks[each].number; });
    std::ranges::sort(numbers);
    return numbers;
}

RackNumbers addRacks(Design& design, const RackBlock& block)
{
    if (1.0 * block.rows * block.racksPerRow > limits::racks)
        refuse("that is over the limit of {} racks", formatCount(limits::racks));
    const RackType& type = requireType(design, block.type);
    const Row first{nextRackNumber(design), block.racksPerRow, type.name, block.corner, block.direction};
    const Box firstRow = footprint(type, first.corner, first.direction)
                             .united(footprint(type, cornerAt(first, type, first.racks - 1), first.direction));
    const std::optional<Rack> neighbor = rackNear(design, firstRow);
    const Groups groups = neighbor ? neighbor->groups : Groups();
    const Facing firstFacing = facingBeside(neighbor, firstRow, block.direction);
    RackNumbers numbers;
    for (int index = 0; index < block.rows; ++index) {
        const double acrossM = index * rowPitchM(type);
        Row& row = design.rows.emplace_back(first);
        row.firstRack += index * block.racksPerRow;
        row.corner = row.corner + (block.direction == Direction::East ? Point{0, acrossM} : Point{acrossM, 0});
        row.groups = groups;
        row.buildPhase = neighbor ? neighbor->buildPhase : 1;
        row.facing = index % 2 == 0 ? firstFacing : opposite(firstFacing);
        for (int rack = 0; rack < row.racks; ++rack)
            numbers.push_back(row.firstRack + rack);
    }
    return numbers;
}

void moveRacks(Design& design, const RackNumbers& racks, Point by)
{
    if (by != Point{})
        changeRacks(design, racks, [&](Rack& rack) { rack.bounds = rack.bounds.moved(by); });
}

void deleteRacks(Design& design, const RackNumbers& racks)
{
    Racks kept = placeRacks(design);
    std::erase_if(kept, [&](const Rack& rack) { return std::ranges::binary_search(racks, rack.number); });
    const int next = nextRackNumber(design);
    setRacks(design, kept);
    retireRackNumbersBelow(design, next);
    forgetLinkEdits(design,
                    [&](std::string_view end) { return std::ranges::binary_search(racks, rackNumberOfEnd(end)); });
}

void rotateRacks(Design& design, const RackNumbers& racks)
{
    const Box all = boundsOf(chosenRacks(design, racks));
    // Rounding the shift, and not the place, makes a second turn undo the first one's drift.
    const double halfDifferenceM = (all.widthM - all.depthM) / 2;
    const Point corner = all.corner() + snapped({halfDifferenceM, -halfDifferenceM});
    changeRacks(design, racks, [&](Rack& rack) {
        const Point place = corner + Point{all.bottomM() - rack.bounds.bottomM(), rack.bounds.xM - all.xM};
        rack.bounds = {place.xM, place.yM, rack.bounds.depthM, rack.bounds.widthM};
        rack.direction = rack.direction == Direction::East ? Direction::South : Direction::East;
        rack.facing = turnedClockwise(rack.facing);
    });
}

void turnRacksAround(Design& design, const RackNumbers& racks)
{
    changeRacks(design, racks, [](Rack& rack) { rack.facing = opposite(frontOf(rack.facing, rack.direction)); });
}

void alignRacks(Design& design, const RackNumbers& racks, Side side)
{
    const Racks chosen = chosenRacks(design, racks);
    const Box all = boundsOf(chosen);
    std::map<int, Point> shifts;
    for (const Racks& line : linesOf(chosen)) {
        const Box own = boundsOf(line);
        const std::array<Point, 4> toSide{{{all.xM - own.xM, 0},
                                           {all.rightM() - own.rightM(), 0},
                                           {0, all.yM - own.yM},
                                           {0, all.bottomM() - own.bottomM()}}};
        for (const Rack& rack : line)
            shifts[rack.number] = toSide[indexOf(side)];
    }
    changeRacks(design, racks, [&](Rack& rack) { rack.bounds = rack.bounds.moved(shifts[rack.number]); });
}

void groupRacks(Design& design, const RackNumbers& racks, Scope scope)
{
    const Racks chosen = chosenRacks(design, racks);
    if (chosen.empty())
        return;
    const Groups home = chosen.front().groups;
    Groups next{1, 1, 1};
    for (const Rack& other : placeRacks(design)) {
        if (std::ranges::binary_search(racks, other.number))
            continue;
        next.pod = std::max(next.pod, other.groups.pod + 1);
        if (other.groups.pod == home.pod)
            next = {next.pod, std::max(next.block, other.groups.block + 1), std::max(next.unit, other.groups.unit + 1)};
    }
    // Units and blocks that came from different pods stay apart.
    std::map<Groups, int> units;
    std::map<Groups, int> blocks;
    const auto renumbered = [](std::map<Groups, int>& seen, Groups old, int number, int first) {
        return number == 0 ? 0 : seen.try_emplace(old, first + static_cast<int>(seen.size())).first->second;
    };
    changeRacks(design, racks, [&](Rack& rack) {
        const Groups old = rack.groups;
        rack.groups = scope == Scope::Pod ? Groups{next.pod, renumbered(blocks, {old.pod, old.block}, old.block, 1),
                                                   renumbered(units, old, old.unit, 1)}
                      : scope == Scope::Block
                          ? Groups{home.pod, next.block, renumbered(units, old, old.unit, next.unit)}
                      : scope == Scope::Unit ? Groups{home.pod, home.block, next.unit}
                                             : Groups{};
    });
}

void setRackType(Design& design, const RackNumbers& racks, const std::string& type)
{
    const RackTypeId id(&requireType(design, type) - design.rackTypes.data());
    changeRacks(design, racks, [&](Rack& rack) { rack.type = id; });
}

} // namespace fabricscape
