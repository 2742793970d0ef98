#include "model/importing/readers/readers.h"

#include "model/importing/name_evidence.h"
#include "model/importing/readers/dot_shape.h"
#include "model/importing/readers/stated_values.h"

#include <graphviz/cgraph.h>
#include <mutex>

namespace fabricscape {

namespace {

/// Names are written with their backslashes doubled, since a trailing one would escape the closing quotation mark.
std::string unescaped(std::string text)
{
    for (std::size_t at = text.find(R"(\\)"); at != std::string::npos; at = text.find(R"(\\)", at + 1))
        text.erase(at, 1);
    return text;
}

std::string attributeOf(void* object, std::string name)
{
    const char* value = agget(object, name.data());
    return unescaped(std::string(trimmed(value ? value : "")));
}

/// The first of the attributes that is set.
std::string firstAttributeOf(void* object, std::initializer_list<const char*> names)
{
    for (const char* name : names)
        if (std::string value = attributeOf(object, name); !value.empty())
            return value;
    return {};
}

void describeNode(Agnode_t* from, Wiring::Node& node)
{
    const std::string function = lowercase(firstAttributeOf(from, {"function", "role"}));
    const int evidence = function == "internet" ? -decidingEvidence : evidenceInName(function);
    node.model = firstAttributeOf(from, {"part", "model"});
    node.rack = attributeOf(from, "rack");
    if (std::abs(evidence) >= decidingEvidence)
        node.kind = evidence > 0 ? Wiring::Kind::Host : Wiring::Kind::Switch;
    if (node.kind == Wiring::Kind::Switch) {
        node.network = serviceNetworkIn(function);
        node.role = roleInName(function);
    }
    if (const std::string role = attributeOf(from, "tier_role"); !role.empty())
        node.role = parseEnum<Role>(role);
}

/// A port may end in a compass point, which only says where the line is drawn.
std::string portOf(Agedge_t* edge, const char* portAttribute, const char* labelAttribute)
{
    constexpr auto compassPoints = namesInOrder("n", "ne", "e", "se", "s", "sw", "w", "nw", "c", "_");
    std::string port = attributeOf(edge, portAttribute);
    const std::size_t lastPart = port.rfind(':') + 1;
    if (std::ranges::count(compassPoints, std::string_view(port).substr(lastPart)) > 0)
        port.resize(std::max<std::size_t>(1, lastPart) - 1);
    return port.empty() ? attributeOf(edge, labelAttribute) : port;
}

Wiring::Cable cableOf(Agedge_t* edge, Wiring& wiring)
{
    Wiring::Cable cable{{wiring.nodeFor(unescaped(agnameof(agtail(edge)))), portOf(edge, "tailport", "taillabel")},
                        {wiring.nodeFor(unescaped(agnameof(aghead(edge)))), portOf(edge, "headport", "headlabel")}};
    cable.mediumText = firstAttributeOf(edge, {"medium", "cable_type"});
    cable.label = attributeOf(edge, "label");
    if (const std::string gbps = attributeOf(edge, "gbps"); !gbps.empty())
        cable.gbps = parseLinkGbps(gbps, 1);
    else if (const std::string speed = firstAttributeOf(edge, {"speed", "bandwidth"}); !statesNothing(speed))
        cable.gbps = parseLinkGbps(speed, std::nullopt);
    else if (!cable.label.empty())
        cable.gbps = gbpsMentionedIn(cable.label);
    if (const std::string length = firstAttributeOf(edge, {"length_m", "length"}); !statesNothing(length))
        cable.lengthM = parseLengthM(length, 1);
    if (const std::string delay = attributeOf(edge, "delay_us"); !delay.empty())
        cable.delayUs = parseDelayUs(delay, 1);
    if (const std::string network = attributeOf(edge, "network"); !network.empty())
        cable.network = parseEnum<Network>(network);
    return cable;
}

void noteUnusedAttributes(Agraph_t* graph, Wiring& wiring)
{
    constexpr auto used = namesInOrder("function", "role", "part", "model", "rack", "tier_role", "tailport",
                                       "taillabel", "headport", "headlabel", "medium", "cable_type", "label", "gbps",
                                       "speed", "bandwidth", "length_m", "length", "delay_us", "network");
    std::vector<std::string> unused;
    for (const int kind : {AGNODE, AGEDGE})
        for (Agsym_t* each = agnxtattr(graph, kind, nullptr); each; each = agnxtattr(graph, kind, each))
            if (std::ranges::count(used, std::string_view(each->name)) == 0)
                unused.push_back(inQuotes(each->name));
    if (!unused.empty())
        wiring.guesses.push_back(fmt::format("Attributes that are not used: {}.", listed(unused, "and")));
}

} // namespace

Wiring readDot(std::string_view text)
{
    checkDotShape(text);
    // Graphviz keeps its parser's state, and its messages, in globals.
    static std::mutex guard;
    static std::string messages;
    const std::scoped_lock lock(guard);
    agseterrf([](char* message) {
        messages += message;
        return 0;
    });
    // Its scanner still holds whatever followed the last graph that it read.
    while (Agraph_t* leftover = agmemread(""))
        agclose(leftover);
    messages.clear();
    // Graphviz counts lines on from the last file that it read, unless a line directive starts it anew.
    const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph(agmemread(fmt::format("# 1\n{}", text).c_str()), agclose);
    if (!graph)
        refuse("not valid DOT: {}",
               messages.empty() ? "expected `graph NAME { ... }`" : trimmed(std::string_view(messages).substr(0, 200)));

    Wiring wiring;
    const auto isFake = [](Agnode_t* node) {
        return sameLetters(attributeOf(node, "function"), "fake") || namesNoDevice(agnameof(node));
    };
    std::size_t toFakes = 0;
    for (Agnode_t* node = agfstnode(graph.get()); node; node = agnxtnode(graph.get(), node)) {
        within(inQuotes(agnameof(node)), [&] {
            if (!isFake(node))
                describeNode(node, wiring.nodes[wiring.nodeFor(unescaped(agnameof(node)))]);
            for (Agedge_t* edge = agfstout(graph.get(), node); edge; edge = agnxtout(graph.get(), edge)) {
                if (isFake(node) || isFake(aghead(edge)) || attributeOf(edge, "style").starts_with("invis"))
                    ++toFakes;
                else
                    wiring.add(cableOf(edge, wiring));
            }
        });
    }
    wiring.note(toFakes, "link", "invisible or to a placeholder, and left out.");
    noteUnusedAttributes(graph.get(), wiring);
    return wiring;
}

} // namespace fabricscape
