#pragma once

#include "model/base/error.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fabricscape {

std::string_view trimmed(std::string_view text);
std::string lowercase(std::string_view text);
/// Compares two strings for equality, ignoring the case of ASCII letters.
bool sameLetters(std::string_view a, std::string_view b);
/// Compares two keywords for equality, ignoring case and surrounding spaces, and treating "-", "_" and " " as the same.
bool sameWord(std::string_view a, std::string_view b);
/// Joins items into a phrase such as "a", "a or b" or "a, b or c".
std::string listed(const std::vector<std::string>& items, std::string_view conjunction);
/// Joins items with "and". A long list names the first `most` and counts the rest: "a, b, c and 12 more".
std::string listedBriefly(std::vector<std::string> items, std::size_t most);
/// The text in quotation marks, cut short if it is too long for a message.
std::string inQuotes(std::string_view text);
/// Returns at most `mostBytes` bytes from the start of UTF-8 text, without cutting a character in two.
std::string_view firstBytes(std::string_view text, std::size_t mostBytes);
/// False for text that contains U+FFFD, which is what a byte in another encoding decodes to.
bool isDecoded(std::string_view text);
/// Refuses such text, with a message that tells the user how to fix the file.
void requireDecoded(std::string_view text);
/// Returns the index of `text` in `choices`. Refuses any other text with a message that lists the choices.
std::size_t parseChoice(std::string_view text, std::span<const std::string_view> choices);

/// An enum has names when `enumNames(Enum)` returns them, in the order of its values.
template <class Enum>
constexpr std::string_view nameOf(Enum value)
{
    return enumNames(Enum{})[static_cast<std::size_t>(value)];
}

template <class Enum>
constexpr std::size_t enumCount = enumNames(Enum{}).size();

template <class Enum>
constexpr std::array<Enum, enumCount<Enum>> allOf()
{
    std::array<Enum, enumCount<Enum>> values{};
    for (std::size_t index = 0; index < values.size(); ++index)
        values[index] = static_cast<Enum>(index);
    return values;
}

template <class Enum>
constexpr std::size_t indexOf(Enum value)
{
    return static_cast<std::size_t>(value);
}

template <class Enum>
Enum parseEnum(std::string_view text)
{
    return static_cast<Enum>(parseChoice(text, enumNames(Enum{})));
}

template <class... Names>
constexpr std::array<std::string_view, sizeof...(Names)> namesInOrder(Names... names)
{
    return {names...};
}

/// `spoken` writes a keyword as it reads in a sentence ("front end"), and `capitalized` makes text fit to start one
/// ("Front end").
std::string spoken(std::string_view keyword);
std::string capitalized(std::string_view text);
/// Capitalizes an error message and adds a period. A file name at the start of the message keeps its case.
std::string asSentence(std::string_view message);

/// Returns the item with the given name, ignoring case. Refuses an unknown name with a message that lists some of the
/// known ones.
template <class Named>
const Named& findNamed(const std::vector<Named>& items, std::string_view name)
{
    std::vector<std::string> known;
    for (const Named& item : items) {
        if (sameLetters(item.name, trimmed(name)))
            return item;
        if (known.size() < 12)
            known.push_back(inQuotes(item.name));
    }
    refuse("there is none named {}; the design has {}", inQuotes(name),
           known.empty() ? "none at all" : listed(known, "and"));
}

/// Orders names as people do: "leaf2" before "leaf10", whatever their letter case.
bool naturallyBefore(std::string_view a, std::string_view b);
/// Splits the text at any of the characters in `separators`. Each part is trimmed, and empty parts are dropped.
std::vector<std::string_view> splitAt(std::string_view text, std::string_view separators);

/// Returns the item with the given name, ignoring case, or null if there is none.
template <class Items>
auto findByName(Items& items, std::string_view name) -> decltype(items.data())
{
    const auto found = std::ranges::find_if(items, [&](const auto& item) { return sameLetters(item.name, name); });
    return found == items.end() ? nullptr : &*found;
}

/// Works like `findByName`, but refuses if the item no longer exists. It is meant for edits.
template <class Items>
auto& requireByName(Items& items, std::string_view name)
{
    if (auto* item = findByName(items, name))
        return *item;
    refuse("{} is no longer in the design", inQuotes(name));
}

/// Erases the item with the given name. Refuses if the item no longer exists.
template <class Items>
void eraseByName(Items& items, std::string_view name)
{
    items.erase(items.begin() + (&requireByName(items, name) - items.data()));
}

} // namespace fabricscape
