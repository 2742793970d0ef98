#include "model/report/option_words.h"

#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/options/option_names.h"

#include <fmt/ranges.h>

namespace fabricscape {
namespace {

const OptionFigures* firstFiguresOf(std::span<const OptionRow> rows)
{
    const auto row = std::ranges::find_if(rows, &OptionRow::isPossible);
    return row == rows.end() ? nullptr : &*row->figures;
}

std::string_view cheapestBy(const Ranking& ranking)
{
    return ranking.price == OptionFigure::NetworkCost ? "cheapest" : "least power";
}

std::string describeMerit(Merit merit, const Ranking& ranking)
{
    switch (merit) {
    case Merit::Best: return fmt::format("{} within {}", cheapestBy(ranking), formatPercent(ranking.within));
    case Merit::Fastest: return "fastest";
    case Merit::CheapestRun: return "cheapest run";
    case Merit::LeastPower: return "least power within " + formatPercent(ranking.within);
    case Merit::MostUseful: return "best goodput within " + formatPercent(ranking.within);
    case Merit::Cheapest: break;
    }
    return fmt::format("{} of all", cheapestBy(ranking));
}

std::string describeLikeness(const Likeness& likeness, const Catalog& parts)
{
    const Setting& setting = settingNamed(likeness.setting);
    return listedBriefly(
        mapped(likeness.values, [&](const std::string& value) { return describeSetting(setting, value, parts); }), 5);
}

/// Names the options that hold fewer GPUs than others, if that is why the work differs.
std::string describeUnlikeWork(std::span<const OptionRow> rows)
{
    std::int64_t mostGpus = 0;
    for (const OptionRow& row : rows)
        mostGpus = std::max(mostGpus, row.isPossible() ? row.figures->gpus : 0);
    std::vector<std::string> smaller;
    for (std::size_t row = 0; row < rows.size(); ++row)
        if (rows[row].isPossible() && rows[row].figures->gpus < mostGpus)
            smaller.push_back(letterOfRow(row));
    return smaller.empty() ? "These do different work, so their times do not rank them."
                           : fmt::format("{} {} fewer GPUs, so times do not rank these.", listedBriefly(smaller, 4),
                                         smaller.size() == 1 ? "has" : "have");
}

/// Empty unless the options differ in the share of their GPUs that the job uses.
std::string describeIdleGpus(std::span<const OptionRow> rows)
{
    std::set<double> shares;
    std::vector<std::string> partlyIdle;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (!rows[row].isPossible() || !rows[row].figures->isTraining)
            continue;
        const OptionFigures& figures = *rows[row].figures;
        shares.insert(1.0 * figures.workingGpus / figures.gpus);
        if (figures.workingGpus < figures.gpus)
            partlyIdle.push_back(fmt::format("{} in {}", formatCount(figures.workingGpus), letterOfRow(row)));
    }
    return shares.size() < 2 ? ""
                             : fmt::format("The job uses only some of the GPUs: {}.", listedBriefly(partlyIdle, 4));
}

} // namespace

std::string letterOfRow(std::size_t row)
{
    constexpr std::size_t letters = 26;
    return (row < letters ? "" : letterOfRow(row / letters - 1)) + static_cast<char>('A' + row % letters);
}

std::string titleOf(OptionFigure figure, std::span<const OptionRow> rows)
{
    const OptionFigures* first = firstFiguresOf(rows);
    const bool isTraining = first && first->isTraining;
    if (figure == OptionFigure::Time)
        return isTraining ? "Step" : "Time";
    if (figure == OptionFigure::RunCost && isTraining)
        return fmt::format("Run of {}T tokens", formatShort(first->runTokens / 1e12));
    return std::string(namesInOrder("Network cost", "", "GPUs", "Transceivers", "Network power", "Goodput",
                                    "Whole run")[indexOf(figure)]);
}

std::string formatFigure(OptionFigure figure, double value)
{
    switch (figure) {
    case OptionFigure::Gpus:
    case OptionFigure::Transceivers: return formatCount(value);
    case OptionFigure::NetworkPower: return formatPower(value);
    case OptionFigure::Goodput: return fmt::format("{:.2f}%", 100 * value);
    case OptionFigure::Time:
        return value >= 1000 || value < 1e-3 ? formatSeconds(value)
               : value >= 1                  ? fmt::format("{:#.4g} s", value)
                                             : fmt::format("{:#.4g} ms", 1e3 * value);
    case OptionFigure::NetworkCost:
    case OptionFigure::RunCost: break;
    }
    return formatMoney(value);
}

std::string remarkOnRow(std::span<const OptionRow> rows, const Ranking& ranking, std::size_t row)
{
    if (!rows[row].whyImpossible.empty())
        return "Impossible. " + rows[row].whyImpossible;
    std::vector<std::string> merits;
    if (std::ranges::count(ranking.unranked, row) > 0)
        merits.emplace_back(rows[row].figures->isTraining ? "another job, so not ranked by time"
                                                          : "other traffic or GPUs, so not ranked by time");
    for (const Merit merit : allOf<Merit>())
        if (const std::string words = describeMerit(merit, ranking);
            ranking.winnerOf(merit) == row && rows.size() > 1 && (merit != Merit::Fastest || ranking.isOfLikeWork) &&
            std::ranges::count(merits, words) == 0)
            merits.push_back(words);
    if (merits.empty() && ranking.isOnFrontier[row] && rows.size() > 1)
        return "On the frontier";
    return capitalized(fmt::format("{}", fmt::join(merits, "; ")));
}

