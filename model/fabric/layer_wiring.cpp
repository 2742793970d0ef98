#include "model/fabric/layer_wiring.h"

#include "model/base/progress.h"
#include "model/fabric/patterns.h"

#include <numeric>

namespace fabricscape {
namespace {

struct ScopeDevices {
    std::vector<DeviceId> lower;
    std::vector<DeviceId> upper;
};

std::map<Groups, ScopeDevices> devicesByScope(const Fabric& fabric, const Layer& layer)
{
    std::map<Groups, ScopeDevices> scopes;
    for (const RackId rack : fabric.racks.ids()) {
        ScopeDevices* scope = nullptr;
        for (const DeviceId id : fabric.devicesIn(rack)) {
            const Device& device = fabric.devices[id];
            if ((device.role != layer.from && device.role != layer.to) ||
                (!device.isServer() && device.network != layer.network))
                continue;
            scope = scope ? scope : &scopes[scopeKey(fabric, rack, layer.scope)];
            (device.role == layer.from ? scope->lower : scope->upper).push_back(id);
        }
    }
    return scopes;
}

/// Gives the upper switches their plane and rail, and their places among themselves.
void assignStandings(LayerWirer& wirer, Devices upper, Standing standing)
{
    standing.position = 0;
    for (const DeviceId device : upper) {
        wirer.open(device);
        wirer.standing(device) = standing;
        ++standing.position;
    }
}

/// A plane and a rail. Switches that differ in either are not wired to the same switch above.
using Track = std::pair<std::uint8_t, std::uint8_t>;

/// Assigns the upper switches to the tracks, which must be sorted. If no switch states its plane, every track gets an
/// equal run of them. Otherwise a switch keeps the plane that it states, the rest go to the planes that have the
/// fewest, and each plane's switches are divided equally among its rails.
std::vector<std::vector<DeviceId>> dealAmong(const LayerWirer& wirer, Devices upper, const std::vector<Track>& tracks)
{
    const auto statedPlaneOf = [&](DeviceId device) {
        return wirer.layer().joinsPlanes ? std::nullopt : wirer.fabric().statedPlaneOf(device);
    };
    std::vector<std::vector<DeviceId>> dealt;
    const auto dealEvenly = [&](Devices devices, std::size_t runs) {
        for (std::size_t index = 0; index < runs; ++index) {
            const Devices run = evenRun(devices, runs, index);
            dealt.emplace_back(run.begin(), run.end());
        }
    };
    if (std::ranges::none_of(upper, [&](DeviceId device) { return statedPlaneOf(device).has_value(); })) {
        dealEvenly(upper, tracks.size());
        return dealt;
    }

    std::map<std::uint8_t, std::vector<DeviceId>> byPlane;
    for (const Track& track : tracks)
        byPlane.try_emplace(track.first);
    for (const DeviceId device : upper)
        if (const auto plane = statedPlaneOf(device); plane && byPlane.contains(*plane))
            byPlane[*plane].push_back(device);
    for (const DeviceId device : upper)
        if (!statedPlaneOf(device))
            std::ranges::min_element(byPlane, {}, [](const auto& entry) {
                return entry.second.size();
            })->second.push_back(device);
    for (auto& [plane, devices] : byPlane) {
        std::ranges::sort(devices);
        dealEvenly(devices, std::ranges::count(tracks, plane, &Track::first));
    }
    return dealt;
}

void wireServers(LayerWirer& wirer, const ScopeDevices& scope)
{
    std::vector<Track> planes;
    planes.reserve(wirer.layer().planes);
    for (int plane = 0; plane < wirer.layer().planes; ++plane)
        planes.emplace_back(plane, 0);
    const std::vector<std::vector<DeviceId>> dealt = dealAmong(wirer, scope.upper, planes);
    for (int plane = 0; plane < wirer.layer().planes; ++plane) {
        const Devices leaves = dealt[plane];
        assignStandings(wirer, leaves, {.plane = static_cast<std::uint8_t>(plane)});
        if (leaves.empty())
            wirer.fallShort(scope.upper.front(), std::ssize(scope.lower) * wirer.adaptersOf(scope.lower.front()));
        else
            (wirer.layer().pattern == Pattern::Rail ? wireRails : wireInOrder)(wirer, scope.lower, leaves, plane);
    }
}

/// Each plane among the lower switches, and each rail if they are kept apart, gets upper switches of its own.
void wireSwitches(LayerWirer& wirer, const ScopeDevices& scope)
{
    std::map<Track, std::vector<DeviceId>> lowerByTrack;
    for (const DeviceId device : scope.lower)
        lowerByTrack[{wirer.layer().joinsPlanes ? 0 : wirer.standing(device).plane,
                      wirer.layer().railsApart ? wirer.standing(device).rail : 0}]
            .push_back(device);
    std::vector<Track> tracks;
    tracks.reserve(lowerByTrack.size());
    for (const auto& entry : lowerByTrack)
        tracks.push_back(entry.first);
    const std::vector<std::vector<DeviceId>> dealt = dealAmong(wirer, scope.upper, tracks);
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        const Devices lower = lowerByTrack[tracks[index]];
        const Devices upper = dealt[index];
        assignStandings(wirer, upper, {.plane = tracks[index].first, .rail = tracks[index].second});
        if (upper.empty())
            wirer.fallShort(scope.upper.front(), std::ssize(lower) * wirer.beginUplinks(lower.front()));
        else
            (wirer.layer().pattern == Pattern::Striped ? wireStriped : wireFullMesh)(wirer, lower, upper);
    }
}

/// Peers are wired within their planes.
void wirePeers(LayerWirer& wirer, const ScopeDevices& scope)
{
    std::map<std::uint8_t, std::vector<DeviceId>> byPlane;
    for (const DeviceId device : scope.lower) {
        wirer.open(device);
        byPlane[wirer.standing(device).plane].push_back(device);
    }
    const Pattern pattern = wirer.layer().pattern;
    for (const auto& entry : byPlane)
        (pattern == Pattern::AllPairs ? wireAllPairs
         : pattern == Pattern::Ring   ? wireRing
                                      : wireDragonfly)(wirer, entry.second);
}

void wireScope(LayerWirer& wirer, const ScopeDevices& scope)
{
    const Layer& layer = wirer.layer();
    if (layer.from == layer.to) {
        wirePeers(wirer, scope);
    } else if (scope.lower.empty() || scope.upper.empty()) {
        return;
    } else if (layer.pattern == Pattern::Torus) {
        assignStandings(wirer, scope.upper, {});
        wireTorus(wirer, scope.lower, scope.upper);
    } else {
        (layer.from == Role::Server ? wireServers : wireSwitches)(wirer, scope);
    }
}

} // namespace

