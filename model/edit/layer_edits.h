#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

/// The likely layer between the kinds of two devices. Refuses two that no layer can join.
Layer proposeLayer(const Fabric& fabric, DeviceId first, DeviceId second);
/// The layer that already joins the same roles on the same network; null if there is none.
const Layer* findLayerLike(const Design& design, const Layer& layer);
/// A proposal for the lowest two tiers that no layer joins yet. Refuses if there are none.
Layer proposeNextLayer(const Fabric& fabric);

} // namespace fabricscape
