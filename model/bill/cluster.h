#pragma once

#include "model/bill/bill.h"

namespace fabricscape {

/// A design with all that follows from the drawing alone.
struct Cluster {
    Fabric fabric;
    Cabling cabling;
    Bill bill;
    std::vector<Problem> problems;

    const Design& design() const { return *fabric.design; }
};

/// Compiles, cables, bills and checks a valid design.
/// What has not changed since `previous` is taken from it.
Cluster buildCluster(std::shared_ptr<const Design> design, const Cluster* previous = nullptr);
Cluster buildCluster(Design design);

/// Takes every price out of the bill and the parts, so that nothing that reads the cluster can show one.
void hidePrices(Cluster& cluster);

} // namespace fabricscape
