#include "model/design/physical_rows.h"

namespace fabricscape {

std::vector<PhysicalRow> findPhysicalRows(const Design& design, const Racks& racks)
{
    struct Cabinet {
        HallId hall;
        Direction direction;
        Box bounds;
        RackId rack; ///< Invalid for a coolant unit.

        /// The bounds, transposed if needed so that the row runs east.
        Box inRow() const { return direction == Direction::East ? bounds : transposed(bounds); }

        auto line() const { return std::tuple(hall, direction, toMillimeters(inRow().yM)); }
    };

    std::vector<Cabinet> cabinets;
    for (const RackId id : racks.ids())
        cabinets.push_back({racks[id].hall, racks[id].direction, racks[id].bounds, id});
    for (const PlantUnit& unit : design.plant)
        if (unit.kind == PlantKind::CoolantUnit)
            cabinets.push_back({hallAt(design, unit.bounds.center()), unit.rowDirection(), unit.bounds, {}});
    std::ranges::stable_sort(cabinets, {}, [](const Cabinet& each) { return std::pair(each.line(), each.inRow().xM); });

    std::vector<PhysicalRow> rows;
    const Cabinet* previous = nullptr;
    for (const Cabinet& cabinet : cabinets) {
        const bool continuesRow =
            previous && previous->line() == cabinet.line() &&
            cabinet.inRow().xM - previous->inRow().rightM() < standard::frontClearanceM - halfMillimeterM;
        if (!continuesRow)
            rows.push_back({cabinet.bounds, cabinet.direction});
        rows.back().bounds = rows.back().bounds.united(cabinet.bounds);
        if (cabinet.rack.valid())
            rows.back().racks.push_back(cabinet.rack);
        previous = &cabinet;
    }
    std::erase_if(rows, [](const PhysicalRow& row) { return row.racks.empty(); });
    return rows;
}

std::vector<RackId> racksInRowOf(const Design& design, const Racks& racks, RackId rack)
{
    for (PhysicalRow& row : findPhysicalRows(design, racks))
        if (std::ranges::count(row.racks, rack) > 0)
            return std::move(row.racks);
    return {};
}

} // namespace fabricscape
