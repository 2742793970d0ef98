#pragma once

#include <algorithm>
#include <vector>

namespace fabricscape {

template <class Integer>
constexpr Integer divideUp(Integer value, Integer divisor)
{
    return (value + divisor - 1) / divisor;
}

/// Returns the size of share `index` when `total` items are split into `shares` as evenly as possible.
constexpr int evenShare(long long total, int shares, int index)
{
    return static_cast<int>(divideUp<long long>(total * (index + 1), shares) -
                            divideUp<long long>(total * index, shares));
}

template <class Value>
void sortDistinct(std::vector<Value>& values)
{
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

} // namespace fabricscape
