#include "model/site/planner.h"

#include "model/base/quantity.h"
#include "model/design/hall_shape.h"
#include "model/design/rack_load.h"
#include "model/site/invented_site.h"
#include "model/site/pathways.h"
#include "model/site/phase_plan.h"
#include "model/site/plant_plan.h"

namespace fabricscape {
namespace {

/// Converts a shape from the layout's coordinates to the site's.
template <class Shape>
Shape onSite(const Shape& shape, const HallLayout& layout, const Hall& hall)
{
    const Shape oriented = layout.direction == Direction::East ? shape : transposed(shape);
    if constexpr (std::is_same_v<Shape, Box>)
        return oriented.moved(hall.bounds.corner());
    else
        return oriented + hall.bounds.corner();
}

StandingRack standingRackOf(const RackInGrid& placed, const HallLayout& layout, const Hall& hall)
{
    const Box inGrid{placed.xM, layout.grid.lineM(placed.cell.line), placed.rack.widthM, standard::rackDepthM};
    const Facing facing = FloorGrid::facingOf(placed.cell.line);
    return {placed.rack, onSite(inGrid, layout, hall), layout.direction,
            layout.direction == Direction::East ? facing : opposite(turnedClockwise(facing))};
}

/// Where a tray can run beside the outermost row, whose edge is at `edgeM`, without meeting a column or a wall. `way`
/// is -1 for the north of the grid and 1 for its south.
double lineBeyondRowsM(const HallLayout& layout, const Hall& hall, Span along, double edgeM, int way)
{
    constexpr std::array<double, 5> distancesInTiles{2, 3, 1, 4, 5};
    const auto lineAtM = [&](double tiles) { return edgeM + way * tiles * standard::tileM; };
    const auto isClear = [&](double tiles) {
        const Box tray = onSite(Box{along.fromM, lineAtM(tiles), along.lengthM(), 0}, layout, hall);
        return hall.bounds.contains(tray) && std::ranges::none_of(hall.keepOuts, [&](const KeepOut& keepOut) {
                   return keepOut.kind == KeepOutKind::Column &&
                          hall.placeOf(keepOut).grown(standard::tileM / 2).overlaps(tray);
               });
    };
    const auto* clear = std::ranges::find_if(distancesInTiles, isClear);
    return lineAtM(clear == distancesInTiles.end() ? distancesInTiles.front() : *clear);
}

/// A tray in each cross aisle. With several planes, the aisles take the two pathways in turn, so that a row has one at
/// each end, and a tray beyond the first or the last row joins those of each pathway.
std::vector<Tray> crossTraysOf(const HallLayout& layout, const Hall& hall, int planes)
{
    const auto [west, east] =
        std::ranges::minmax(layout.racks, {}, [](const RackInGrid& rack) { return rack.cell.bay; });
    const auto [north, south] =
        std::ranges::minmax(layout.racks, {}, [](const RackInGrid& rack) { return rack.cell.line; });
    if (north.cell.line == south.cell.line)
        return {};
    const auto trayOfLineM = [&](std::size_t line) {
        return tapOf({.bounds = {0, layout.grid.lineM(line), 1, standard::rackDepthM},
                      .facing = FloorGrid::facingOf(line)})
            .yM;
    };
    const Span alongRows{layout.grid.crossAislesM[west.cell.bay], layout.grid.crossAislesM[east.cell.bay + 1]};
    const std::array beyondM{
        lineBeyondRowsM(layout, hall, alongRows, layout.grid.lineM(north.cell.line), -1),
        lineBeyondRowsM(layout, hall, alongRows, layout.grid.lineM(south.cell.line) + standard::rackDepthM, 1)};

    std::vector<Tray> trays;
    const auto add = [&](Point from, Point to, std::size_t pathway) {
        trays.push_back({.from = onSite(from, layout, hall),
                         .to = onSite(to, layout, hall),
                         .planes = planesOfPathway(pathway, planes)});
    };
    for (const std::size_t pathway : {0, 1}) {
        std::vector<double> aislesM;
        for (std::size_t aisle = west.cell.bay + pathway; aisle <= east.cell.bay + 1; aisle += 2)
            aislesM.push_back(layout.grid.crossAislesM[aisle]);
        const bool isJoined = planes > 1 && aislesM.size() > 1;
        std::array endsM{trayOfLineM(north.cell.line), trayOfLineM(south.cell.line)};
        if (isJoined)
            endsM[pathway] = beyondM[pathway];
        for (const double xM : aislesM)
            add({xM, endsM[0]}, {xM, endsM[1]}, pathway);
        if (isJoined)
            add({aislesM.front(), beyondM[pathway]}, {aislesM.back(), beyondM[pathway]}, pathway);
    }
    std::ranges::stable_sort(trays, {},
                             [](const Tray& tray) { return std::pair(tray.from.xM != tray.to.xM, tray.from.xM); });
    return trays;
}

/// Where the hall's trays would pass outdoors, cuts them back, and joins the cut ends by a tray that all planes share.
/// It runs along the inside of the walls that face the outdoors.
std::vector<Tray> keptIndoors(const std::vector<Tray>& trays, const Hall& hall)
{
    const std::vector<Box> outdoors = outdoorsOf(hall);
    if (trays.empty() || outdoors.empty())
        return trays;
    Box spanned = Box::between(trays.front().from, trays.front().to);
    for (const Tray& tray : trays)
        spanned = spanned.united(Box::between(tray.from, tray.to));
    constexpr double fromWallM = standard::tileM;
    if (std::ranges::none_of(outdoors, [&](const Box& box) { return box.grown(fromWallM).overlaps(spanned); }))
        return trays;

    std::vector<Tray> kept;
    for (const Tray& tray : trays)
        for (const Box& piece : indoorPiecesOf(Box::between(tray.from, tray.to), outdoors, fromWallM))
            kept.push_back({.from = piece.corner(), .to = piece.farCorner() + Point{}, .planes = tray.planes});
    for (const Box& wall : wallsOf(hall, fromWallM))
        if (wall.overlaps(hall.bounds.grown(-fromWallM)))
            kept.push_back({.from = wall.corner(), .to = wall.farCorner() + Point{}});
    return kept;
}

/// Where a hall states no rating for its floor, it gets the one that its racks call for.
void rateFloors(Design& design, const RackPlan& plan)
{
    constexpr double ratingStepPa = 5000;
    const std::vector<HallContents> contents = contentsOfHalls(plan, design.halls.size());
    for (std::size_t hall = 0; hall < contents.size(); ++hall)
        if (double& ratingPa = design.halls[hall].floorLoadPa;
            ratingPa == 0 && contents[hall].heaviestPa > standard::ordinaryFloorLoadPa)
            ratingPa = std::max(standard::strongFloorLoadPa,
                                std::ceil(contents[hall].heaviestPa / ratingStepPa) * ratingStepPa);
}

/// Draws the plan into a design whose halls are empty. Ducts and power feeds are not drawn here.
void drawHalls(Design& design, const RackPlan& plan, const std::vector<HallLayout>& layouts, const Recipe& recipe)
{
    design.parts = plan.design.parts;
    design.rackTypes = plan.design.rackTypes;
    design.layers = plan.design.layers;
    design.protocol = plan.design.protocol;
    design.recipe = recipe;
    design.recipe.name.clear();
    rateFloors(design, plan);
    std::vector<StandingRack> standing;
    std::vector<Tray> trays;
    for (std::size_t index = 0; index < layouts.size(); ++index) {
        const Hall& hall = design.halls[index];
        for (const RackInGrid& placed : layouts[index].racks)
            standing.push_back(standingRackOf(placed, layouts[index], hall));
        if (!layouts[index].racks.empty())
            std::ranges::copy(keptIndoors(crossTraysOf(layouts[index], hall, planesOfTrays(design)), hall),
                              std::back_inserter(trays));
    }
    addStandingRacks(design, standing, plan.coolantLoops);
    appendTrays(design, std::move(trays));
    if (!recipe.name.empty() || design.name.empty())
        design.name =
            recipe.name.empty() ? usualDesignName(countGpus(design), design.parts.systems.front()) : recipe.name;
}

/// With several phases, the top tier stands in the buildings of the first. Where it has no room there, it is shared
/// among all the buildings, as in a design that is built at once.
template <class Plan>
auto planForFirstPhase(const Recipe& recipe, const Plan& plan)
{
    try {
        return plan(recipe);
    } catch (const InputError&) {
        if (recipe.buildPhases == 1)
            throw;
        Recipe atOnce = recipe;
        atOnce.buildPhases = 1;
        return plan(atOnce);
    }
}

void addPhases(Design& design, Fabric& fabric)
{
    const int phases = design.recipe.buildPhases;
    if (std::ssize(design.buildPhases) != phases)
        design.buildPhases.clear();
    if (phases == 1)
        return;
    dealIntoPhases(fabric, phases);
    Racks racks = placeRacks(design);
    for (const RackId rack : racks.ids())
        racks[rack].buildPhase = fabric.racks[rack].buildPhase;
    setRacks(design, racks);
    fabric.design = std::make_shared<const Design>(design);
}

void finishWithFeeds(Design& design, RoutedDesign routed, Draft* draft)
{
    addPhases(design, routed.fabric);
    Bill bill = makeBill(routed.fabric, routed.cabling);
    addPowerFeeds(design, routed.fabric, bill, design.recipe.powerRedundancy);
    validate(design);
    if (draft)
        draft->unchecked = {std::move(routed.fabric), std::move(routed.cabling), std::move(bill)};
}

/// The length of the shortest link between halls that cannot be built: nothing reaches, or only coherent modules that
/// the switches do not take. Empty if there is none.
std::optional<double> shortestUnreachedM(const RoutedDesign& routed)
{
    const bool refusesCoherent = std::ranges::any_of(routed.cabling.problems, [](const Problem& problem) {
        return problem.kind == ProblemKind::CoherentModule && problem.severity == Severity::Error;
    });
    std::optional<double> shortestM;
    for (const Cable& cable : routed.cabling.problems.empty() ? std::span<const Cable>() : routed.cabling.cables) {
        const Bundle& bundle = routed.cabling.bundles[cable.bundle];
        const bool isUnbuildable = !cable.carries || (refusesCoherent && cable.kind == MediumKind::Coherent);
        if (isUnbuildable && routed.fabric.racks[bundle.a].hall != routed.fabric.racks[bundle.b].hall)
            shortestM = std::min(shortestM.value_or(HUGE_VAL), cable.routeMm / 1000.0);
    }
    return shortestM;
}

/// Rules out the used hall that is farthest from the middle of those used, and any other farther than `reachM`.
void dropFarHalls(const Design& site, const SiteFit& fit, double reachM, std::vector<bool>& isUsable)
{
    std::vector<std::size_t> used;
    for (std::size_t hall = 0; hall < site.halls.size(); ++hall)
        if (!fit.layouts[hall].racks.empty())
            used.push_back(hall);
    const auto apartM = [&](std::size_t a, std::size_t b) {
        return gridDistanceM(site.halls[a].bounds.center(), site.halls[b].bounds.center());
    };
    // The middle is the hall that has the most power within reach of it.
    const std::size_t middle = std::ranges::max(used, {}, [&](std::size_t hall) {
        double nearW = 0;
        for (const std::size_t other : used)
            nearW += site.halls[other].powerLimitW * std::max(0.0, 1 - apartM(hall, other) / reachM);
        return nearW;
    });
    std::erase(used, middle);
    isUsable[std::ranges::max(used, {}, [&](std::size_t hall) { return apartM(middle, hall); })] = false;
    for (std::size_t hall = 0; hall < site.halls.size(); ++hall)
        isUsable[hall] = isUsable[hall] && apartM(middle, hall) < reachM;
}

void requireGpusWithinLimit(const Recipe& recipe)
{
    if (recipe.gpus < 1 || recipe.gpus > limits::gpus)
        refuse("a design holds from 1 to {} GPUs, not {}", formatCount(limits::gpus), formatCount(recipe.gpus));
}

} // namespace

Design buildDesign(const Recipe& recipe, const Catalog& shipped, const Assumptions& assumptions, Draft* draft)
{
    requireGpusWithinLimit(recipe);
    Design design;
    // Each campus is tighter than the one before. The first on which every link reaches is taken.
    const auto draw = [&](const RackPlan& plan, double spaciousness) {
        InventedSite site = inventSite(plan, recipe, spaciousness);
        design = {.assumptions = assumptions, .halls = std::move(site.halls)};
        drawHalls(design, plan, site.layouts, recipe);
        design.recipe.siting = Siting::Invented;
        layDucts(design, spaciousness > 0 ? DuctExits::OppositeWalls : DuctExits::TowardMiddle);
        RoutedDesign routed = sizeTrays(design, draft ? draft->like : nullptr);
        const bool allReach = routed.cabling.problems.empty();
        finishWithFeeds(design, std::move(routed), draft);
        return allReach || design.halls.size() == 1;
    };
    const RackPlan plan = planForFirstPhase(recipe, [&](const Recipe& tried) {
        return planInventedHalls(tried, shipped, assumptions, TopTierHalls::Shared);
    });
    if (!draw(plan, 1) && !draw(plan, 0.5) && !draw(plan, 0) && recipe.halls == 0)
        draw(planInventedHalls(recipe, shipped, assumptions, TopTierHalls::Own), 0);
    return design;
}

FilledSite fillSite(const Design& site, Recipe recipe, const Catalog& shipped, Draft* draft)
{
    requireGpusWithinLimit(recipe);
    if (site.halls.empty())
        refuse("the site has no halls to fill; add a building first");
    for (auto hall = site.halls.begin(); hall != site.halls.end(); ++hall)
        for (auto other = site.halls.begin(); other != hall; ++other)
            if (hall->bounds.overlaps(other->bounds))
                refuse("{} overlaps {}; move or resize one of them", hall->name, other->name);
    if (recipe.siting == Siting::Invented)
        recipe.siting = Siting::GivenHalls;
    Design emptied = site;
    emptied.lastDeletedRack = nextRackNumber(site) - 1;
    emptied.rows.clear();
    emptied.trays.clear();
    emptied.plant.clear();
    emptied.addedLinks.clear();
    emptied.linkChanges.clear();
    emptied.guesses.clear();
    emptied.adapterPorts = 1;

    const Catalog catalog = site.parts.withDevicesOf(shipped);
    std::vector<bool> isUsable(site.halls.size(), true);
    for (bool allReach = true;; allReach = false) {
        const auto fitUsable = [&] {
            return planForFirstPhase(
                recipe, [&](const Recipe& tried) { return fitIntoSite(emptied, tried, catalog, isUsable); });
        };
        const SiteFit fit =
            allReach ? fitUsable()
                     : within("no medium reaches between all the halls, and without the farthest", fitUsable);
        FilledSite filled{emptied, fit.mostGpus, allReach ? fit.limitedBy : SiteLimit::Network};
        drawHalls(filled.design, fit.plan, fit.layouts, recipe);
        RoutedDesign routed = joinHalls(filled.design);
        const std::optional<double> unreachedM = shortestUnreachedM(routed);
        if (!unreachedM) {
            finishWithFeeds(filled.design, std::move(routed), draft);
            filled.design.lastDeletedRack = 0;
            filled.design.recipe.gpus = static_cast<int>(countGpus(filled.design));
            return filled;
        }
        dropFarHalls(site, fit, *unreachedM, isUsable);
    }
}

} // namespace fabricscape
