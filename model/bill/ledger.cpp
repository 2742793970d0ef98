#include "model/bill/ledger.h"

namespace fabricscape {

Ledger::Ledger(const Design& design) : m_design(design)
{
    for (const SystemPart& part : design.parts.systems) {
        const AddedChip chip = addedChipOf(part);
        open(part, Category::Servers, part.powerW, "scale-up-chip", {chip.costUsd, chip.powerW}, 0);
        BillLine& chips = m_lines[Line(m_lines.size() - linesPerPart + 1)];
        chips.name = part.name + ", " + spoken("added-scale-up-chip");
        chips.category = Category::Switches;
        chips.powerGrade = Grade::Estimate;
        chips.source =
            "One more of its switch chips, with a share of a tray; by bandwidth, unless the part gives a figure";
    }
    for (const SwitchPart& part : design.parts.switches)
        open(part, Category::Switches, part.powerW, "line-card", {part.lineCardCostUsd, part.lineCardPowerW}, 0);
    for (const MediumPart& part : design.parts.media)
        open(part, isCopper(part.kind) ? Category::Copper : Category::Optics,
             part.powerW * (isModule(part.kind) ? 1 : 2), "meters", {part.costPerMeterUsd},
             isModule(part.kind) ? design.assumptions.spareModules : design.assumptions.spareCables);
    for (const CordPart& part : design.parts.cords)
        open(part, Category::Fiber, 0, "meters", {part.costPerMeterUsd},
             part.use == CordUse::Cord ? design.assumptions.spareCables : 0);
}

void Ledger::open(const Part& part, Category category, double powerW, std::string_view extra, Totals extraEach,
                  double spareShare)
{
    const BillLine line{
        part.id,     part.name, category, 0, part.costUsd, powerW, part.gradeOf("cost_usd"), part.gradeOf("power_w"),
        part.source, part.id};
    const auto addVariant = [&](std::string_view suffix, std::optional<double> costUsd, double watts) {
        BillLine& variant = m_lines[m_lines.add(line)];
        variant.part += "-" + std::string(suffix);
        variant.name += ", " + spoken(suffix);
        variant.unitCostUsd = costUsd;
        variant.unitPowerW = watts;
    };
    m_lines.add(line);
    addVariant(extra, extraEach.costUsd, extraEach.powerW);
    const auto ownGrade = part.grades.find(extra == "meters"      ? "cost_per_meter_usd"
                                           : extra == "line-card" ? "line_card_cost_usd"
                                                                  : "chip_cost_usd");
    m_lines.back().costGrade = ownGrade == part.grades.end() ? Grade::Estimate : parseEnum<Grade>(ownGrade->second);
    addVariant("spare", part.costUsd, 0);
    m_lines.back().isSpare = true;
    m_spareShares.push_back(spareShare);
}

void Ledger::buy(Line line, double count, const Account& account, double extras)
{
    if (!m_recent[0].second || m_recent[0].first != account) {
        std::swap(m_recent[0], m_recent[1]);
        if (!m_recent[0].second || m_recent[0].first != account)
            m_recent[0] = {account, &m_counts.try_emplace(account, m_lines.size(), 0.0).first->second};
    }
    (*m_recent[0].second)[line] += count;
    (*m_recent[0].second)[line + 1] += extras;
}

void Ledger::add(const Ledger& other)
{
    for (const auto& [account, counts] : other.m_counts) {
        IdVector<Line, double>& own = m_counts.try_emplace(account, m_lines.size(), 0.0).first->second;
        std::ranges::transform(own, counts, own.begin(), std::plus());
    }
}

void Ledger::close(Bill& bill)
{
    // Spares are whole parts, rounded on a running total so that each account bears its share.
    for (std::size_t part = 0; part < m_spareShares.size(); ++part) {
        const Line line(linesPerPart * part);
        double installed = 0;
        double spares = 0;
        for (auto& [account, counts] : m_counts) {
            installed += counts[line];
            counts[line + 2] = std::round(installed * m_spareShares[part]) - spares;
            spares += counts[line + 2];
        }
    }
    bill.byHall.resize(m_design.halls.size() + 1);
    for (const auto& [account, counts] : m_counts) {
        for (const Line line : m_lines.ids()) {
            const Totals totals = m_lines[line].totalsFor(counts[line]);
            m_lines[line].count += counts[line];
            bill.byHall[std::min<std::size_t>(account.hall.index(), m_design.halls.size())] += totals;
            if (NetworkBill& network = bill.networks[indexOf(account.network)]; account.tier != Role::Server) {
                network.totals += totals;
                network.byTier.resize(std::max(network.byTier.size(), indexOf(account.tier)));
                network.byTier[indexOf(account.tier) - 1] += totals;
            }
        }
    }
    for (const BillLine& line : m_lines) {
        bill.byCategory[indexOf(line.category)] += line.totals();
        bill.totals += line.totals();
        if (line.count > 0)
            bill.lines.push_back(line);
    }
    std::ranges::stable_sort(bill.lines, {},
                             [](const BillLine& line) { return std::pair(line.isSpare, line.category); });
}

} // namespace fabricscape
