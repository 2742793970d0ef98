#include "widgets/paint/diagrams/topology_scene.h"

#include "model/base/arithmetic.h"
#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "widgets/paint/shown_snapshot.h"

namespace fabricscape {
namespace {

using Node = TopologyScene::Node;

constexpr std::size_t mostFolds = 16;
constexpr std::size_t mostBoxes = 32;

Groups upTo(Groups groups, int level)
{
    return {groups.pod, level >= 1 ? groups.block : 0, level >= 2 ? groups.unit : 0};
}

/// Folds one tier: by rail or plane if it is in that order, then by pod, then block, then unit, then scale-up domain,
/// then runs of devices.
class TierFolder {
public:
    TierFolder(const Fabric& fabric, const TopologyScene::Tier& tier, std::size_t index)
        : m_fabric(fabric), m_tier(tier), m_index(index)
    {
    }

    std::vector<Node> fold(const std::vector<Fold>& unfolded) const
    {
        std::vector<Node> nodes = m_tier.strand ? splitByStrand() : split({{m_tier.role, 0, m_tier.devices.size()}});
        while (nodes.size() < m_tier.devices.size() && !m_tier.strand) {
            std::vector<Node> finer = splitThose(nodes, [](const Node&) { return true; });
            if (finer.size() > mostBoxes)
                break;
            nodes = std::move(finer);
        }
        const auto isOpen = [&](const Node& node) {
            return std::ranges::any_of(unfolded, [&](const Fold& open) {
                return open.role == m_tier.role ? node.fold.first <= open.first && open.last <= node.fold.last
                                                : open.groups && open.groups == node.fold.groups;
            });
        };
        for (std::size_t before = 0; before != nodes.size();) {
            before = nodes.size();
            nodes = splitThose(nodes, isOpen);
        }
        return nodes;
    }

private:
    const Groups& groupsAt(std::size_t position) const { return m_fabric.rackOf(m_tier.devices[position]).groups; }

    /// Invalid for a switch, and for a server of a torus pod.
    DomainId domainAt(std::size_t position) const
    {
        const GpuId gpu = m_fabric.devices[m_tier.devices[position]].firstGpu;
        return gpu.valid() && m_fabric.assemblyOf(gpu).valid() ? m_fabric.gpus[gpu].domain : DomainId();
    }

    template <class Wanted>
    std::vector<Node> splitThose(const std::vector<Node>& nodes, Wanted wanted) const
    {
        std::vector<Node> finer;
        for (const Node& node : nodes)
            std::ranges::copy(node.fold.size() > 1 && wanted(node) ? split(node) : std::vector{node},
                              std::back_inserter(finer));
        return finer;
    }

    std::vector<Node> splitByStrand() const
    {
        std::vector<Node> nodes;
        for (std::size_t at = 0; at < m_tier.devices.size(); ++at) {
            const std::uint8_t strand = m_fabric.devices[m_tier.devices[at]].*m_tier.strand;
            if (nodes.empty() || nodes.back().strand != strand) {
                const std::string label =
                    strand == mixed
                        ? "Shared"
                        : fmt::format("{} {}", m_tier.strand == &Device::rail ? "Rail" : "Plane", strand + 1);
                nodes.push_back({.fold = {m_tier.role, at}, .tier = m_index, .label = label, .strand = strand});
            }
            nodes.back().fold.last = at + 1;
        }
        return nodes;
    }

    std::vector<Node> split(const Node& whole) const
    {
        const auto [role, first, last, groups] = whole.fold;
        int level = 0;
        while (level < 3 && upTo(groupsAt(first), level) == upTo(groupsAt(last - 1), level))
            ++level;
        std::vector<std::size_t> starts;
        const bool byDomain = level == 3 && domainAt(first) != domainAt(last - 1);
        for (std::size_t at = first; at < last; ++at)
            if (at == first || (byDomain ? domainAt(at) != domainAt(at - 1)
                                         : level == 3 || upTo(groupsAt(at), level) != upTo(groupsAt(at - 1), level)))
                starts.push_back(at);
        const std::size_t step =
            starts.size() <= (level == 3 ? mostBoxes : mostFolds) ? 1 : divideUp(starts.size(), mostFolds);

        std::vector<Node> parts;
        for (std::size_t part = 0; part < starts.size(); part += step) {
            Node node{{role, starts[part], part + step < starts.size() ? starts[part + step] : last}, m_index};
            if (level < 3)
                node.fold.groups = {upTo(groupsAt(node.fold.first), level), upTo(groupsAt(node.fold.last - 1), level)};
            node.label = labelOf(node.fold, level);
            node.strand = whole.strand;
            parts.push_back(node);
        }
        return parts;
    }

