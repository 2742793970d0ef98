#include "model/bill/floor_checks.h"

#include "model/base/mapped.h"
#include "model/bill/cases.h"
#include "model/bill/plant_supply.h"
#include "model/cabling/tray_fill.h"
#include "model/design/box_index.h"
#include "model/design/physical_rows.h"
#include "model/design/rack_load.h"
#include "model/fabric/names.h"

namespace fabricscape {
namespace {

Severity severityIfStated(bool isStated)
{
    return isStated ? Severity::Error : Severity::Warning;
}

template <class IdType>
using CasesBySeverity = std::map<Severity, Cases<IdType>>;

class FloorChecker {
public:
    FloorChecker(const Fabric& fabric, const Cabling& cabling, const Bill& bill)
        : m_fabric(fabric), m_design(*fabric.design), m_cabling(cabling), m_bill(bill),
          m_rows(findPhysicalRows(m_design, fabric.racks))
    {
    }

    std::vector<Problem> check()
    {
        checkKeepOuts();
        checkAisles();
        checkRowLengths();
        checkTrays();
        checkFloorLoads();
        checkCoolant();
        checkPowerFeeds();
        // An import invents its floor, so warnings about that floor would be meaningless.
        if (!m_design.guesses.empty())
            std::erase_if(m_problems, [](const Problem& problem) { return problem.severity == Severity::Warning; });
        return std::move(m_problems);
    }

private:
    void checkKeepOuts()
    {
        std::vector<Box> areas;
        for (const Hall& hall : m_design.halls)
            for (const KeepOut& keepOut : hall.keepOuts)
                areas.push_back(hall.placeOf(keepOut));
        const BoxIndex keepOuts(std::move(areas));
        Cases<RackId> keptOut;
        for (const RackId id : m_fabric.racks.ids())
            if (m_fabric.racks[id].hall.valid() && keepOuts.anyOverlaps(m_fabric.racks[id].bounds))
                keptOut.add(id);
        report(Severity::Error, ProblemKind::Overlap, keptOut, "In a keep-out area: {}.",
               "Move the racks, or the area.");
        const auto misplaced = std::ranges::find_if(
            m_design.plant, [&](const PlantUnit& unit) { return keepOuts.anyOverlaps(unit.bounds); });
        if (misplaced != m_design.plant.end())
            m_problems.push_back({Severity::Error, ProblemKind::Overlap,
                                  fmt::format("In a keep-out area: {}.", misplaced->name()), "Move it, or the area.",
                                  misplaced->name()});
    }

    bool staysInHall(const Rack& rack, const Box& area) const
    {
        return !rack.hall.valid() || m_design.halls[rack.hall.index()].bounds.contains(area);
    }

    void checkAisles()
    {
        std::vector<Box> solids;
        for (const Rack& rack : m_fabric.racks)
            solids.push_back(rack.bounds);
        for (const PlantUnit& unit : m_design.plant)
            solids.push_back(unit.bounds);
        for (const Hall& hall : m_design.halls)
            for (const KeepOut& keepOut : hall.keepOuts)
                if (keepOut.kind == KeepOutKind::Column || keepOut.kind == KeepOutKind::Outdoors)
                    solids.push_back(hall.placeOf(keepOut));
        const BoxIndex obstacles(std::move(solids));
        const auto hasRoom = [&](const Rack& rack, Facing front) {
            const auto isClear = [&](const Box& area) {
                return staysInHall(rack, area) && !obstacles.anyOverlaps(area);
            };
            return isClear(stripBeside(rack.bounds, front, standard::frontClearanceM)) &&
                   isClear(stripBeside(rack.bounds, opposite(front), standard::rearClearanceM));
        };
        CasesBySeverity<RackId> blocked;
        for (const RackId id : m_fabric.racks.ids()) {
            const Rack& rack = m_fabric.racks[id];
            const Facing front = frontOf(rack.facing, rack.direction);
            const bool isStated = rack.facing != Facing::Unstated;
            if (staysInHall(rack, rack.bounds) && !hasRoom(rack, front) &&
                (isStated || !hasRoom(rack, opposite(front))))
                blocked[severityIfStated(isStated)].add(id);
        }
        for (const auto& [severity, racks] : blocked)
            report(severity, ProblemKind::BlockedAisle, racks, "An aisle is blocked at {}.",
                   fmt::format("Leave {} m clear before each rack, and {} m behind it.", standard::frontClearanceM,
                               standard::rearClearanceM));
    }

    void checkRowLengths()
    {
        CasesBySeverity<RackId> overlong;
        CasesBySeverity<RackId> deadEnds;
        for (const PhysicalRow& row : m_rows) {
            const Rack& first = m_fabric.racks[row.racks.front()];
            const Severity severity = severityIfStated(first.facing != Facing::Unstated);
            const Facing toEnd = row.direction == Direction::East ? Facing::East : Facing::South;
            const auto isOpen = [&](Facing end) {
                return staysInHall(first, stripBeside(row.bounds, end, standard::frontClearanceM));
            };
            if (row.lengthM() > standard::longestRowM + halfMillimeterM)
                overlong[severity].add(row.racks.front());
            else if (row.lengthM() > standard::longestDeadEndRowM + halfMillimeterM && staysInHall(first, row.bounds) &&
                     !(isOpen(toEnd) && isOpen(opposite(toEnd))))
                deadEnds[severity].add(row.racks.front());
        }
        const auto reportRows = [&](const CasesBySeverity<RackId>& cases, const std::string& fault,
                                    const std::string& remedy) {
            for (const auto& [severity, rows] : cases) {
                const std::string first = rackName(m_fabric, rows.first);
                m_problems.push_back({severity, ProblemKind::OverlongRow,
                                      fmt::format("{}: {}.", fault, rows.named("the row of " + first, "row")), remedy,
                                      first});
            }
        };
        reportRows(overlong, fmt::format("Over {} m long without a break", standard::longestRowM),
                   fmt::format("Open a cross aisle of {} m or more.", standard::frontClearanceM));
        reportRows(deadEnds, fmt::format("Over {} m long with one end against a wall", standard::longestDeadEndRowM),
                   fmt::format("Leave a way of {} m or more along the wall.", standard::frontClearanceM));
    }

