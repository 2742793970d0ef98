#pragma once

#include "model/reliability/targets.h"

#include <functional>

namespace fabricscape {

/// `name()` composes the failure's name, which most callers never need. The target lives only for the call.
using VisitFailure = std::function<void(const Target& target, const std::function<std::string()>& name)>;

/// Visits every link, transceiver and device that stands in the racks, and each rack of more than one device.
void forEachFailureIn(const Cluster& cluster, IdRange<RackId> racks, const VisitFailure& visit);

/// Visits the failures that lie between racks: the worst places to cut each tray or duct, the trunks and the planes.
void forEachFailureBetweenRacks(const Cluster& cluster, const VisitFailure& visit);

} // namespace fabricscape
