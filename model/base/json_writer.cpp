#include "model/base/fields.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace fabricscape {
namespace {

std::string jsonText(std::string_view text)
{
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

class ObjectWriter : public FieldVisitor {
public:
    static std::string write(std::size_t depth, const Visit& visit)
    {
        ObjectWriter writer(depth);
        visit(writer);
        if (writer.m_hasLists)
            return block('{', writer.m_members, depth, '}');
        return fmt::format("{{{}}}", fmt::join(writer.m_members, ", "));
    }

    void text(const Field& field, std::string& value) override { put(field, !value.empty(), jsonText(value)); }

    void flag(const Field& field, bool& value) override { put(field, value, value ? "true" : "false"); }

    void integer(const Field& field, int& value, Bounds) override { put(field, value != 0, fmt::to_string(value)); }

    /// Adding zero turns -0 into 0.
    void number(const Field& field, double& value, Bounds) override
    {
        put(field, value != 0, fmt::to_string(value + 0.0));
    }

    void optionalNumber(const Field& field, std::optional<double>& value, Bounds) override
    {
        put(field, value.has_value(), value ? fmt::to_string(*value) : "null");
    }

    void choiceIndex(const Field& field, std::size_t& index, std::span<const std::string_view> choices) override
    {
        put(field, index != 0, jsonText(choices[index]));
    }

    void numbers(const Field& field, std::vector<double>& values, Bounds) override
    {
        put(field, !values.empty(), fmt::format("[{}]", fmt::join(values, ", ")));
    }

    void texts(const Field& field, std::vector<std::string>& values) override
    {
        std::vector<std::string> items(values.size());
        std::ranges::transform(values, items.begin(), jsonText);
        put(field, !values.empty(), fmt::format("[{}]", fmt::join(items, ", ")));
    }

    void textMap(const Field& field, std::map<std::string, std::string>& values) override
    {
        std::vector<std::string> members;
        members.reserve(values.size());
        for (const auto& [key, value] : values)
            members.push_back(jsonText(key) + ": " + jsonText(value));
        put(field, !values.empty(), fmt::format("{{{}}}", fmt::join(members, ", ")));
    }

    void object(const Field& field, const Visit& visit) override
    {
        const std::string inner = write(m_depth + 1, visit);
        m_hasLists = m_hasLists || inner.find('\n') != std::string::npos;
        put(field, inner != "{}", inner);
    }

    void objects(const Field& field, const List& list) override
    {
        std::vector<std::string> items;
        items.reserve(list.size);
        for (std::size_t index = 0; index < list.size; ++index)
            items.push_back(write(m_depth + 2, [&](FieldVisitor& item) { list.visitItem(item, index); }));
        m_hasLists = m_hasLists || !items.empty() || m_depth == 0;
        put(field, !items.empty(), items.empty() ? "[]" : block('[', items, m_depth + 1, ']'));
    }

private:
    explicit ObjectWriter(std::size_t depth) : m_depth(depth) {}

    static std::string block(char open, const std::vector<std::string>& lines, std::size_t depth, char close)
    {
        const std::string indent(2 * depth, ' ');
        return fmt::format("{0}\n{1}  {2}\n{1}{3}", open, indent, fmt::join(lines, ",\n  " + indent), close);
    }

    void put(const Field& field, bool isSet, std::string_view value)
    {
        if (isSet || field.presence != Presence::IfSet)
            m_members.push_back(fmt::format("\"{}\": {}", field.key, value));
    }

    std::size_t m_depth;
    bool m_hasLists = false;
    std::vector<std::string> m_members;
};

} // namespace

std::string writeJsonFields(const FieldVisitor::Visit& visit)
{
    return ObjectWriter::write(0, visit) + "\n";
}

} // namespace fabricscape
