#pragma once

#include "model/training/step.h"

namespace fabricscape {

struct Suggestion {
    Job job; ///< Its `gpus` is set, unless it uses all that the original job had.
    int gpus = 0;
    double stepS = 0;
    double mfu = 0;
};

/// A quick first layout for the job's model, without timing any: the fewest stages that fit in memory, with tensors or
/// experts split as is usual, and a few sequences for each copy of the model.
Job usualLayout(Job job, int gpus, const SystemPart& system);

/// The fastest layouts that fit in memory, for the job's model, batch, precision and order. Fastest first. They take
/// fewer GPUs than the job is offered where its batch or its groups need that. Refuses if none fits, with what would
/// help.
std::vector<Suggestion> suggestLayouts(const Cluster& cluster, const Job& job, const RunOptions& options,
                                       std::size_t count);

} // namespace fabricscape
