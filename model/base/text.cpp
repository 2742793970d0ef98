#include "model/base/text.h"

#include "model/base/error.h"
#include "model/base/quantity.h"

#include <algorithm>
#include <tuple>

namespace fabricscape {
namespace {

char lowerLetter(char c)
{
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    const auto isSpace = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string lowercase(std::string_view text)
{
    std::string result(text);
    std::ranges::transform(result, result.begin(), lowerLetter);
    return result;
}

bool sameLetters(std::string_view a, std::string_view b)
{
    return std::ranges::equal(a, b, {}, lowerLetter, lowerLetter);
}

bool sameWord(std::string_view a, std::string_view b)
{
    const auto plain = [](char c) { return c == '_' || c == ' ' ? '-' : lowerLetter(c); };
    return std::ranges::equal(trimmed(a), trimmed(b), {}, plain, plain);
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction)
{
    std::string result;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (index > 0)
            result += index + 1 == items.size() ? fmt::format(" {} ", conjunction) : ", ";
        result += items[index];
    }
    return result;
}

std::string listedBriefly(std::vector<std::string> items, std::size_t most)
{
    if (const std::size_t count = items.size(); count > most + 1) {
        items.resize(most);
        items.push_back(formatCount(count - most) + " more");
    }
    return listed(items, "and");
}

std::string_view firstBytes(std::string_view text, std::size_t mostBytes)
{
    while (mostBytes > 0 && mostBytes < text.size() && (static_cast<unsigned char>(text[mostBytes]) & 0xC0U) == 0x80U)
        --mostBytes;
    return text.substr(0, mostBytes);
}

std::string inQuotes(std::string_view text)
{
    const std::string_view shown = firstBytes(text, 60);
    return fmt::format("\"{}{}\"", shown, shown.size() < text.size() ? "…" : "");
}

bool isDecoded(std::string_view text)
{
    return text.find("\xEF\xBF\xBD") == std::string_view::npos;
}

void requireDecoded(std::string_view text)
{
    if (!isDecoded(text))
        refuse(
            "{} is not UTF-8 text, and the file does not say what its encoding is. Excel on Windows saves plain CSV "
            "in the code page of its language. Save it as \"CSV UTF-8\" or .xlsx, or name the encoding in the import, "
            "such as --encoding windows-1252",
            inQuotes(text));
}

std::size_t parseChoice(std::string_view text, std::span<const std::string_view> choices)
{
    for (std::size_t index = 0; index < choices.size(); ++index)
        if (sameWord(text, choices[index]))
            return index;
    refuse("expected {}, not {}", listed(std::vector<std::string>(choices.begin(), choices.end()), "or"),
           inQuotes(text));
}

std::string spoken(std::string_view keyword)
{
    std::string result(keyword);
    std::ranges::replace(result, '-', ' ');
    return result;
}

std::string capitalized(std::string_view text)
{
    std::string result(text);
    if (!result.empty() && result[0] >= 'a' && result[0] <= 'z')
        result[0] = static_cast<char>(result[0] - 'a' + 'A');
    return result;
}

std::string asSentence(std::string_view message)
{
    const bool startsWithFile = message.substr(0, message.find(' ')).find_first_of("./") != std::string_view::npos;
    return (startsWithFile ? std::string(message) : capitalized(message)) + ".";
}

bool naturallyBefore(std::string_view a, std::string_view b)
{
    const auto takeToken = [](std::string_view& text) {
        const std::size_t digits = std::min(text.size(), text.find_first_not_of("0123456789"));
        std::string_view number = text.substr(0, digits);
        number.remove_prefix(std::min(number.size(), number.find_first_not_of('0')));
        const std::tuple token(digits > 0 ? '0' : lowerLetter(text.front()), number.size(), number);
        text.remove_prefix(std::max<std::size_t>(1, digits));
        return token;
    };
    while (!a.empty() && !b.empty())
        if (const auto order = takeToken(a) <=> takeToken(b); std::is_neq(order))
            return std::is_lt(order);
    return a.empty() && !b.empty();
}

std::vector<std::string_view> splitAt(std::string_view text, std::string_view separators)
{
    std::vector<std::string_view> parts;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.size(), text.find_first_of(separators, start));
        if (const std::string_view part = trimmed(text.substr(start, end - start)); !part.empty())
            parts.push_back(part);
    }
    return parts;
}

} // namespace fabricscape
