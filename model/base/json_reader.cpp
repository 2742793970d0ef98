#include "model/base/error.h"
#include "model/base/fields.h"
#include "model/base/quantity.h"

#include <nlohmann/json.hpp>

#include <set>

namespace fabricscape {
namespace {

using Json = nlohmann::json;

constexpr std::size_t deepestNesting = 16;
constexpr std::size_t mostKeys = 256;
constexpr std::size_t mostValues = 8'000'000;
constexpr bool allowComments = true;

/// A first pass over the text that builds nothing. It finds syntax errors, repeated keys and input that exceeds the
/// limits.
class ShapeCheck : public nlohmann::json_sax<Json> {
public:
    bool null() override { return count(); }

    bool boolean(bool) override { return count(); }

    bool number_integer(number_integer_t) override { return count(); }

    bool number_unsigned(number_unsigned_t) override { return count(); }

    bool number_float(number_float_t, const string_t&) override { return count(); }

    bool string(string_t&) override { return count(); }

    bool binary(binary_t&) override { return count(); }

    bool start_object(std::size_t) override { return open(); }

    bool start_array(std::size_t) override { return open(); }

    bool end_object() override { return close(); }

    bool end_array() override { return close(); }

    bool key(string_t& name) override
    {
        if (!m_keys.back().insert(lowercase(trimmed(name))).second)
            refuse("the key {} stands twice in one object", inQuotes(name));
        if (m_keys.back().size() > mostKeys)
            refuse("an object has more than the limit of {} keys", mostKeys);
        return true;
    }

    bool parse_error(std::size_t, const std::string&, const Json::exception& error) override
    {
        const std::string_view message = error.what();
        refuse("not valid JSON: {}", message.substr(message.find("] ") + 2, 200));
    }

private:
    bool count()
    {
        if (++m_values > mostValues)
            refuse("there are more than the limit of {} values", formatCount(mostValues));
        return true;
    }

    bool open()
    {
        if (m_keys.size() == deepestNesting)
            refuse("nested deeper than the limit of {} levels", deepestNesting);
        m_keys.emplace_back();
        return count();
    }

    bool close()
    {
        m_keys.pop_back();
        return true;
    }

    std::vector<std::set<std::string>> m_keys;
    std::size_t m_values = 0;
};

std::string described(const Json& value)
{
    if (value.is_structured())
        return value.is_array() ? "a list" : "an object";
    return value.is_string() ? inQuotes(value.get_ref<const std::string&>()) : value.dump();
}

const std::string& textOf(const Json& value)
{
    if (!value.is_string())
        refuse("expected text, not {}", described(value));
    return value.get_ref<const std::string&>();
}

double numberOf(const Json& value, Bounds bounds)
{
    if (!value.is_number() && !value.is_string())
        refuse("expected a number, not {}", described(value));
    const double number = value.is_string() ? parseNumber(textOf(value)) : value.get<double>();
    if (number < bounds.lowest || number > bounds.highest)
        refuse("expected a number from {} to {}, not {}", formatShort(bounds.lowest), formatShort(bounds.highest),
               number);
    return number;
}

class ObjectReader : public FieldVisitor {
public:
    static void read(const Json& json, std::string path, const Visit& visit)
    {
        if (!json.is_object())
            refuse("{}: expected an object, not {}", path.empty() ? "the top level" : path, described(json));
        ObjectReader reader(json, std::move(path));
        visit(reader);
        reader.finish();
    }

    bool fillsFields() const override { return true; }

    void text(const Field& field, std::string& value) override
    {
        take(field, [&](const Json& json) { value = trimmed(textOf(json)); });
    }

    void flag(const Field& field, bool& value) override
    {
        take(field, [&](const Json& json) {
            value = json.is_boolean() ? json.get<bool>()
                                      : parseChoice(json.is_string() ? textOf(json) : described(json),
                                                    namesInOrder("false", "true")) == 1;
        });
    }

    void integer(const Field& field, int& value, Bounds bounds) override
    {
        take(field, [&](const Json& json) {
            const double number = numberOf(json, bounds);
            if (number != std::floor(number))
                refuse("expected a whole number, not {}", number);
            value = static_cast<int>(number);
        });
    }

    void number(const Field& field, double& value, Bounds bounds) override
    {
        take(field, [&](const Json& json) { value = numberOf(json, bounds); });
    }

    void optionalNumber(const Field& field, std::optional<double>& value, Bounds bounds) override
    {
        take(field, [&](const Json& json) { value = numberOf(json, bounds); });
    }

