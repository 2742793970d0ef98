#pragma once

#include "model/options/ranking.h"

namespace fabricscape {

/// Looks for a better network for the question's workload, and gives every row that it tried.
///
/// Trying all combinations would take too long on a large design, so it narrows down in three rounds: each switch with
/// each number of planes; then ratios and a further tier for the cheapest and fastest of those; then optics for the
/// rows that are worth a look. Refuses a design without a switched network.
std::vector<OptionRow> searchNetworks(const Question& question, double within, const Shipped& shipped,
                                      const RowSink& sink = {});

/// Returns the rows that have a Merit, best first.
std::vector<OptionRow> worthALook(std::span<const OptionRow> rows, double within);

} // namespace fabricscape
