#pragma once

#include "model/bill/scale_up.h"

namespace fabricscape {

enum class Category : std::uint8_t { Servers, Switches, Optics, Fiber, Copper };

constexpr auto enumNames(Category)
{
    return namesInOrder("servers", "switches", "optics", "fiber", "copper");
}

struct Totals {
    double costUsd = 0;
    double powerW = 0;

    Totals& operator+=(const Totals& other)
    {
        costUsd += other.costUsd;
        powerW += other.powerW;
        return *this;
    }

    bool operator==(const Totals&) const = default;
};

struct BillLine {
    std::string part;
    std::string name;
    Category category = Category::Servers;
    double count = 0;
    std::optional<double> unitCostUsd; ///< Empty without a public price; the line then adds nothing to the cost.
    double unitPowerW = 0;
    Grade costGrade = Grade::Estimate;
    Grade powerGrade = Grade::Estimate;
    std::string source;
    /// The catalog part that its figures come from. It equals `part`, except on lines for line cards and meters.
    std::string catalogPart;

    bool isSpare = false;

    Totals totalsFor(double units) const { return {units * unitCostUsd.value_or(0), units * unitPowerW}; }

    Totals totals() const { return totalsFor(count); }
};

/// An index into all the lines that a design's parts could have on a bill; see `possibleLinesOf`.
using BillLineId = Id<BillLine>;

/// Where and when a purchase is counted. Servers are in no network.
struct Account {
    int buildPhase = 1;
    Network network = Network::Compute;
    Role tier = Role::Server;
    HallId hall;

    auto operator<=>(const Account&) const = default;
};

/// The key under which identical purchases are counted together.
struct Purchase {
    BillLineId line;
    Account account;
    int lengthMm = 0; ///< The length of a cable, a cord or a trunk.
    BillLineId fits;  ///< For a module, the server or switch that it goes into.

    auto operator<=>(const Purchase&) const = default;
};

struct NetworkBill {
    std::int64_t switches = 0;
    std::vector<std::int64_t> switchesByTier; ///< Leaves first.
    std::int64_t links = 0;
    std::vector<std::int64_t> linksByTier; ///< Server links first.
    std::vector<double> gbpsByTier;        ///< Bandwidth toward the tier above. Links between peers are left out.
    /// For each tier, leaves first: the highest ratio of downward to upward bandwidth at any of its switches.
    std::vector<double> oversubscriptionByTier;
    /// False where GPUs cannot reach each other, a plane is incomplete, or a switch below the top tier is a dead end.
    bool isFullyWired = true;
    std::int64_t copperLinks = 0;
    std::int64_t activeOpticalLinks = 0;
    std::int64_t activeOpticalCables = 0; ///< One cable between twin-port cages carries two links.
    std::int64_t transceivers = 0;        ///< Pluggable modules; the ends of active optical cables are not counted.
    std::int64_t transceiversAtServers = 0;
    std::int64_t fiberStrands = 0;
    double fiberKm = 0;          ///< The length of the cords as bought, not multiplied by their strands.
    std::int64_t connectors = 0; ///< Mated joints.
    std::int64_t trunks = 0;
    std::int64_t patchPanels = 0;
    double worstLossDb = 0;
    Totals totals;
    std::vector<Totals> byTier; ///< Leaves first, each with the links that lead up to it.

    bool exists() const { return switches > 0 || links > 0; }
};

/// How many links of each medium are bought at one length.
using LinksByMedium = std::array<std::int64_t, enumCount<MediumKind>>;

/// Counts, cost and power, read off the fabric and its cabling.
struct Bill {
    std::int64_t gpus = 0;
    std::int64_t servers = 0;
    std::int64_t racks = 0;
    std::vector<BillLine> lines; ///< They sum to `totals`.
    /// The detail behind `lines`: each purchase with its count.
    std::vector<std::pair<Purchase, double>> purchases;
    Totals totals; ///< Its power is IT power.
    /// An estimate for the buildings with their power and cooling plant. It is part of no other total.
    double buildingCostUsd = 0;
    double facilityPowerW = 0;
    double energyKwhPerYear = 0; ///< The whole facility's energy, at full power all year.
    double energyUsdPerYear = 0;
    double ownershipUsd = 0; ///< The purchase, and energy for the years assumed.
    /// The design's own figure, or else ownership spread over the GPUs' hours. Empty if the servers have no price.
    std::optional<double> usdPerGpuHour;
    /// By build phase: the cost of the part of its switches, trunks and panels that only later phases use.
    std::array<double, limits::buildPhases> inAdvanceUsd{};
    bool pricesAreHidden = false;
    ScaleUpBill scaleUp;
    std::vector<Totals> byHall; ///< One per hall, plus a last one for racks outside the halls.
    std::array<NetworkBill, enumCount<Network>> networks;
    std::array<Totals, enumCount<Category>> byCategory;
    IdVector<RackId, double> rackPowerW;
    std::vector<std::int64_t> linksByLayer;
    std::map<double, LinksByMedium> linksByLengthM;

    const NetworkBill& network(Network which) const { return networks[indexOf(which)]; }

    /// Totals for everything but the servers. Adapters count as part of the servers.
    Totals networkTotals() const;

    /// A count summed over the networks.
    template <class Count>
    Count sum(Count NetworkBill::*count) const
    {
        Count total = 0;
        for (const NetworkBill& each : networks)
            total += each.*count;
        return total;
    }
};

Bill makeBill(const Fabric& fabric, const Cabling& cabling);

} // namespace fabricscape
