#include "model/site/drawn_floor.h"

#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/design/box_index.h"
#include "model/design/physical_rows.h"
#include "model/design/rack_load.h"
#include "model/site/floor_grid.h"

namespace fabricscape {
namespace {

/// Maps a shape into coordinates in which the row runs east: unchanged for east, and transposed for south.
template <class Shape>
Shape alongRow(const Shape& shape, Direction direction)
{
    return direction == Direction::East ? shape : transposed(shape);
}

/// Grows the box by `alongM` at both ends of its row, and by `acrossM` at its front and back.
Box grownInRow(const Box& box, Direction direction, double alongM, double acrossM)
{
    const Box inRow = alongRow(box, direction);
    return alongRow(Box{inRow.xM - alongM, inRow.yM - acrossM, inRow.widthM + 2 * alongM, inRow.depthM + 2 * acrossM},
                    direction);
}

/// A stretch of floor that a row may take. It is measured in the coordinates of `alongRow`.
struct FreeRow {
    HallId hall;
    Direction direction = Direction::East;
    Facing facing = Facing::Unstated;
    double lineM = 0;
    Span room;
    std::optional<Span> taken;

    /// Where racks of that length would start, as near to `wishM` as can be. Empty if they do not fit.
    std::optional<double> startFor(double lengthM, double wishM) const
    {
        const double neededM = lengthM - halfMillimeterM;
        if (!taken) {
            const double onTileM = std::round((wishM - lengthM / 2) / standard::tileM) * standard::tileM;
            return room.lengthM() < neededM
                       ? std::nullopt
                       : std::optional(std::max(room.fromM, std::min(onTileM, room.toM - lengthM)));
        }
        if (room.toM - taken->toM >= neededM)
            return taken->toM;
        return taken->fromM - room.fromM >= neededM ? std::optional(taken->fromM - lengthM) : std::nullopt;
    }
};

class DrawnFloor {
public:
    DrawnFloor(const Design& design, const Racks& racks, const Racks& vacated)
        : m_design(design), m_racks(racks), m_rows(findPhysicalRows(design, racks)), m_rowOfRack(racks.size()),
          m_vacated(vacated), m_spareW(design.halls.size())
    {
        for (std::size_t row = 0; row < m_rows.size(); ++row)
            for (const RackId rack : m_rows[row].racks)
                m_rowOfRack[rack] = row;
        const std::vector<double> typesW =
            mapped(design.rackTypes, [&](const RackType& type) { return loadOf(type, design.parts).powerW; });
        std::ranges::transform(design.halls, m_spareW.begin(), &Hall::powerLimitW);
        for (const Rack& rack : racks) {
            m_solids.add(rack.bounds);
            if (rack.hall.valid())
                m_spareW[rack.hall.index()] -= typesW[rack.type.index()];
        }
        for (const PlantUnit& unit : design.plant)
            m_solids.add(unit.bounds);
        for (const Hall& hall : design.halls)
            for (const KeepOut& keepOut : hall.keepOuts)
                m_keepOuts.add(hall.placeOf(keepOut));
        for (const Tray& tray : design.trays)
            m_crossTrays[tray.from.xM == tray.to.xM ? 0 : 1].add(Box::between(tray.from, tray.to));
        for (const PhysicalRow& row : findPhysicalRows({}, vacated))
            m_vacatedRows.add(row.bounds);
    }

    std::vector<StandingRack> place(std::vector<RacksToPlace> wanted)
    {
        for (RacksToPlace& each : wanted)
            if (each.extendsRows)
                extendRows(each);
        findFreeRows();
        // Racks that must stay in their hall choose first.
        std::ranges::stable_partition(wanted, &RacksToPlace::extendsRows);
        for (const RacksToPlace& each : wanted)
            placeInFreeRows(each);
        return std::move(m_standing);
    }

private:
    Point middleOf(const std::vector<RackId>& racks) const
    {
        Box all = m_racks[racks.front()].bounds;
        for (const RackId rack : racks)
            all = all.united(m_racks[rack].bounds);
        return all.center();
    }

    void stand(const PlannedRack& rack, const Box& bounds, HallId hall, Direction direction, Facing facing)
    {
        m_standing.push_back({rack, bounds.moved({}), direction, facing});
        m_solids.add(bounds);
        m_spareW[hall.index()] -= rack.powerW;
    }

