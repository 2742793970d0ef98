#pragma once

#include "model/bill/bill.h"

/// A bill in words, the same in the window and on the command line.
namespace fabricscape {

/// "32 leaves, 16 spines".
std::string describeSwitches(const NetworkBill& network);
/// "non-blocking", "7.11:1 above the spines" or "not fully wired".
std::string describeOversubscription(const NetworkBill& network);
/// Names and values, for a table.
std::vector<std::pair<std::string, std::string>> factsOf(const NetworkBill& network);

/// Whether traffic starts out hashed onto paths, as on plain RoCE, rather than sprayed.
bool hashesByDefault(const Design& design);
/// "RoCE: hashed paths, 3.6 µs under one leaf, no reduction in the switches".
std::string describeProtocol(const Fabric& fabric);

} // namespace fabricscape
