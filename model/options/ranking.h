#pragma once

#include "model/options/option_figures.h"

namespace fabricscape {

/// Why an option is worth a look.
enum class Merit : std::uint8_t { Best, Fastest, CheapestRun, LeastPower, MostUseful, Cheapest };

constexpr auto enumNames(Merit)
{
    return namesInOrder("best", "fastest", "cheapest-run", "least-power", "most-useful", "cheapest");
}

/// How the possible rows of a list stand to each other, by their exact figures.
struct Ranking {
    double within = 0;
    /// What "cheap" goes by: the network's cost, or its power where prices are hidden.
    OptionFigure price = OptionFigure::NetworkCost;
    /// By merit, the row that has it. Best, LeastPower and MostUseful are among the rows within the share of the
    /// fastest. None is MostUseful by less than a tenth of a point over the best, and none Cheapest if all cost the
    /// same.
    std::array<std::optional<std::size_t>, enumCount<Merit>> winners;
    /// Otherwise the times are of different batches, models or collectives, and say little about the networks.
    bool isOfLikeWork = true;
    std::vector<bool> isOnFrontier; ///< By row, of the price against the time.

    std::optional<std::size_t> winnerOf(Merit merit) const { return winners[indexOf(merit)]; }

    /// Where prices are hidden, power stands in for them.
    OptionFigure shownFor(OptionFigure figure) const
    {
        const bool isMoney = figure == OptionFigure::NetworkCost || figure == OptionFigure::RunCost;
        return isMoney && price != OptionFigure::NetworkCost ? price : figure;
    }

    bool hasMerit(std::size_t row) const { return std::ranges::count(winners, std::optional(row)) > 0; }
};

Ranking rankOptions(std::span<const OptionRow> rows, double within);
/// By row, whether no other is at least as good in both figures and better in one.
std::vector<bool> frontierOf(std::span<const OptionRow> rows, OptionFigure across, OptionFigure up);

/// Whether their exposed communication differs by less than the model's error, and nothing else sets their times apart.
bool areTooCloseToCall(const OptionFigures& a, const OptionFigures& b);

/// Values of a setting whose options take the same time, or too nearly so to call, wherever nothing else differs.
struct Likeness {
    std::string setting;
    std::vector<std::string> values;
    bool isExact = false;
};

std::vector<Likeness> findLikenesses(std::span<const OptionRow> rows);

} // namespace fabricscape
