#pragma once

#include "model/cabling/media_options.h"

namespace fabricscape {

/// The scale-up links of switched and meshed domains. Their copper and switches are in the systems' price and power.
/// A domain's switches are taken to be spread over its racks as its GPUs are, so every two of its racks are joined.
struct ScaleUpBill {
    /// Links of 800G between two racks that copper does not reach.
    struct OpticalRun {
        RackId a;
        RackId b;
        double links = 0;
        double lengthM = 0;
        MediaOption media;
    };

    std::int64_t domains = 0;
    int largestDomainGpus = 0;
    int mostRacksInDomain = 0;
    double gbsPerGpu = 0; ///< One way, averaged over the GPUs.
    double scaleOutGbsPerGpu = 0;
    double copperGbps = 0;  ///< One way, summed over the links.
    double copperPairs = 0; ///< Differential pairs, both ways.
    double opticalGbps = 0;
    /// What the copper would take if it were the parts' fastest single-mode module.
    double avoidedModules = 0;
    double avoidedPowerW = 0;
    std::vector<OpticalRun> opticalRuns;
};

ScaleUpBill billScaleUp(const Fabric& fabric, const Cabling& cabling);

} // namespace fabricscape