    void choiceIndex(const Field& field, std::size_t& index, std::span<const std::string_view> choices) override
    {
        take(field, [&](const Json& json) { index = parseChoice(textOf(json), choices); });
    }

    void numbers(const Field& field, std::vector<double>& values, Bounds bounds) override
    {
        take(field, [&](const Json& json) {
            if (!json.is_array() || json.size() > mostKeys)
                refuse("expected a list of at most {} numbers", mostKeys);
            values.clear();
            for (const Json& item : json)
                values.push_back(numberOf(item, bounds));
        });
    }

    void texts(const Field& field, std::vector<std::string>& values) override
    {
        take(field, [&](const Json& json) {
            if (json.is_object())
                refuse("expected a list, not {}", described(json));
            values.clear();
            for (const Json& item : json) // A single string is read as a list with one item.
                values.emplace_back(trimmed(textOf(item)));
        });
    }

    void textMap(const Field& field, std::map<std::string, std::string>& values) override
    {
        take(field, [&](const Json& json) {
            if (!json.is_object())
                refuse("expected an object, not {}", described(json));
            for (const auto& item : json.items())
                values[lowercase(trimmed(item.key()))] = item.value().is_number() || item.value().is_boolean()
                                                             ? item.value().dump()
                                                             : std::string(trimmed(textOf(item.value())));
        });
    }

    void object(const Field& field, const Visit& visit) override
    {
        if (const Json* json = find(field))
            read(*json, pathTo(field.key), visit);
    }

    void objects(const Field& field, const List& list) override
    {
        const Json* json = find(field);
        if (!json)
            return;
        const std::string path = pathTo(field.key);
        if (!json->is_array())
            refuse("{}: expected a list, not {}", path, described(*json));
        if (json->size() > list.limit)
            refuse("{}: {} entries are over the limit of {}", path, formatCount(json->size()), formatCount(list.limit));
        list.resize(json->size());
        for (std::size_t index = 0; index < json->size(); ++index)
            read((*json)[index], fmt::format("{}[{}]", path, index),
                 [&](FieldVisitor& item) { list.visitItem(item, index); });
    }

private:
    ObjectReader(const Json& json, std::string path) : m_json(json), m_path(std::move(path)) {}

    std::string pathTo(std::string_view key) const
    {
        return m_path.empty() ? std::string(key) : fmt::format("{}.{}", m_path, key);
    }

    const Json* find(const Field& field)
    {
        m_known.push_back(field.key);
        const Json* found = nullptr;
        for (auto item = m_json.begin(); item != m_json.end(); ++item) {
            if (!sameWord(item.key(), field.key))
                continue;
            if (found)
                refuse("{}: this key stands twice", pathTo(field.key));
            found = &*item;
            ++m_keysTaken;
        }
        if (found && !found->is_null())
            return found;
        if (field.presence == Presence::Required && m_missing.empty())
            m_missing = field.key;
        return nullptr;
    }

    template <class Use>
    void take(const Field& field, Use use)
    {
        const Json* json = find(field);
        try {
            if (json)
                use(*json);
        } catch (const InputError& error) {
            refuse("{}: {}", pathTo(field.key), error.what());
        }
    }

    /// An unknown key is reported before a missing one, since a misspelling causes both.
    void finish() const
    {
        for (auto item = m_json.begin(); m_keysTaken < m_json.size() && item != m_json.end(); ++item)
            if (std::ranges::none_of(m_known, [&](std::string_view key) { return sameWord(key, item.key()); }))
                refuse("{}: unknown key; expected {}", pathTo(item.key().substr(0, 80)),
                       listed(std::vector<std::string>(m_known.begin(), m_known.end()), "or"));
        if (!m_missing.empty())
            refuse("{}: this key is missing", pathTo(m_missing));
    }

    const Json& m_json;
    std::string m_path;
    std::vector<std::string_view> m_known;
    std::string_view m_missing;
    std::size_t m_keysTaken = 0;
};

} // namespace

void checkJsonShape(std::string_view json)
{
    if (trimmed(json).empty())
        refuse("the file is empty");
    ShapeCheck check;
    Json::sax_parse(json, &check, Json::input_format_t::json, true, allowComments);
}

void readJsonFields(std::string_view json, const FieldVisitor::Visit& visit)
{
    checkJsonShape(json);
    ObjectReader::read(Json::parse(json, nullptr, true, allowComments), {}, visit);
}

} // namespace fabricscape
