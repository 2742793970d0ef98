#pragma once

#include "model/design/job.h"

namespace fabricscape {

/// Reads a Hugging Face config.json, ignoring unknown keys. Refuses, by name, a family or a kind of layer whose
/// parameters it cannot count. A config that names no family is read as Llama, or as GPT-2 if it has `n_embd`.
ModelShape readModelConfig(std::string_view json, const std::string& name);
/// Reads a JSON object that maps model names to such configs.
std::vector<ModelShape> readModelList(std::string_view json);

} // namespace fabricscape
