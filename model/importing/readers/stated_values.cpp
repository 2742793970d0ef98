#include "model/importing/readers/stated_values.h"

#include "model/base/quantity.h"
#include "model/design/design.h"
#include "model/fabric/port_spelling.h"

#include <regex>

namespace fabricscape {

namespace {

/// Each entry holds a name's spellings, separated by spaces, and its factor.
using NamedFactors = std::initializer_list<std::pair<std::string_view, double>>;

std::optional<double> factorNamed(std::string_view name, NamedFactors factors)
{
    for (const auto& [spellings, factor] : factors)
        for (const std::string_view spelling : splitAt(spellings, " "))
            if (sameLetters(spelling, trimmed(name)))
                return factor;
    return std::nullopt;
}

/// "2,5 m" is "2,5" and "m".
std::pair<std::string_view, std::string_view> splitOffUnit(std::string_view text)
{
    const std::size_t unitStart = text.find_last_of("0123456789") + 1;
    return {text.substr(0, unitStart), trimmed(text.substr(unitStart))};
}

} // namespace

bool statesNothing(std::string_view text)
{
    constexpr auto words =
        namesInOrder("", "-", "--", "?", "n/a", "na", "tbd", "none", "null", "auto", "unknown", "—", "–");
    return std::ranges::any_of(words, std::bind_front(sameLetters, text));
}

bool namesNoDevice(std::string_view text)
{
    constexpr auto words = namesInOrder("spare", "reserved", "unused", "not used", "empty", "free", "open", "future",
                                        "not connected", "unconnected", "n/c", "nc", "outbound");
    return statesNothing(text) || std::ranges::any_of(words, std::bind_front(sameWord, text));
}

double laneGbpsOfRate(std::string_view name)
{
    return factorNamed(name, {{"sdr", 2.5},
                              {"ddr", 5},
                              {"qdr fdr10", 10},
                              {"fdr", 14},
                              {"edr", 25},
                              {"hdr", 50},
                              {"ndr", 100},
                              {"xdr", 200}})
        .value_or(0);
}

double laneGbpsOfSignal(double gbps)
{
    for (const double nominal : {200.0, 100.0, 50.0, 25.0, 14.0, 10.0, 5.0, 2.5})
        if (gbps >= nominal)
            return nominal;
    return 0;
}

double infiniBandGbpsOf(std::string_view word)
{
    constexpr double usualLanes = 4;
    constexpr std::size_t longest = 8;
    if (word.size() > longest || word.find_first_of("rR") == std::string_view::npos)
        return 0;
    if (const double laneGbps = laneGbpsOfRate(word); laneGbps > 0)
        return usualLanes * laneGbps;
    if (const auto named =
            factorNamed(word, {{"hdr100", 100}, {"hdr200 ndr200", 200}, {"ndr400 xdr400", 400}, {"xdr800", 800}}))
        return *named;
    const std::size_t times = word.find_first_of("xX");
    const auto lanes = factorNamed(word.substr(0, times), {{"1", 1}, {"2", 2}, {"4", 4}, {"8", 8}, {"12", 12}});
    return lanes ? *lanes * laneGbpsOfRate(word.substr(times + 1)) : 0;
}

double gbpsMentionedIn(std::string_view text)
{
    static const std::regex speed(R"((\d+(?:\.\d+)?) ?(g|t)(?:b|e|ig|(?![a-z]))|(1000)base)", std::regex::icase);
    const std::string start(text.substr(0, 100));
    // In "800G to 2x400G", a cable is one leg of the breakout.
    static const std::regex leg(R"(\b\d ?(?:x|×) ?(\d+) ?g)", std::regex::icase);
    if (std::smatch match; std::regex_search(start, match, leg))
        return parseNumber(match.str(1));
    if (std::smatch match; std::regex_search(start, match, speed))
        return match[3].matched ? 1 : parseNumber(match.str(1)) * *gbpsOfUnit(match.str(2));
    for (const std::string_view word : splitAt(start, " -_/(),"))
        if (const double gbps = infiniBandGbpsOf(word); gbps > 0)
            return gbps;
    return 0;
}

double gbpsOfPortName(std::string_view name)
{
    const PortSpelling spelling = spellingOf(name);
    if (spelling.numbers.size() < 2)
        return 0;
    return factorNamed(spelling.prefix(), {{"gigabitethernet gi ge", 1},
                                           {"tengigabitethernet tengige te xe", 10},
                                           {"twentyfivegige", 25},
                                           {"fortygigabitethernet fortygige", 40},
                                           {"hundredgige hundredgigabitethernet hu", 100},
                                           {"fourhundredgige", 400}})
        .value_or(0);
}

std::optional<double> gbpsOfUnit(std::string_view unit)
{
    return factorNamed(unit, {{"bps b/s bit/s", 1e-9},
                              {"k kb kbps kb/s kbit kbit/s", 1e-6},
                              {"m mb mbps mb/s mbit mbit/s", 1e-3},
                              {"g gb gbps gb/s gbit gbit/s gbe ge gig gige", 1},
                              {"t tb tbps tb/s tbit tbit/s tbe", 1e3}});
}

std::optional<double> metersOfUnit(std::string_view unit)
{
    return factorNamed(unit, {{"m m. meter meters metre metres mtr 米", 1},
                              {"km kilometer kilometers kilometre kilometres", 1000},
                              {"cm centimeter centimeters centimetre centimetres", 0.01},
                              {"mm", 0.001},
                              {"ft ft. foot feet '", 0.3048},
                              {"in in. inch inches \"", 0.0254},
                              {"mi mile miles", 1609.344}});
}

std::optional<double> microsecondsOfUnit(std::string_view unit)
{
    return factorNamed(unit, {{"ps", 1e-6}, {"ns", 1e-3}, {"us µs μs usec", 1}, {"ms msec", 1e3}, {"s sec", 1e6}});
}

double parseLengthM(std::string_view text, double metersPerUnit)
{
    constexpr double longestM = 1e6;
    const auto [number, unit] = splitOffUnit(text);
    const std::optional<double> factor = unit.empty() ? metersPerUnit : metersOfUnit(unit);
    const double meters = factor && !number.empty() ? parseNumber(number) * *factor : -1;
    if (meters < 0 || meters > longestM)
        refuse("expected a length such as 2.5, 3 m or 10 ft, up to {}, not {}", formatLength(longestM), inQuotes(text));
    return roundedToMillimeter(meters);
}

double parseDelayUs(std::string_view text, std::optional<double> microsecondsPerUnit)
{
    const auto [number, unit] = splitOffUnit(text);
    const std::optional<double> factor = unit.empty() ? microsecondsPerUnit : microsecondsOfUnit(unit);
    const double amount = number.empty() ? -1 : parseNumber(number);
    if (amount == 0)
        return 0;
    if (amount < 0 || !factor || amount * *factor > limits::linkDelayUs)
        refuse("expected a delay with its unit, such as 0.5us or 2ms, up to {}, not {}",
               formatSeconds(limits::linkDelayUs * 1e-6), inQuotes(text));
    return amount * *factor;
}

double parseLinkGbps(std::string_view text, std::optional<double> gbpsPerUnit)
{
    const auto [number, unit] = splitOffUnit(text);
    std::optional<double> factor = unit.empty() ? gbpsPerUnit : gbpsOfUnit(unit);
    double gbps = 0;
    if (!number.empty() && number.find_first_not_of("0123456789.,' eE+") == std::string_view::npos &&
        (factor || unit.empty())) {
        const double amount = parseNumber(number);
        constexpr double fastGbps = 1600;
        const bool couldBeGbps =
            amount < 1000 || amount == fastGbps || amount == 2 * fastGbps || amount == 4 * fastGbps;
        gbps = amount * factor.value_or(couldBeGbps ? 1 : 1e-3);
    } else {
        gbps = gbpsMentionedIn(text);
    }
    if (gbps <= 0 || gbps > 1e6)
        refuse("expected a speed such as 400G, 100GbE or NDR, not {}", inQuotes(text));
    return gbps;
}

} // namespace fabricscape
