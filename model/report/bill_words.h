#pragma once

#include "model/bill/cluster.h"

/// A bill in words, the same in the window and on the command line.
namespace fabricscape {

/// "32 leaves, 16 spines".
std::string describeSwitches(const NetworkBill& network);
/// "non-blocking", "7.11:1 above the spines" or "not fully wired".
std::string describeOversubscription(const NetworkBill& network);
/// Names and values, for a table.
std::vector<std::pair<std::string, std::string>> factsOf(const NetworkBill& network);

/// "RoCE: hashed paths, 3.6 µs under one leaf, no reduction in the switches".
std::string describeProtocol(const Fabric& fabric);

/// "32 leaves, 16 spines; 2,048 links, non-blocking".
std::string summarizeNetwork(const Cluster& cluster);
/// "The design has 2 errors.", and then each of them. It is empty for a design without errors.
std::vector<std::string> describeErrors(const Cluster& cluster);
/// One or two sentences on what the totals include and leave out.
std::string scopeOfTotals(const Bill& bill);
/// The part of `scopeOfTotals` that starts at "leave out".
std::string leftOutOfTotals(const Bill& bill, bool countsBuildings);
/// "191 hosts with 542 GPUs, 40 switches and 1,074 links."
std::string describeImport(const Cluster& cluster);

/// An American football field with its end zones: 120 by 53⅓ yards.
constexpr Point footballFieldM{109.728, 48.768};

double hallAreaM2(const Design& design);
/// "1.2 football fields".
std::string inFootballFields(const Design& design);
/// "35,000 homes": the facility's power, at an American home's average of 1.2 kW (second-hand).
std::string inHomes(const Bill& bill);

} // namespace fabricscape
