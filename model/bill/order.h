#pragma once

#include "model/bill/cluster.h"

namespace fabricscape {

/// One thing that can be bought, and how many of it.
struct OrderLine {
    std::string part; ///< As on the bill.
    std::string name;
    std::string catalogPart;
    std::string partNumber; ///< The supplier's number, from the user's price list. It may be empty.
    Category category = Category::Servers;
    bool isSpare = false;
    double lengthM = 0;
    std::string fits; ///< The name of the server or switch that a module goes into.
    HallId hall;
    int buildPhase = 0; ///< 0 where the order is not split by phase.
    double count = 0;
    std::optional<double> unitCostUsd; ///< Includes the cost of its length.
    std::string_view priceFrom;        ///< "estimate", "price list", or a mix of the two.

    double costUsd() const { return count * unitCostUsd.value_or(0); }
};

struct OrderSplit {
    bool byHall = true;
    bool byPhase = true;
};

/// Returns the supplier's number, or an empty string. `kind` is a key of `Part::partNumbers`. A number for that exact
/// length is preferred. In a number for the whole part, "{length}" is replaced by the meters.
std::string partNumberOf(const Part& part, std::string_view kind, double lengthM);

/// The bill, with each cable at its length and each module by the end that it fits. The costs sum to the bill's.
std::vector<OrderLine> orderOf(const Cluster& cluster, OrderSplit split = {});

} // namespace fabricscape
