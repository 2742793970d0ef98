#include "model/importing/readers/cell_meanings.h"

#include "model/fabric/port_spelling.h"
#include "model/importing/name_evidence.h"
#include "model/importing/readers/stated_values.h"

#include <regex>

namespace fabricscape {
namespace {

bool holds(std::string_view text, std::string_view word)
{
    return lowercase(text).find(word) != std::string::npos;
}

/// Excel takes "1/1" for the first of January, and saves it as "1-Jan" or as a count of days since 1900.
bool isSpreadsheetDate(std::string_view port)
{
    constexpr std::size_t longest = 8;
    static const std::regex date(R"([3-5]\d{4}|\d\d?[-. ]+(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))",
                                 std::regex::icase);
    return port.size() <= longest && std::regex_match(port.begin(), port.end(), date);
}

} // namespace

EndType EndType::of(std::string_view text)
{
    const int evidence = evidenceInName(text);
    if (namesPowerOrConsole(text) || holds(text, "circuit"))
        return {.isNoFabric = true};
    if (holds(text, "port") && (holds(text, "front") || holds(text, "rear")))
        return {.kind = Wiring::Kind::Panel, .face = holds(text, "front") ? Wiring::Face::Front : Wiring::Face::Rear};
    if (namesAPatchPanel(text))
        return {Wiring::Kind::Panel};
    if (std::abs(evidence) < decidingEvidence)
        return {};
    return evidence > 0 ? EndType{Wiring::Kind::Host} : EndType{Wiring::Kind::Switch, roleInName(text)};
}

PortWords PortWords::of(std::string_view port)
{
    if (isSpreadsheetDate(port))
        refuse("the port {} seems to be a date that a spreadsheet made of a name such as 1/1; format the column as "
               "text, and enter the ports again",
               inQuotes(port));
    const std::string prefix(spellingOf(port).prefix());
    return {namesPowerOrConsole(port), prefix == "ib" || prefix == "hca", gbpsOfPortName(port),
            prefix.starts_with("front")  ? Wiring::Face::Front
            : prefix.starts_with("rear") ? Wiring::Face::Rear
                                         : Wiring::Face::Unstated};
}

CableWords CableWords::of(std::string_view text)
{
    const std::vector<std::string_view> words = splitAt(text, " -_/(),");
    CableWords meaning{namesPowerOrConsole(text),
                       std::ranges::any_of(words,
                                           [](std::string_view word) {
                                               return infiniBandGbpsOf(word) > 0 || sameLetters(word, "infiniband") ||
                                                      sameLetters(word, "ib");
                                           }),
                       serviceNetworkIn(text), gbpsMentionedIn(text)};
    for (const Network network : allOf<Network>())
        meaning.network = sameWord(text, nameOf(network)) ? network : meaning.network;
    return meaning;
}

bool saysCableIsGone(std::string_view status)
{
    constexpr auto words =
        namesInOrder("down", "link down", "removed", "deleted", "cancelled", "canceled", "decommissioned", "disabled",
                     "err-disabled", "disconnected", "unplugged", "notconnect");
    return std::ranges::any_of(words, std::bind_front(sameWord, status));
}

bool isDittoMark(std::string_view text)
{
    constexpr auto marks = namesInOrder("\"", "''", "〃", "”", "ditto", "same", "同上");
    return std::ranges::any_of(marks, std::bind_front(sameLetters, text));
}

} // namespace fabricscape
