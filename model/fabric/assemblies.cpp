#include "model/fabric/assemblies.h"

#include "model/base/error.h"
#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/parts/system_inside.h"

namespace fabricscape {
namespace {

class AssemblyFormer {
public:
    explicit AssemblyFormer(Fabric& fabric)
        : m_fabric(fabric),
          m_enclosureGpus(mapped(fabric.parts().systems, [](const SystemPart& part) { return insideOf(part).gpus; }))
    {
    }

    void form()
    {
        for (const RackId rack : m_fabric.racks.ids()) {
            m_startsRack = true;
            for (const DeviceId device : m_fabric.devicesIn(rack))
                for (const GpuId gpu : m_fabric.gpusOf(device))
                    add(gpu, SystemId(m_fabric.devices[device].part));
        }
        closeAssembly();
    }

private:
    void add(GpuId gpu, SystemId id)
    {
        const SystemPart& system = m_fabric.parts().systems[id];
        const int mostGpus = m_enclosureGpus[id.index()];
        const bool endsWithRack = mostGpus == system.gpusPerServer * system.serversPerSystem;
        const bool startsEnclosure =
            m_enclosures.empty() || id != m_system || m_enclosures.back() == mostGpus || (m_startsRack && endsWithRack);
        m_startsRack = false;
        if (startsEnclosure && (id != m_system || std::ssize(m_enclosures) == enclosuresPerDomain(system)))
            closeAssembly();
        m_system = id;
        if (system.isTorusPod()) {
            m_fabric.gpus[gpu].domain = m_fabric.domains.add({gpu, 1});
            return;
        }
        const bool startsAssembly = m_enclosures.empty();
        if (startsAssembly)
            m_fabric.assemblies.add({gpu});
        if (startsEnclosure)
            m_enclosures.push_back(0);
        if (startsAssembly || m_fabric.domains.back().gpus == system.domainGpus)
            m_fabric.domains.add({gpu, 0, AssemblyId(m_fabric.assemblies.size() - 1)});
        ++m_enclosures.back();
        ++m_fabric.domains.back().gpus;
        m_fabric.gpus[gpu].domain = DomainId(m_fabric.domains.size() - 1);
    }

    void closeAssembly()
    {
        if (m_enclosures.empty())
            return;
        std::map<std::vector<int>, std::uint32_t>& layouts = m_layouts[m_system];
        const auto [known, isNew] = layouts.try_emplace(m_enclosures, m_fabric.layouts.size());
        if (isNew) {
            const SystemPart& system = m_fabric.parts().systems[m_system];
            m_fabric.layouts.push_back(std::make_shared<const InsideLayout>(
                wireInside(system, m_enclosures, m_fabric.parts().scaleUpCableGbps(system))));
            m_links += m_fabric.layouts.back()->links.size();
            if (m_links > limits::insideLinks)
                refuse("the scale-up domains that differ from each other have over the limit of {} links",
                       formatCount(limits::insideLinks));
        }
        m_fabric.assemblies.back().layout = known->second;
        m_enclosures.clear();
    }

    Fabric& m_fabric;
    std::vector<int> m_enclosureGpus; ///< GPUs per enclosure, by system.
    SystemId m_system;
    std::vector<int> m_enclosures; ///< The GPUs in each enclosure of the open assembly.
    bool m_startsRack = false;
    std::map<SystemId, std::map<std::vector<int>, std::uint32_t>> m_layouts;
    std::size_t m_links = 0;
};

} // namespace

void formAssemblies(Fabric& fabric)
{
    AssemblyFormer(fabric).form();
}

std::vector<RackId> racksOf(const Fabric& fabric, AssemblyId assembly, Places gpus)
{
    std::vector<RackId> racks;
    for (const GpuId gpu : IdRange(fabric.assemblies[assembly].firstGpu + gpus.first, gpus.count))
        if (const RackId rack = fabric.devices[fabric.gpus[gpu].server].rack; racks.empty() || racks.back() != rack)
            racks.push_back(rack);
    return racks;
}

std::vector<AssemblyId> assembliesIn(const Fabric& fabric, RackId rack)
{
    if (const auto owner = fabric.switchRacks.find(rack); owner != fabric.switchRacks.end())
        return {owner->second};
    std::vector<AssemblyId> assemblies;
    for (const DeviceId device : fabric.devicesIn(rack))
        for (const GpuId gpu : fabric.gpusOf(device))
            if (const AssemblyId assembly = fabric.assemblyOf(gpu);
                assembly.valid() && (assemblies.empty() || assemblies.back() != assembly))
                assemblies.push_back(assembly);
    return assemblies;
}

} // namespace fabricscape
