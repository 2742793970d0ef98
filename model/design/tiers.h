#pragma once

#include "model/base/text.h"

#include <compare>
#include <cstdint>

namespace fabricscape {

enum class Role : std::uint8_t { Server, Leaf, Spine, Core, SuperCore };

constexpr auto enumNames(Role)
{
    return namesInOrder("server", "leaf", "spine", "core", "super-core");
}

/// The groups that a rack belongs to; 0 means none. Units are numbered within their block or pod, and blocks within
/// their pod.
struct Groups {
    int pod = 0;
    int block = 0;
    int unit = 0;

    auto operator<=>(const Groups&) const = default;
};

} // namespace fabricscape
