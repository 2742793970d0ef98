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
    /// The winning row for each merit. Best, LeastPower and MostUseful are chosen among the rows whose time is within
    /// the fraction `within` of the fastest. MostUseful needs a lead of a tenth of a percentage point over Best, and
    /// there is no Cheapest if all rows cost the same.
    std::array<std::optional<std::size_t>, enumCount<Merit>> winners;
    /// If false, the times are for different batches, models or collectives, and say little about the networks.
    bool isOfLikeWork = true;
    /// Where most rows do the same work, these are the others. They can win only CheapestRun.
    std::vector<std::size_t> unranked;
    std::vector<bool> isOnFrontier; ///< For each row, whether it is on the frontier of price against time.

    std::optional<std::size_t> winnerOf(Merit merit) const { return winners[indexOf(merit)]; }

    /// Where prices are hidden, power stands in for them.
    OptionFigure shownFor(OptionFigure figure) const
    {
        const bool isMoney = figure == OptionFigure::NetworkCost || figure == OptionFigure::RunCost;
        return isMoney && price != OptionFigure::NetworkCost ? price : figure;
    }

    bool hasMerit(std::size_t row) const { return std::ranges::count(winners, std::optional(row)) > 0; }
};

Ranking rankOptions(std::span<const OptionRow> all, double within);
/// Returns, for each row, whether it is on the Pareto frontier: no other row is as good in both figures and better in
/// one.
std::vector<bool> frontierOf(std::span<const OptionRow> rows, OptionFigure across, OptionFigure up);

/// Whether their exposed communication differs by less than the model's error, and nothing else sets their times apart.
bool areTooCloseToCall(const OptionFigures& a, const OptionFigures& b);

/// Values of a setting that give the same time, or times too close to call, whenever all other settings are equal.
struct Likeness {
    std::string setting;
    std::vector<std::string> values;
    bool isExact = false;
};

std::vector<Likeness> findLikenesses(std::span<const OptionRow> rows);

} // namespace fabricscape