    std::string labelOf(const Fold& fold, int level) const
    {
        if (fold.size() == 1)
            return deviceName(m_fabric, m_tier.devices[fold.first]);
        if (!fold.groups)
            return countedRole(fold.size(), fold.role);
        const auto numberOf = [&](const Groups& groups) {
            return std::array{groups.pod, groups.block, groups.unit}[level];
        };
        const std::string_view noun = namesInOrder("Pod", "Block", "Unit")[level];
        const int from = numberOf(fold.groups->first);
        const int to = numberOf(fold.groups->second);
        return to == 0      ? "Others"
               : from == to ? fmt::format("{} {}", noun, from)
                            : fmt::format("{}s {}–{}", noun, from, to);
    }

    const Fabric& m_fabric;
    const TopologyScene::Tier& m_tier;
    std::size_t m_index;
};

/// Gives each pod a column, as wide as its fullest tier needs. A tier outside the pods spans them all.
void placeNodes(const Fabric& fabric, TopologyScene& scene)
{
    const auto podsOf = [&](const Node& node) {
        return std::pair(fabric.rackOf(scene.devicesOf(node).front()).groups.pod,
                         fabric.rackOf(scene.devicesOf(node).back()).groups.pod);
    };
    std::map<std::tuple<std::size_t, int, int>, std::vector<Node*>> cells;
    for (Node& node : scene.nodes) {
        const TopologyScene::Tier& tier = scene.tiers[node.tier];
        const bool inPods = !tier.strand && fabric.rackOf(tier.devices.front()).groups.pod > 0;
        cells[std::tuple_cat(std::tuple(node.tier), inPods ? podsOf(node) : std::pair(0, 0))].push_back(&node);
    }
    std::map<int, double> widths;
    for (const Rack& rack : fabric.racks)
        if (rack.groups.pod > 0)
            widths.try_emplace(rack.groups.pod, 0);
    for (const auto& [key, nodes] : cells) {
        const auto first = widths.lower_bound(std::get<1>(key));
        const auto last = widths.upper_bound(std::get<2>(key));
        const double each = std::pow(nodes.size(), 0.7) / std::max<std::ptrdiff_t>(1, std::distance(first, last));
        std::for_each(first, last, [&](auto& entry) { entry.second = std::max(entry.second, each); });
    }
    std::map<int, double> starts;
    double total = 0;
    for (const auto& [pod, width] : widths)
        starts[pod] = std::exchange(total, total + width);

    for (const auto& [key, nodes] : cells) {
        const auto [tier, firstPod, lastPod] = key;
        const double left = firstPod > 0 ? starts[firstPod] / total : 0;
        const double right = firstPod > 0 ? (starts[lastPod] + widths[lastPod]) / total : 1;
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            nodes[index]->left = std::lerp(left, right, 1.0 * index / nodes.size());
            nodes[index]->right = std::lerp(left, right, (index + 1.0) / nodes.size());
        }
    }
}

/// Puts a tier of switches in the order of its rails or planes, if those are what is shown and it has several.
void sortByStrand(const ShownSnapshot& snapshot, TopologyScene::Tier& tier)
{
    const ViewOptions& options = snapshot.options();
    const auto strand = options.coloring == Coloring::Rail    ? &Device::rail
                        : options.coloring == Coloring::Plane ? &Device::plane
                        : options.onlyRail > 0                ? &Device::rail
                        : options.onlyPlane > 0               ? &Device::plane
                                                              : nullptr;
    const auto strandOf = [&](DeviceId device) { return snapshot.cluster->fabric.devices[device].*strand; };
    if (!strand || tier.role == Role::Server ||
        std::ranges::adjacent_find(tier.devices, std::not_equal_to(), strandOf) == tier.devices.end())
        return;
    std::ranges::stable_sort(tier.devices, {}, strandOf);
    tier.strand = strand;
}

void groupDomains(const ShownSnapshot& snapshot, TopologyScene& scene)
{
    for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
        DomainSpan domains;
        for (const DeviceId device : scene.devicesOf(scene.nodes[node]))
            domains.append(domainsOf(snapshot, device));
        if (!domains.isDrawn())
            continue;
        if (scene.domainGroups.empty() || !scene.domainGroups.back().domains.runsInto(domains))
            scene.domainGroups.push_back({node});
        scene.domainGroups.back().lastNode = node;
        scene.domainGroups.back().domains.append(domains);
    }
}

