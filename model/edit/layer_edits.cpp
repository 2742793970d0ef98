#include "model/edit/layer_edits.h"

#include "model/base/error.h"
#include "model/fabric/layer_wiring.h"

#include "model/base/arithmetic.h"
#include <set>

namespace fabricscape {
namespace {

/// Whether every group of the scope that has one end of the layer has the other too.
bool scopeHasBothEnds(const Fabric& fabric, const Layer& layer, Scope scope)
{
    std::set<Groups> lower;
    std::set<Groups> upper;
    for (const Device& device : fabric.devices)
        if ((device.role == layer.from || device.role == layer.to) &&
            (device.isServer() || device.network == layer.network))
            (device.role == layer.from ? lower : upper).insert(scopeKey(fabric, device.rack, scope));
    return lower == upper;
}

/// The narrowest scope that works, so that copies of a unit or pod are wired apart.
Scope likelyScope(const Fabric& fabric, const Layer& layer)
{
    const bool hasBlocks = std::ranges::any_of(fabric.racks, [](const Rack& rack) { return rack.groups.block > 0; });
    const bool hasSuperCores = std::ranges::count(fabric.devices, Role::SuperCore, &Device::role) > 0;
    std::vector<Scope> scopes;
    if (layer.from == Role::Server)
        scopes = {Scope::Rack, Scope::Unit};
    if (layer.from <= Role::Leaf && hasBlocks)
        scopes.push_back(Scope::Block);
    if (layer.from <= Role::Leaf || (layer.from == Role::Spine && hasSuperCores))
        scopes.push_back(Scope::Pod);
    const auto found =
        std::ranges::find_if(scopes, [&](Scope scope) { return scopeHasBothEnds(fabric, layer, scope); });
    return found == scopes.end() ? Scope::Campus : *found;
}

/// For each switch at the lower end of a layer between tiers: how many ports it has free at the layer's speed, and how
/// many the layer wants. The ports of layer `replaced` count as free.
std::vector<std::pair<int, int>> freeAndWantedPorts(const Fabric& fabric, const Layer& layer, std::size_t replaced)
{
    std::vector<std::pair<int, int>> ports;
    for (const DeviceId id : fabric.devices.ids()) {
        const Device& device = fabric.devices[id];
        if (device.isServer() || device.role != layer.from || layer.from == layer.to || device.network != layer.network)
            continue;
        const SwitchPart& part = fabric.switchOf(id);
        if (part.portsAt(layer.gbps) == 0)
            continue;
        int lanesInUse = 0;
        for (const LinkId link : fabric.linksOf(id))
            if (const Link& used = fabric.links[link];
                used.layer != replaced && (used.gbps > part.fastestPortGbps) == (layer.gbps > part.fastestPortGbps))
                lanesInUse += used.lanesAt(id);
        const int all = part.portsAt(layer.gbps);
        ports.emplace_back(std::max(0, all - divideUp(lanesInUse, part.lanesFor(layer.gbps))),
                           layer.uplinks > 0 ? std::min(all, layer.uplinks) : all / 2);
    }
    return ports;
}

} // namespace

std::int64_t linksUnpluggedBy(const Fabric& fabric, const Layer& layer, std::size_t replaced)
{
    std::int64_t links = 0;
    for (const auto& [free, wanted] : freeAndWantedPorts(fabric, layer, replaced))
        links += std::max(0, wanted - free);
    return links;
}

Layer proposeLayer(const Fabric& fabric, DeviceId first, DeviceId second)
{
    const auto [lower, upper] =
        std::ranges::minmax({first, second}, {}, [&](DeviceId id) { return fabric.devices[id].role; });
    Layer layer{
        .network = fabric.devices[upper].network, .from = fabric.devices[lower].role, .to = fabric.devices[upper].role};
    if (layer.to == Role::Server)
        refuse("both of these are servers; drag from servers to leaves, or from leaves to spines");
    if (!fabric.devices[lower].isServer() && fabric.devices[lower].network != layer.network)
        refuse("these switches belong to different networks");
    layer.gbps =
        std::max(1, std::min(fabric.fastestGbps(lower, layer.network), fabric.fastestGbps(upper, layer.network)));
    for (const Layer& below : fabric.design->layers)
        if (below.network == layer.network && below.to == layer.from && fabric.switchOf(lower).uplinkCages == 0)
            layer.gbps = std::min(layer.gbps, below.gbps);
    layer.scope = likelyScope(fabric, layer);
    if (layer.network == Network::ScaleUp)
        layer.pattern = Pattern::Torus;
    else if (layer.from == layer.to)
        layer.pattern = Pattern::Ring;
    else if (layer.from == Role::Server)
        layer.pattern =
            layer.scope == Scope::Rack || layer.network != Network::Compute ? Pattern::InOrder : Pattern::Rail;
    else
        layer.pattern = layer.from == Role::Leaf ? Pattern::FullMesh : Pattern::Striped;

    for (const auto& [free, wanted] : freeAndWantedPorts(fabric, layer, fabric.layerCount()))
        if (free < (layer.uplinks > 0 ? layer.uplinks : wanted))
            layer.uplinks = std::max(1, free);

    const std::string name = usualLayerName(layer);
    layer.name = name;
    for (int number = 2; std::ranges::any_of(fabric.design->layers,
                                             [&](const Layer& other) { return sameLetters(other.name, layer.name); });
         ++number)
        layer.name = fmt::format("{} {}", name, number);
    return layer;
}

const Layer* findLayerLike(const Design& design, const Layer& layer)
{
    const auto found = std::ranges::find_if(design.layers, [&](const Layer& other) {
        return other.network == layer.network && other.from == layer.from && other.to == layer.to;
    });
    return found == design.layers.end() ? nullptr : &*found;
}

Layer proposeNextLayer(const Fabric& fabric)
{
    std::optional<Layer> another;
    for (const Network network : allOf<Network>()) {
        std::map<Role, DeviceId> examples;
        for (const DeviceId id : fabric.devices.ids())
            if (fabric.devices[id].isServer() || fabric.devices[id].network == network)
                examples.try_emplace(fabric.devices[id].role, id);
        for (auto lower = examples.begin(); lower != examples.end() && std::next(lower) != examples.end(); ++lower) {
            another = proposeLayer(fabric, lower->second, std::next(lower)->second);
            if (!findLayerLike(*fabric.design, *another))
                return *another;
        }
    }
    if (!another)
        refuse("a layer joins two kinds of device; put racks of servers and of leaves on the floor first");
    return *another;
}

} // namespace fabricscape
