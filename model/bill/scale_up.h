#pragma once

#include "model/cabling/cabling.h"

namespace fabricscape {

/// The scale-up hardware of all domains. What comes with the systems is in their price and power.
struct ScaleUpBill {
    std::int64_t domains = 0;
    int largestDomainGpus = 0;
    int mostRacksInDomain = 0;
    double gbsPerGpu = 0; ///< Scale-up bandwidth in one direction, averaged over the GPUs.
    double scaleOutGbsPerGpu = 0;

    std::int64_t chips = 0; ///< The circuit switches of a torus pod are not among them.
    std::int64_t addedChips = 0;
    std::int64_t links = 0;  ///< The GPUs' links, plus the links to a second tier.
    std::int64_t traces = 0; ///< The links on circuit boards.
    std::int64_t uplinks = 0;
    std::int64_t copperCables = 0; ///< The three cable counts cover only cables to a second tier.
    std::int64_t opticalCables = 0;
    std::int64_t cablesOutOfReach = 0;
    RackId firstOutOfReach;

    double copperGbps = 0;  ///< One way, summed over the links.
    double copperPairs = 0; ///< Differential pairs, both ways.
    double opticalGbps = 0;
    /// The modules and power needed if the copper were replaced by the catalog's fastest single-mode module.
    double avoidedModules = 0;
    double avoidedPowerW = 0;
};

struct Bill;
class Ledger;

/// Fills in the bill's scale-up, and buys the switches and cables that the domains add to their systems.
void billScaleUp(const Fabric& fabric, const Cabling& cabling, Ledger& ledger, Bill& bill);

} // namespace fabricscape
