#include "model/importing/part_matching.h"

#include "model/base/progress.h"
#include "model/base/quantity.h"
#include "model/importing/host_matching.h"
#include "model/importing/stated_media.h"
#include "model/importing/stated_models.h"
#include "model/importing/switch_matching.h"

#include <set>

namespace fabricscape {

namespace {

/// Groups the plugs by node. A host's plugs are sorted by name.
Grouped<Plug> plugsOf(const Wiring& wiring)
{
    Grouped<Plug> plugs(wiring.nodes.size(), [&](auto add) {
        for (std::size_t index = 0; index < wiring.cables.size(); ++index)
            for (const Wiring::Cable& cable = wiring.cables[index]; const Wiring::End* end : {&cable.a, &cable.b})
                add(end->node.index(),
                    Plug{index, end == &cable.a ? 0U : 1U, end->port, end->port.empty() ? end->sortsAs : end->port,
                         static_cast<int>(cable.gbps), *cable.network, cable.medium});
    });
    for (const Wiring::NodeId id : wiring.nodes.ids())
        if (wiring.isHost(id))
            std::ranges::stable_sort(plugs[id.index()], naturallyBefore, &Plug::sortsAs);
    return plugs;
}

void matchSwitches(const Wiring& wiring, Grouped<Plug>& plugs, const ImportChoices& choices, const Catalog& shipped,
                   MatchedParts& matched)
{
    StatedModels models(shipped);
    const SwitchPart* chosen = choices.switchPart.empty() ? nullptr : &shipped.switchPart(choices.switchPart);
    // One switch of a known model decides the protocol of its whole network.
    std::array<Protocol, enumCount<Network>> protocols{};
    protocols.fill(wiring.protocol.value_or(Protocol::Ethernet));
    protocols[indexOf(Network::Management)] = Protocol::Ethernet;
    for (const Wiring::Node& node : wiring.nodes)
        if (const SwitchPart* stated = models.of(node.model).switchPart; stated && node.network)
            protocols[indexOf(*node.network)] = stated->protocol;
    if (chosen)
        protocols[indexOf(Network::Compute)] = chosen->protocol;
    for (const Wiring::NodeId id : wiring.nodes.ids()) {
        const Wiring::Node& node = wiring.nodes[id];
        if (wiring.isHost(id))
            continue;
        checkCancelled();
        const SwitchClues clues{models.of(node.model).switchPart, node.network == Network::Compute ? chosen : nullptr,
                                protocols[indexOf(*node.network)], rackOfOurName(node.name) > 0, node.switchPorts};
        matched.partOf[id] = within(inQuotes(node.name), [&] {
            return keepPart(matched.parts.switches, matchSwitch(clues, plugs[id.index()], shipped));
        });
    }
}

/// A file may state a medium at a speed that no shipped part has, such as an active optical cable of 200G.
void addMissingMedia(Wiring& wiring, const Grouped<Plug>& plugs, Catalog& parts)
{
    std::vector<std::array<MediumNeed, 2>> byCable(wiring.cables.size());
    for (const Plug& plug : plugs.values())
        if (plug.medium)
            byCable[plug.cable][plug.side] = {*plug.medium, plug.gbps,
                                              std::min(plug.cageGbps, plug.gbps * plug.portsInCage), plug.cageGbps};
    std::set<MediumNeed> needs;
    for (const auto& [atA, atB] : byCable) {
        // A cable with fixed ends is bought for its wider end. Modules are bought for each end.
        if (atA.linkGbps > 0 && isModule(atA.kind))
            needs.insert({atA, atB});
        else if (atA.linkGbps > 0)
            needs.insert(atA.leastGbps > atB.leastGbps ? atA : atB);
    }
    for (const MediumNeed& need : needs)
        if (const std::optional<std::string> name = addMediumFor(need, parts))
            wiring.guesses.push_back(
                fmt::format("\"{}\" is not among the parts, so it is scaled from the nearest of its kind.", *name));
}

void noteGuessedParts(Wiring& wiring, const MatchedParts& matched, const ImportChoices& choices, const Catalog& shipped)
{
    StatedModels models(shipped);
    std::map<std::string_view, std::size_t> counts;
    for (const Wiring::NodeId id : wiring.nodes.ids()) {
        const StatedModel& model = models.of(wiring.nodes[id].model);
        const Part* stated = model.namesWholeServer ? static_cast<const Part*>(model.system) : model.switchPart;
        if (!stated || stated->id != matched.partOf[id])
            ++counts[matched.partOf[id]];
    }
    for (const auto& [id, count] : counts) {
        const SystemId system = matched.parts.findSystem(id);
        const bool countsAdapters =
            system.valid() && matched.parts.systems[system].gpusPerServer > 0 && !choices.wholeServers;
        if (!system.valid() || matched.parts.systems[system].gpusPerServer > 0)
            wiring.guesses.push_back(
                fmt::format("{}: taken to be \"{}\"{}.",
                            system.valid() ? counted(count, "host") : counted(count, "switch", "switches"),
                            matched.parts.findPart(id)->name, countsAdapters ? ", with a GPU for each adapter" : ""));
    }
}

} // namespace

MatchedParts matchParts(Wiring& wiring, const ImportChoices& choices, const Catalog& shipped)
{
    Grouped<Plug> plugs = plugsOf(wiring);
    MatchedParts matched{shipped.withoutDevices()};
    matched.partOf = matchHosts(wiring, plugs, choices, shipped, matched.parts);
    matched.adapterPorts = wiring.adapterPorts;
    matchSwitches(wiring, plugs, choices, shipped, matched);
    matched.ports.resize(wiring.cables.size());
    for (const Plug& plug : plugs.values())
        matched.ports[plug.cable][plug.side] = plug.port;
    noteGuessedParts(wiring, matched, choices, shipped);
    addMissingMedia(wiring, plugs, matched.parts);
    return matched;
}

} // namespace fabricscape
