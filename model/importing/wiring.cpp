#include "model/importing/wiring.h"

#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/design/racks.h"

namespace fabricscape {

Wiring::NodeId Wiring::nodeFor(std::string_view key)
{
    key = trimmed(key);
    if (key.empty() || key.size() > limits::nameBytes)
        refuse("a device's name must have from 1 to {} bytes, unlike {}", limits::nameBytes, inQuotes(key));
    const auto [entry, isNew] = byKey.try_emplace(lowercase(key), nodes.size());
    if (isNew)
        nodes.add({std::string(key)});
    keepWithin(nodes.size(), limits::importedDevices, "devices");
    return entry->second;
}

void Wiring::add(Cable cable)
{
    for (const End* end : {&cable.a, &cable.b})
        if (end->port.size() > limits::nameBytes)
            refuse("the port name {} is over the limit of {} bytes", inQuotes(end->port), limits::nameBytes);
    cables.push_back(std::move(cable));
    keepWithin(cables.size(), mostCables, "cables");
}

void Wiring::removeNodes(const std::function<bool(NodeId)>& isRemoved)
{
    IdVector<NodeId, NodeId> newIds;
    std::size_t kept = 0;
    for (const NodeId id : nodes.ids())
        newIds.add(isRemoved(id) ? NodeId() : NodeId(kept++));
    for (const NodeId id : nodes.ids())
        if (newIds[id].valid() && newIds[id] != id)
            nodes[newIds[id]] = std::move(nodes[id]);
    nodes.resize(kept);
    for (Cable& cable : cables)
        for (End* end : {&cable.a, &cable.b})
            end->node = newIds[end->node];
    std::erase_if(cables, [](const Cable& cable) { return !cable.a.node.valid() || !cable.b.node.valid(); });
    byKey.clear();
}

void Wiring::note(std::size_t count, std::string_view noun, std::string_view remark)
{
    if (count > 0)
        guesses.push_back(fmt::format("{}: {}", counted(count, noun), remark));
}

void Wiring::noteNodes(const std::vector<NodeId>& ids, std::string_view noun, std::string_view remark)
{
    constexpr std::size_t mostNamed = 3;
    if (!ids.empty())
        guesses.push_back(fmt::format("{} ({}): {}", counted(ids.size(), noun),
                                      listedBriefly(mapped(ids, [&](NodeId id) { return nodes[id].name; }), mostNamed),
                                      remark));
}

Neighbors neighborsOf(const Wiring& wiring, const std::function<bool(const Wiring::Cable&)>& wanted)
{
    return {wiring.nodes.size(), [&](auto add) {
                for (const Wiring::Cable& cable : wiring.cables) {
                    if (cable.a.node != cable.b.node && (!wanted || wanted(cable))) {
                        add(cable.a.node.index(), cable.b.node);
                        add(cable.b.node.index(), cable.a.node);
                    }
                }
            }};
}

void keepWithin(std::size_t count, std::size_t most, std::string_view what)
{
    if (count > most)
        refuse("there are more than the limit of {} {}", formatCount(most), what);
}

int rackOfOurName(std::string_view name)
{
    const std::size_t dash = name.find('-');
    const int number = dash < name.size() - 1 ? rackNumberIn(name.substr(0, dash)) : 0;
    const bool isOurs = number > 0 && number <= limits::rackNumber && name.substr(0, dash) == rackName(number) &&
                        !trimmed(name.substr(dash + 1, 1)).empty();
    return isOurs ? number : 0;
}

} // namespace fabricscape
