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
/// Equal but for the case of ASCII letters.
bool sameLetters(std::string_view a, std::string_view b);
/// Equal as people type keywords: case and outer spaces are ignored, and "-", "_" and " " are alike.
bool sameWord(std::string_view a, std::string_view b);
/// "a", "a or b", "a, b or c".
std::string listed(const std::vector<std::string>& items, std::string_view conjunction);
/// The same with "and", but past the first few it only counts: "a, b, c and 12 more".
std::string listedBriefly(std::vector<std::string> items, std::size_t most);
/// The text in quotation marks, cut short if it is too long for a message.
std::string inQuotes(std::string_view text);
/// The start of UTF-8 text, of at most so many bytes and never cut inside a character.
std::string_view firstBytes(std::string_view text, std::size_t mostBytes);
/// Refuses text that holds U+FFFD, which is what a byte of another encoding becomes, and names the way on.
void requireDecoded(std::string_view text);
/// The position of `text` among `choices`; refuses anything else, listing them.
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

/// A keyword as it reads in a sentence ("front end") and at the start of one ("Front end").
std::string spoken(std::string_view keyword);
std::string capitalized(std::string_view text);
/// A refusal with a capital and a full stop. One that starts with a file's name keeps that as it is.
std::string asSentence(std::string_view message);

/// The item whose `name` that is, in any letter case. Refuses a name that is not there, listing some that are.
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
/// The parts between any of `separators`, without their outer spaces. Empty ones are left out.
std::vector<std::string_view> splitAt(std::string_view text, std::string_view separators);

/// The item of that name, in any letter case; null if there is none.
template <class Items>
auto findByName(Items& items, std::string_view name) -> decltype(items.data())
{
    const auto found = std::ranges::find_if(items, [&](const auto& item) { return sameLetters(item.name, name); });
    return found == items.end() ? nullptr : &*found;
}

/// The same, for an edit: it refuses if the item is gone.
template <class Items>
auto& requireByName(Items& items, std::string_view name)
{
    if (auto* item = findByName(items, name))
        return *item;
    refuse("{} is no longer in the design", inQuotes(name));
}

/// Refuses if the item is gone.
template <class Items>
void eraseByName(Items& items, std::string_view name)
{
    items.erase(items.begin() + (&requireByName(items, name) - items.data()));
}

} // namespace fabricscape
