#pragma once

#include <functional>
#include <vector>

namespace fabricscape {

/// Applies `function` to each item and returns the results in the same order.
template <class Range, class Function>
auto mapped(Range&& items, Function function)
{
    std::vector<std::decay_t<decltype(std::invoke(function, *std::begin(items)))>> results;
    results.reserve(std::size(items));
    for (auto&& item : items)
        results.push_back(std::invoke(function, item));
    return results;
}

} // namespace fabricscape
