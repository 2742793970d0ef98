#include "model/base/arithmetic.h"
#include "model/recipe/rack_fit.h"
#include "model/recipe/rack_plan.h"
#include <utility>

/// The parts of RackPlanner that keep a scale-up domain together, and make room for its switches.
namespace fabricscape {
namespace {

/// A longer run of racks that must touch would seldom fit between a hall's columns.
constexpr int mostRacksSideBySide = 4;

} // namespace

std::vector<int> RackPlanner::serversOfRacks(int servers) const
{
    const int perRack = m_plan.serversPerRack;
    const int enclosure = serversPerEnclosure(m_plan.system);
    const int batch =
        enclosure > perRack && m_plan.serversPerBatch % enclosure == 0 ? enclosure : m_plan.serversPerBatch;
    const int together = batch <= perRack ? perRack / batch * batch : batch;
    std::vector<int> counts;
    for (int left = servers; left > 0; left -= together) {
        const int here = std::min(left, together);
        const int racks = divideUp(here, perRack);
        for (int rack = 0; rack < racks; ++rack)
            counts.push_back(m_plan.system.serversPerSystem > 1 ? std::min(perRack, here - rack * perRack)
                                                                : evenShare(here, racks, rack));
    }
    return counts;
}

bool RackPlanner::domainsStandOnCopper() const
{
    const int servers = serversPerAssembly(m_plan.system);
    return m_plan.serversPerBatch == servers && servers <= mostRacksOnCopper * m_plan.serversPerRack &&
           addedScaleUpOf(m_plan.system, m_design.parts, servers).switchRacks <= 1;
}

const AddedScaleUp& RackPlanner::addedScaleUp(int servers)
{
    const auto [known, isNew] = m_addedScaleUp.try_emplace(servers);
    if (isNew)
        known->second = addedScaleUpOf(m_plan.system, m_design.parts, servers, domainsStandOnCopper());
    return known->second;
}

PlannedRack RackPlanner::scaleUpRack(const AddedScaleUp& added, Groups groups)
{
    if (!m_scaleUpRackType) {
        m_scaleUpRackType = m_design.rackTypes.size();
        m_design.rackTypes.push_back(scaleUpSwitchRack());
    }
    RackType& type = m_design.rackTypes[*m_scaleUpRackType];
    type.powerLimitW = std::max(type.powerLimitW, std::ceil(added.switchRackW / 1000) * 1000);
    return {*m_scaleUpRackType, groups, type.widthM, added.switchRackW};
}

PlannedRacks RackPlanner::withScaleUp(const PlannedRacks& racks)
{
    if (!m_allServers)
        m_allServers = serversIn(m_plan.leafGroups);
    const int whenFull = serversPerAssembly(m_plan.system);
    PlannedRacks result;
    const int enclosure = serversPerEnclosure(m_plan.system);
    std::size_t firstOfEnclosure = 0;
    std::size_t firstOfDomain = 0;
    const auto endRun = [&](int servers, std::size_t& firstRack) {
        if (m_plan.serversPerBatch % servers == 0 && result.size() - firstRack <= mostRacksSideBySide)
            for (std::size_t index = firstRack; index + 1 < result.size(); ++index)
                result[index].touchesNext = true;
        firstRack = result.size();
    };
    for (const PlannedRack& rack : racks) {
        result.push_back(rack);
        const int before = std::exchange(m_serversSoFar, m_serversSoFar + rack.servers);
        if (m_serversSoFar == *m_allServers || rack.servers == 0 || m_serversSoFar % enclosure == 0)
            endRun(enclosure, firstOfEnclosure);
        for (int first = before / whenFull * whenFull; whenFull > 1 && first < m_serversSoFar; first += whenFull) {
            const int servers = std::min(whenFull, *m_allServers - first);
            const AddedScaleUp& added = addedScaleUp(servers);
            if (const int middle = first + std::min(servers, divideUp(servers, 2 * enclosure) * enclosure);
                before < middle && middle <= m_serversSoFar)
                for (int count = 0; count < added.switchRacks; ++count)
                    result.push_back(scaleUpRack(added, rack.groups));
        }
        if (result.back().servers == 0)
            firstOfEnclosure = result.size();
        if (m_serversSoFar == *m_allServers || rack.servers == 0 || m_serversSoFar % whenFull == 0)
            endRun(whenFull, firstOfDomain);
    }
    return result;
}

} // namespace fabricscape
