#pragma once

#include "model/design/job.h"

namespace fabricscape {

/// A Hugging Face config.json. Other keys are passed over. A family or a kind of layer that cannot be counted is
/// refused by name. A config that names no family is read as Llama's, or with `n_embd` as GPT-2's.
ModelShape readModelConfig(std::string_view json, const std::string& name);
/// An object of such configs by name.
std::vector<ModelShape> readModelList(std::string_view json);

} // namespace fabricscape
