#include "model/handover/site_drawing.h"

#include "model/design/build_phases.h"
#include "model/design/hall_shape.h"
#include "model/fabric/site_names.h"
#include "model/handover/panel_plan.h"

namespace fabricscape {
namespace {

/// The approximate ratio of a letter's width to its height.
constexpr double letterAspect = 0.85;
constexpr double smallLettersM = 0.22;

class SiteDrafter {
public:
    explicit SiteDrafter(const HandOverScope& scope)
        : m_scope(scope), m_fabric(scope.finished.fabric), m_cabling(scope.finished.cabling),
          m_design(*m_fabric.design), m_names(m_fabric)
    {
    }

    SiteDrawing draw()
    {
        for (const Hall& hall : m_design.halls)
            addHall(hall);
        for (const RackId rack : m_fabric.racks.ids())
            addRack(rack);
        for (const PhysicalRow& row : m_names.rows())
            addRowNumber(row);
        for (const PlantUnit& unit : m_design.plant)
            addPlant(unit);
        addTrays();
        addPanels();
        for (const DimensionLine& line : m_design.dimensionLines)
            addDimension(line.from, line.to, 2 * smallLettersM);
        m_drawing.bounds = m_bounds.value_or(Box{0, 0, 10, 10});
        if (const FloorPlan& plan = m_design.floorPlan; plan.drawing)
            m_drawing.originInCad = {plan.cornerInCad.xM - plan.corner.xM, plan.cornerInCad.yM - plan.corner.yM};
        return std::move(m_drawing);
    }

private:
    void cover(const Box& box) { m_bounds = m_bounds ? m_bounds->united(box) : box; }

    void addOutline(DrawingLayer layer, const Box& box, bool holdsSwitches = false)
    {
        m_drawing.outlines.push_back({layer, box, holdsSwitches});
        cover(box);
    }

    void addStroke(DrawingLayer layer, Point from, Point to)
    {
        m_drawing.strokes.push_back({layer, from, to});
        cover(Box::between(from, to));
    }

    /// Writes the name along the longer side of the box, small enough to fit.
    void addName(const Box& box, std::string name)
    {
        const double fittingM =
            0.85 * std::max(box.widthM, box.depthM) / (letterAspect * std::max<std::size_t>(1, name.size()));
        m_drawing.letterings.push_back({DrawingLayer::Names, box.center(),
                                        std::min({fittingM, 0.5 * std::min(box.widthM, box.depthM), 3 * smallLettersM}),
                                        box.depthM > box.widthM, std::move(name)});
    }

    DrawingLayer layerInPhase(int phase, DrawingLayer own) const
    {
        return phase < m_scope.firstPhase  ? DrawingLayer::Existing
               : phase > m_scope.lastPhase ? DrawingLayer::Later
                                           : own;
    }

    void addDimension(Point from, Point to, double lettersM)
    {
        const double lengthM = std::hypot(to.xM - from.xM, to.yM - from.yM);
        addStroke(DrawingLayer::Dimensions, from, to);
        const Point tick{lettersM / 2, -lettersM / 2};
        for (const Point end : {from, to})
            addStroke(DrawingLayer::Dimensions, end - tick, end + tick);
        const bool runsUp = std::abs(to.yM - from.yM) > std::abs(to.xM - from.xM);
        const Point center = Box::between(from, to).center() + (runsUp ? Point{-lettersM, 0} : Point{0, -lettersM});
        m_drawing.letterings.push_back(
            {DrawingLayer::Dimensions, center, lettersM, runsUp, fmt::format("{:.2f}", lengthM)});
        cover(Box{center.xM, center.yM}.grown(lettersM));
    }

    /// The hall's name and dimensions are drawn outside the power feeds along its walls.
    void addHall(const Hall& hall)
    {
        const Box& walls = hall.bounds;
        if (outdoorsOf(hall).empty()) {
            addOutline(DrawingLayer::Walls, walls);
        } else {
            for (const Box& wall : wallsOf(hall))
                addStroke(DrawingLayer::Walls, wall.corner(), wall.farCorner());
        }
        for (const KeepOut& keepOut : hall.keepOuts)
            if (keepOut.kind != KeepOutKind::Outdoors)
                addOutline(keepOut.kind == KeepOutKind::Column ? DrawingLayer::Columns : DrawingLayer::KeepOuts,
                           hall.placeOf(keepOut));
        Box taken = walls;
        for (const PlantUnit& unit : m_design.plant)
            if (unit.bounds.overlaps(walls.grown(standard::crossAisleM)))
                taken = taken.united(unit.bounds);
        const double lettersM = std::max(2 * smallLettersM, std::max(walls.widthM, walls.depthM) / 120);
        const double southM = taken.bottomM() + 2.5 * lettersM;
        const double westM = taken.xM - 1.5 * lettersM;
        addDimension({walls.xM, southM}, {walls.rightM(), southM}, lettersM);
        addDimension({westM, walls.yM}, {westM, walls.bottomM()}, lettersM);
        const double titleM = 1.6 * lettersM * letterAspect * hall.name.size();
        Point title{walls.xM + std::min(titleM, walls.widthM) / 2, taken.yM - 2 * lettersM};
        title.xM += shiftOffDuctsM(Box{walls.xM, title.yM, titleM, 0}.grown(lettersM), hall, m_design.trays);
        m_drawing.letterings.push_back({DrawingLayer::HallNames, title, 1.6 * lettersM, false, hall.name});
        cover(Box{title.xM, title.yM}.grown(2 * lettersM));
    }

