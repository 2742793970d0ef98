#include "model/report/plain_words.h"

#include "model/base/quantity.h"
#include "model/report/bill_words.h"

#include <boost/algorithm/string/replace.hpp>
#include <regex>

namespace fabricscape {
namespace {

/// Longer phrases come before those that they contain.
constexpr std::array<std::pair<std::string_view, std::string_view>, 28> plainPhrases{{
    {"Super cores", "Fourth tier"},
    {"Cores", "Third tier"},
    {"Spines", "Second tier"},
    {"Leaves", "First tier"},
    {"All-to-all of", "Swapping"},
    {"All-reduce of", "Averaging"},
    {"All-gather of", "Collecting"},
    {"Reduce-scatter of", "Adding up"},
    {"Permutation of", "Passing on"},
    {"server-to-leaf cable", "server's cable"},
    {"leaf-to-spine cable", "cable between switches"},
    {"spine-to-core cable", "cable between switches"},
    {"core-to-super core cable", "cable between switches"},
    {"super core switch", "fourth-tier switch"},
    {"leaf switch", "first-tier switch"},
    {"spine switch", "second-tier switch"},
    {"core switch", "third-tier switch"},
    {"Server to leaf", "Servers to switches"},
    {"Leaf to spine", "First to second tier"},
    {"Spine to core", "Second to third tier"},
    {"Core to super core", "Third to fourth tier"},
    {" leaves", " first-tier switches"},
    {" spines", " second-tier switches"},
    {" super cores", " fourth-tier switches"},
    {" cores", " third-tier switches"},
    {"Scale-up domain", "Chips that work as one"},
    {"Rack R", "Rack "},
    {"Pod ", "Section "},
}};

/// The pattern's repetitions are bounded, since std::regex recurses once per repetition.
const std::regex& amountOfMoney()
{
    static const std::regex amount(
        R"((?:US\$|\$|€|£|¥|USD|EUR|GBP) ?\d(?:[\d.,]{0,20}\d)?(?: ?(?:thousand|million|billion|trillion|bn|[kmbt])\b)?)"
        R"(|\d(?:[\d.,]{0,20}\d)? ?(?:thousand|million|billion|trillion|bn|[kmbt])? ?(?:\$|€|£|¥|(?:USD|EUR|GBP|dollars?|euros?)\b))",
        std::regex::icase);
    return amount;
}

} // namespace

std::string plainly(std::string words)
{
    static const std::regex deviceId(R"(\bR(\d{1,9})-([a-z]{1,12})(\d{1,9})\b)");
    for (const auto& [jargon, plain] : plainPhrases)
        boost::replace_all(words, jargon, plain);
    return std::regex_replace(words, deviceId, "$2 $3 in rack $1");
}

std::string describeNarrowing(double ratio)
{
    return formatShort(ratio < 10 ? std::round(10 * ratio) / 10 : std::round(ratio)) + " times narrower";
}

std::string describeWidthPlainly(const NetworkBill& network)
{
    std::string words = describeOversubscription(network);
    if (words == "non-blocking")
        return "wide enough for every chip to send at full speed at once";
    double ratio = 1;
    for (const double ofTier : network.oversubscriptionByTier)
        ratio *= std::max(1.0, ofTier);
    if (!network.isFullyWired || ratio == 1)
        return words;
    return (ratio < 1.05 ? "slightly narrower" : describeNarrowing(ratio)) +
           " between distant racks than between near ones";
}

bool quotesAPrice(std::string_view text)
{
    return std::regex_search(text.begin(), text.end(), amountOfMoney());
}

std::string withoutPrices(const std::string& text)
{
    return std::regex_replace(text, amountOfMoney(), "…");
}

} // namespace fabricscape
