#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace fabricscape {

/// Values sorted into numbered groups, in two flat arrays. Within a group they keep the order given.
template <class Value>
class Grouped {
public:
    Grouped() = default;

    /// `produce(add)` calls `add(group, value)` for every value. It runs twice and must do the same both times.
    template <class Produce>
    Grouped(std::size_t groupCount, Produce produce) : m_start(groupCount + 1, 0)
    {
        produce([&](std::size_t group, const Value&) { ++m_start[group + 1]; });
        std::partial_sum(m_start.begin(), m_start.end(), m_start.begin());
        m_values.resize(m_start.back());
        std::vector<std::uint32_t> next(m_start);
        produce([&](std::size_t group, const Value& value) { m_values[next[group]++] = value; });
    }

    /// As an alternative to the constructor, groups can be built one after another: `append` adds a value to the
    /// current group, and `closeGroup` ends that group.
    void append(const Value& value) { m_values.push_back(value); }

    void closeGroup() { m_start.push_back(static_cast<std::uint32_t>(m_values.size())); }

    void reserve(std::size_t groups, std::size_t values)
    {
        m_start.reserve(groups + 1);
        m_values.reserve(values);
    }

    std::size_t groupCount() const { return m_start.size() - 1; }

    std::size_t offset(std::size_t group) const { return m_start[group]; }

    const std::vector<Value>& values() const { return m_values; }

    std::span<const Value> operator[](std::size_t group) const
    {
        return {m_values.data() + m_start[group], m_values.data() + m_start[group + 1]};
    }

    std::span<Value> operator[](std::size_t group)
    {
        return {m_values.data() + m_start[group], m_values.data() + m_start[group + 1]};
    }

private:
    std::vector<std::uint32_t> m_start{0};
    std::vector<Value> m_values;
};

} // namespace fabricscape
