#include "model/importing/wiring.h"

#include "model/base/quantity.h"

#include <cctype>
#include <graphviz/cgraph.h>
#include <mutex>
#include <unordered_set>

namespace fabricscape {

namespace {

bool isWordLetter(char letter)
{
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || byte >= 0x80 || letter == '_' || letter == '.';
}

/// The length of the word, quotation, comment or sign that `text` starts with; more than all of it if that never ends.
std::size_t dotTokenLength(std::string_view text)
{
    std::size_t last = 0;
    if (text.starts_with("//") || text[0] == '#')
        return std::min(text.size(), text.find('\n'));
    if (text.starts_with("/*"))
        return std::min(text.size(), text.find("*/", 2)) + 2;
    if (text.starts_with("--") || text.starts_with("->"))
        return 2;
    if (isWordLetter(text[0]))
        return static_cast<std::size_t>(std::ranges::find_if_not(text, isWordLetter) - text.begin());
    if (text[0] == '"') {
        for (++last; last < text.size() && text[last] != '"';)
            last += text[last] == '\\' ? 2 : 1;
    } else if (text[0] == '<') {
        for (int open = 1; open > 0 && ++last < text.size();)
            open += text[last] == '<' ? 1 : text[last] == '>' ? -1 : 0;
    }
    return last + 1;
}

/// Counts what Graphviz would build from a file's tokens, and refuses what would let a small file make a huge graph:
/// it joins every pair of two groups, and gives every node room for every attribute.
class DotCensus {
public:
    void take(std::string_view token)
    {
        const bool afterEdge = m_last == "--" || m_last == "->";
        if (token == "[" || token == "]") {
            m_inAttributes = token == "[";
        } else if (token == "=") {
            m_attributes.insert(m_last);
            keepWithin(m_attributes.size(), mostAttributes, "kinds of attribute");
        } else if (m_inAttributes) {
            // Values cost no more than their text.
        } else if (token == "--" || token == "->") {
            if (m_last == "}" || m_inList)
                refuse("a cable must start at one device, not at a group");
            keepWithin(++m_edges, limits::importedCables, "cables");
        } else if (token == "{") {
            keepWithin(++m_groups, limits::importedDevices, "groups");
            if (++m_depth > deepest)
                refuse("nested deeper than the limit of {} levels", deepest);
        } else if (token == "}") {
            --m_depth;
        } else if (afterEdge && sameLetters(token, "subgraph")) {
            refuse("a cable must end at a device or a list of them, not at a subgraph");
        } else if ((isWordLetter(token[0]) || token[0] == '"' || token[0] == '<') && m_last != ":" && m_last != "=") {
            takeName(token);
        }
        m_last = token;
    }

private:
    static constexpr int deepest = 32;
    static constexpr std::size_t mostAttributes = 64;

    /// Keywords and the names of groups count too, so these bounds are loose; `Wiring` holds the exact ones.
    void takeName(std::string_view name)
    {
        m_inList = m_last == "," || (m_inList && m_last == "+");
        m_names.insert(name);
        keepWithin(m_names.size() / 3, limits::importedDevices, "devices");
        keepWithin(++m_mentions / 4, limits::importedCables, "cables");
    }

    std::unordered_set<std::string_view> m_attributes;
    std::unordered_set<std::string_view> m_names;
    std::string_view m_last;
    std::size_t m_edges = 0;
    std::size_t m_groups = 0;
    std::size_t m_mentions = 0;
    int m_depth = 0;
    bool m_inAttributes = false;
    bool m_inList = false; ///< The last name followed a comma.
};

/// Also refuses what would leave Graphviz's scanner, which is shared, in mid-string.
void checkDotShape(std::string_view text)
{
    DotCensus census;
    std::size_t at = 0;
    try {
        while (at < text.size()) {
            const std::string_view rest = text.substr(at);
            const std::size_t length = dotTokenLength(rest);
            if (length > rest.size())
                refuse("this quotation or comment never ends");
            const std::string_view token = rest.substr(0, length);
            if (token.find('\0') != std::string_view::npos)
                refuse("expected text, not a zero byte");
            if (token[0] != '#' && token[0] != '/' && !trimmed(token).empty())
                census.take(token);
            at += length;
        }
    } catch (const InputError& error) {
        refuse("line {}: {}", 1 + std::ranges::count(text.substr(0, at), '\n'), error.what());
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
    agseterrf([](char* message) {
        messages += message;
        return 0;
    });
    // Its scanner still holds whatever followed the last graph that it read.
    while (Agraph_t* leftover = agmemread(""))
        agclose(leftover);
    messages.clear();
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
    wiring.note(toFakes, "link", "to a fake device, and left out.");
    return wiring;
}

} // namespace fabricscape
