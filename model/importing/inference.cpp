#include "model/importing/inference.h"

#include "model/base/mapped.h"
#include "model/base/progress.h"
#include "model/base/quantity.h"
#include "model/fabric/port_spelling.h"
#include "model/importing/name_evidence.h"
#include "model/importing/name_pattern.h"
#include "model/importing/stated_models.h"

namespace fabricscape {

namespace {

void applyUse(const DeviceRule& rule, Wiring::Node& node)
{
    using Kind = Wiring::Kind;
    const auto become = [&](Kind kind, std::optional<Role> role) {
        // A tier or network stated in the file no longer applies once the device's kind changes.
        if (node.kind != kind) {
            node.role.reset();
            node.network.reset();
        }
        node.kind = kind;
        node.role = role ? role : node.role;
    };
    switch (rule.use) {
    case DeviceUse::Host: return become(Kind::Host, {});
    case DeviceUse::GpuHost: node.hasGpus = true; return become(Kind::Host, {});
    case DeviceUse::NoGpus:
        node.hasGpus = false;
        // A pattern such as "*mgmt*" also picks the switches of that name, which stay switches.
        return rule.isExactName ? become(Kind::Host, {}) : void();
    case DeviceUse::Switch: return become(Kind::Switch, {});
    case DeviceUse::Leaf: return become(Kind::Switch, Role::Leaf);
    case DeviceUse::Spine: return become(Kind::Switch, Role::Spine);
    case DeviceUse::Core: return become(Kind::Switch, Role::Core);
    case DeviceUse::SuperCore: return become(Kind::Switch, Role::SuperCore);
    case DeviceUse::Panel: return become(Kind::Panel, {});
    case DeviceUse::LeftOut: return become(Kind::Other, {});
    }
}

DeviceUse useOf(const Wiring::Node& node)
{
    constexpr std::array byRole{DeviceUse::Switch, DeviceUse::Leaf, DeviceUse::Spine, DeviceUse::Core,
                                DeviceUse::SuperCore};
    switch (node.kind) {
    case Wiring::Kind::Host: return node.hasGpus == false ? DeviceUse::NoGpus : DeviceUse::GpuHost;
    case Wiring::Kind::Switch: return byRole[indexOf(node.role.value_or(Role::Server))];
    case Wiring::Kind::Panel: return DeviceUse::Panel;
    case Wiring::Kind::Unknown:
    case Wiring::Kind::Other: break;
    }
    return DeviceUse::LeftOut;
}

void listDevices(const Wiring& wiring, const std::function<bool(Wiring::NodeId)>& isListed,
                 std::vector<FoundDevice>& found)
{
    const Neighbors neighbors = neighborsOf(wiring);
    for (const Wiring::NodeId id : wiring.nodes.ids())
        if (isListed(id))
            found.push_back({wiring.nodes[id].name, useOf(wiring.nodes[id]), neighbors[id.index()].size()});
}

void leaveOutWhatIsNoNetwork(Wiring& wiring, std::vector<FoundDevice>& found)
{
    std::vector<Wiring::NodeId> others;
    for (const Wiring::NodeId id : wiring.nodes.ids()) {
        Wiring::Node& node = wiring.nodes[id];
        if (node.kind == Wiring::Kind::Unknown && namesPowerOrConsole(withoutDomain(node.name)) &&
            !roleInName(node.name))
            node.kind = Wiring::Kind::Other;
        if (node.kind == Wiring::Kind::Other)
            others.push_back(id);
    }
    wiring.noteNodes(others, "device", "no part of the network, and left out with their cables.");
    const auto isNoNetwork = [&](Wiring::NodeId id) { return wiring.nodes[id].kind >= Wiring::Kind::Panel; };
    listDevices(wiring, isNoNetwork, found);
    wiring.removeNodes(isNoNetwork);
}

} // namespace

void mergeLongNames(Wiring& wiring)
{
    std::map<Wiring::NodeId, std::vector<Wiring::NodeId>> longNamesOf;
    for (const Wiring::NodeId id : wiring.nodes.ids())
        if (const std::string& name = wiring.nodes[id].name; withoutDomain(name) != name)
            if (const auto same = wiring.byKey.find(lowercase(withoutDomain(name)));
                same != wiring.byKey.end() && same->second != id)
                longNamesOf[same->second].push_back(id);
    std::map<Wiring::NodeId, Wiring::NodeId> mergedInto;
    for (const auto& [shortName, longNames] : longNamesOf)
        if (longNames.size() == 1)
            mergedInto[longNames.front()] = shortName;
    if (mergedInto.empty())
        return;
    for (Wiring::Cable& cable : wiring.cables)
        for (Wiring::End* end : {&cable.a, &cable.b})
            if (const auto merged = mergedInto.find(end->node); merged != mergedInto.end())
                end->node = merged->second;
    wiring.note(mergedInto.size(), "device", "named both with and without a domain, and taken once.");
    wiring.removeNodes([&](Wiring::NodeId id) { return mergedInto.contains(id); });
}

void makeNamesUnique(Wiring& wiring)
{
    std::unordered_map<std::string, int> lastNumbers; // Has an entry for every name that is taken.
    for (Wiring::Node& node : wiring.nodes) {
        std::ranges::replace_if(
            node.name, [](unsigned char c) { return c == ':' || c < ' '; }, '_');
        const std::string wish(trimmed(node.name).empty() ? "device" : trimmed(node.name));
        for (node.name = wish; !lastNumbers.try_emplace(lowercase(node.name), 1).second;)
            node.name = fmt::format("{}-{}", wish, ++lastNumbers[lowercase(wish)]);
    }
}

void applyDeviceRules(Wiring& wiring, const std::vector<DeviceRule>& rules)
{
    if (rules.empty())
        return;
    const std::vector<std::string> names = mapped(wiring.nodes, &Wiring::Node::name);
    std::unordered_map<std::string_view, Wiring::NodeId> byName;
    for (const Wiring::NodeId id : wiring.nodes.ids())
        byName[names[id.index()]] = id;
    for (const DeviceRule& rule : rules) {
        if (rule.isExactName) {
            if (const auto node = byName.find(rule.pattern); node != byName.end())
                applyUse(rule, wiring.nodes[node->second]);
            continue;
        }
        const std::vector<bool> isPicked = namesPickedBy(rule.pattern, names);
        if (std::find(isPicked.begin(), isPicked.end(), true) == isPicked.end())
            refuse("no device's name fits {}; the file has {}", inQuotes(rule.pattern), listedBriefly(names, 6));
        for (const Wiring::NodeId id : wiring.nodes.ids())
            if (isPicked[id.index()])
                applyUse(rule, wiring.nodes[id]);
    }
}

void inferStructure(Wiring& wiring, const ImportChoices& choices, const Catalog& shipped,
                    std::vector<FoundDevice>& found)
{
    mergeLongNames(wiring);
    makeNamesUnique(wiring);
    applyDeviceRules(wiring, choices.devices);
    dropRepeatedCables(wiring);
    tracePanels(wiring);
    leaveOutWhatIsNoNetwork(wiring, found);
    checkCancelled();
    inferKinds(wiring, shipped);
    inferNetworks(wiring, choices.keepsStrayCables);
    inferRoles(wiring);
    inferGpuHosts(wiring, shipped);
    listDevices(
        wiring, [](Wiring::NodeId) { return true; }, found);
    const bool statesGpus = std::ranges::any_of(wiring.nodes, [](const Wiring::Node& node) { return node.gpus > 0; });
    if (wiring.cables.empty() && !statesGpus)
        refuse("there is no cable between two hosts or switches");
}

void settleSpeeds(Wiring& wiring, const ImportChoices& choices, const Catalog& shipped)
{
    constexpr int usualGbps = 400;
    constexpr int fastestGbps = 6400;
    const int chosenGbps = !choices.system.empty() ? shipped.system(choices.system).adapterGbps
                           : !choices.switchPart.empty()
                               ? std::min(usualGbps, shipped.switchPart(choices.switchPart).fastestPortGbps)
                               : usualGbps;
    StatedModels models(shipped);
    std::map<int, std::size_t> assumed;
    for (Wiring::Cable& cable : wiring.cables) {
        if (cable.gbps == 0 && cable.network == Network::Management) {
            cable.gbps = 1;
        } else if (cable.gbps == 0) {
            const SwitchPart* part = models.of(wiring.nodes[cable.b.node].model).switchPart;
            const int gbps =
                choices.gbps > 0 ? choices.gbps : std::min(chosenGbps, part ? part->fastestPortGbps : chosenGbps);
            ++assumed[gbps];
            cable.isSpeedGuessed = true;
            cable.gbps = gbps;
        }
        cable.gbps = std::ceil(cable.gbps);
        if (cable.gbps > fastestGbps)
            refuse("the link from {} runs at {}, over the limit of {}", inQuotes(wiring.nodes[cable.a.node].name),
                   formatSpeed(cable.gbps), formatSpeed(fastestGbps));
    }
    for (const auto& [gbps, count] : assumed)
        wiring.note(count, "link", fmt::format("no speed is given, and {} is taken.", formatSpeed(gbps)));
}

} // namespace fabricscape
