#include "model/importing/wiring.h"

#include "model/base/error.h"
#include "model/base/quantity.h"

#include <graphviz/cgraph.h>

#include <algorithm>
#include <mutex>

namespace fabricscape {

namespace {

/// Refuses what would let a small file make a huge graph, or leave Graphviz's scanner, which is shared, in mid-string.
void checkDotShape(std::string_view text)
{
    constexpr int deepest = 32;
    int depth = 0;
    std::size_t edges = 0;
    char last = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto fail = [&](std::string_view why) {
            refuse("line {}: {}", 1 + std::ranges::count(text.substr(0, at), '\n'), why);
        };
        const std::string_view two = text.substr(at, 2);
        std::size_t end = at;
        if (two == "//" || text[at] == '#') {
            end = std::min(text.size(), text.find('\n', at));
        } else if (two == "/*") {
            end = std::min(text.size(), text.find("*/", at + 2)) + 1;
        } else if (text[at] == '"') {
            for (++end; end < text.size() && text[end] != '"';)
                end += text[end] == '\\' ? 2 : 1;
        } else if (text[at] == '<') {
            for (int open = 1; open > 0 && ++end < text.size();)
                open += text[end] == '<' ? 1 : text[end] == '>' ? -1 : 0;
        } else if (two == "--" || two == "->") {
            if (last == '}' || sameLetters(trimmed(text.substr(at + 2, 200)).substr(0, 8), "subgraph"))
                fail("a cable must start at one device, not at a group");
            if (++edges > limits::importedCables)
                fail(fmt::format("there are more than the limit of {} cables", formatCount(limits::importedCables)));
            ++end;
        } else if (text[at] == '{' || text[at] == '}') {
            depth += text[at] == '{' ? 1 : -1;
        } else if (text[at] == 0) {
            fail("expected text, not a zero byte");
        }
        if (depth > deepest)
            fail(fmt::format("nested deeper than the limit of {} levels", deepest));
        if (end >= text.size() && two != "//" && text[at] != '#')
            fail("this quotation or comment never ends");
        last = trimmed(text.substr(at, 1)).empty() || text[at] == '/' || text[at] == '#' ? last : text[at];
        at = end;
    }
}

/// Names are written with their backslashes doubled, since a last one would swallow the quotation mark.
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

void describeNode(Agnode_t* from, Wiring::Node& node)
{
    const std::string function = lowercase(attributeOf(from, "function"));
    node.model = attributeOf(from, "part");
    node.kind = function.empty()                                 ? Wiring::Kind::Unknown
                : function == "host" || function == "oob-server" ? Wiring::Kind::Host
                                                                 : Wiring::Kind::Switch;
    if (function == "oob-switch")
        node.network = Network::Management;
    if (function == "leaf" || function == "spine")
        node.role = parseEnum<Role>(function);
    if (const std::string role = attributeOf(from, "tier_role"); !role.empty())
        node.role = parseEnum<Role>(role);
}

Wiring::Cable cableOf(Agedge_t* edge, Wiring& wiring)
{
    Wiring::Cable cable{{wiring.nodeFor(unescaped(agnameof(agtail(edge)))), attributeOf(edge, "tailport")},
                        {wiring.nodeFor(unescaped(agnameof(aghead(edge)))), attributeOf(edge, "headport")}};
    cable.medium = attributeOf(edge, "medium");
    if (const std::string speed = attributeOf(edge, "gbps"); !speed.empty())
        cable.gbps = parseSpeed(speed);
    if (const std::string length = attributeOf(edge, "length_m"); !length.empty())
        cable.lengthM = parseBetween(length, 0, 1e6);
    if (const std::string network = attributeOf(edge, "network"); !network.empty())
        cable.network = parseEnum<Network>(network);
    return cable;
}

} // namespace

Wiring readDot(std::string_view text)
{
    checkDotShape(text);
    // Graphviz keeps its parser's state, and its messages, in globals.
    static std::mutex guard;
    static std::string messages;
    const std::scoped_lock lock(guard);
    messages.clear();
    agseterrf([](char* message) {
        messages += message;
        return 0;
    });
    agreadline(1);
    const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph(agmemread(std::string(text).c_str()), agclose);
    if (!graph)
        refuse("not valid DOT: {}",
               messages.empty() ? "expected `graph NAME { ... }`" : trimmed(std::string_view(messages).substr(0, 200)));

    Wiring wiring;
    const auto isFake = [](Agnode_t* node) { return sameLetters(attributeOf(node, "function"), "fake"); };
    std::size_t toFakes = 0;
    for (Agnode_t* node = agfstnode(graph.get()); node; node = agnxtnode(graph.get(), node)) {
        within(inQuotes(agnameof(node)), [&] {
            if (!isFake(node))
                describeNode(node, wiring.nodes[wiring.nodeFor(unescaped(agnameof(node)))]);
            for (Agedge_t* edge = agfstout(graph.get(), node); edge; edge = agnxtout(graph.get(), edge)) {
                if (isFake(node) || isFake(aghead(edge)))
                    ++toFakes;
                else
                    wiring.add(cableOf(edge, wiring));
            }
        });
    }
    if (toFakes > 0)
        wiring.guesses.push_back(counted(toFakes, "link") + ": to a fake device, and left out.");
    return wiring;
}

} // namespace fabricscape
