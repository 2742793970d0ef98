#include "model/recipe/campus_plan.h"

#include "model/base/arithmetic.h"
#include "model/design/racks.h"

#include <fmt/format.h>

#include <numeric>

namespace fabricscape {
namespace {

constexpr double streetM = 12;

/// Equal plots, with a duct along each street between their rows and each avenue between their columns.
struct CampusGrid {
    int columns = 1;
    int rows = 1;
    double plotWidthM = 0;
    double plotDepthM = 0;

    Point cornerOf(int plot) const
    {
        const int row = plot / columns;
        return {plot % columns * (plotWidthM + streetM), row * (plotDepthM + streetM)};
    }

    int streets() const { return std::max(1, rows - 1); }

    double streetYM(int street) const
    {
        return roundedToMillimeter((street + 1) * (plotDepthM + streetM) - streetM / 2);
    }

    double avenueXM(int avenue) const
    {
        return roundedToMillimeter((avenue + 1) * (plotWidthM + streetM) - streetM / 2);
    }

    /// A hall opens on one street only, so that no cable passes through another hall on its way.
    int streetOf(int plot) const
    {
        const int row = plot / columns;
        return std::clamp(2 * row < rows ? row : row - 1, 0, streets() - 1);
    }
};

CampusGrid gridFor(const std::vector<HallDrawing>& drawings)
{
    CampusGrid grid;
    for (const HallDrawing& drawing : drawings) {
        grid.plotWidthM = std::max(grid.plotWidthM, drawing.widthM);
        grid.plotDepthM = std::max(grid.plotDepthM, drawing.depthM);
    }
    const int halls = static_cast<int>(drawings.size());
    const double rows = std::sqrt(halls * (grid.plotWidthM + streetM) / (grid.plotDepthM + streetM) / pleasingAspect);
    grid.columns = divideUp(halls, std::clamp(static_cast<int>(std::lround(rows)), 1, halls));
    grid.rows = divideUp(halls, grid.columns);
    return grid;
}

/// The plot of each hall.
std::vector<int> assignPlots(const std::vector<HallContents>& halls, const CampusGrid& grid)
{
    std::vector<int> vacant(halls.size());
    std::iota(vacant.begin(), vacant.end(), 0);
    const auto offCenter = [&](int plot) {
        return std::abs(2 * (plot % grid.columns) - grid.columns + 1) +
               std::abs(2 * (plot / grid.columns) - grid.rows + 1);
    };
    std::vector<int> plots(halls.size());
    for (const bool network : {true, false}) {
        for (std::size_t hall = 0; hall < halls.size(); ++hall) {
            if (halls[hall].sections.empty() != network)
                continue;
            const auto plot = network ? std::ranges::min_element(vacant, {}, offCenter) : vacant.begin();
            plots[hall] = *plot;
            vacant.erase(plot);
        }
    }
    return plots;
}

} // namespace

void layOutCampus(Design& design, const std::vector<HallContents>& halls, double hallPowerW)
{
    std::vector<HallDrawing> drawings;
    drawings.reserve(halls.size());
    for (const HallContents& hall : halls)
        drawings.push_back(drawHall(hall, design.rackTypes));
    const CampusGrid grid = gridFor(drawings);
    const std::vector<int> plots = assignPlots(halls, grid);

    int trays = 0;
    int ducts = 0;
    const auto addDuct = [&](Point from, Point to) {
        design.trays.push_back({fmt::format("duct-{}", ++ducts), TrayKind::Duct, from, to});
    };
    std::vector<std::vector<double>> stopsOnStreet(grid.streets());
    const auto networkHalls =
        std::ranges::count_if(halls, [](const HallContents& hall) { return hall.sections.empty(); });
    int networkHall = 0;
    int serverHall = 0;
    int racksBefore = 0;
    for (std::size_t index = 0; index < halls.size(); ++index) {
        const HallDrawing& drawing = drawings[index];
        const int street = grid.streetOf(plots[index]);
        const double streetYM = grid.streetYM(street);
        const Point plot = grid.cornerOf(plots[index]);
        const bool streetIsSouth = streetYM > plot.yM;
        const Point corner =
            plot + Point{std::floor((grid.plotWidthM - drawing.widthM) / 2 / standard::tileM) * standard::tileM,
                         streetIsSouth ? grid.plotDepthM - drawing.depthM : 0};
        const std::string name = !halls[index].sections.empty() ? hallNameAt(serverHall++)
                                 : networkHalls == 1            ? "Network hall"
                                                                : fmt::format("Network hall {}", ++networkHall);
        design.halls.push_back({name, {corner.xM, corner.yM, drawing.widthM, drawing.depthM}, hallPowerW});
        for (Row row : drawing.rows) {
            row.firstRack += racksBefore;
            row.corner = row.corner + corner;
            design.rows.push_back(row);
        }
        racksBefore = design.rows.back().firstRack + design.rows.back().racks - 1;
        for (const Tray& tray : drawing.crossTrays)
            design.trays.push_back(
                {fmt::format("tray-{}", ++trays), TrayKind::Tray, tray.from + corner, tray.to + corner});
        if (halls.size() == 1)
            return;
        for (const Tray* entry : {&drawing.crossTrays.front(), &drawing.crossTrays.back()}) {
            const Point end = (streetIsSouth ? entry->to : entry->from) + corner;
            addDuct(end, {end.xM, streetYM});
            stopsOnStreet[street].push_back(end.xM);
        }
    }
    for (int avenue = 0; grid.streets() > 1 && avenue < std::max(1, grid.columns - 1); ++avenue) {
        addDuct({grid.avenueXM(avenue), grid.streetYM(0)}, {grid.avenueXM(avenue), grid.streetYM(grid.streets() - 1)});
        for (std::vector<double>& stops : stopsOnStreet)
            stops.push_back(grid.avenueXM(avenue));
    }
    for (int street = 0; street < grid.streets(); ++street) {
        const auto [west, east] = std::ranges::minmax(stopsOnStreet[street]);
        addDuct({west, grid.streetYM(street)}, {east, grid.streetYM(street)});
    }
}

} // namespace fabricscape