    /// Whether a rack may stand there, at that end of a row.
    bool mayExtend(const PhysicalRow& row, const Box& place, Facing end, const Hall& hall) const
    {
        const auto holdsPlace = [&](std::size_t vacated) { return m_vacatedRows.boxes()[vacated].contains(place); };
        if (m_solids.anyOverlaps(place))
            return false;
        if (std::ranges::any_of(m_vacatedRows.overlapping(place), holdsPlace))
            return true;
        const Box withAisles = grownInRow(place, row.direction, 0, standard::frontClearanceM);
        const Box crossAisle = stripBeside(place, end, standard::crossAisleM);
        const Box leastCrossAisle = stripBeside(place, end, standard::frontClearanceM);
        return alongRow(row.bounds.united(place), row.direction).widthM <= standard::longestRowM &&
               hall.bounds.contains(withAisles.united(leastCrossAisle)) && !m_solids.anyOverlaps(withAisles) &&
               !m_solids.anyOverlaps(crossAisle) && !m_vacatedRows.anyOverlaps(crossAisle) &&
               !m_keepOuts.anyOverlaps(withAisles.united(leastCrossAisle)) &&
               !m_crossTrays[indexOf(row.direction)].anyOverlaps(grownInRow(place, row.direction, standard::tileM, 0));
    }

    /// Places as many as it can beside the served racks, and leaves the rest in `wanted`.
    void extendRows(RacksToPlace& wanted)
    {
        const Point middle = middleOf(wanted.served);
        std::vector<RackId> nearestFirst = wanted.served;
        std::ranges::stable_sort(nearestFirst, {},
                                 [&](RackId rack) { return gridDistanceM(m_racks[rack].bounds.center(), middle); });
        std::size_t placed = 0;
        for (const RackId id : nearestFirst) {
            const Rack& beside = m_racks[id];
            PhysicalRow& row = m_rows[m_rowOfRack[id]];
            const Facing onward = row.direction == Direction::East ? Facing::East : Facing::South;
            for (const Facing end : {onward, opposite(onward)}) {
                // Skip past any racks already added at this end of the row.
                Box last = beside.bounds;
                while (const std::optional<Box> added = addedBeside(last, end))
                    last = *added;
                for (; placed < wanted.racks.size(); ++placed) {
                    last = stripBeside(last, end, wanted.racks[placed].widthM);
                    Box inRow = alongRow(last, row.direction);
                    inRow.depthM = standard::rackDepthM;
                    const Box place = alongRow(inRow, row.direction);
                    if (!mayExtend(row, place, end, m_design.halls[beside.hall.index()]))
                        break;
                    stand(wanted.racks[placed], place, beside.hall, row.direction,
                          beside.facing == Facing::Unstated && wanted.racks[placed].coolantLoop
                              ? frontOf({}, row.direction)
                              : beside.facing);
                    row.bounds = row.bounds.united(place);
                }
            }
        }
        wanted.racks.erase(wanted.racks.begin(), wanted.racks.begin() + static_cast<std::ptrdiff_t>(placed));
    }

    /// The switch rack or coolant unit that touches that side of a box, if one does.
    std::optional<Box> addedBeside(const Box& box, Facing side) const
    {
        for (const std::size_t solid : m_solids.overlapping(stripBeside(box, side, standard::tileM / 10)))
            if (solid >= m_racks.size() && !m_solids.boxes()[solid].overlaps(box))
                return m_solids.boxes()[solid];
        return std::nullopt;
    }

    void findFreeRows()
    {
        Racks stillVacant = m_vacated;
        std::erase_if(stillVacant,
                      [&](const Rack& rack) { return !rack.hall.valid() || m_solids.anyOverlaps(rack.bounds); });
        for (const PhysicalRow& row : findPhysicalRows({}, stillVacant)) {
            const Rack& first = stillVacant[row.racks.front()];
            const Box inRow = alongRow(row.bounds, row.direction);
            if (!m_solids.anyOverlaps(row.bounds))
                m_freeRows.push_back({first.hall, row.direction, first.facing, inRow.yM, {inRow.xM, inRow.rightM()}});
        }
        std::map<HallId, Direction> directions;
        for (const Rack& rack : m_racks)
            directions.try_emplace(rack.hall, rack.direction);
        for (const auto& [hall, direction] : directions)
            if (hall.valid())
                surveyHall(hall, direction);
    }

    void surveyHall(HallId hall, Direction direction)
    {
        const Box& bounds = m_design.halls[hall.index()].bounds;
        const Box walls = alongRow(bounds, direction);
        GridWishes wishes{aisleWidthM(false)};
        std::vector<Box> obstacles;
        const auto addFrom = [&](const BoxIndex& index, double alongM, double acrossM) {
            for (const std::size_t each : index.overlapping(bounds))
                obstacles.push_back(alongRow(grownInRow(index.boxes()[each], direction, alongM, acrossM), direction)
                                        .moved(Point{} - walls.corner()));
        };
        // A new row may face either way, so it stays a full row pitch from existing rows, clear of their exhaust.
        const double beyondClearanceM = standard::rowPitchM - standard::rearClearanceM;
        addFrom(m_solids, standard::crossAisleM, beyondClearanceM);
        for (const Box& rack : obstacles)
            wishes.linesToContinueM.push_back(rack.yM + beyondClearanceM);
        addFrom(m_vacatedRows, standard::crossAisleM, beyondClearanceM);
        addFrom(m_keepOuts, 0, 0);
        addFrom(m_crossTrays[indexOf(direction)], standard::crossAisleM / 2, 0);

        const FloorGrid grid = surveyFloor({walls.widthM, walls.depthM}, mergedAlongRows(std::move(obstacles)), wishes);
        for (std::size_t line = 0; line < 2 * grid.pairsM.size(); ++line) {
            const Facing facing = direction == Direction::East ? FloorGrid::facingOf(line)
                                                               : opposite(turnedClockwise(FloorGrid::facingOf(line)));
            for (std::size_t bay = 0; bay < grid.bays.size(); ++bay)
                for (const Span& span : grid.freeSpans({bay, line}))
                    m_freeRows.push_back({hall,
                                          direction,
                                          facing,
                                          walls.yM + grid.lineM(line),
                                          {walls.xM + span.fromM, walls.xM + span.toM}});
        }
    }

