#include "model/importing/wiring.h"

#include "model/base/quantity.h"

#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

namespace fabricscape {

namespace {

/// By its key in any letter case; null if there is none.
YAML::Node childOf(const YAML::Node& map, std::string_view key)
{
    if (map.IsMap())
        for (const auto& entry : map)
            if (sameLetters(entry.first.Scalar(), key))
                return entry.second;
    return {};
}

/// A kind is the node's own, its group's, or the default.
void addLabNodes(const YAML::Node& topology, Wiring& wiring)
{
    const YAML::Node nodes = childOf(topology, "nodes");
    if (!nodes.IsMap())
        refuse("topology.nodes: expected the devices, by name");
    std::map<std::string, std::string> kindOfGroup;
    if (const YAML::Node groups = childOf(topology, "groups"); groups.IsMap())
        for (const auto& group : groups)
            kindOfGroup[group.first.Scalar()] = childOf(group.second, "kind").Scalar();
    const std::string usualKind = childOf(childOf(topology, "defaults"), "kind").Scalar();
    for (const auto& entry : nodes) {
        std::string kind = childOf(entry.second, "kind").Scalar();
        kind = kind.empty() ? kindOfGroup[childOf(entry.second, "group").Scalar()] : kind;
        kind = kind.empty() ? usualKind : kind;
        Wiring::Node& node = wiring.nodes[wiring.nodeFor(entry.first.Scalar())];
        // Routers are run as plain containers too, and then only their names tell.
        node.kind = kind.empty()                                           ? Wiring::Kind::Unknown
                    : sameLetters(kind, "linux") && !roleInName(node.name) ? Wiring::Kind::Host
                                                                           : Wiring::Kind::Switch;
    }
}

/// Empty for an end outside the lab.
std::optional<Wiring::End> labEndOf(const YAML::Node& end, const Wiring& wiring)
{
    const std::string& both = end.Scalar();
    const std::size_t colon = std::min(both.size(), both.find(':'));
    const std::string name = lowercase(trimmed(end.IsMap() ? childOf(end, "node").Scalar() : both.substr(0, colon)));
    if (const auto node = wiring.byKey.find(name); node != wiring.byKey.end())
        return Wiring::End{node->second,
                           std::string(trimmed(end.IsMap() ? childOf(end, "interface").Scalar()
                                                           : both.substr(std::min(both.size(), colon + 1))))};
    if (name != "host" && name != "macvlan" && name != "mgmt-net")
        refuse("line {}: {} is not among topology.nodes", end.Mark().line + 1, inQuotes(name));
    return std::nullopt;
}

} // namespace

Wiring readContainerlab(std::string_view text)
{
    // The parser takes some hundred bytes of memory for each byte of text.
    constexpr std::size_t mostBytes = 4'000'000;
    if (text.size() > mostBytes)
        refuse("the file is over the limit of {} for YAML", formatBytes(mostBytes));
    YAML::Node root;
    try {
        root = YAML::Load(std::string(text));
    } catch (const YAML::DeepRecursion& error) {
        refuse("line {}: nested deeper than the limit of {} levels", error.mark.line + 1, error.depth());
    } catch (const YAML::Exception& error) {
        refuse("line {}: not valid YAML: {}", error.mark.line + 1, error.msg);
    }
    const YAML::Node topology = childOf(root, "topology");
    Wiring wiring;
    addLabNodes(topology, wiring);
    const YAML::Node links = childOf(topology, "links");
    if (!links.IsSequence())
        refuse("topology.links: expected a list of links");
    std::size_t outside = 0;
    for (const auto& link : links) {
        const YAML::Node ends = childOf(link, "endpoints");
        const bool hasOneEnd = !childOf(link, "endpoint").IsNull();
        if (!hasOneEnd && (!ends.IsSequence() || ends.size() != 2))
            refuse(R"(line {}: expected endpoints: ["a:e1", "b:e1"])", link.Mark().line + 1);
        const auto a = hasOneEnd ? std::nullopt : labEndOf(ends[0], wiring);
        const auto b = hasOneEnd ? std::nullopt : labEndOf(ends[1], wiring);
        if (a && b)
            wiring.add({*a, *b});
        else
            ++outside;
    }
    wiring.note(outside, "link", "to something outside the lab, and left out.");
    return wiring;
}

} // namespace fabricscape
