#include "model/importing/host_matching.h"

#include "model/base/arithmetic.h"
#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/importing/name_evidence.h"
#include "model/importing/stated_models.h"

#include <set>

namespace fabricscape {

namespace {

constexpr int mostAdapters = 128;
constexpr std::array serviceNetworks{Network::FrontEnd, Network::Storage, Network::Management};

/// All that sets one host's part apart from another's.
struct HostShape {
    SystemId usual;
    int gpus = 0;
    int adapters = 0;
    int adapterGbps = 0;
    int domainGpus = 0;
    bool hasOwnCages = false; ///< Each adapter has its own cage, because their cables are of different media.
    std::array<int, serviceNetworks.size()> servicePorts{};
    int hostGbps = 0;

    auto operator<=>(const HostShape&) const = default;
};

std::vector<Plug*> plugsOn(Plugs plugs, Network network)
{
    std::vector<Plug*> found;
    for (Plug& plug : plugs)
        if (plug.network == network)
            found.push_back(&plug);
    return found;
}

int fastestOf(const std::vector<Plug*>& plugs)
{
    return plugs.empty() ? 0 : std::ranges::max(plugs, {}, &Plug::gbps)->gbps;
}

/// Empty unless the ports' names are distinct plain numbers, up to `highest`.
std::optional<std::vector<int>> plainNumbersOf(const std::vector<Plug*>& plugs, int highest)
{
    std::vector<int> numbers;
    for (const Plug* plug : plugs) {
        const std::optional<PortName> port = parsePort(plug->name);
        if (!port || port->part > 0 || port->number > highest || std::ranges::count(numbers, port->number) > 0)
            return std::nullopt;
        numbers.push_back(port->number);
    }
    return numbers;
}

/// The fewest adapters, from `least` on, that the GPUs can share evenly.
int evenAdapters(int least, int gpus)
{
    int adapters = std::max(1, least);
    while (gpus % adapters != 0 && adapters % gpus != 0)
        ++adapters;
    return adapters;
}

/// Turns `part`, a copy of `usual` with changed counts, into a part of its own that is scaled to its size.
void scaleSystem(SystemPart& part, const SystemPart& usual)
{
    const bool keepsItsRack = part.gpusPerServer == usual.gpusPerServer && part.domainGpus == usual.domainGpus;
    const double share = keepsItsRack ? 1 : 1.0 * part.gpusPerServer / (usual.gpusPerServer * usual.serversPerSystem);
    std::string id = fmt::format("{}-x{}", usual.id, part.gpusPerServer);
    std::string name = fmt::format("{} of {}", counted(part.gpusPerServer, "GPU"), usual.name);
    if (part.adapters() * usual.gpusPerServer != usual.adapters() * part.gpusPerServer) {
        id += fmt::format("-a{}", part.adapters());
        name += ", with " + counted(part.adapters(), "adapter");
    }
    if (part.domainGpus != part.gpusPerServer && part.domainGpus != usual.domainGpus)
        name += part.domainGpus == 1 ? ", without scale-up" : ", in domains of " + formatCount(part.domainGpus);
    markAsMade(part, id, name, share);
    if (part.gpusPerServer != usual.gpusPerServer || part.adapterGbps != usual.adapterGbps ||
        part.adapters() != usual.adapters())
        part.adaptersPerCage = 1;
    if (keepsItsRack)
        return;
    part.heightU = std::clamp(static_cast<int>(std::ceil(share * usual.serversPerSystem * usual.heightU)), 1, 40);
    part.weightKg = std::round(usual.weightKg * share);
    part.serversPerSystem = 1;
    part.scaleUpTrays = 0;
    part.rackWidthM = 0;
    // The file says nothing of scale-up switches, so they are known only for a server that is as it is sold.
    part.inside = {};
    part.scaleUpKind = ScaleUpKind::Switched;
    if (part.gpusPerServer == 0)
        static_cast<Part&>(part) = {"host",
                                    "A host without GPUs",
                                    std::nullopt,
                                    0,
                                    Grade::Estimate,
                                    {},
                                    "Imported; its price and power are not known"};
}

SystemPart systemOfShape(const HostShape& shape, const SystemPart& usual, double scaleUpGbs)
{
    SystemPart part = usual;
    part.gpusPerServer = shape.gpus;
    part.adapterGbps = shape.adapterGbps;
    if (shape.gpus != usual.gpusPerServer || shape.adapters != usual.adapters())
        part.adaptersPerServer = shape.adapters == shape.gpus ? 0 : shape.adapters;
    part.adaptersPerCage = shape.hasOwnCages ? 1 : usual.adaptersPerCage;
    part.domainGpus = shape.domainGpus;
    part.frontEndPorts = std::max(usual.frontEndPorts, shape.servicePorts[0]);
    part.storagePorts = std::max(usual.storagePorts, shape.servicePorts[1]);
    part.managementPorts = std::max(usual.managementPorts, shape.servicePorts[2]);
    part.hostGbps = std::max(usual.hostGbps, shape.hostGbps);
    if (scaleUpGbs > 0 && scaleUpGbs != usual.scaleUpGbs) {
        part.scaleUpGbs = std::clamp(scaleUpGbs, 1.0, 1e5);
        part.inside.linkGbs = 0;
        part.inside.axisGbs.clear();
    }
    if (part != usual)
        scaleSystem(part, usual);
    return part;
}

class HostMatcher {
public:
    HostMatcher(Wiring& wiring, Grouped<Plug>& plugs, const ImportChoices& choices, const Catalog& shipped)
        : m_wiring(wiring), m_plugs(plugs), m_choices(choices), m_shipped(shipped), m_models(shipped)
    {
        for (const Wiring::NodeId id : wiring.nodes.ids())
            if (wiring.isHost(id))
                m_hosts.push_back(id);
    }

