#pragma once

#include "model/options/combinations.h"
#include "model/options/option_figures.h"
#include "model/options/option_names.h"
#include "tests/model/fixtures.h"

namespace fabricscape {

inline Shipped shippedParts()
{
    return {catalog(), {}};
}

inline Job smallJob()
{
    return {.model = {"small", 16, 4096, 32, 8, 128, 14336, 32000}, .batch = 1024, .tensor = 8, .pipeline = 4};
}

/// On its first job, or else its collective.
inline Question questionAbout(const Design& design)
{
    return {.design = std::make_shared<const Design>(design),
            .basis = basisOf(design, buildCluster(design), catalog()),
            .collective = startingWorkload(design),
            .job = design.jobs.empty() ? "" : design.jobs.front().name};
}

inline Design designWith(const Design& design, const Settings& settings)
{
    return trialOf(questionAbout(design), {"tried", settings}, shippedParts()).design;
}

inline std::vector<OptionRow> rowsOf(const Design& design, const std::vector<Variation>& variations)
{
    return weighOptions(questionAbout(design), everyCombination(variations, catalog()), shippedParts());
}

} // namespace fabricscape
