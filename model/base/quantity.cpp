#include "model/base/quantity.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <fast_float/fast_float.h>
#include <regex>

namespace fabricscape {
namespace {

constexpr std::size_t longestNumber = 64;

/// Formats the value in the largest of `units` that keeps it at 1 or more. Each unit is 1,000 times the one before.
std::string scaled(double value, std::initializer_list<std::string_view> units)
{
    const auto* unit = units.begin();
    for (; std::abs(value) >= 999.5 && unit + 1 != units.end(); ++unit)
        value /= 1000;
    return formatShort(value) + std::string(*unit);
}

} // namespace

double parseNumber(std::string_view text)
{
    static const std::regex grouped(
        R"([-+]?[1-9]\d{0,2}(?:(,| |_|'|\xC2\xA0|\xE2\x80\xAF)\d{3})(?:\1\d{3})*([.,]\d+)?)");
    static const std::regex groupedByPoints(R"([-+]?[1-9]\d{0,2}((\.\d{3})+,\d+|(\.\d{3}){2,}))");
    std::string digits(trimmed(text).substr(0, longestNumber + 1));
    const auto isPlain = [](char c) { return c == '.' || (c >= '0' && c <= '9'); };
    if (!std::ranges::all_of(digits, isPlain) || std::ranges::count(digits, '.') > 1) {
        std::smatch match;
        if (std::regex_match(digits, match, grouped))
            digits = std::regex_replace(digits, std::regex(match[1].str()), "");
        else if (std::regex_match(digits, groupedByPoints))
            std::erase(digits, '.');
        std::ranges::replace(digits, ',', '.');
    }
    const char* first = digits.data() + (digits.starts_with('+') ? 1 : 0);
    const char* last = digits.data() + digits.size();
    double value = 0;
    const auto [end, error] = fast_float::from_chars(first, last, value);
    if (error != std::errc() || end != last || !std::isfinite(value) || digits.size() > longestNumber)
        refuse("expected a number, not {}", inQuotes(text));
    return value;
}

double parseBetween(std::string_view text, double lowest, double highest)
{
    const double value = parseNumber(text);
    if (value < lowest || value > highest)
        refuse("expected a number from {} to {}, not {}", formatShort(lowest), formatShort(highest), inQuotes(text));
    return value;
}

std::int64_t parseCount(std::string_view text, std::int64_t lowest, std::int64_t highest)
{
    static const std::regex onePoint(R"([1-9]\d{0,2}\.\d{3})");
    if (text.size() < longestNumber && text.find('.') != std::string_view::npos &&
        std::regex_match(std::string(trimmed(text)), onePoint))
        refuse("{} could be a fraction or thousands; write the whole number without a point", inQuotes(text));
    const double value = parseNumber(text);
    if (value != std::floor(value) || value < static_cast<double>(lowest) || value > static_cast<double>(highest))
        refuse("expected a whole number from {} to {}, not {}", formatCount(lowest), formatCount(highest),
               inQuotes(text));
    return static_cast<std::int64_t>(value);
}

double parseBytes(std::string_view text)
{
    const std::string whole = lowercase(trimmed(text));
    const std::size_t unitStart = whole.find_last_of("0123456789.") + 1;
    std::string_view unit = trimmed(std::string_view(whole).substr(unitStart));
    double factor = 1;
    const std::size_t power = unit.empty() ? std::string_view::npos : std::string_view("kmgtp").find(unit[0]);
    if (power != std::string_view::npos && (unit.size() == 1 || unit.substr(1) == "b" || unit.substr(1) == "ib")) {
        factor = std::pow(unit.substr(1) == "b" ? 1000.0 : 1024.0, static_cast<double>(power + 1));
        unit = {};
    }
    if (unitStart == 0 || !(unit.empty() || unit == "b" || unit == "byte" || unit == "bytes"))
        refuse("expected a size such as 1GB, 512 MiB or 1e9, not {}", inQuotes(text));
    const double bytes = parseNumber(whole.substr(0, unitStart)) * factor;
    if (bytes < 1 || bytes > 1e18)
        refuse("expected a size from 1 byte to 1,000 PB, not {}", inQuotes(text));
    return bytes;
}

double parseSpeed(std::string_view text)
{
    const std::string whole = lowercase(trimmed(text));
    const std::size_t unitStart = whole.find_last_of("0123456789") + 1;
    const std::string_view unit = trimmed(std::string_view(whole).substr(unitStart));
    const std::size_t prefix = unit.empty() ? 1 : std::string_view("mgt").find(unit.front());
    const double gbps =
        unitStart == 0 || prefix > 2 ? 0 : parseNumber(whole.substr(0, unitStart)) * std::array{1e-3, 1.0, 1e3}[prefix];
    if (gbps <= 0 || gbps > 1e6)
        refuse("expected a speed such as 400 or 400G, not {}", inQuotes(text));
    return gbps;
}

double parseRatio(std::string_view text)
{
    const std::size_t colon = text.find(':');
    const double left = parseNumber(text.substr(0, colon));
    const double right = colon == std::string_view::npos ? 1 : parseNumber(text.substr(colon + 1));
    if (left <= 0 || right <= 0 || (colon == std::string_view::npos && left < 1))
        refuse("expected a ratio of 1 or more, such as 7 or 7:1, not {}", inQuotes(text));
    return std::max(left, right) / std::min(left, right);
}

std::string formatCount(double count)
{
    std::string digits = fmt::format("{:.0f}", std::abs(count));
    for (auto position = std::ssize(digits) - 3; position > 0; position -= 3)
        digits.insert(static_cast<std::size_t>(position), 1, ',');
    return count <= -0.5 ? "-" + digits : digits;
}

std::string counted(double count, std::string_view noun, std::string_view plural)
{
    if (count == 1)
        return fmt::format("1 {}", noun);
    return plural.empty() ? fmt::format("{} {}s", formatCount(count), noun)
                          : fmt::format("{} {}", formatCount(count), plural);
}

std::string formatShort(double value)
{
    return std::abs(value) >= 999.5 ? formatCount(value) : fmt::format("{:.3g}", value);
}

std::string formatMoney(double usd)
{
    return (usd < 0 ? "-$" : "$") + scaled(std::abs(usd), {"", "k", "M", "B", "T"});
}

std::string formatExactMoney(double usd)
{
    return usd < 100 && usd != std::floor(usd) ? fmt::format("${:.2f}", usd) : "$" + formatCount(usd);
}

std::string formatPower(double watts)
{
    return scaled(watts, {" W", " kW", " MW", " GW"});
}

std::string formatEnergy(double kwh)
{
    return scaled(kwh, {" kWh", " MWh", " GWh", " TWh"});
}

std::string formatBytes(double bytes)
{
    return scaled(bytes, {" B", " kB", " MB", " GB", " TB", " PB"});
}

std::string formatSeconds(double seconds)
{
    return seconds == 0 ? "0 s" : scaled(seconds * 1e9, {" ns", " µs", " ms", " s"});
}

std::string formatDuration(double seconds)
{
    if (std::isinf(seconds))
        return "never";
    for (const auto& [unitS, name] :
         {std::pair(365 * 86400.0, " years"), {86400.0, " days"}, {3600.0, " h"}, {60.0, " min"}})
        if (seconds >= 2 * unitS)
            return formatShort(seconds / unitS) + name;
    return formatSeconds(seconds);
}

std::string formatLength(double meters)
{
    return scaled(meters, {" m", " km"});
}

std::string formatSpeed(double gbps)
{
    return scaled(gbps, {"G", "T", "P"});
}

std::string formatPercent(double share)
{
    const double percent = share * 100;
    if (percent != 0 && std::abs(percent) < 0.01)
        return "under 0.01%";
    if (percent >= 99.5 && percent < 99.95)
        return fmt::format("{:.1f}%", percent);
    return std::abs(percent) >= 9.95 ? formatCount(percent) + "%" : fmt::format("{:.2g}%", percent);
}

std::string formatShare(double part, double whole)
{
    return formatPercent(whole > 0 ? part / whole : 0);
}

std::string formatRatio(double ratio)
{
    return ratio < 0.995 && ratio > 0 ? "1:" + formatShort(1 / ratio) : formatShort(ratio) + ":1";
}

} // namespace fabricscape
