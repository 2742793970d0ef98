#pragma once

#include "model/design/job.h"

namespace fabricscape {

struct ParameterCounts {
    double total = 0;
    double inExperts = 0;  ///< Counts routed experts only.
    double embeddings = 0; ///< Input and output.
    /// The parameters that one token is multiplied by: in the layers themselves, in its routed experts, and in the
    /// output.
    double densePerToken = 0;
    double expertPerToken = 0;
    double outputPerToken = 0;

    double perToken() const { return densePerToken + expertPerToken + outputPerToken; }
};

ParameterCounts countParameters(const ModelShape& model);

/// The operations of attention's scores and sums for one token, forward and backward, in all layers. Attention is
/// causal, so a token looks back half a sequence on average, or less through a window.
double attentionFlopsOf(const ModelShape& model, int sequence);

} // namespace fabricscape