    IdVector<Wiring::NodeId, std::string> match(Catalog& parts)
    {
        findPlanes();
        findFullHosts();
        std::vector<HostShape> shapes = mapped(m_hosts, [&](Wiring::NodeId id) {
            return within(inQuotes(m_wiring.nodes[id].name), [&] { return shapeOf(id); });
        });
        settleDomains(shapes);
        IdVector<Wiring::NodeId, std::string> partOf(m_wiring.nodes.size());
        std::map<HostShape, SystemId> made;
        for (std::size_t index = 0; index < m_hosts.size(); ++index) {
            const auto [entry, isNew] = made.try_emplace(shapes[index]);
            if (isNew)
                entry->second = parts.findSystem(
                    keepPart(parts.systems, systemOfShape(shapes[index], m_shipped.systems[shapes[index].usual],
                                                          m_wiring.scaleUpGbs)));
            partOf[m_hosts[index]] = parts.systems[entry->second].id;
            seatPlugs(m_plugs[m_hosts[index].index()], parts.systems[entry->second]);
        }
        return partOf;
    }

private:
    std::vector<Plug*> adaptersOf(Wiring::NodeId id) const { return plugsOn(m_plugs[id.index()], Network::Compute); }

    /// Our own lists, and SimAI's files, number a host's ports as the design does.
    bool hasOurNumbers(const Wiring::Node& node)
    {
        return node.gpus > 0 || (rackOfOurName(node.name) > 0 && m_models.of(node.model).namesWholeServer);
    }

    void findPlanes()
    {
        for (const Wiring::NodeId id : m_hosts) {
            const Wiring::Node& node = m_wiring.nodes[id];
            if (node.gpus > 0 || !hasOurNumbers(node))
                continue;
            const StatedModel& model = m_models.of(node.model);
            const int adapters = model.adapters.value_or(model.gpus.value_or(model.system->adapters()));
            for (const int number :
                 plainNumbersOf(adaptersOf(id), mostAdapters * limits::planes).value_or(std::vector<int>()))
                m_wiring.adapterPorts =
                    std::clamp(divideUp(number, std::max(1, adapters)), m_wiring.adapterPorts, limits::planes);
        }
    }

