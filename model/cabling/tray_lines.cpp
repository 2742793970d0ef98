#include "model/cabling/tray_lines.h"

#include "model/base/mapped.h"
#include "model/base/partition.h"
#include "model/base/quantity.h"
#include "model/design/hall_shape.h"

#include <fmt/format.h>
#include <numeric>

namespace fabricscape {
namespace {

Direction turned(Direction direction)
{
    return direction == Direction::East ? Direction::South : Direction::East;
}

int alongMm(Point point, Direction direction)
{
    return toMillimeters(direction == Direction::East ? point.xM : point.yM);
}

TrayLine lineBetween(std::string name, LineKind kind, Point from, Point to)
{
    const Direction direction = toMillimeters(from.yM) == toMillimeters(to.yM) ? Direction::East : Direction::South;
    const int first = alongMm(from, direction);
    const int second = alongMm(to, direction);
    return {std::move(name),        kind, direction, alongMm(from, turned(direction)), std::min(first, second),
            std::max(first, second)};
}

Point nearestOn(const TrayLine& line, Point point)
{
    return line.pointAt(std::clamp(alongMm(point, line.direction), line.fromMm, line.toMm));
}

/// Two straight trays that join a loose piece of tray to the rest.
struct Joint {
    Point from;
    Point bend;
    Point to;
    bool leavesBuilding = false;

    bool isBetterThan(const Joint& other) const
    {
        return std::pair(leavesBuilding, gridDistanceM(from, to)) <
               std::pair(other.leavesBuilding, gridDistanceM(other.from, other.to));
    }
};

class TrayLayer {
public:
    TrayLayer(const Design& design, const Racks& racks)
        : m_design(design), m_racks(racks), m_outdoors(mapped(design.halls, outdoorsOf))
    {
    }

    TrayLines lay()
    {
        for (const Tray& tray : m_design.trays) {
            m_lines.add(lineBetween(tray.name, tray.kind == TrayKind::Duct ? LineKind::Duct : LineKind::CrossTray,
                                    tray.from, tray.to));
            m_lines.back().size = tray.size;
            m_lines.back().planes = tray.planes;
        }
        layRowTrays();
        for (const auto& [hall, rows] : m_rowsByHall)
            for (const Direction direction : allOf<Direction>())
                reachCrossTrays(hall, rows, direction);
        joinLooseEnds();
        return {std::move(m_lines), std::move(m_taps)};
    }

private:
    void layRowTrays()
    {
        std::map<std::tuple<HallId, Direction, int, int>, LineId> known;
        for (const Rack& rack : m_racks) {
            const Point tap = tapOf(rack);
            const int across = alongMm(tap, turned(rack.direction));
            const int along = alongMm(tap, rack.direction);
            // Racks in line on both sides of a courtyard do not share a tray.
            const Point lineStart = rack.direction == Direction::East ? Point{-limits::coordinateM, tap.yM}
                                                                      : Point{tap.xM, -limits::coordinateM};
            LineId& id = known[{rack.hall, rack.direction, across, outdoorsBetween(rack.hall, lineStart, tap)}];
            if (!id.valid()) {
                id = m_lines.add({"tray-" + rackName(rack.number), LineKind::RowTray, rack.direction, across, along,
                                  along, rack.hall});
                m_rowsByHall[rack.hall].push_back(id);
            }
            stretch(m_lines[id], along);
            if (TraySize& size = m_lines[id].size; rack.tray.runs * rack.tray.widthM > size.runs * size.widthM)
                size = rack.tray;
            m_taps.add({id, along});
        }
    }

    static void stretch(TrayLine& line, int along)
    {
        line.fromMm = std::min(line.fromMm, along);
        line.toMm = std::max(line.toMm, along);
    }

    bool isIn(HallId hall, Point point) const
    {
        return hall.valid() ? m_design.halls[hall.index()].bounds.contains(point) : !hallAt(m_design, point).valid();
    }

    const std::vector<Box>& outdoorsOfHall(HallId hall) const
    {
        static const std::vector<Box> none;
        return hall.valid() ? m_outdoors[hall.index()] : none;
    }

    /// How many of the hall's outdoor areas the line between two points passes through.
    int outdoorsBetween(HallId hall, Point from, Point to) const
    {
        const auto isCrossed = [&](const Box& outdoors) { return outdoors.overlaps(Box::between(from, to)); };
        return static_cast<int>(std::ranges::count_if(outdoorsOfHall(hall), isCrossed));
    }

    /// The drawn trays and ducts that pass through a hall.
    std::vector<LineId> drawnIn(HallId hall) const
    {
        std::vector<LineId> drawn;
        for (const LineId id : IdRange(LineId(0), m_design.trays.size()))
            if (!hall.valid() || isIn(hall, nearestOn(m_lines[id], m_design.halls[hall.index()].bounds.center())))
                drawn.push_back(id);
        return drawn;
    }

