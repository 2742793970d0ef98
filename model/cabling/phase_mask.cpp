#include "model/cabling/phase_mask.h"

#include "model/design/build_phases.h"

namespace fabricscape {
namespace {

class PhaseMasker {
public:
    PhaseMasker(const Fabric& finished, const Cabling& cabling, int phase)
        : m_finished(finished), m_finishedCabling(cabling),
          m_fabric(placeEquipment(std::make_shared<const Design>(designByPhase(*finished.design, phase)))),
          m_rackIds(finished.racks.size()), m_deviceIds(finished.devices.size()), m_linkIds(finished.links.size()),
          m_bundleIds(cabling.bundles.size())
    {
    }

    CabledFabric mask()
    {
        keepDevices();
        keepBundles();
        keepLinks();
        keepSingleLinks();
        indexLinks(m_fabric);
        m_fabric.railsMeet = railsMeet(m_fabric);
        m_fabric.problems = m_finished.problems;
        m_cabling.problems = m_finishedCabling.problems;
        return {std::move(m_fabric), std::move(m_cabling)};
    }

private:
    void keepDevices()
    {
        m_cabling.trays = m_finishedCabling.trays;
        m_cabling.trays.rackStops.clear();
        m_cabling.cageMedia.reserve(m_fabric.cageCount);
        for (const RackId rack : m_fabric.racks.ids()) {
            const RackId original = findRack(m_finished.racks, m_fabric.racks[rack].number);
            m_rackIds[original] = rack;
            m_cabling.trays.rackStops.add(m_finishedCabling.trays.rackStops[original]);
            for (const DeviceId id : m_finished.devicesIn(original)) {
                const Device& device = m_finished.devices[id];
                m_deviceIds[id] = m_fabric.firstDevice[rack] + device.slot;
                m_fabric.devices[m_deviceIds[id]].plane = device.plane;
                m_fabric.devices[m_deviceIds[id]].rail = device.rail;
                const auto media = m_finishedCabling.cageMedia.begin() + device.firstCage.index();
                m_cabling.cageMedia.insert(m_cabling.cageMedia.end(), media, media + device.cages);
            }
        }
    }

    void keepBundles()
    {
        for (const BundleId id : m_finishedCabling.bundles.ids()) {
            Bundle bundle = m_finishedCabling.bundles[id];
            bundle.a = m_rackIds[bundle.a];
            bundle.b = m_rackIds[bundle.b];
            if (!bundle.a.valid() || !bundle.b.valid())
                continue;
            m_bundleIds[id] = m_cabling.bundles.add(bundle);
            for (const Leg& leg : m_finishedCabling.legsOf(id))
                m_cabling.legs.append(leg);
            m_cabling.legs.closeGroup();
        }
    }

    void keepLinks()
    {
        for (const LinkId id : m_finished.links.ids()) {
            Cable cable = m_finishedCabling.cables[id];
            cable.bundle = m_bundleIds[cable.bundle];
            if (!cable.bundle.valid())
                continue;
            Link link = m_finished.links[id];
            link.a = m_deviceIds[link.a];
            link.b = m_deviceIds[link.b];
            m_linkIds[id] = m_fabric.links.add(link);
            m_cabling.cables.add(cable);
            m_cabling.allCarry = m_cabling.allCarry && cable.carries;
            if (!m_finishedCabling.statedDelaysS.empty())
                m_cabling.statedDelaysS.add(m_finishedCabling.statedDelaysS[id]);
        }
        m_cabling.linksByBundle = Grouped<LinkId>(m_cabling.bundles.size(), [&](auto add) {
            for (const LinkId id : m_fabric.links.ids())
                add(m_cabling.cables[id].bundle.index(), id);
        });
        for (const auto& [from, to] : m_finished.circuits)
            if (m_deviceIds[from.device].valid() && m_deviceIds[to.device].valid())
                m_fabric.circuits.emplace_back(LinkEnd{m_deviceIds[from.device], from.port},
                                               LinkEnd{m_deviceIds[to.device], to.port});
    }

    void keepSingleLinks()
    {
        for (const LinkId link : m_finished.addedLinks)
            m_fabric.addedLinks.push_back(link.valid() ? m_linkIds[link] : LinkId());
        const std::size_t first = m_finished.links.size() - m_finished.linkSources.size();
        for (std::size_t index = 0; index < m_finished.linkSources.size(); ++index)
            if (m_linkIds[LinkId(first + index)].valid())
                m_fabric.linkSources.push_back(m_finished.linkSources[index]);
        for (const auto& [link, change] : m_finished.changes)
            if (m_linkIds[link].valid())
                m_fabric.changes.emplace_hint(m_fabric.changes.end(), m_linkIds[link], change);
    }

    const Fabric& m_finished;
    const Cabling& m_finishedCabling;
    Fabric m_fabric;
    Cabling m_cabling;
    /// From the ids of the finished design to the new ones, which are invalid for what is built later.
    IdVector<RackId, RackId> m_rackIds;
    IdVector<DeviceId, DeviceId> m_deviceIds;
    IdVector<LinkId, LinkId> m_linkIds;
    IdVector<BundleId, BundleId> m_bundleIds;
};

} // namespace

CabledFabric maskByPhase(const Fabric& finished, const Cabling& cabling, int phase)
{
    return PhaseMasker(finished, cabling, phase).mask();
}

} // namespace fabricscape
