#pragma once

#include "model/base/quantity.h"

#include <fmt/format.h>

namespace fabricscape {

/// Counts similar cases and remembers the first.
template <class IdType>
struct Cases {
    std::size_t count = 0;
    IdType first;

    void add(IdType id)
    {
        first = first.valid() ? first : id;
        ++count;
    }

    /// "R3", or "R3 and 5 more racks".
    std::string named(const std::string& firstName, std::string_view noun, std::string_view plural = {}) const
    {
        const std::string more = fmt::format("more {}", noun);
        return count == 1 ? firstName
                          : fmt::format("{} and {}", firstName,
                                        counted(count - 1, more, plural.empty() ? "" : fmt::format("more {}", plural)));
    }
};

} // namespace fabricscape
