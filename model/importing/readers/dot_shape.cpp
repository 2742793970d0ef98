#include "model/importing/readers/dot_shape.h"

#include "model/importing/wiring.h"

#include <cctype>
#include <unordered_set>

namespace fabricscape {

namespace {

bool isWordLetter(char letter)
{
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || byte >= 0x80 || letter == '_' || letter == '.';
}

/// Returns the length of the token that `text` starts with. An unterminated token gives more than the length of `text`.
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

/// Counts what Graphviz would build from a file's tokens, and refuses what would let a small file make a huge graph.
/// Graphviz joins every pair of nodes in two connected groups, and gives every node room for every attribute.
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

} // namespace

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

} // namespace fabricscape