    void checkTrays()
    {
        const TrayNetwork& trays = m_cabling.trays;
        const IdVector<LineId, FullestPlace> places = findFullestPlaces(m_fabric, m_cabling);
        CasesBySeverity<LineId> overfull;
        for (const LineId line : places.ids()) {
            if (places[line].fill <= 1)
                continue;
            Cases<LineId>& cases = overfull[severityIfStated(trays.lines[line].size.isStated())];
            cases.add(line);
            cases.first = places[line].fill > places[cases.first].fill ? line : cases.first;
        }
        for (const auto& [severity, lines] : overfull) {
            const TrayLine& worst = trays.lines[lines.first];
            const FullestPlace& place = places[lines.first];
            const std::string which = lines.named(worst.name, "tray or duct", "trays and ducts");
            m_problems.push_back({severity, ProblemKind::OverfullTray,
                                  severity == Severity::Error
                                      ? fmt::format("Overfull: {}. The worst has {} of what it may hold.", which,
                                                    formatPercent(place.fill))
                                      : fmt::format("No size is stated for {}, and a usual tray would be too small: "
                                                    "the worst would have {} of what it may hold.",
                                                    which, formatPercent(place.fill)),
                                  fmt::format("Choose Build > Size the trays and ducts. The worst needs {}.",
                                              describeSize(worst.kind, sizeFor(worst.kind, place.cablesM2))),
                                  trays.segmentName(place.segment)});
        }
    }

    void checkFloorLoads()
    {
        const std::vector<double> loadsPa =
            mapped(m_design.rackTypes, [&](const RackType& type) { return floorLoadPa(type, m_design.parts); });
        CasesBySeverity<RackId> heavy;
        for (const RackId id : m_fabric.racks.ids()) {
            const Rack& rack = m_fabric.racks[id];
            const double ratingPa = rack.hall.valid() ? m_design.halls[rack.hall.index()].floorLoadPa : HUGE_VAL;
            if (loadsPa[rack.type.index()] > (ratingPa > 0 ? ratingPa : standard::ordinaryFloorLoadPa))
                heavy[severityIfStated(ratingPa > 0)].add(id);
        }
        for (const auto& [severity, racks] : heavy) {
            const Rack& first = m_fabric.racks[racks.first];
            const Hall& hall = m_design.halls[first.hall.index()];
            const std::string rating =
                severity == Severity::Error
                    ? fmt::format("that of {} bears {} kPa", hall.name, formatShort(hall.floorLoadPa / 1000))
                    : fmt::format("{} states no rating; an ordinary floor bears {} kPa", hall.name,
                                  standard::ordinaryFloorLoadPa / 1000);
            m_problems.push_back({severity, ProblemKind::FloorOverload,
                                  fmt::format("Heavy for the floor: {}. The first puts {} kPa on it, and {}.",
                                              racks.named(rackName(first.number), "rack"),
                                              formatShort(loadsPa[first.type.index()] / 1000), rating),
                                  "Set the hall's floor load in its properties, or use lighter racks.",
                                  rackName(first.number)});
        }
    }

    void checkCoolant()
    {
        const Supply supply = assessSupply(m_fabric, m_bill, PlantKind::CoolantUnit);
        report(severityIfStated(!m_design.plant.empty()), ProblemKind::NoCoolant, casesOf(supply.unserved),
               "Too hot for air, and without a coolant unit: {}.", addPlant);
        report(Severity::Error, ProblemKind::NoCoolant, casesOf(supply.starved),
               "The coolant units are too small for {}.", addPlant);
    }

    void checkPowerFeeds()
    {
        if (countPlant(m_design, PlantKind::PowerFeed) == 0)
            return;
        const Supply supply = assessSupply(m_fabric, m_bill, PlantKind::PowerFeed);
        report(Severity::Warning, ProblemKind::NoPowerFeed, casesOf(supply.unserved), "No power feed serves {}.",
               addPlant);
        report(Severity::Error, ProblemKind::NoPowerFeed, casesOf(supply.starved),
               "The power feeds are too small for {}.", addPlant);
    }

    static Cases<RackId> casesOf(const std::vector<RackId>& racks)
    {
        return {racks.size(), racks.empty() ? RackId() : racks.front()};
    }

    void report(Severity severity, ProblemKind kind, const Cases<RackId>& racks,
                fmt::format_string<std::string> message, std::string remedy)
    {
        if (racks.count == 0)
            return;
        const std::string first = rackName(m_fabric, racks.first);
        m_problems.push_back(
            {severity, kind, fmt::format(message, racks.named(first, "rack")), std::move(remedy), first});
    }

    static constexpr auto addPlant = "Choose Build > Power and cooling.";

    const Fabric& m_fabric;
    const Design& m_design;
    const Cabling& m_cabling;
    const Bill& m_bill;
    std::vector<PhysicalRow> m_rows;
    std::vector<Problem> m_problems;
};

} // namespace

std::vector<Problem> findFloorProblems(const Fabric& fabric, const Cabling& cabling, const Bill& bill)
{
    return FloorChecker(fabric, cabling, bill).check();
}

} // namespace fabricscape