ReportTable optionsTable(std::span<const OptionRow> rows, const Ranking& ranking)
{
    ReportTable table{"Options", "ll" + std::string(tabledFigures.size(), 'r') + "l", {{"", "Option"}}};
    for (const OptionFigure figure : tabledFigures)
        table.rows.front().push_back(titleOf(figure, rows));
    table.rows.front().emplace_back("Why");
    for (std::size_t row = 0; row < rows.size(); ++row) {
        std::vector<std::string> cells{letterOfRow(row), rows[row].option.name};
        for (const OptionFigure figure : tabledFigures) {
            const std::optional<double> value =
                rows[row].isPossible() ? rows[row].figures->valueOf(figure) : std::nullopt;
            cells.push_back(value ? formatFigure(figure, *value) : rows[row].isDone() ? "–" : "…");
        }
        cells.push_back(remarkOnRow(rows, ranking, row));
        table.rows.push_back(std::move(cells));
    }
    return table;
}

std::vector<std::size_t> rowsByInterest(std::span<const OptionRow> rows, const Ranking& ranking)
{
    std::vector<std::size_t> order(rows.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t row) {
        return std::tuple(!rows[row].whyImpossible.empty(), !rows[row].isDone(), ranking.winnerOf(Merit::Best) != row,
                          !rows[row].option.changesNothing(), !ranking.hasMerit(row), !ranking.isOnFrontier[row],
                          rows[row].isPossible() ? rows[row].figures->valueOf(ranking.price) : std::nullopt);
    });
    return order;
}

std::string describeBest(std::span<const OptionRow> rows, const Ranking& ranking)
{
    const std::optional<std::size_t> best = ranking.winnerOf(Merit::Best);
    if (!best)
        return "No option runs this workload.";
    if (std::ranges::count_if(rows, &OptionRow::isPossible) == 1)
        return fmt::format("Only {} runs this workload: {}.", letterOfRow(*best), rows[*best].option.name);
    if (!ranking.isOfLikeWork) {
        const std::optional<std::size_t> cheapest = ranking.winnerOf(Merit::CheapestRun);
        return describeUnlikeWork(rows) + (cheapest ? fmt::format(" {} has the cheapest run: {}.",
                                                                  letterOfRow(*cheapest), rows[*cheapest].option.name)
                                                    : "");
    }
    return fmt::format("{} {} within {} of the fastest: {}.", letterOfRow(*best),
                       ranking.price == OptionFigure::NetworkCost ? "is the cheapest" : "draws the least power",
                       formatPercent(ranking.within), rows[*best].option.name);
}

std::vector<std::string> cautionsOnOptions(std::span<const OptionRow> rows, const Ranking& ranking,
                                           const Catalog& parts)
{
    const std::optional<std::size_t> best = ranking.winnerOf(Merit::Best);
    if (!best)
        return {};
    std::vector<std::string> cautions;
    const OptionFigures& chosen = *rows[*best].figures;
    const std::size_t fastest = ranking.winnerOf(Merit::Fastest).value();
    if (fastest != *best && areTooCloseToCall(chosen, *rows[fastest].figures))
        cautions.push_back(fmt::format(
            "The exposed communication of {} and {}, the fastest, differs by less than the model's error of {}.",
            letterOfRow(*best), letterOfRow(fastest), formatPercent(likelyCommunicationError)));
    std::array<std::vector<std::string>, 2> closeAndSame;
    for (const Likeness& likeness : findLikenesses(rows))
        closeAndSame[likeness.isExact ? 1 : 0].push_back(describeLikeness(likeness, parts));
    if (!closeAndSame[1].empty())
        cautions.push_back(
            fmt::format("The model cannot tell these apart in time: {}.", fmt::join(closeAndSame[1], "; ")));
    if (!closeAndSame[0].empty())
        cautions.push_back(
            fmt::format("These differ in time by less than the model's error: {}.", fmt::join(closeAndSame[0], "; ")));
    if (const std::string idle = describeIdleGpus(rows); !idle.empty())
        cautions.push_back(idle);
    if (!chosen.isTraining && rows.size() > 1)
        cautions.emplace_back("A collective is only part of the GPUs' work; weigh a training job before you decide.");
    return cautions;
}

std::string describeHelp(const Help& help)
{
    constexpr double unnoticedShare = 5e-4;
    const bool wasStopped = help.ownShare == 0;
    const auto paceOf = [&](double share) {
        // With fewer GPUs, a step's time and the work that gets done no longer change alike.
        if (help.fewerWorkingGpus > 0)
            return formatPercent(share) + " of the work";
        return share >= 1 - unnoticedShare ? "full speed" : formatPercent(1 / share - 1) + " slower";
    };
    const std::string pace =
        fmt::format("From {} to {}", wasStopped ? "stopped" : paceOf(help.ownShare), paceOf(help.workShare));
    const std::string room = help.fewerBuiltGpus > 0
                                 ? fmt::format(" It leaves room for {} fewer.", counted(help.fewerBuiltGpus, "GPU"))
                                 : "";
    const std::string price = !help.addedUsd                 ? ""
                              : std::abs(*help.addedUsd) < 1 ? ", at no cost"
                              : *help.addedUsd > 0           ? ", for " + formatMoney(*help.addedUsd)
                                                   : fmt::format(", and {} cheaper", formatMoney(-*help.addedUsd));
    return fmt::format("{}{}.{} Wins back {} {}.", pace, price, room,
                       help.wonUsdPerDay ? formatMoney(*help.wonUsdPerDay) + " a day"
                                         : formatPercent(help.wonShare()) + " of the work",
                       wasStopped ? "over standing still" : "until the repair");
}

} // namespace fabricscape
