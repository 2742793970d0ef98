#include "model/options/ranking.h"

namespace fabricscape {
namespace {

/// Returns the figure, negated if needed so that less is better. It is infinite if not known.
double badnessOf(const OptionRow& row, OptionFigure figure)
{
    const std::optional<double> value = row.isPossible() ? row.figures->valueOf(figure) : std::nullopt;
    return !value ? HUGE_VAL : figure == OptionFigure::Goodput || figure == OptionFigure::Gpus ? -*value : *value;
}

/// Returns the best row among those that take no longer than `mostS`. Ties go by the `second` figure, and then by row
/// order.
std::optional<std::size_t> bestBy(std::span<const OptionRow> rows, OptionFigure figure, OptionFigure second,
                                  double mostS)
{
    // Goodput is rounded as it is displayed, so that its last digits do not outweigh the price.
    const double step = figure == OptionFigure::Goodput ? 1e-4 : 0;
    const auto keyOf = [&](std::size_t row) {
        const double badness = badnessOf(rows[row], figure);
        return std::pair(step > 0 ? std::round(badness / step) : badness, badnessOf(rows[row], second));
    };
    std::optional<std::size_t> best;
    for (std::size_t row = 0; row < rows.size(); ++row)
        if (std::isfinite(keyOf(row).first) && badnessOf(rows[row], OptionFigure::Time) <= mostS &&
            (!best || keyOf(row) < keyOf(*best)))
            best = row;
    return best;
}

/// From the least alike to the most.
enum class Closeness : std::uint8_t { Apart, TooCloseToCall, Same };

Closeness closenessOf(const OptionFigures& a, const OptionFigures& b)
{
    // Different cable lengths change the last digits of the time.
    constexpr double sameShare = 1e-5;
    if (std::abs(*a.timeS - *b.timeS) <= sameShare * *a.timeS)
        return Closeness::Same;
    return areTooCloseToCall(a, b) ? Closeness::TooCloseToCall : Closeness::Apart;
}

using ValuePair = std::pair<std::string, std::string>;

/// For each pair of the setting's values, finds the least closeness among rows that differ in nothing else.
std::map<ValuePair, Closeness> closenessOfValues(std::span<const OptionRow> rows, const std::string& setting)
{
    std::map<Settings, std::map<std::string, const OptionFigures*>> byRest;
    for (const OptionRow& row : rows) {
        if (!row.isPossible() || row.option.design || !row.option.settings.contains(setting) ||
            row.option.settings.at(setting) == leftToThePlanner)
            continue;
        Settings rest = row.option.settings;
        rest.erase(setting);
        byRest[rest][row.option.settings.at(setting)] = &*row.figures;
    }
    std::map<ValuePair, Closeness> pairs;
    for (const auto& group : byRest) {
        for (auto a = group.second.begin(); a != group.second.end(); ++a) {
            for (auto b = std::next(a); b != group.second.end(); ++b) {
                Closeness& least = pairs.try_emplace({a->first, b->first}, Closeness::Same).first->second;
                least = std::min(least, closenessOf(*a->second, *b->second));
            }
        }
    }
    return pairs;
}

/// Gathers the values into sets in which every two are close.
void addLikenesses(const std::string& setting, const std::map<ValuePair, Closeness>& pairs,
                   std::vector<Likeness>& found)
{
    std::set<std::string> left;
    for (const auto& entry : pairs)
        left.insert({entry.first.first, entry.first.second});
    while (!left.empty()) {
        Likeness likeness{setting, {left.extract(left.begin()).value()}, true};
        for (auto other = left.begin(); other != left.end();) {
            Closeness least = Closeness::Same;
            for (const std::string& member : likeness.values) {
                const auto pair = pairs.find({member, *other});
                least = std::min(least, pair == pairs.end() ? Closeness::Apart : pair->second);
            }
            if (least == Closeness::Apart) {
                ++other;
                continue;
            }
            likeness.isExact = likeness.isExact && least == Closeness::Same;
            likeness.values.push_back(left.extract(other++).value());
        }
        if (likeness.values.size() > 1)
            found.push_back(std::move(likeness));
    }
}

/// The possible rows that do other work than most of them do. Empty if there is no such majority.
std::vector<std::size_t> rowsOfOddWork(std::span<const OptionRow> rows)
{
    std::map<std::string_view, std::ptrdiff_t> rowsByWork;
    for (const OptionRow& row : rows)
        if (row.isPossible())
            ++rowsByWork[row.figures->work];
    const std::ptrdiff_t possible = std::ranges::count_if(rows, &OptionRow::isPossible);
    const auto usual = std::ranges::find_if(rowsByWork, [&](const auto& entry) { return 2 * entry.second > possible; });
    std::vector<std::size_t> odd;
    for (std::size_t row = 0; row < rows.size() && usual != rowsByWork.end(); ++row)
        if (rows[row].isPossible() && rows[row].figures->work != usual->first)
            odd.push_back(row);
    return odd;
}

} // namespace

std::vector<bool> frontierOf(std::span<const OptionRow> rows, OptionFigure across, OptionFigure up)
{
    std::multimap<std::pair<double, double>, std::size_t> inOrder;
    for (std::size_t row = 0; row < rows.size(); ++row)
        if (const std::pair point(badnessOf(rows[row], across), badnessOf(rows[row], up));
            std::isfinite(point.first + point.second))
            inOrder.emplace(point, row);
    std::vector<bool> isOnFrontier(rows.size());
    std::pair last(HUGE_VAL, HUGE_VAL);
    for (const auto& [point, row] : inOrder) {
        isOnFrontier[row] = point.second < last.second || point == last;
        last = isOnFrontier[row] ? point : last;
    }
    return isOnFrontier;
}

Ranking rankOptions(std::span<const OptionRow> all, double within)
{
    using enum OptionFigure;
    const std::vector<std::size_t> unranked = rowsOfOddWork(all);
    std::vector<OptionRow> rows(all.begin(), all.end());
    for (const std::size_t row : unranked)
        rows[row].figures.reset();
    const bool hidesPrices =
        std::ranges::any_of(rows, [](const OptionRow& row) { return row.figures && !row.figures->hasPrices; });
    const OptionFigure price = hidesPrices ? NetworkPower : NetworkCost;
    Ranking ranking{
        .within = within, .price = price, .unranked = unranked, .isOnFrontier = frontierOf(rows, price, Time)};
    const std::optional<std::size_t> fastest = bestBy(rows, Time, price, HUGE_VAL);
    if (!fastest)
        return ranking;
    const double mostS = *rows[*fastest].figures->timeS * (1 + within);
    ranking.winners = {bestBy(rows, price, Time, mostS),      fastest,
                       bestBy(all, RunCost, price, HUGE_VAL), bestBy(rows, NetworkPower, price, mostS),
                       bestBy(rows, Goodput, price, mostS),   bestBy(rows, price, Time, HUGE_VAL)};
    const auto allAreAs = [&](std::size_t model, const auto& featureOf) {
        return std::ranges::all_of(
            rows, [&](const OptionRow& row) { return !row.isPossible() || featureOf(row) == featureOf(rows[model]); });
    };
    ranking.isOfLikeWork = allAreAs(*fastest, [](const OptionRow& row) { return row.figures->work; });
    if (allAreAs(*fastest, [&](const OptionRow& row) { return badnessOf(row, price); }))
        ranking.winners[indexOf(Merit::Cheapest)].reset();
    constexpr double leastGoodputGained = 1e-3;
    std::optional<std::size_t>& mostUseful = ranking.winners[indexOf(Merit::MostUseful)];
    if (const OptionRow& best = rows[ranking.winnerOf(Merit::Best).value()];
        mostUseful && badnessOf(best, Goodput) - badnessOf(rows[*mostUseful], Goodput) < leastGoodputGained)
        mostUseful.reset();
    return ranking;
}

bool areTooCloseToCall(const OptionFigures& a, const OptionFigures& b)
{
    const double errorS = likelyCommunicationError * std::max(a.exposedS, b.exposedS);
    return std::abs(a.exposedS - b.exposedS) <= errorS && a.timeS && b.timeS && std::abs(*a.timeS - *b.timeS) <= errorS;
}

std::vector<Likeness> findLikenesses(std::span<const OptionRow> rows)
{
    std::vector<Likeness> found;
    for (const Setting& setting : allSettings())
        if (const std::string name(setting.name); setting.group != SettingGroup::Recovery)
            addLikenesses(name, closenessOfValues(rows, name), found);
    return found;
}

} // namespace fabricscape
