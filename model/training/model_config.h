#pragma once

#include "model/design/job.h"

namespace fabricscape {

/// A Hugging Face config.json of the Llama, GPT-2, Mixtral, Qwen or DeepSeek families. Other keys are passed over.
ModelShape readModelConfig(std::string_view json, const std::string& name);
/// An object of such configs by name.
std::vector<ModelShape> readModelList(std::string_view json);

struct ParameterCounts {
    double total = 0;
    double inExperts = 0;  ///< Routed ones.
    double embeddings = 0; ///< Input and output.
    double perToken = 0;   ///< Those that a token is multiplied by.
};

ParameterCounts countParameters(const ModelShape& model);
int expertLayersOf(const ModelShape& model);

} // namespace fabricscape
