#include "model/recipe/service_networks.h"

#include "model/base/arithmetic.h"
#include "model/base/error.h"

namespace fabricscape {
namespace {

/// Returns the Ethernet switch with the cheapest ports at that speed. Chassis, co-packaged and circuit switches are
/// excluded.
const SwitchPart& cheapestEthernetSwitch(const Catalog& catalog, int gbps)
{
    const SwitchPart* best = nullptr;
    const auto perPort = [&](const SwitchPart& part) { return part.costUsd.value_or(HUGE_VAL) / part.portsAt(gbps); };
    for (const SwitchPart& part : catalog.switches)
        if (part.protocol == Protocol::Ethernet && !part.coPackaged && !part.switchesCircuits &&
            part.lineCardCages == 0 && part.fastestPortGbps >= gbps && part.slowestPortGbps <= gbps &&
            (!best || perPort(part) < perPort(*best)))
            best = &part;
    if (!best)
        refuse("no Ethernet switch among the parts runs at {} Gb/s", gbps);
    return *best;
}

} // namespace

ServiceNetwork::ServiceNetwork(Network network, FabricPlan& plan, const Catalog& catalog)
    : m_network(network), m_bank(plan.system.bankOf(network)), m_firstSet(plan.switches.size())
{
    if (m_bank.ports == 0)
        refuse("{} has no ports for a {} network", plan.system.name, nameOf(network));
    const SwitchPart& leaf = cheapestEthernetSwitch(catalog, m_bank.gbps);
    const int ports = leaf.portsAt(m_bank.gbps);
    m_uplinkGbps = leaf.uplinkCages > 0 ? leaf.uplinkGbps : m_bank.gbps;
    m_leafUplinks = leaf.uplinkCages > 0 ? std::min(2, leaf.uplinkCages) : ports / 4;
    m_leafDownlinks = leaf.uplinkCages > 0 ? ports : ports - m_leafUplinks;
    const SwitchPart& spine = cheapestEthernetSwitch(catalog, m_uplinkGbps);
    m_spinePorts = spine.portsAt(m_uplinkGbps);
    for (const Role role : {Role::Leaf, Role::Spine, Role::Core})
        plan.switches.push_back(
            {.part = role == Role::Leaf ? leaf.id : spine.id, .role = role, .network = network, .scope = Scope::Hall});
}

int ServiceNetwork::leavesFor(int servers) const
{
    // Each of a server's ports goes to a different leaf.
    return m_bank.ports * divideUp(servers, m_leafDownlinks);
}

int ServiceNetwork::spinesFor(int leaves) const
{
    return divideUp(leaves * m_leafUplinks, m_spinePorts - m_spinePorts / 4);
}

int ServiceNetwork::coresFor(int spines, int halls) const
{
    return halls > 1 || spines > m_leafUplinks ? divideUp(spines * (m_spinePorts / 4), m_spinePorts) : 0;
}

std::vector<Layer> ServiceNetwork::layersUpTo(Role top, MediaPolicy media) const
{
    // Twisted pair has no optical counterpart, so an optical media policy does not apply to it.
    std::vector<Layer> layers{{.network = m_network,
                               .scope = Scope::Hall,
                               .gbps = m_bank.gbps,
                               .media = m_bank.gbps == m_uplinkGbps ? media : MediaPolicy::Auto},
                              {.network = m_network,
                               .from = Role::Leaf,
                               .to = Role::Spine,
                               .scope = Scope::Hall,
                               .pattern = Pattern::FullMesh,
                               .gbps = m_uplinkGbps,
                               .uplinks = m_leafUplinks,
                               .media = media},
                              {.network = m_network,
                               .from = Role::Spine,
                               .to = Role::Core,
                               .pattern = Pattern::FullMesh,
                               .gbps = m_uplinkGbps,
                               .uplinks = m_spinePorts / 4,
                               .media = media}};
    layers.resize(indexOf(top));
    for (Layer& layer : layers)
        layer.name = usualLayerName(layer);
    return layers;
}

} // namespace fabricscape