    void addRack(RackId id)
    {
        const Rack& rack = m_fabric.racks[id];
        const DrawingLayer layer = layerInPhase(rack.buildPhase, DrawingLayer::Racks);
        addOutline(layer, rack.bounds, std::ranges::count(m_fabric.typeOf(id).slots, Role::Server, &Slot::role) == 0);
        if (layer == DrawingLayer::Later)
            return;
        addName(rack.bounds, m_names.rack(id));
        if (rack.facing != Facing::Unstated) {
            const Box front = stripBeside(rack.bounds.grown(-0.04), rack.facing, 0);
            addStroke(DrawingLayer::RackFronts, front.corner(), front.farCorner());
        }
    }

    /// Writes the row's number in the aisle in front of its first rack.
    void addRowNumber(const PhysicalRow& row)
    {
        const Rack& first = m_fabric.racks[row.racks.front()];
        if (std::ranges::all_of(row.racks,
                                [&](RackId id) { return m_fabric.racks[id].buildPhase > m_scope.lastPhase; }))
            return;
        const Point along = row.direction == Direction::East ? Point{standard::tileM, 0} : Point{0, standard::tileM};
        const Box before = stripBeside(first.bounds, frontOf(first.facing, first.direction), 2.6 * smallLettersM);
        m_drawing.letterings.push_back({DrawingLayer::Names, before.center() + along, 1.3 * smallLettersM,
                                        row.direction == Direction::South,
                                        fmt::format("Row {}", m_names.rowNumber(row.racks.front()))});
    }

    void addPlant(const PlantUnit& unit)
    {
        const DrawingLayer layer =
            layerInPhase(buildPhaseOf(unit, m_fabric.racks),
                         unit.kind == PlantKind::CoolantUnit ? DrawingLayer::CoolantUnits : DrawingLayer::PowerFeeds);
        addOutline(layer, unit.bounds);
        if (layer != DrawingLayer::Later)
            addName(unit.bounds, unit.name());
    }

    /// A tray is built with the first cable in it.
    void addTrays()
    {
        const TrayNetwork& trays = m_cabling.trays;
        const std::vector<int> openings = openingPhasesOfHalls(m_design, m_fabric.racks);
        IdVector<LineId, int> phases(trays.lines.size(), 0);
        for (const BundleId id : m_cabling.bundles.ids()) {
            const Bundle& bundle = m_cabling.bundles[id];
            const int phase = std::max(m_fabric.racks[bundle.a].buildPhase, m_fabric.racks[bundle.b].buildPhase);
            for (const Leg& leg : m_cabling.legsOf(id))
                if (int& first = phases[trays.stops[leg.from].line]; first == 0 || phase < first)
                    first = phase;
        }
        for (const LineId id : trays.lines.ids()) {
            const TrayLine& line = trays.lines[id];
            const Point from = line.pointAt(line.fromMm);
            const Point to = line.pointAt(line.toMm);
            const HallId hall = hallAt(m_design, from);
            // An empty tray is built with its hall, and an empty duct in the last phase.
            const bool isInHall = hall.valid() && line.kind != LineKind::Duct;
            const int phase = phases[id] > 0 ? phases[id]
                              : isInHall     ? openings[hall.index()]
                                             : m_scope.finished.lastPhase();
            if (phase > m_scope.lastPhase) {
                addStroke(DrawingLayer::Later, from, to);
                continue;
            }
            addStroke(layerInPhase(phase, line.kind == LineKind::Duct ? DrawingLayer::Ducts : DrawingLayer::Trays),
                      from, to);
            const bool runsUp = line.direction == Direction::South;
            const double lettersM = line.kind == LineKind::Duct ? 2 * smallLettersM : smallLettersM * 0.8;
            m_drawing.letterings.push_back(
                {DrawingLayer::TrayNames,
                 Box::between(from, to).center() + (runsUp ? Point{-lettersM, 0} : Point{0, -lettersM}), lettersM,
                 runsUp, line.name});
        }
    }

    /// The panels that hang in one place are one mark, with their count. The schedule gives each panel's place.
    void addPanels()
    {
        const PanelPlan plan(m_fabric, m_cabling);
        std::map<std::pair<double, double>, int> counts;
        for (const PanelSet& set : plan.filler().panelSets()) {
            const TrunkRun& run = plan.filler().runOf(set);
            for (int place = 0; place < run.panels && run.from.valid() && set.buildPhase <= m_scope.lastPhase;
                 ++place) {
                const Point point = m_cabling.trays.pointOf(place < run.panelsBeforeTrunk() ? run.from : run.to);
                ++counts[{point.xM, point.yM}];
            }
        }
        for (const auto& [place, count] : counts) {
            const Box mark = Box{place.first, place.second}.grown(standard::tileM / 2);
            addOutline(DrawingLayer::Panels, mark);
            addName(mark, std::to_string(count));
        }
    }

    const HandOverScope& m_scope;
    const Fabric& m_fabric;
    const Cabling& m_cabling;
    const Design& m_design;
    SiteNames m_names;
    SiteDrawing m_drawing;
    std::optional<Box> m_bounds;
};

} // namespace

SiteDrawing drawSite(const HandOverScope& scope)
{
    return SiteDrafter(scope).draw();
}

} // namespace fabricscape
