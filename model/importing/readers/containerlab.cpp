#include "model/importing/readers/readers.h"

#include "model/importing/name_evidence.h"
#include "model/importing/readers/yaml.h"

namespace fabricscape {

namespace {

/// "${KIND:=linux}" and its like become their defaults. The environment is never read.
std::string withVariableDefaults(std::string_view text)
{
    constexpr std::size_t longest = 500;
    std::string result;
    for (std::size_t start = text.find("${"); start != std::string_view::npos; start = text.find("${")) {
        const std::string_view rest = text.substr(start, longest);
        const std::size_t end = rest.find_first_of("}\n");
        const std::size_t sign = rest.find_first_of("=-");
        const bool hasDefault = end != std::string_view::npos && rest[end] == '}' && sign < end;
        result += text.substr(0, hasDefault ? start : start + 2);
        result += hasDefault ? rest.substr(sign + 1, end - sign - 1) : "";
        text.remove_prefix(start + (hasDefault ? end + 1 : 2));
    }
    return result.append(text);
}

/// A node's setting is its own, or else its group's, its kind's, or the default.
class LabSettings {
public:
    explicit LabSettings(const YAML::Node& topology) : m_defaults(childOf(topology, "defaults"))
    {
        for (const auto& [key, byName] : {std::pair("groups", &m_groups), std::pair("kinds", &m_kinds)})
            if (const YAML::Node all = childOf(topology, key); all.IsMap())
                for (const auto& entry : all)
                    byName->emplace(entry.first.Scalar(), entry.second);
    }

    std::string groupOf(const YAML::Node& node) const { return firstOf({node, m_defaults}, "group"); }

    std::string kindOf(const YAML::Node& node) const
    {
        return firstOf({node, named(m_groups, groupOf(node)), m_defaults}, "kind");
    }

    std::string settingOf(const YAML::Node& node, std::string_view key) const
    {
        return firstOf({node, named(m_groups, groupOf(node)), named(m_kinds, kindOf(node)), m_defaults}, key);
    }

private:
    using ByName = std::map<std::string, YAML::Node>;

    static YAML::Node named(const ByName& all, const std::string& name)
    {
        return all.contains(name) ? all.at(name) : YAML::Node();
    }

    static std::string firstOf(std::initializer_list<YAML::Node> maps, std::string_view key)
    {
        for (const YAML::Node& map : maps)
            if (const YAML::Node value = childOf(map, key); !value.Scalar().empty())
                return std::string(firstBytes(value.Scalar(), limits::nameBytes));
        return {};
    }

    YAML::Node m_defaults;
    ByName m_groups;
    ByName m_kinds;
};

/// Routers also run as plain containers and virtual machines. Those are recognized by their images, groups and names.
void describeLabNode(const YAML::Node& entry, const LabSettings& settings, Wiring::Node& node)
{
    constexpr auto hostKinds =
        namesInOrder("linux", "generic_vm", "ext-container", "freebsd", "openbsd", "k8s-kind", "host");
    constexpr auto routerImages =
        namesInOrder("frr", "bird", "gobgp", "quagga", "sonic", "cumulus", "vyos", "openvswitch");
    const std::string kind = settings.kindOf(entry);
    const std::string image = lowercase(settings.settingOf(entry, "image"));
    const std::string group = settings.groupOf(entry);
    const bool mayBeAHost = std::ranges::any_of(hostKinds, std::bind_front(sameWord, kind));
    const bool runsARouter =
        std::ranges::any_of(routerImages, [&](std::string_view word) { return image.find(word) != std::string::npos; });
    const int evidence = evidenceInName(node.name) + evidenceInName(group);
    node.model = settings.settingOf(entry, "type");
    if (!mayBeAHost)
        node.kind = kind.empty() || kind.starts_with('$') ? Wiring::Kind::Unknown : Wiring::Kind::Switch;
    else if (std::abs(evidence) >= decidingEvidence)
        node.kind = evidence > 0 ? Wiring::Kind::Host : Wiring::Kind::Switch;
    else if (runsARouter)
        node.kind = Wiring::Kind::Switch;
    else if (!sameLetters(kind, "linux"))
        node.kind = Wiring::Kind::Host;
    node.isLikelyAHost = mayBeAHost;
    if (node.kind == Wiring::Kind::Switch && !roleInName(node.name))
        node.role = roleInName(group);
}

void addLabNodes(const YAML::Node& topology, Wiring& wiring)
{
    const YAML::Node nodes = childOf(topology, "nodes");
    if (!nodes.IsMap())
        refuse("topology.nodes: expected the devices, by name");
    const LabSettings settings(topology);
    for (const auto& entry : nodes)
        describeLabNode(entry.second, settings, wiring.nodes[wiring.nodeFor(entry.first.Scalar())]);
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
    if (text.find("{{-") != std::string_view::npos || text.find("{{ range") != std::string_view::npos)
        refuse("this seems to be a containerlab template; give the topology that containerlab renders from it");
    const YAML::Node root = loadYaml(withVariableDefaults(text));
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
