#pragma once

#include "model/bill/bill.h"

#include <unordered_map>

namespace fabricscape {

/// Every part has these lines, in this order. Extras are a system's added scale-up chips, a switch's line cards, or a
/// cable's meters.
enum class LineRole : std::uint8_t { Part, Extras, Spares, MetersOfSpares };
constexpr std::size_t linesPerPart = 4;

/// The lines of all the design's parts, with counts of 0.
IdVector<BillLineId, BillLine> possibleLinesOf(const Design& design);

inline LineRole roleOf(BillLineId line)
{
    return static_cast<LineRole>(line.index() % linesPerPart);
}

/// Another line of the same part.
inline BillLineId siblingOf(BillLineId line, LineRole role)
{
    return BillLineId(line.index() / linesPerPart * linesPerPart + indexOf(role));
}

/// Counts purchases, from which come the bill's lines, every breakdown of its cost and power, and the order.
class Ledger {
public:
    explicit Ledger(const Design& design) : m_design(design) {}

    Ledger(const Ledger&) = delete;
    Ledger& operator=(const Ledger&) = delete;

    static BillLineId lineOf(SystemId id) { return BillLineId(linesPerPart * id.index()); }

    BillLineId lineOf(SwitchId id) const { return lineOf(SystemId(m_design.parts.systems.size() + id.index())); }

    BillLineId lineOf(MediumId id) const { return lineOf(SwitchId(m_design.parts.switches.size() + id.index())); }

    BillLineId lineOf(CordId id) const { return lineOf(MediumId(m_design.parts.media.size() + id.index())); }

    void buy(const Purchase& purchase, double count);
    /// Takes over the purchases in another ledger of the same design.
    void add(const Ledger& other);
    /// Adds spares, and fills in the bill's purchases, lines and totals.
    void close(Bill& bill) const;

private:
    struct Hash {
        std::size_t operator()(const Purchase& purchase) const;
    };

    double spareShareOf(BillLineId line) const;
    std::vector<std::pair<Purchase, double>> withSpares() const;

    const Design& m_design;
    std::unordered_map<Purchase, double, Hash> m_counts;
    /// A cache of the entries last used, by hash. Neighboring links buy the same few things, so it saves most lookups.
    std::array<std::pair<const Purchase, double>*, 256> m_recent{};
};

// These are inline because a bill calls them several times for each link.
inline std::size_t Ledger::Hash::operator()(const Purchase& purchase) const
{
    const Account& account = purchase.account;
    const std::uint64_t sum = purchase.line.index() + 4099ULL * purchase.fits.index() + 65'537ULL * purchase.lengthMm +
                              1'000'003ULL * account.hall.index() +
                              (account.buildPhase * 64ULL + indexOf(account.network) * 8 + indexOf(account.tier)) * 811;
    // Fibonacci hashing, which spreads nearby values over all the bits.
    return static_cast<std::size_t>(sum * 0x9E37'79B9'7F4A'7C15ULL >> 32U);
}

inline void Ledger::buy(const Purchase& purchase, double count)
{
    auto*& recent = m_recent[Hash()(purchase) % m_recent.size()];
    if (!recent || recent->first != purchase)
        recent = &*m_counts.try_emplace(purchase, 0).first;
    recent->second += count;
}

} // namespace fabricscape
