#include "model/report/option_card.h"

#include "model/base/quantity.h"
#include "model/options/comparison.h"
#include "model/options/ranking.h"
#include <fmt/ranges.h>

namespace fabricscape {
namespace {

double shareApart(double a, double b)
{
    return a == b ? 0 : std::abs(a - b) / std::max(a, b);
}

OptionCard::Picture pictureOfDifference(const OptionFigures& first, const OptionFigures& second)
{
    using enum OptionCard::Picture;
    if (first.switchesByTier != second.switchesByTier || first.gbpsByTier != second.gbpsByTier ||
        first.planes != second.planes)
        return Tiers;
    const double money = shareApart(first.network.costUsd, second.network.costUsd);
    const double power = shareApart(first.network.powerW, second.network.powerW);
    const double time = shareApart(first.timeS.value_or(0), second.timeS.value_or(0));
    return time >= std::max(money, power) ? Time : money > 0 ? Money : Power;
}

OptionCard::Figure savingOf(const OptionFigures& first, const OptionFigures& second,
                            const std::optional<Tradeoff>& trade)
{
    // Like the money, the power of designs of different sizes is weighed at the size of the smaller.
    const auto powerOf = [&](const OptionFigures& each) {
        return trade && each.gpus != trade->gpus ? each.all.powerW / each.gpus * trade->gpus : each.all.powerW;
    };
    const double savedW = powerOf(first) - powerOf(second);
    const std::string power =
        savedW == 0 ? "the same power"
                    : fmt::format("{} {} power", formatPower(std::abs(savedW)), savedW > 0 ? "less" : "more");
    if (trade && trade->savedUsd)
        return {*trade->savedUsd >= 0 ? "Saves" : "Costs more", formatMoney(std::abs(*trade->savedUsd)),
                fmt::format("over {}, with {}", counted(trade->years, "year"), power), *trade->savedUsd > 0};
    if (const double savedUsd = first.network.costUsd - second.network.costUsd; first.hasPrices)
        return {savedUsd >= 0 ? "Saves" : "Costs more", formatMoney(std::abs(savedUsd)),
                "in the network, with " + power, savedUsd > 0};
    return {savedW >= 0 ? "Saves" : "Draws more", formatPower(std::abs(savedW)), "of IT power", savedW > 0};
}

} // namespace

std::string describePair(const OptionRow& first, const OptionRow& second)
{
    const std::vector<OptionCard::Figure> figures = cardOf(first.figures.value(), second.figures.value()).figures;
    const auto net = std::ranges::find(figures, "Net", &OptionCard::Figure::label);
    const OptionCard::Figure& saving = figures.front();
    return fmt::format("{}, compared with {}: {}.", second.option.name,
                       first.option.changesNothing() ? "the design" : first.option.name,
                       net != figures.end()
                           ? net->value + " " + net->detail
                           : fmt::format("{} {} {}", lowercase(saving.label), saving.value, saving.detail));
}

OptionCard cardOf(const OptionFigures& first, const OptionFigures& second)
{
    constexpr double leastShareShown = 5e-5;
    const std::optional<Tradeoff> trade = weigh(first, second);
    OptionCard card{{savingOf(first, second, trade)}, pictureOfDifference(first, second)};
    if (!trade)
        return card;
    const double lost = trade->lostShare;
    const std::string worth = !trade->lostUsd ? ""
                                              : fmt::format(", worth {}{}", second.isTraining ? "" : "at most ",
                                                            formatMoney(std::abs(*trade->lostUsd)));
    card.figures.push_back(std::abs(lost) < leastShareShown
                               ? OptionCard::Figure{"Loses", "No speed", "each GPU gets as much done"}
                               : OptionCard::Figure{lost > 0 ? "Loses" : "Gains", formatPercent(std::abs(lost)),
                                                    "of the useful work" + worth, lost < 0});
    if (trade->savedUsd && second.isTraining) {
        const double netUsd = *trade->savedUsd - *trade->lostUsd;
        card.figures.push_back(
            {"Net", formatMoney(std::abs(netUsd)), netUsd >= 0 ? "better off" : "worse off", netUsd > 0});
    }
    std::vector<std::string> notes;
    if (first.gpus != second.gpus)
        notes.push_back(fmt::format("Weighed for {} of each.", counted(trade->gpus, "GPU")));
    if (first.hasPrices)
        notes.emplace_back("Prices are estimates, of equipment and energy without buildings.");
    if (!second.isTraining)
        notes.emplace_back("One exchange of data is only part of the work, so saving and loss are not added up.");
    else if (areTooCloseToCall(first, second))
        notes.emplace_back("Their waiting for the network differs by less than the model's error.");
    card.note = fmt::format("{}", fmt::join(notes, " "));
    return card;
}

} // namespace fabricscape