void bundleLinks(const ShownSnapshot& snapshot, TopologyScene& scene)
{
    const Fabric& fabric = snapshot.cluster->fabric;
    const LinkReader reader(snapshot);
    const std::size_t count = scene.nodes.size();
    std::vector<std::uint32_t> numberOf(count * count, 0);
    scene.deviceHeat.resize(fabric.devices.size());
    for (const LinkId id : fabric.links.ids()) {
        const Link& link = fabric.links[id];
        if (link.network != scene.network || !reader.isShown(id) || scene.nodeOf[link.a] >= count)
            continue;
        std::uint32_t& number = numberOf[scene.nodeOf[link.a] * count + scene.nodeOf[link.b]];
        if (number == 0) {
            scene.bundles.push_back({scene.nodeOf[link.a], scene.nodeOf[link.b]});
            number = scene.bundles.size();
        }
        reader.addTo(scene.bundles[number - 1].summary, id);
        for (const DeviceId end : {link.a, link.b})
            scene.deviceHeat[end] = std::max<float>(scene.deviceHeat[end], reader.heatOf(id));
    }
    std::ranges::stable_sort(scene.bundles, {}, [](const TopologyScene::Bundle& bundle) {
        return std::tuple(bundle.summary.deadLinks > 0, bundle.summary.isHotSpot, bundle.summary.heat);
    });
}

} // namespace

TopologyScene buildTopologyScene(const ShownSnapshot& snapshot)
{
    const Fabric& fabric = snapshot.cluster->fabric;
    TopologyScene scene;
    std::set<Network> inView;
    for (const Layer& layer : fabric.design->layers)
        if (!snapshot.options().hiddenLayers.contains(layer.name))
            inView.insert(layer.network);
    scene.network = inView.empty() ? Network::Compute : *inView.begin();

    std::vector<RackId> racks;
    for (const RackId rack : fabric.racks.ids())
        racks.push_back(rack);
    std::ranges::stable_sort(racks, {}, [&](RackId rack) { return fabric.racks[rack].groups; });
    std::array<std::vector<DeviceId>, enumCount<Role>> byRole;
    for (const RackId rack : racks)
        for (const DeviceId id : fabric.devicesIn(rack))
            if (const Device& device = fabric.devices[id]; device.isServer() || device.network == scene.network)
                byRole[indexOf(device.role)].push_back(id);
    for (const Role role : allOf<Role>()) {
        if (byRole[indexOf(role)].empty())
            continue;
        scene.tiers.push_back({role, std::move(byRole[indexOf(role)])});
        sortByStrand(snapshot, scene.tiers.back());
        std::ranges::copy(
            TierFolder(fabric, scene.tiers.back(), scene.tiers.size() - 1).fold(snapshot.options().unfolded),
            std::back_inserter(scene.nodes));
    }
    scene.nodeOf.resize(fabric.devices.size(), scene.nodes.size());
    for (std::size_t node = 0; node < scene.nodes.size(); ++node)
        for (const DeviceId device : scene.devicesOf(scene.nodes[node]))
            scene.nodeOf[device] = node;
    placeNodes(fabric, scene);
    bundleLinks(snapshot, scene);
    if (snapshot.options().showsScaleUp)
        groupDomains(snapshot, scene);
    return scene;
}

std::vector<Fold> withUnfolded(std::vector<Fold> unfolded, const Fold& fold)
{
    std::erase_if(unfolded, [&](const Fold& open) {
        if (open.role == fold.role)
            return open.first > fold.first || open.last < fold.last;
        if (!open.groups || !fold.groups)
            return false;
        const int level = open.groups->second.unit > 0 ? 2 : open.groups->second.block > 0 ? 1 : 0;
        return upTo(fold.groups->first, level) < open.groups->first ||
               upTo(fold.groups->second, level) > open.groups->second;
    });
    unfolded.push_back(fold);
    return unfolded;
}

Item nodeItem(const ShownSnapshot& snapshot, std::size_t node)
{
    const Node& box = snapshot.topology->nodes[node];
    Item item{ItemKind::Devices};
    for (const DeviceId device : snapshot.topology->devicesOf(box))
        item.names.push_back(deviceName(snapshot.cluster->fabric, device));
    if (box.fold.size() > 1)
        item.label = countedRole(box.fold.size(), box.fold.role) + (box.fold.groups ? " of " + box.label : "");
    return item;
}

Item bundleItem(const ShownSnapshot& snapshot, std::size_t bundle)
{
    const TopologyScene& scene = *snapshot.topology;
    const Fabric& fabric = snapshot.cluster->fabric;
    const LinkReader reader(snapshot);
    const TopologyScene::Bundle& picked = scene.bundles[bundle];
    Item item{ItemKind::Links};
    for (const DeviceId device : scene.devicesOf(scene.nodes[picked.lower]))
        for (const LinkId link : fabric.linksOf(device))
            if (fabric.links[link].a == device && scene.nodeOf[fabric.links[link].b] == picked.upper &&
                reader.isShown(link))
                item.names.push_back(linkName(fabric, link));
    if (item.names.size() > 1)
        item.label = fmt::format("{} from {} to {}", counted(item.names.size(), "link"),
                                 scene.nodes[picked.lower].label, scene.nodes[picked.upper].label);
    return item;
}

} // namespace fabricscape
