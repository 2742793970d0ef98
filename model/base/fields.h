#pragma once

#include "model/base/text.h"

#include <cstdint>
#include <functional>
#include <map>
#include <optional>

namespace fabricscape {

enum class Presence : std::uint8_t {
    Required,  ///< A file must contain the field.
    Defaulted, ///< A file may omit the field, but it is always written.
    /// The field is written only if it is not zero, empty, false or the first choice, which is what omitting it means.
    IfSet,
};

struct Field {
    std::string_view key;
    Presence presence = Presence::Required;
    std::string_view label = {}; ///< The field's name in forms. A field without a label does not appear in them.
};

struct Bounds {
    double lowest = 0;
    double highest = 0;
};

/// A saved type lists its fields once, in `visitFields(FieldVisitor&, Type&)`.
/// The file reader, the file writer and the editor's forms are the visitors.
class FieldVisitor {
public:
    using Visit = std::function<void(FieldVisitor&)>;

    struct List {
        std::size_t size;
        std::size_t limit;
        std::function<void(std::size_t)> resize;
        std::function<void(FieldVisitor&, std::size_t)> visitItem;
    };

    virtual ~FieldVisitor() = default;

    /// Returns true if this visitor reads a file into the fields.
    virtual bool fillsFields() const { return false; }

    virtual void text(const Field& field, std::string& value) = 0;
    virtual void flag(const Field& field, bool& value) = 0;
    virtual void integer(const Field& field, int& value, Bounds bounds) = 0;
    virtual void number(const Field& field, double& value, Bounds bounds) = 0;
    virtual void optionalNumber(const Field& field, std::optional<double>& value, Bounds bounds) = 0;
    virtual void choiceIndex(const Field& field, std::size_t& index, std::span<const std::string_view> choices) = 0;

    virtual void numbers(const Field&, std::vector<double>&, Bounds) {}

    virtual void texts(const Field&, std::vector<std::string>&) {}

    virtual void textMap(const Field&, std::map<std::string, std::string>&) {}

    virtual void object(const Field&, const Visit&) {}

    virtual void objects(const Field&, const List&) {}

    template <class Enum>
    void choice(const Field& field, Enum& value)
    {
        std::size_t index = indexOf(value);
        choiceIndex(field, index, enumNames(Enum{}));
        value = static_cast<Enum>(index);
    }

    template <class Item>
    void nested(const Field& field, Item& item)
    {
        object(field, [&](FieldVisitor& inner) { visitFields(inner, item); });
    }

    template <class Item>
    void list(const Field& field, std::vector<Item>& items, std::size_t limit)
    {
        objects(field, {items.size(), limit, [&](std::size_t size) { items.resize(size); },
                        [&](FieldVisitor& inner, std::size_t index) { visitFields(inner, items[index]); }});
    }
};

/// Visits a count that defaults to 1. A count of 1 is not written to the file.
inline void visitCountFromOne(FieldVisitor& fields, std::string_view key, int& count, int highest)
{
    int stated = count > 1 ? count : 0;
    fields.integer({key, Presence::IfSet}, stated, {1, 1.0 * highest});
    count = stated > 0 ? stated : 1;
}

/// Refuses text that is not JSON, is nested too deep, or repeats a key.
void checkJsonShape(std::string_view json);
/// Fills fields from JSON text. A refusal gives the line of a syntax error, or the path of a bad or unknown key.
void readJsonFields(std::string_view json, const FieldVisitor::Visit& visit);
/// Writes the fields as JSON text, in the order visited. An object that contains no lists takes one line.
std::string writeJsonFields(const FieldVisitor::Visit& visit);

} // namespace fabricscape
