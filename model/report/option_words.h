#pragma once

#include "model/options/failure_help.h"
#include "model/options/ranking.h"
#include "model/report/report_tables.h"

/// A list of options in words, the same in the window, on slides and on the command line.
namespace fabricscape {

/// "A" for the first row, and after "Z", "AA".
std::string letterOfRow(std::size_t row);

/// In the order of the table's columns.
inline constexpr std::array<OptionFigure, enumCount<OptionFigure>> tabledFigures{
    OptionFigure::Gpus, OptionFigure::Transceivers, OptionFigure::NetworkCost, OptionFigure::NetworkPower,
    OptionFigure::Time, OptionFigure::Goodput,      OptionFigure::RunCost};

/// Returns the figure's column title. `rows` show whether the time is a training step's, and how long the run is.
std::string titleOf(OptionFigure figure, std::span<const OptionRow> rows);
/// Times and goodput get a fourth digit, since options are often close.
std::string formatFigure(OptionFigure figure, double value);

/// Names the row's merits, or says that it is on the frontier or why it is impossible. The result may be empty.
std::string remarkOnRow(std::span<const OptionRow> rows, const Ranking& ranking, std::size_t row);
/// A letter, a name, the tabled figures and a remark for each row.
ReportTable optionsTable(std::span<const OptionRow> rows, const Ranking& ranking);
/// Orders the rows: the best, the design itself, those with other merits, the frontier, the rest, unfinished rows, and
/// last the impossible ones. Each group is sorted by price.
std::vector<std::size_t> rowsByInterest(std::span<const OptionRow> rows, const Ranking& ranking);

/// "B is the cheapest within 2% of the fastest: Spectrum-X, 4 planes."
std::string describeBest(std::span<const OptionRow> rows, const Ranking& ranking);
/// Sentences on what the model cannot tell apart, and on rows that are not like for like.
std::vector<std::string> cautionsOnOptions(std::span<const OptionRow> rows, const Ranking& ranking,
                                           const Catalog& parts);

/// "3.1% slower, for $400k. Wins back $70k a day.".
std::string describeHelp(const Help& help);

} // namespace fabricscape
