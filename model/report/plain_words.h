#pragma once

#include "model/bill/bill.h"

namespace fabricscape {

/// Rewords one of our own labels or sentences for people outside the trade. It replaces the jargon for tiers and
/// collectives, and writes "server 7 in rack 3407" for "R3407-server7".
std::string plainly(std::string words);

/// "3 times narrower": how the top of a network that is oversubscribed by this ratio compares with its bottom.
std::string describeNarrowing(double ratio);
/// Completes the sentence "The network is ...".
std::string describeWidthPlainly(const NetworkBill& network);

/// Whether a user's text holds an amount of money, such as "$3.2B" or "40 million euros".
bool quotesAPrice(std::string_view text);
/// The text with each such amount left out.
std::string withoutPrices(const std::string& text);

} // namespace fabricscape
