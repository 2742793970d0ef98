#include "model/design/racks.h"

#include "model/base/arithmetic.h"
#include <charconv>

namespace fabricscape {

Box footprint(const RackType& type, Point corner, Direction direction)
{
    return direction == Direction::East ? Box{corner.xM, corner.yM, type.widthM, type.depthM}
                                        : Box{corner.xM, corner.yM, type.depthM, type.widthM};
}

Point cornerAt(const Row& row, const RackType& type, int index)
{
    const double alongM = index * type.widthM;
    return row.corner + (row.direction == Direction::East ? Point{alongM, 0} : Point{0, alongM});
}

HallId hallAt(const Design& design, Point point)
{
    for (std::size_t index = 0; index < design.halls.size(); ++index)
        if (design.halls[index].bounds.contains(point))
            return HallId(index);
    return {};
}

Racks placeRacks(const Design& design)
{
    std::map<std::string, RackTypeId> types;
    for (std::size_t index = 0; index < design.rackTypes.size(); ++index)
        types[lowercase(design.rackTypes[index].name)] = RackTypeId(index);
    std::vector<const Row*> rows;
    std::size_t count = 0;
    for (const Row& row : design.rows) {
        rows.push_back(&row);
        count += row.racks;
    }
    std::ranges::sort(rows, {}, &Row::firstRack);

    Racks racks;
    racks.reserve(count);
    for (const Row* row : rows) {
        const RackTypeId typeId = types.at(lowercase(row->type));
        const RackType& type = design.rackTypes[typeId.index()];
        for (int index = 0; index < row->racks; ++index) {
            const Box bounds = footprint(type, cornerAt(*row, type, index), row->direction);
            racks.add({row->firstRack + index, typeId, bounds, row->direction, row->groups,
                       hallAt(design, bounds.center()), row->plane, row->facing, row->tray, row->buildPhase});
        }
    }
    return racks;
}

HallId requireHall(const Design& design, std::string_view name)
{
    return HallId(&requireByName(design.halls, name) - design.halls.data());
}

RackId findRack(const Racks& racks, int number)
{
    const auto found = std::ranges::lower_bound(racks, number, {}, &Rack::number);
    return found != racks.end() && found->number == number ? RackId(found - racks.begin()) : RackId();
}

std::string rackName(int number)
{
    return "R" + std::to_string(number);
}

int rackNumberIn(std::string_view name)
{
    int number = 0;
    if (name.size() < 2 || (name[0] != 'R' && name[0] != 'r'))
        return 0;
    const char* last = name.data() + name.size();
    return std::from_chars(name.data() + 1, last, number).ptr == last ? std::max(number, 0) : 0;
}

std::string hallNameAt(std::size_t index)
{
    std::string letters;
    for (std::size_t rest = index + 1; rest > 0; rest = (rest - 1) / 26)
        letters.insert(letters.begin(), static_cast<char>('A' + (rest - 1) % 26));
    return "Hall " + letters;
}

HallId findHall(const Design& design, std::string_view name)
{
    const auto found =
        std::ranges::find_if(design.halls, [&](const Hall& hall) { return sameLetters(hall.name, trimmed(name)); });
    return found == design.halls.end() ? HallId() : HallId(found - design.halls.begin());
}

void setRacks(Design& design, const Racks& racks)
{
    design.rows.clear();
    for (const Rack& rack : racks) {
        const RackType& type = design.rackTypes[rack.type.index()];
        Row* row = design.rows.empty() ? nullptr : &design.rows.back();
        if (row && row->firstRack + row->racks == rack.number && row->type == type.name && row->groups == rack.groups &&
            row->plane == rack.plane && row->direction == rack.direction && row->facing == rack.facing &&
            row->tray == rack.tray && row->buildPhase == rack.buildPhase &&
            cornerAt(*row, type, row->racks) == rack.bounds.corner())
            ++row->racks;
        else
            design.rows.push_back({rack.number, 1, type.name, rack.bounds.corner(), rack.direction, rack.groups,
                                   rack.plane, rack.facing, rack.tray, rack.buildPhase});
    }
}

int nextRackNumber(const Design& design)
{
    int next = design.lastDeletedRack + 1;
    for (const Row& row : design.rows)
        next = std::max(next, row.firstRack + row.racks);
    return next;
}

std::vector<RackId> racksIn(const Racks& racks, const RackRanges& ranges)
{
    std::vector<RackId> found;
    for (const auto& [first, last] : ranges)
        for (auto rack = std::ranges::lower_bound(racks, first, {}, &Rack::number);
             rack != racks.end() && rack->number <= last; ++rack)
            found.emplace_back(rack - racks.begin());
    sortDistinct(found);
    return found;
}

} // namespace fabricscape