Groups scopeKey(const Fabric& fabric, RackId rack, Scope scope)
{
    const Rack& placed = fabric.racks[rack];
    switch (scope) {
    case Scope::Rack: return {placed.number};
    case Scope::Unit: return placed.groups;
    case Scope::Block: return {placed.groups.pod, placed.groups.block};
    case Scope::Pod: return {placed.groups.pod};
    case Scope::Hall: return {static_cast<int>(placed.hall.index())};
    case Scope::Campus: break;
    }
    return {};
}

bool goesByDistance(const Design& design, Network network)
{
    return std::ranges::any_of(design.layers, [&](const Layer& layer) {
        return layer.network == network && layer.pattern == Pattern::InOrder && layer.scope != Scope::Rack;
    });
}

void wireLayers(Fabric& fabric, PortLedger& ports, const Fabric* unmoved)
{
    const std::vector<Layer>& layers = fabric.design->layers;
    std::vector<std::size_t> order(layers.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return layers[index].from; });
    // Each tier has about one link per GPU and plane. Part-filled switches add some, as they get all their uplinks.
    const std::size_t likelyLinks = fabric.gpus.size() * fabric.planes * std::min<std::size_t>(layers.size(), 4);
    fabric.links.reserve(std::min<std::size_t>(likelyLinks + likelyLinks / 8, limits::links));

    IdVector<DeviceId, Standing> standings(fabric.devices.size());
    for (const DeviceId device : fabric.devices.ids())
        if (!fabric.devices[device].isServer())
            standings[device].plane = fabric.statedPlaneOf(device).value_or(0);
    for (const std::size_t index : order) {
        checkCancelled();
        if (const Network network = layers[index].network;
            unmoved && network != Network::ScaleUp && !goesByDistance(*fabric.design, network)) {
            const auto first = std::ranges::find(unmoved->links, index, &Link::layer);
            fabric.links.insert(
                fabric.links.end(), first,
                std::find_if(first, unmoved->links.end(), [&](const Link& link) { return link.layer != index; }));
            continue;
        }
        LayerWirer wirer(fabric, ports, standings, index);
        for (const auto& entry : devicesByScope(fabric, layers[index]))
            wireScope(wirer, entry.second);
        wirer.reportProblems();
    }
}

} // namespace fabricscape