    /// Finds how many cables most GPU hosts have, what those hosts call their adapters, and how fast like hosts are.
    void findFullHosts()
    {
        constexpr std::size_t mostNamings = 16;
        std::map<std::size_t, std::size_t> cablesByCount;
        for (const Wiring::NodeId id : m_hosts) {
            const std::vector<Plug*> adapters = adaptersOf(id);
            if (m_wiring.nodes[id].hasGpus == true)
                cablesByCount[adapters.size()] += adapters.size();
            int& fastest = m_fastestOfFamily[familyOf(m_wiring.nodes[id].name)];
            fastest = std::max(fastest, fastestOf(adapters));
        }
        if (!cablesByCount.empty())
            m_usualCables =
                std::ranges::max_element(cablesByCount, {}, [](const auto& entry) { return entry.second; })->first;
        for (const Wiring::NodeId id : m_hosts)
            if (const std::vector<Plug*> adapters = adaptersOf(id);
                adapters.size() == m_usualCables && m_namings.size() < mostNamings)
                m_namings.insert(mapped(adapters, &Plug::name));
    }

    /// Picks the system by the fastest of the similarly named hosts, since one host's links may have trained at a low
    /// speed.
    SystemId usualSystem(const Wiring::Node& node)
    {
        if (!m_choices.system.empty())
            return m_shipped.findSystem(m_choices.system);
        if (const SystemPart* stated = m_models.of(node.model).system)
            return m_shipped.findSystem(stated->id);
        const int adapterGbps = m_fastestOfFamily.at(familyOf(node.name)) * m_wiring.adapterPorts;
        return m_shipped.findSystem(adapterGbps <= 200 ? "dgx-a100" : adapterGbps <= 400 ? "dgx-h100" : "dgx-b300");
    }

    /// Finds the adapters' positions from the names that fully cabled hosts use, so that a missing cable leaves a gap.
    std::optional<std::vector<int>> placesAmongFullHosts(const std::vector<Plug*>& adapters) const
    {
        for (const std::vector<std::string_view>& naming : m_namings) {
            std::vector<int> places;
            auto next = naming.begin();
            for (const Plug* plug : adapters)
                if (next = std::find(next, naming.end(), plug->name); next != naming.end())
                    places.push_back(static_cast<int>(++next - naming.begin()));
            if (places.size() == adapters.size())
                return places;
        }
        return std::nullopt;
    }

    HostShape shapeOf(Wiring::NodeId id)
    {
        const Wiring::Node& node = m_wiring.nodes[id];
        const int planes = m_wiring.adapterPorts;
        const std::vector<Plug*> plugs = adaptersOf(id);
        if (std::ssize(plugs) > mostAdapters * planes)
            refuse("it has {}, and a host has at most {} adapters; is it a switch?", counted(plugs.size(), "cable"),
                   mostAdapters);
        const int cabledGbps = plugs.empty() ? 0 : cageSpeedFor(fastestOf(plugs) * planes);
        const StatedModel& model = m_models.of(node.model);
        const bool hasGpus = node.hasGpus == true;
        const bool isWhole = hasGpus && node.gpus == 0 && (model.namesWholeServer || m_choices.wholeServers);
        HostShape shape{.usual = usualSystem(node), .adapterGbps = cabledGbps};
        const SystemPart& usual = m_shipped.systems[shape.usual];

        std::optional<std::vector<int>> numbers =
            hasOurNumbers(node) ? plainNumbersOf(plugs, mostAdapters * planes) : std::nullopt;
        const bool keepsNumbers = numbers.has_value();
        if (!numbers && isWhole)
            numbers = placesAmongFullHosts(plugs);
        int highest = 0;
        for (std::size_t index = 0; index < plugs.size(); ++index) {
            plugs[index]->port = {numbers ? (*numbers)[index] : static_cast<int>(index) + 1};
            highest = std::max(highest, plugs[index]->port.number);
        }

        const int adaptersPerGpu = node.gpus > 0 ? m_wiring.adaptersPerGpu : std::max(1, usual.adaptersOfGpu(0).count);
        const int cabled = divideUp(highest, planes);
        if (hasGpus)
            shape.gpus = std::max({1, node.gpus, isWhole ? model.gpus.value_or(usual.gpusPerServer) : 0,
                                   divideUp(cabled, adaptersPerGpu)});
        shape.adapters = hasGpus ? shape.gpus * adaptersPerGpu : cabled;
        if (isWhole && keepsNumbers)
            shape.adapters = evenAdapters(std::max(cabled, model.adapters.value_or(shape.adapters)), shape.gpus);
        else if (isWhole)
            shape.adapters = std::min(shape.adapters,
                                      evenAdapters(std::max(cabled, divideUp<int>(m_usualCables, planes)), shape.gpus));
        if (hasGpus && (isWhole || !m_choices.system.empty() || plugs.empty()))
            shape.adapterGbps = std::max(cabledGbps, usual.adapterGbps);
        const int portsPerCage = usual.adaptersPerCage * planes;
        for (std::size_t index = 1; index < plugs.size(); ++index)
            if ((plugs[index]->port.number - 1) / portsPerCage == (plugs[index - 1]->port.number - 1) / portsPerCage)
                shape.hasOwnCages = shape.hasOwnCages || plugs[index]->medium != plugs[index - 1]->medium;
        addServicePorts(m_plugs[id.index()], usual, shape);
        if (std::max(shape.gpus, shape.adapters) > mostAdapters || std::ranges::max(shape.servicePorts) > 16 ||
            shape.adapterGbps > 6400)
            refuse("a host has at most {} adapters of 6.4T, and 16 ports on each other network; is it a switch?",
                   mostAdapters);
        return shape;
    }

