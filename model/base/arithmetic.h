#pragma once

#include <algorithm>
#include <vector>

namespace fabricscape {

template <class Integer>
constexpr Integer divideUp(Integer value, Integer divisor)
{
    return (value + divisor - 1) / divisor;
}

/// The size of share `index` when `total` things are dealt into `shares` runs as even as can be.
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