    /// Runs each row's tray on to the nearest cross tray at either end. Rows that meet none get automatic ones.
    void reachCrossTrays(HallId hall, const std::vector<LineId>& rows, Direction direction)
    {
        std::vector<LineId> crossing = drawnIn(hall);
        std::erase_if(crossing, [&](LineId id) { return m_lines[id].direction == direction; });
        std::vector<LineId> stranded;
        for (const LineId id : rows)
            if (m_lines[id].direction == direction && !reachEnds(m_lines[id], crossing))
                stranded.push_back(id);
        reachTraysOfEveryPlane(rows, direction, crossing);
        if (stranded.size() < 2)
            return;
        crossing.clear();
        const auto [north, south] = std::ranges::minmax(stranded, {}, [&](LineId id) { return m_lines[id].acrossMm; });
        for (const int aisleMm : aislesOf(stranded, direction)) {
            const Box whole = Box::between(m_lines[north].pointAt(aisleMm), m_lines[south].pointAt(aisleMm));
            for (const Box& piece : indoorPiecesOf(whole, outdoorsOfHall(hall), 0)) {
                crossing.push_back(
                    m_lines.add(lineBetween(automaticName(), LineKind::Automatic, piece.corner(), piece.farCorner())));
                m_lines.back().hall = hall;
            }
        }
        for (const LineId id : stranded)
            reachEnds(m_lines[id], crossing);
    }

    /// Where cross trays are limited to some planes, a row's tray runs on until it meets one of each sort.
    void reachTraysOfEveryPlane(const std::vector<LineId>& rows, Direction direction,
                                const std::vector<LineId>& crossing)
    {
        std::map<PlaneSet, std::vector<LineId>> byPlanes;
        for (const LineId id : crossing)
            if (m_lines[id].planes.bits != 0)
                byPlanes[m_lines[id].planes].push_back(id);
        for (const auto& [planes, trays] : byPlanes) {
            for (const LineId id : rows) {
                TrayLine& row = m_lines[id];
                const auto meetsRow = [&](LineId tray) {
                    return m_lines[tray].covers(row.acrossMm) && row.covers(m_lines[tray].acrossMm);
                };
                if (row.direction == direction && std::ranges::none_of(trays, meetsRow))
                    reachEnds(row, trays);
            }
        }
    }

    /// Returns the positions where cross trays would clear all these rows' racks: just past both ends, and in each wide
    /// gap.
    std::vector<int> aislesOf(const std::vector<LineId>& rows, Direction direction) const
    {
        const int clearMm = toMillimeters(standard::tileM);
        std::vector<std::pair<int, int>> spans;
        for (const RackId rack : m_racks.ids())
            if (std::ranges::binary_search(rows, m_taps[rack].line))
                spans.emplace_back(alongMm(m_racks[rack].bounds.corner(), direction),
                                   alongMm(m_racks[rack].bounds.farCorner(), direction));
        std::ranges::sort(spans);
        std::vector<int> aisles{spans.front().first - clearMm};
        int endMm = spans.front().second;
        for (const auto& [fromMm, toMm] : spans) {
            if (fromMm - endMm > 8 * clearMm)
                aisles.insert(aisles.end(), {endMm + clearMm, fromMm - clearMm});
            else if (fromMm - endMm >= 2 * clearMm)
                aisles.push_back(std::midpoint(endMm, fromMm));
            endMm = std::max(endMm, toMm);
        }
        aisles.push_back(endMm + clearMm);
        return aisles;
    }

    bool reachEnds(TrayLine& row, const std::vector<LineId>& crossing) const
    {
        std::optional<int> before;
        std::optional<int> after;
        bool meets = false;
        for (const LineId id : crossing) {
            const int at = m_lines[id].acrossMm;
            if (!m_lines[id].covers(row.acrossMm) || !isIn(row.hall, row.pointAt(at)) ||
                outdoorsBetween(row.hall, row.pointAt(row.fromMm), row.pointAt(at)) > 0)
                continue;
            meets = true;
            if (at <= row.fromMm)
                before = std::max(before.value_or(at), at);
            if (at >= row.toMm)
                after = std::min(after.value_or(at), at);
        }
        row.fromMm = before.value_or(row.fromMm);
        row.toMm = after.value_or(row.toMm);
        return meets;
    }

