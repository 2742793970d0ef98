#include "model/recipe/hall_plan.h"

#include "model/base/arithmetic.h"
#include "model/design/racks.h"

#include <numeric>

namespace fabricscape {
namespace {

using Strip = std::span<const PlannedRack>;

constexpr double wallM = 3.0;
constexpr double sectionGapM = 1.5;
constexpr double rackDepthM = 1.2;
constexpr int mostBays = 16;

double lengthOf(Strip racks)
{
    return std::accumulate(racks.begin(), racks.end(), 0.0,
                           [](double sum, const PlannedRack& rack) { return sum + rack.widthM; });
}

/// How many racks a row would have if `racks` stood in one block of a pleasing shape.
int naturalRowLength(std::size_t racks)
{
    return std::clamp(static_cast<int>(std::sqrt(racks * pleasingAspect * standard::rowPitchM / standard::tileM)) + 1,
                      1, standard::racksPerRow);
}

/// A section's units in rows of at most `most` racks. Only a unit longer than a row is cut.
std::vector<PlannedRacks> rowsOf(const Section& section, int most)
{
    const int units = static_cast<int>(section.units.size());
    const int fit = std::max(1, most / static_cast<int>(section.units.front().size()));
    // Units of one rack go in pairs, so that no scale-up domain of two racks is parted.
    const int step = section.units.front().size() == 1 && fit > 1 ? 2 : 1;
    int perRow = fit / step * step;
    while (perRow > step && units % perRow != 0)
        perRow -= step;
    if (2 * perRow <= fit)
        perRow = fit / step * step;

    std::vector<PlannedRacks> rows;
    for (int unit = 0; unit < units; ++unit) {
        const PlannedRacks& racks = section.units[unit];
        // Pieces are even, so that no scale-up domain of two racks is parted.
        const std::size_t piece =
            2 * divideUp(racks.size(), 2 * divideUp<std::size_t>(racks.size(), standard::racksPerRow));
        for (std::size_t rack = 0; rack < racks.size(); ++rack) {
            if (rack == 0 ? unit % perRow == 0 : rack % piece == 0)
                rows.emplace_back();
            rows.back().push_back(racks[rack]);
        }
    }
    return rows;
}

/// A hall is bays side by side, each one row long, with a cross tray in every aisle between them.
class HallDrawer {
public:
    HallDrawer(const HallContents& contents, const std::vector<RackType>& types) : m_contents(contents), m_types(types)
    {
        std::size_t racks = contents.band.size();
        for (const Section& section : contents.sections)
            for (const PlannedRacks& unit : section.units)
                racks += unit.size();
        double longestM = contents.sections.empty() ? naturalRowLength(racks) * standard::tileM : 0;
        for (const Section& section : contents.sections) {
            m_rows.push_back(rowsOf(section, naturalRowLength(racks)));
            for (const PlannedRacks& row : m_rows.back())
                longestM = std::max(longestM, lengthOf(row));
        }
        m_bayM = std::ceil(std::max(longestM, standard::networkRackWidthM) / standard::tileM - 1e-6) * standard::tileM;
        chooseGrid();
    }

    HallDrawing draw()
    {
        const int sections = static_cast<int>(m_rows.size());
        const int gridRows = divideUp(sections, m_columns);
        const int bandAfter = divideUp(gridRows, 2);
        const double bandM = bandDepthM(m_columns * m_sectionBays);
        const double cellM = cellDepthM(m_sectionBays);
        for (int index = 0; index < sections; ++index) {
            const int gridRow = index / m_columns;
            drawSection(index, index % m_columns * m_sectionBays,
                        wallM + gridRow * cellM + (gridRow >= bandAfter ? bandM : 0));
        }
        drawBand(m_contents.band, 0, m_columns * m_sectionBays, wallM + bandAfter * cellM);

        const auto [north, south] =
            std::ranges::minmax(m_drawing.rows, {}, [](const Row& row) { return row.corner.yM; });
        const int bays = m_columns * m_sectionBays;
        for (int aisle = 0; aisle <= bays; ++aisle) {
            const Point top =
                Point{bayStartM(aisle), north.corner.yM} - Point{standard::crossAisleM / 2, standard::trayOffsetM};
            m_drawing.crossTrays.push_back(
                {.from = top, .to = top + Point{0, std::max(south.corner.yM - north.corner.yM, standard::tileM)}});
        }
        m_drawing.widthM = roundedToMillimeter(bayStartM(bays));
        m_drawing.depthM = roundedToMillimeter(south.corner.yM + rackDepthM + standard::crossAisleM);
        return m_drawing;
    }

private:
    double bayStartM(int bay) const { return standard::crossAisleM + bay * (m_bayM + standard::crossAisleM); }

    int bandStrips(const PlannedRacks& band) const
    {
        return divideUp(static_cast<int>(band.size()), static_cast<int>(m_bayM / standard::networkRackWidthM + 1e-6));
    }

