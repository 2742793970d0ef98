#pragma once

#include "model/bill/bill.h"

namespace fabricscape {

/// Where a purchase is counted. Servers are in no network.
struct Account {
    Network network = Network::Compute;
    Role tier = Role::Server;
    HallId hall;

    auto operator<=>(const Account&) const = default;
};

/// Counts of parts by account, from which come the bill's lines and every breakdown of its cost and power.
class Ledger {
public:
    using Line = Id<BillLine>;

    explicit Ledger(const Design& design);

    Line lineOf(SystemId id) const { return Line(linesPerPart * id.index()); }

    Line lineOf(SwitchId id) const { return lineOf(SystemId(m_design.parts.systems.size() + id.index())); }

    Line lineOf(MediumId id) const { return lineOf(SwitchId(m_design.parts.switches.size() + id.index())); }

    Line lineOf(CordId id) const { return lineOf(MediumId(m_design.parts.media.size() + id.index())); }

    /// `extras` are the part's added scale-up chips, its line cards, or its meters.
    void buy(Line line, double count, const Account& account, double extras = 0);
    /// Takes over the purchases in another ledger of the same design.
    void add(const Ledger& other);
    /// Adds spares, and fills in the bill's lines and totals.
    void close(Bill& bill);

private:
    /// The part itself, its extras, and its spares.
    static constexpr std::size_t linesPerPart = 3;

    void open(const Part& part, Category category, double powerW, std::string_view extra, Totals extraEach,
              double spareShare);

    const Design& m_design;
    IdVector<Line, BillLine> m_lines;
    std::vector<double> m_spareShares; ///< By part.
    std::map<Account, IdVector<Line, double>> m_counts;
    std::array<std::pair<Account, IdVector<Line, double>*>, 2> m_recent{}; ///< A link's two ends alternate.
};

} // namespace fabricscape
