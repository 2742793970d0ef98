#include "model/handover/schedule.h"

#include "model/base/progress.h"
#include "model/handover/schedule_rows.h"

namespace fabricscape {

CableSchedule::CableSchedule(const HandOverScope& scope, ScheduleSplit split)
    : m_scope(scope), m_names(scope.finished.fabric), m_panels(scope.finished.fabric, scope.finished.cabling)
{
    m_names.requireDistinctLabels();
    const Fabric& fabric = scope.finished.fabric;
    std::vector<bool> startsCables(fabric.racks.size());
    for (const Link& link : fabric.links)
        if (scope.covers(fabric.buildPhaseOf(link)))
            startsCables[fabric.devices[link.a].rack.index()] = true;
    for (const Assembly& assembly : fabric.assemblies)
        if (const RackId rack = fabric.devices[fabric.gpus[assembly.firstGpu].server].rack;
            fabric.layouts[assembly.layout]->secondTier && scope.covers(fabric.racks[rack].buildPhase))
            startsCables[rack.index()] = true;

    std::size_t racksBefore = 0;
    for (const PhysicalRow& row : m_names.rows()) {
        const HallId hall = fabric.racks[row.racks.front()].hall;
        std::string name(split == ScheduleSplit::None ? "" : hall.valid() ? m_names.hall(hall) : "Outside the halls");
        if (split == ScheduleSplit::Row)
            name += fmt::format(" row {}", m_names.rowNumber(row.racks.front()));
        for (const RackId rack : row.racks) {
            if (startsCables[rack.index()] && (m_parts.empty() || m_parts.back().name != name))
                m_parts.push_back({name, {}, racksBefore});
            if (startsCables[rack.index()]) {
                m_parts.back().racks.push_back(rack);
                ++racksBefore;
            }
        }
    }
    m_parts.resize(std::max<std::size_t>(1, m_parts.size()));
}

void CableSchedule::forEachRow(std::size_t part, const Visit& visit) const
{
    ScheduleRowMaker maker(m_scope, m_names, m_panels, visit);
    for (std::size_t done = m_parts[part].racksBefore; const RackId rack : m_parts[part].racks) {
        reportProgress(done++, m_parts.back().racksBefore + m_parts.back().racks.size());
        maker.addCablesFrom(rack);
    }
}

} // namespace fabricscape
