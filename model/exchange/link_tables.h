#pragma once

#include "model/bill/cluster.h"
#include "model/exchange/csv_writer.h"
#include "model/traffic/simulation.h"

namespace fabricscape {

/// The from-to cable list: a row a scale-out link.
void writeLinks(const Cluster& cluster, const Sink& sink);
/// A row for each loaded direction of a scale-out link.
void writeLoads(const Fabric& fabric, const Traffic& traffic, const Sink& sink);

} // namespace fabricscape
