#pragma once

#include "model/importing/part_matching.h"

namespace fabricscape {

/// Puts the nodes in racks, and the racks in one hall of `design`, whose parts must be the matched ones. Gives each
/// node's name with its rack.
IdVector<Wiring::NodeId, std::string> layOutImport(Wiring& wiring, const MatchedParts& matched, Design& design);

} // namespace fabricscape
