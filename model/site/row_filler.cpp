#include "model/site/row_filler.h"

#include "model/base/arithmetic.h"

namespace fabricscape {

RowFiller::RowFiller(const FloorGrid& grid, std::span<const GridCell> path, Packing packing)
    : m_grid(grid), m_path(path), m_packing(packing)
{
}

bool RowFiller::place(const FloorSection& section)
{
    const bool isTidy = m_packing == Packing::Tidy;
    PlannedRacks waiting; // Switch racks wait for the row before them to fill.
    for (const RackRun& run : section) {
        if (isTidy && run.role != RunRole::Unit) {
            waiting.insert(waiting.end(), run.racks.begin(), run.racks.end());
            continue;
        }
        if (isTidy && placesInRow(run.racks, run.racks.size()).size() < run.racks.size()) {
            if (!placeRun(std::exchange(waiting, {}), true))
                return false;
        }
        if (!placeRun(run.racks, false))
            return false;
    }
    return !isTidy || placeRun(waiting, true);
}

bool RowFiller::placeRun(std::span<const PlannedRack> racks, bool wantsOwnRows)
{
    if (wantsOwnRows)
        m_rest.clear();
    while (!racks.empty()) {
        if (m_rest.empty() && !beginRow())
            return false;
        const GridCell cell = m_path[m_nextCell - 1];
        // A tidy run that needs several rows shares them evenly.
        const double rows = std::ceil(lengthOf(racks) / (m_grid.bays[cell.bay].lengthM() + halfMillimeterM));
        const std::size_t most =
            m_packing == Packing::Tidy ? divideUp(racks.size(), static_cast<std::size_t>(rows)) : racks.size();
        const std::vector<double> placesM = placesInRow(racks, most);
        for (std::size_t rack = 0; rack < placesM.size(); ++rack)
            m_placed.push_back({racks[rack], cell, placesM[rack]});
        racks = racks.subspan(placesM.size());
        if (!racks.empty() || wantsOwnRows) {
            m_rest.clear();
            continue;
        }
        const double endM = m_placed.back().xM + m_placed.back().rack.widthM;
        std::erase_if(m_rest, [&](const Span& span) { return span.toM <= endM + halfMillimeterM; });
        if (!m_rest.empty())
            m_rest.front().fromM = std::max(m_rest.front().fromM, endM);
    }
    return true;
}

bool RowFiller::beginRow()
{
    while (m_rest.empty() && m_nextCell < m_path.size())
        m_rest = m_grid.freeSpans(m_path[m_nextCell++]);
    return !m_rest.empty();
}

std::vector<double> RowFiller::placesInRow(std::span<const PlannedRack> racks, std::size_t most) const
{
    std::vector<double> placesM;
    for (Span span : m_rest) {
        while (placesM.size() < most) {
            const std::span<const PlannedRack> rest = racks.subspan(placesM.size());
            const auto last = std::ranges::find(rest, false, &PlannedRack::touchesNext);
            const std::span<const PlannedRack> together = rest.first(last - rest.begin() + 1);
            if (lengthOf(together) > span.lengthM() + halfMillimeterM)
                break;
            for (const PlannedRack& rack : together) {
                placesM.push_back(span.fromM);
                span.fromM += rack.widthM;
            }
        }
    }
    return placesM;
}

} // namespace fabricscape