    static void addServicePorts(Plugs plugs, const SystemPart& usual, HostShape& shape)
    {
        shape.hostGbps = usual.hostGbps;
        for (std::size_t index = 0; index < serviceNetworks.size(); ++index) {
            const std::vector<Plug*> bank = plugsOn(plugs, serviceNetworks[index]);
            shape.servicePorts[index] = static_cast<int>(bank.size());
            if (serviceNetworks[index] != Network::Management)
                shape.hostGbps = std::max(shape.hostGbps, fastestOf(bank));
        }
    }

    void settleDomains(std::vector<HostShape>& shapes) const
    {
        std::map<int, int> gpusOfDomain;
        for (std::size_t index = 0; index < m_hosts.size(); ++index)
            gpusOfDomain[m_wiring.nodes[m_hosts[index]].domain] += shapes[index].gpus;
        for (std::size_t index = 0; index < m_hosts.size(); ++index) {
            HostShape& shape = shapes[index];
            const SystemPart& usual = m_shipped.systems[shape.usual];
            const int domain = m_wiring.nodes[m_hosts[index]].domain;
            if (shape.gpus == 0 || m_wiring.rulesOutScaleUp)
                shape.domainGpus = 1;
            else if (domain > 0 && gpusOfDomain[domain] % shape.gpus == 0 && gpusOfDomain[domain] <= mostDomainGpus)
                shape.domainGpus = gpusOfDomain[domain];
            else
                shape.domainGpus = shape.gpus == usual.gpusPerServer ? usual.domainGpus : shape.gpus;
        }
    }

    /// Notes each plug's cage, and gives those of the service networks their ports.
    void seatPlugs(Plugs plugs, const SystemPart& part)
    {
        const int portsPerCage = part.adaptersPerCage * m_wiring.adapterPorts;
        for (Plug* plug : plugsOn(plugs, Network::Compute)) {
            plug->portsInCage = portsPerCage;
            plug->cageGbps = part.adapterGbps * part.adaptersPerCage;
        }
        for (const Network network : serviceNetworks) {
            const PortBank bank = part.bankOf(network);
            for (int cage = bank.firstCage; Plug * plug : plugsOn(plugs, network)) {
                plug->port = {cage++ * portsPerCage + 1};
                plug->cageGbps = bank.gbps;
                m_wiring.cables[plug->cable].gbps = std::min(plug->gbps, bank.gbps);
            }
        }
    }

    Wiring& m_wiring;
    Grouped<Plug>& m_plugs;
    const ImportChoices& m_choices;
    const Catalog& m_shipped;
    StatedModels m_models;
    std::vector<Wiring::NodeId> m_hosts;
    std::size_t m_usualCables = 0;
    std::unordered_map<std::string, int> m_fastestOfFamily;
    std::set<std::vector<std::string_view>> m_namings; ///< The adapters' names of hosts that have the usual cables.
};

} // namespace

IdVector<Wiring::NodeId, std::string> matchHosts(Wiring& wiring, Grouped<Plug>& plugs, const ImportChoices& choices,
                                                 const Catalog& shipped, Catalog& parts)
{
    return HostMatcher(wiring, plugs, choices, shipped).match(parts);
}

} // namespace fabricscape