    /// Within each hall, joins every separate piece of tray to the rest by the shortest link from one of its ends.
    void joinLooseEnds()
    {
        Partition pieces(m_lines.size());
        for (const Meeting& meeting : findMeetings(m_lines))
            pieces.join(meeting.first.line.index(), meeting.second.line.index());
        std::map<HallId, std::vector<LineId>> byHall;
        for (const LineId id : m_lines.ids())
            if (m_lines[id].hall.valid())
                byHall[m_lines[id].hall].push_back(id);
        for (auto& [hall, lines] : byHall) {
            for (const LineId id : drawnIn(hall))
                lines.push_back(id);
            for (const LineId loose : lines)
                if (pieces.find(loose.index()) != pieces.find(lines.front().index()))
                    joinPiece(hall, lines, loose, pieces);
        }
    }

    /// Of the two ways around one bend, it takes the one that stays indoors, if either does.
    Joint jointBetween(HallId hall, Point from, Point to) const
    {
        const auto through = [&](Point bend) {
            return Joint{from, bend, to, outdoorsBetween(hall, from, bend) + outdoorsBetween(hall, bend, to) > 0};
        };
        const Joint usual = through({from.xM, to.yM});
        return usual.leavesBuilding ? through({to.xM, from.yM}) : usual;
    }

    void joinPiece(HallId hall, const std::vector<LineId>& lines, LineId loose, Partition& pieces)
    {
        std::vector<LineId> piece;
        std::vector<LineId> joined;
        for (const LineId id : lines) {
            if (pieces.find(id.index()) == pieces.find(loose.index()))
                piece.push_back(id);
            else if (pieces.find(id.index()) == pieces.find(lines.front().index()) && m_lines[id].planes.bits == 0)
                joined.push_back(id);
        }
        const Point middle = m_design.halls[hall.index()].bounds.center();
        std::optional<Joint> best;
        for (const LineId id : piece) {
            const TrayLine& line = m_lines[id];
            for (const Point from : {line.pointAt(line.fromMm), line.pointAt(line.toMm), nearestOn(line, middle)})
                for (const LineId other : joined)
                    if (const Joint joint = jointBetween(hall, from, nearestOn(m_lines[other], from));
                        isIn(hall, from) && (!best || joint.isBetterThan(*best)))
                        best = joint;
        }
        if (!best)
            return;
        for (const Point end : {best->from, best->to})
            if (end != best->bend)
                m_lines.add(lineBetween(automaticName(), LineKind::Automatic, end, best->bend));
        pieces.join(loose.index(), lines.front().index());
    }

    std::string automaticName() { return fmt::format("tray-auto{}", ++m_automatic); }

    const Design& m_design;
    const Racks& m_racks;
    std::vector<std::vector<Box>> m_outdoors; ///< By hall.
    IdVector<LineId, TrayLine> m_lines;
    IdVector<RackId, Tap> m_taps;
    std::map<HallId, std::vector<LineId>> m_rowsByHall;
    int m_automatic = 0;
};

} // namespace

Point tapOf(const Rack& rack)
{
    return stripBeside(rack.bounds, opposite(frontOf(rack.facing, rack.direction)), 2 * standard::trayOffsetM).center();
}

Point TrayLine::pointAt(int alongMm) const
{
    return direction == Direction::East ? Point{alongMm / 1000.0, acrossMm / 1000.0}
                                        : Point{acrossMm / 1000.0, alongMm / 1000.0};
}

TrayLines layTrays(const Design& design, const Racks& racks)
{
    return TrayLayer(design, racks).lay();
}

std::vector<Meeting> findMeetings(const IdVector<LineId, TrayLine>& lines)
{
    std::vector<LineId> sorted;
    for (const LineId id : lines.ids())
        sorted.push_back(id);
    const auto place = [&](LineId id) { return std::tuple(lines[id].direction, lines[id].acrossMm, lines[id].fromMm); };
    std::ranges::stable_sort(sorted, {}, place);

    std::vector<Meeting> meetings;
    for (auto at = sorted.begin(); at != sorted.end(); ++at) {
        if (meetings.size() > limits::trayMeetings)
            refuse("the trays and ducts meet in more places than the limit of {}", formatCount(limits::trayMeetings));
        const TrayLine& line = lines[*at];
        for (auto next = at + 1;
             next != sorted.end() && place(*next) <= std::tuple(line.direction, line.acrossMm, line.toMm); ++next) {
            meetings.push_back({{*at, lines[*next].fromMm}, {*next, lines[*next].fromMm}});
            const int end = std::min(line.toMm, lines[*next].toMm);
            meetings.push_back({{*at, end}, {*next, end}});
        }
        if (line.direction == Direction::South)
            continue;
        auto cross = std::ranges::lower_bound(
            sorted, std::tuple(Direction::South, line.fromMm, std::numeric_limits<int>::min()), {}, place);
        for (; cross != sorted.end() && lines[*cross].acrossMm <= line.toMm; ++cross)
            if (lines[*cross].covers(line.acrossMm))
                meetings.push_back({{*at, lines[*cross].acrossMm}, {*cross, line.acrossMm}});
    }
    return meetings;
}

} // namespace fabricscape
