#pragma once

#include <optional>
#include <string_view>

namespace fabricscape {

/// What a Hugging Face `model_type` takes for granted, as a JSON object of the keys that a config may leave out. Empty
/// for a family that is not known.
///
/// Keys that start with a plus are ours, for what no config says: `+two_matrices` (feed-forwards have no gate),
/// `+biases` (on every matrix and norm), `+qkv_biases`, `+head_norms` (on queries and keys), `+more_norms` (two more
/// per layer), `+positions` (a learned table), `+shared_expert` (one, as large as the others) and `+expert_biases`.
std::optional<std::string_view> defaultsOfFamily(std::string_view modelType);

} // namespace fabricscape
