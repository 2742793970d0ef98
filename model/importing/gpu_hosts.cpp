#include "model/importing/inference.h"

#include "model/base/quantity.h"
#include "model/importing/name_evidence.h"
#include "model/importing/stated_models.h"

#include <set>

namespace fabricscape {

void inferGpuHosts(Wiring& wiring, const Catalog& shipped)
{
    using NodeId = Wiring::NodeId;
    const Neighbors neighbors =
        neighborsOf(wiring, [](const Wiring::Cable& cable) { return cable.network == Network::Compute; });
    const auto adaptersOf = [&](NodeId id) { return neighbors[id.index()].size(); };
    StatedModels models(shipped);
    std::vector<NodeId> undecided;
    std::vector<NodeId> byName;
    for (const NodeId id : wiring.nodes.ids()) {
        Wiring::Node& node = wiring.nodes[id];
        const StatedModel& model = models.of(node.model);
        if (!wiring.isHost(id))
            node.hasGpus = false;
        else if (node.hasGpus)
            continue;
        else if (node.gpus > 0 || model.system || model.gpus)
            node.hasGpus = model.gpus != 0;
        else if (adaptersOf(id) == 0 || namesGpus(node.name))
            node.hasGpus = adaptersOf(id) > 0;
        else
            (namesAServiceHost(node.name) || namesAServiceHost(node.model) ? byName : undecided).push_back(id);
    }
    // If the word occurs in every host's name, it says nothing about which hosts have GPUs.
    const auto hasGpus = [](const Wiring::Node& node) { return node.hasGpus == true; };
    if (undecided.empty() && std::ranges::none_of(wiring.nodes, hasGpus))
        std::swap(undecided, byName);
    for (const NodeId id : undecided)
        wiring.nodes[id].hasGpus = true;

    std::map<std::size_t, std::size_t> adaptersByCount;
    for (const NodeId id : wiring.nodes.ids())
        adaptersByCount[adaptersOf(id)] += hasGpus(wiring.nodes[id]) ? adaptersOf(id) : 0;
    const auto commonest =
        std::ranges::max_element(adaptersByCount, {}, [](const auto& entry) { return entry.second; });
    const std::size_t usual = commonest == adaptersByCount.end() ? 0 : commonest->first;
    std::set<std::string> usualFamilies;
    for (const NodeId id : wiring.nodes.ids())
        if (hasGpus(wiring.nodes[id]) && adaptersOf(id) == usual)
            usualFamilies.insert(familyOf(wiring.nodes[id].name));
    // Servers for storage and management have one or two adapters, where a GPU server has one for each GPU.
    std::vector<NodeId> byAdapters;
    for (const NodeId id : undecided)
        if (const std::size_t own = adaptersOf(id);
            own <= 2 &&
            (2 * own < usual || (2 * own == usual && !usualFamilies.contains(familyOf(wiring.nodes[id].name)))))
            byAdapters.push_back(id);

    for (const std::vector<NodeId>* hosts : {&byName, &byAdapters})
        for (const NodeId id : *hosts)
            wiring.nodes[id].hasGpus = false;
    wiring.noteNodes(byName, "host", "named as for management or storage, so taken to have no GPUs, and in no job.");
    wiring.noteNodes(
        byAdapters, "host",
        fmt::format("with far fewer adapters than the usual {}, so taken to have no GPUs, and in no job.", usual));
}

} // namespace fabricscape
