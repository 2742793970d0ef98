#pragma once

#include "model/reliability/targets.h"

#include <functional>

namespace fabricscape {

/// `name()` builds the failure's name on demand, since most callers never need it. `target` is valid only during the
/// call.
using VisitFailure = std::function<void(const Target& target, const std::function<std::string()>& name)>;

/// Visits every link, transceiver and device that stands in the racks, and each rack of more than one device.
void forEachFailureIn(const Cluster& cluster, IdRange<RackId> racks, const VisitFailure& visit);

/// Visits the failures that lie between racks: the worst places to cut each tray or duct, the trunks and the planes.
void forEachFailureBetweenRacks(const Cluster& cluster, const VisitFailure& visit);

} // namespace fabricscape
