#pragma once

#include "model/training/advice.h"
#include "model/training/model_config.h"
#include "tests/model/fixtures.h"

namespace fabricscape {

/// A built-in model, or one of those that only the measured runs use.
inline ModelShape modelNamed(const std::string& name)
{
    static const std::array lists{readModelList(sourceFile("resources/models.json")),
                                  readModelList(sourceFile("tests/data/measured-models.json"))};
    return findByName(lists[0], name) ? *findByName(lists[0], name) : findNamed(lists[1], name);
}

inline Step stepOn(const Cluster& cluster, const Job& job, const RunOptions& options = {})
{
    return runJobs(cluster, {}, std::array{job}, options).front().alone;
}

} // namespace fabricscape
