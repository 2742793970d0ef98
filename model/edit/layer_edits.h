#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

/// The likely layer between the kinds of two devices. Refuses two that no layer can join.
/// It takes half of each lower switch's ports, or only the free ones where fewer are free.
Layer proposeLayer(const Fabric& fabric, DeviceId first, DeviceId second);
/// How many links the layer would push out of its lower switches, since uplinks get their ports first. It takes the
/// place of the design's layer `replaced`, or of none if that is `fabric.layerCount()`.
std::int64_t linksUnpluggedBy(const Fabric& fabric, const Layer& layer, std::size_t replaced);

/// The layer that already joins the same roles on the same network; null if there is none.
const Layer* findLayerLike(const Design& design, const Layer& layer);
/// A proposal for the lowest two tiers that no layer joins yet. Refuses if there are none.
Layer proposeNextLayer(const Fabric& fabric);

} // namespace fabricscape
