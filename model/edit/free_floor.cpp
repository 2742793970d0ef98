#include "model/edit/free_floor.h"

#include "model/edit/rack_edits.h"

namespace fabricscape {
namespace {

/// No rack is larger than a cell, so only the cells next to an area can hold a rack that overlaps it.
constexpr double cellM = 10;

int cellOf(double meters)
{
    return static_cast<int>(std::floor(meters / cellM));
}

} // namespace

FreeFloor::FreeFloor(const Design& design) : m_design(design)
{
    for (const Rack& rack : placeRacks(design))
        take(rack.bounds);
}

void FreeFloor::take(const Box& area)
{
    m_byCell.emplace(std::pair(cellOf(area.xM), cellOf(area.yM)), area);
}

bool FreeFloor::isFree(const Box& area) const
{
    for (int x = cellOf(area.xM) - 1; x <= cellOf(area.rightM()); ++x)
        if (std::any_of(m_byCell.lower_bound({x, cellOf(area.yM) - 1}),
                        m_byCell.upper_bound({x, cellOf(area.bottomM())}),
                        [&](const auto& entry) { return entry.second.overlaps(area); }))
            return false;
    return std::ranges::none_of(m_design.halls, [&](const Hall& hall) {
        return std::ranges::any_of(
            hall.keepOuts, [&](const Box& keepOut) { return keepOut.moved(hall.bounds.corner()).overlaps(area); });
    });
}

Box FreeFloor::placeNear(Point wish, const Rack& beside, const RackType& type) const
{
    constexpr double stepM = 0.2;
    constexpr double clearAisleM = 1.1;
    const bool east = beside.direction == Direction::East;
    const auto oriented = [&](double alongM, double acrossM) {
        return east ? Point{alongM, acrossM} : Point{acrossM, alongM};
    };
    const Point offset = wish - beside.bounds.center();
    const double startM = std::round((east ? offset.xM : offset.yM) / stepM) * stepM;
    const auto firstRow = static_cast<int>(std::lround((east ? offset.yM : offset.xM) / standard::rowPitchM));
    // A row away counts as twice its distance, since a cable must go around to reach it.
    const auto stepsPerRow = static_cast<int>(2 * standard::rowPitchM / stepM);
    const Box* walls = beside.hall.valid() ? &m_design.halls[beside.hall.index()].bounds : nullptr;
    const int stepsInHall = walls ? static_cast<int>(std::min(2 * (walls->widthM + walls->depthM), 400.0) / stepM) : 0;
    for (const bool staysInside : {true, false}) {
        for (int steps = 0; !staysInside || steps < stepsInHall; ++steps) {
            for (int rows = -steps / stepsPerRow; rows <= steps / stepsPerRow; ++rows) {
                for (const int way : {1, -1}) {
                    const Point corner =
                        beside.bounds.corner() + oriented(startM + way * (steps - std::abs(rows) * stepsPerRow) * stepM,
                                                          (firstRow + rows) * standard::rowPitchM);
                    const Box place = footprint(type, corner, beside.direction);
                    if ((!staysInside || walls->contains(place.grown(standard::tileM))) &&
                        isFree(place.moved(oriented(0, -clearAisleM)).united(place.moved(oriented(0, clearAisleM)))))
                        return place;
                }
            }
        }
    }
    return {};
}

} // namespace fabricscape
