#include "model/bill/ledger.h"

namespace fabricscape {
namespace {

using PossibleLines = IdVector<BillLineId, BillLine>;

struct Extras {
    std::string_view name;
    const char* priceKey;
    Totals each;
};

void addLinesOf(PossibleLines& lines, const Part& part, Category category, double powerW, const Extras& extras)
{
    const BillLine line{
        part.id,     part.name, category, 0, part.costUsd, powerW, part.gradeOf("cost_usd"), part.gradeOf("power_w"),
        part.source, part.id};
    const auto addVariant = [&](const std::string& suffix, std::optional<double> costUsd, double watts) -> BillLine& {
        BillLine& variant = lines[lines.add(line)];
        variant.part += "-" + suffix;
        variant.name += ", " + spoken(suffix);
        variant.unitCostUsd = costUsd;
        variant.unitPowerW = watts;
        variant.isSpare = suffix.starts_with("spare");
        return variant;
    };
    const auto ownGrade = part.grades.find(extras.priceKey);
    const Grade extrasGrade = ownGrade == part.grades.end() ? Grade::Estimate : parseEnum<Grade>(ownGrade->second);
    lines.add(line);
    addVariant(std::string(extras.name), extras.each.costUsd, extras.each.powerW).costGrade = extrasGrade;
    addVariant("spare", part.costUsd, 0);
    addVariant("spare-" + std::string(extras.name), extras.each.costUsd, 0).costGrade = extrasGrade;
}

} // namespace

PossibleLines possibleLinesOf(const Design& design)
{
    PossibleLines lines;
    for (const SystemPart& part : design.parts.systems) {
        const AddedChip chip = addedChipOf(part);
        addLinesOf(lines, part, Category::Servers, part.powerW,
                   {"scale-up-chip", "chip_cost_usd", {chip.costUsd, chip.powerW}});
        BillLine& chips = lines[siblingOf(BillLineId(lines.size() - 1), LineRole::Extras)];
        chips.name = part.name + ", " + spoken("added-scale-up-chip");
        chips.category = Category::Switches;
        chips.powerGrade = Grade::Estimate;
        chips.source =
            "One more of its switch chips, with a share of a tray; by bandwidth, unless the part gives a figure";
    }
    for (const SwitchPart& part : design.parts.switches)
        addLinesOf(lines, part, Category::Switches, part.powerW,
                   {"line-card", "line_card_cost_usd", {part.lineCardCostUsd, part.lineCardPowerW}});
    for (const MediumPart& part : design.parts.media)
        addLinesOf(lines, part, isCopper(part.kind) ? Category::Copper : Category::Optics,
                   part.powerW * (isModule(part.kind) ? 1 : 2),
                   {"meters", "cost_per_meter_usd", {part.costPerMeterUsd}});
    for (const CordPart& part : design.parts.cords)
        addLinesOf(lines, part, Category::Fiber, 0, {"meters", "cost_per_meter_usd", {part.costPerMeterUsd}});
    return lines;
}

void Ledger::add(const Ledger& other)
{
    for (const auto& [purchase, count] : other.m_counts)
        m_counts[purchase] += count;
}

double Ledger::spareShareOf(BillLineId line) const
{
    if (line < lineOf(MediumId(0)))
        return 0;
    const Assumptions& assumed = m_design.assumptions;
    if (line < lineOf(CordId(0))) {
        const MediumId medium((line.index() - lineOf(MediumId(0)).index()) / linesPerPart);
        return isModule(m_design.parts.media[medium].kind) ? assumed.spareModules : assumed.spareCables;
    }
    const CordId cord((line.index() - lineOf(CordId(0)).index()) / linesPerPart);
    return m_design.parts.cords[cord].use == CordUse::Cord ? assumed.spareCables : 0;
}

/// Spares are whole parts. They are rounded on a running total, phase by phase, so that each hall and each length has
/// its share, and no phase changes what an earlier one bought.
std::vector<std::pair<Purchase, double>> Ledger::withSpares() const
{
    std::vector<std::pair<Purchase, double>> purchases(m_counts.begin(), m_counts.end());
    std::ranges::sort(purchases);
    BillLineId line;
    double installed = 0;
    double spares = 0;
    for (std::size_t index = 0; index < m_counts.size(); ++index) {
        auto [purchase, count] = purchases[index];
        if (std::exchange(line, purchase.line) != purchase.line)
            installed = spares = 0;
        installed += count;
        const double more = std::round(installed * spareShareOf(line)) - spares;
        spares += more;
        purchase.line = siblingOf(line, LineRole::Spares);
        if (more > 0)
            purchases.emplace_back(purchase, more);
    }
    return purchases;
}

void Ledger::close(Bill& bill) const
{
    PossibleLines lines = possibleLinesOf(m_design);
    const auto enter = [&](BillLineId line, double count, const Account& account) {
        const Totals totals = lines[line].totalsFor(count);
        lines[line].count += count;
        bill.byHall[std::min<std::size_t>(account.hall.index(), m_design.halls.size())] += totals;
        if (NetworkBill& network = bill.networks[indexOf(account.network)]; account.tier != Role::Server) {
            network.totals += totals;
            network.byTier.resize(std::max(network.byTier.size(), indexOf(account.tier)));
            network.byTier[indexOf(account.tier) - 1] += totals;
        }
    };
    bill.byHall.resize(m_design.halls.size() + 1);
    bill.purchases = withSpares();
    for (const auto& [purchase, count] : bill.purchases) {
        enter(purchase.line, count, purchase.account);
        const BillLineId meters = purchase.line + 1;
        if (purchase.lengthMm > 0 && (lines[meters].unitCostUsd > 0.0 || lines[meters].category == Category::Fiber))
            enter(meters, count * purchase.lengthMm / 1000, purchase.account);
    }
    for (const BillLine& line : lines) {
        bill.byCategory[indexOf(line.category)] += line.totals();
        bill.totals += line.totals();
        if (line.count > 0)
            bill.lines.push_back(line);
    }
    std::ranges::stable_sort(bill.lines, {},
                             [](const BillLine& line) { return std::pair(line.isSpare, line.category); });
}

} // namespace fabricscape
