#pragma once

#include "model/cabling/cabling.h"

namespace fabricscape {

/// The links of each trunk cable. Links with patch panels fill trunks in order, by network, tier, pair of halls and
/// the trays that their plane may use, as the bill counts them.
Grouped<LinkId> linksByTrunk(const Fabric& fabric, const Cabling& cabling);

/// "trunk-1" for the first.
std::string trunkName(std::size_t trunk);

} // namespace fabricscape
