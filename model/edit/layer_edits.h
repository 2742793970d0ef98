#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

/// Proposes the most likely layer between the roles of two devices. Refuses a pair that no layer can join. The layer
/// takes half of each lower switch's ports, or only the free ones if fewer are free.
Layer proposeLayer(const Fabric& fabric, DeviceId first, DeviceId second);
/// Counts the links that the layer would push out of its lower switches, since uplinks get their ports first.
/// `replaced` is the index of the layer that it replaces, or `fabric.layerCount()` if it is new.
std::int64_t linksUnpluggedBy(const Fabric& fabric, const Layer& layer, std::size_t replaced);

/// The layer that already joins the same roles on the same network; null if there is none.
const Layer* findLayerLike(const Design& design, const Layer& layer);
/// A proposal for the lowest two tiers that no layer joins yet. Refuses if there are none.
Layer proposeNextLayer(const Fabric& fabric);

} // namespace fabricscape
