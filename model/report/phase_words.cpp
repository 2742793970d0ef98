#include "model/report/phase_words.h"

#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/report/bill_words.h"

namespace fabricscape {
namespace {

std::string describeNetworkOf(const PhaseBill& phase)
{
    const double worst = phase.oversubscriptionByTier.empty() ? 1 : std::ranges::max(phase.oversubscriptionByTier);
    return !phase.works          ? "not a working network; see the problems"
           : !phase.isFullyWired ? "thinner, until some switches get their uplinks"
           : worst > 1           ? formatRatio(worst) + " oversubscribed"
                                 : "non-blocking";
}

std::string moneyOrDash(double usd)
{
    return usd > 0 ? formatMoney(usd) : "–";
}

} // namespace

ReportTable phasesTable(const Cluster& cluster)
{
    const Cluster& whole = cluster.whole();
    ReportTable table{
        "What each phase adds",
        "lrrrrl",
        {{"Phase", withChipWords(whole.fabric, "GPUs"), "IT power", "Cost", "Paid in advance",
          "The network at its end"}},
        "Paid in advance is the share of a phase's switches, trunks and panels that only later phases put to use. " +
            scopeOfTotals(whole.bill)};
    for (const PhaseBill& phase : whole.phases)
        table.rows.push_back({phase.name, formatCount(phase.gpus), formatPower(phase.totals.powerW),
                              moneyOrDash(phase.totals.costUsd), moneyOrDash(phase.inAdvanceUsd),
                              describeNetworkOf(phase)});
    table.rows.push_back({"Total", formatCount(whole.bill.gpus), formatPower(whole.bill.totals.powerW),
                          moneyOrDash(whole.bill.totals.costUsd), "", ""});
    return table;
}

std::string describePaidInAdvance(const Cluster& cluster)
{
    const PhaseBill& first = cluster.phases.front();
    if (first.inAdvanceUsd == 0)
        return {};
    return fmt::format("{} pays about {} in advance, for switches, trunks and panels that later phases fill.",
                       first.name, formatMoney(first.inAdvanceUsd));
}

std::string summarizePhases(const Cluster& cluster)
{
    std::string words;
    for (const PhaseBill& phase : cluster.whole().phases)
        words += words.empty() ? withChipWords(cluster.fabric, counted(phase.gpus, "GPU"))
                               : fmt::format(", then {} more", formatCount(phase.gpus));
    return words + ".";
}

ReportTable orderTable(const Cluster& cluster, std::span<const OrderLine> lines, OrderSplit split)
{
    ReportTable table{
        "The order", "llrrr", {{"Part", "Part number", "Count", "Each", "Cost"}}, scopeOfTotals(cluster.bill)};
    for (const OrderLine& line : lines) {
        std::string name = line.name;
        name += line.lengthM > 0 ? fmt::format(", {} m", line.lengthM) : "";
        name += line.fits.empty() ? "" : ", for " + line.fits;
        table.rows.push_back({name, line.partNumber, formatCount(line.count),
                              line.unitCostUsd ? formatExactMoney(*line.unitCostUsd) : "–",
                              moneyOrDash(line.costUsd())});
    }
    table.rows.push_back({"Total", "", "", "", moneyOrDash(cluster.bill.totals.costUsd)});
    const auto addColumn = [&](const std::string& title, const std::function<std::string(const OrderLine&)>& cellOf) {
        table.alignment.insert(1, "l");
        for (std::size_t row = 0; row < table.rows.size(); ++row)
            table.rows[row].insert(table.rows[row].begin() + 1, row == 0              ? title
                                                                : row <= lines.size() ? cellOf(lines[row - 1])
                                                                                      : "");
    };
    if (split.byHall)
        addColumn("Building", [&](const OrderLine& line) {
            return line.hall.valid() ? cluster.design().halls[line.hall.index()].name : "Outside the halls";
        });
    if (split.byPhase)
        addColumn("Phase", [&](const OrderLine& line) { return cluster.phases[line.buildPhase - 1].name; });
    return table;
}

} // namespace fabricscape