    double bandDepthM(int bays) const
    {
        return m_contents.band.empty()
                   ? 0
                   : divideUp(bandStrips(m_contents.band), bays) * standard::rowPitchM + sectionGapM;
    }

    double cellDepthM(int bays) const
    {
        int rows = 0;
        for (std::size_t index = 0; index < m_rows.size(); ++index)
            rows = std::max(rows, divideUp(static_cast<int>(m_rows[index].size()), bays) +
                                      divideUp(bandStrips(m_contents.sections[index].band), bays));
        return rows * standard::rowPitchM + sectionGapM;
    }

    /// Picks the bays a section and the sections a row that give a well-shaped hall with little empty floor.
    void chooseGrid()
    {
        const int sections = static_cast<int>(m_rows.size());
        const int strips = sections > 0 ? static_cast<int>(m_rows.front().size()) : bandStrips(m_contents.band);
        double best = std::numeric_limits<double>::infinity();
        for (int bays = 1; bays <= std::min(mostBays, strips); ++bays) {
            for (int columns = 1; columns <= std::max(1, sections); ++columns) {
                const int gridRows = divideUp(sections, columns);
                const double depthM = 2 * wallM + gridRows * cellDepthM(bays) + bandDepthM(bays * columns);
                const double filled = 1.0 * strips / (divideUp(strips, bays) * bays) *
                                      (sections > 0 ? 1.0 * sections / (gridRows * columns) : 1);
                const double sectionShape = sections > 1 ? std::abs(std::log(bayStartM(bays) / cellDepthM(bays))) : 0;
                const double flaws = std::abs(std::log(bayStartM(bays * columns) / depthM / pleasingAspect)) +
                                     3 * (1 - filled) + sectionShape / 4;
                if (flaws < best)
                    std::tie(best, m_sectionBays, m_columns) = std::tuple(flaws, bays, columns);
            }
        }
    }

    void drawSection(int index, int firstBay, double topM)
    {
        const std::vector<PlannedRacks>& rows = m_rows[index];
        const PlannedRacks& band = m_contents.sections[index].band;
        const int bandAfter = divideUp(divideUp(static_cast<int>(rows.size()), m_sectionBays), 2);
        const int bandRows = divideUp(bandStrips(band), m_sectionBays);
        for (int strip = 0; strip < std::ssize(rows); ++strip) {
            const int row = strip / m_sectionBays;
            drawStrip(rows[strip], {bayStartM(firstBay + strip % m_sectionBays),
                                    topM + (row + (row >= bandAfter ? bandRows : 0)) * standard::rowPitchM});
        }
        drawBand(band, firstBay, m_sectionBays, topM + bandAfter * standard::rowPitchM);
    }

    /// Switch racks stand as near the middle of their bays as they can, which keeps their cables short.
    void drawBand(const PlannedRacks& band, int firstBay, int bays, double topM)
    {
        int strips = bandStrips(band);
        if (strips % 2 != bays % 2 && strips < bays && strips < std::ssize(band))
            ++strips;
        std::size_t first = 0;
        for (int strip = 0; strip < strips; ++strip) {
            const int row = strip / bays;
            const int bay = (bays - std::min(bays, strips - row * bays)) / 2 + strip % bays;
            const Strip racks(band.data() + first, evenShare(std::ssize(band), strips, strip));
            const double spareM = m_bayM - lengthOf(racks);
            const double insetM = 2 * bay + 1 < bays ? spareM : 2 * bay + 1 == bays ? spareM / 2 : 0;
            drawStrip(racks, {bayStartM(firstBay + bay) + insetM, topM + row * standard::rowPitchM});
            first += racks.size();
        }
    }

    void drawStrip(Strip racks, Point corner)
    {
        const PlannedRack* previous = nullptr;
        for (const PlannedRack& rack : racks) {
            if (previous && previous->type == rack.type && previous->groups == rack.groups &&
                previous->plane == rack.plane)
                ++m_drawing.rows.back().racks;
            else
                m_drawing.rows.push_back({.firstRack = m_nextRack,
                                          .type = m_types[rack.type].name,
                                          .corner = corner + Point{},
                                          .groups = rack.groups,
                                          .plane = rack.plane});
            ++m_nextRack;
            corner.xM += rack.widthM;
            previous = &rack;
        }
    }

    const HallContents& m_contents;
    const std::vector<RackType>& m_types;
    std::vector<std::vector<PlannedRacks>> m_rows; ///< By section.
    double m_bayM = 0;
    int m_sectionBays = 1;
    int m_columns = 1;
    int m_nextRack = 1;
    HallDrawing m_drawing;
};

} // namespace

HallDrawing drawHall(const HallContents& contents, const std::vector<RackType>& types)
{
    return HallDrawer(contents, types).draw();
}

} // namespace fabricscape
