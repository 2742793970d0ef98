#pragma once

#include "model/traffic/trace.h"

namespace fabricscape {

/// "18 switch chips in 9 trays", "a mesh, with no switch", "a 4 × 4 × 4 torus, with no switch".
std::string describeLayout(const InsideLayout& layout);
/// "18 links of 50 GB/s".
std::string describeGpuLinks(const InsideLayout& layout, int gpu);
/// "Scale-up switch tray", "Second-tier scale-up chip", "Scale-up link".
std::string titleOf(const Fabric& fabric, const InsidePart& part);
/// What its system does when the part dies: "All 72 GPUs stop".
std::string describeReaction(const Fabric& fabric, const InsidePart& part);
/// "board trace", "copper spine", "multimode fiber".
std::string describeCarrier(Carrier carrier, MediumKind medium);
/// "about 0.9 m, 50 GB/s".
std::string describeLengthAndSpeed(const Hop& hop);

} // namespace fabricscape