    /// Merges boxes that overlap in one line, since a survey would otherwise count their shared width twice.
    static std::vector<Box> mergedAlongRows(std::vector<Box> boxes)
    {
        std::ranges::sort(boxes, {}, [](const Box& box) { return std::tuple(box.yM, box.depthM, box.xM); });
        std::vector<Box> merged;
        for (const Box& box : boxes) {
            if (merged.empty() || merged.back().yM != box.yM || !merged.back().overlaps(box))
                merged.push_back(box);
            merged.back() = merged.back().united(box);
        }
        return merged;
    }

    void placeInFreeRows(const RacksToPlace& wanted)
    {
        const HallId home = m_racks[wanted.served.front()].hall;
        const Point middle = middleOf(wanted.served);
        for (std::span<const PlannedRack> rest = wanted.racks; !rest.empty();) {
            // Prefer a hall with power to spare, then the served racks' own hall, and then the nearest row.
            std::optional<std::tuple<bool, bool, double>> bestRank;
            FreeRow* best = nullptr;
            for (FreeRow& row : m_freeRows) {
                const Point wish = alongRow(middle, row.direction);
                const std::optional<double> startM = row.startFor(rest.front().widthM, wish.xM);
                if (!startM || (wanted.extendsRows && row.hall != home))
                    continue;
                const std::tuple rank(m_spareW[row.hall.index()] < rest.front().powerW, row.hall != home,
                                      gridDistanceM({*startM, row.lineM}, wish));
                if (!bestRank || rank < *bestRank) {
                    bestRank = rank;
                    best = &row;
                }
            }
            if (!best)
                refuse("{} has no free floor, with its aisles, for {}; make it larger, or move some racks out",
                       m_design.halls[home.index()].name,
                       counted(rest.size(), rest.front().coolantLoop ? "more coolant unit" : "more switch rack"));
            rest = rest.subspan(fill(*best, rest, alongRow(middle, best->direction).xM));
        }
    }

    /// Places as many of the racks side by side in the row as fit, and returns how many.
    std::size_t fill(FreeRow& row, std::span<const PlannedRack> racks, double wishM)
    {
        std::size_t count = 1;
        while (count < racks.size() && row.startFor(lengthOf(racks.first(count + 1)), wishM))
            ++count;
        const double startM = *row.startFor(lengthOf(racks.first(count)), wishM);
        double xM = startM;
        for (const PlannedRack& rack : racks.first(count)) {
            const Facing facing = rack.coolantLoop ? frontOf(row.facing, row.direction) : row.facing;
            stand(rack, alongRow(Box{xM, row.lineM, rack.widthM, standard::rackDepthM}, row.direction), row.hall,
                  row.direction, facing);
            xM += rack.widthM;
        }
        row.taken =
            row.taken ? Span{std::min(row.taken->fromM, startM), std::max(row.taken->toM, xM)} : Span{startM, xM};
        return count;
    }

    const Design& m_design;
    const Racks& m_racks;
    std::vector<PhysicalRow> m_rows;
    IdVector<RackId, std::size_t> m_rowOfRack;
    const Racks& m_vacated;
    std::vector<double> m_spareW; ///< By hall.
    BoxIndex m_solids;            ///< The racks in their order, then the plant, and then what is added.
    BoxIndex m_keepOuts;
    BoxIndex m_vacatedRows;
    std::array<BoxIndex, enumCount<Direction>> m_crossTrays; ///< By the direction of the rows that they cross.
    std::vector<FreeRow> m_freeRows;
    std::vector<StandingRack> m_standing;
};

} // namespace

std::vector<StandingRack> placeOnDrawnFloor(const Design& design, const Racks& racks, const Racks& vacated,
                                            std::vector<RacksToPlace> wanted)
{
    for (const RacksToPlace& each : wanted)
        if (const Rack& served = racks[each.served.front()]; !served.hall.valid())
            refuse("{} stands outside the halls; draw a hall around it, or move it into one", rackName(served.number));
    return DrawnFloor(design, racks, vacated).place(std::move(wanted));
}

} // namespace fabricscape
