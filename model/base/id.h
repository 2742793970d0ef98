#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace fabricscape {

/// A 32-bit index whose tag keeps it from being mixed up with other kinds of id. A default id refers to nothing.
template <class Tag>
class Id {
public:
    constexpr Id() = default;

    constexpr explicit Id(std::size_t index) : m_index(static_cast<std::uint32_t>(index)) {}

    constexpr std::uint32_t index() const { return m_index; }

    constexpr bool valid() const { return m_index != none; }

    constexpr Id operator+(std::size_t offset) const { return Id(m_index + offset); }

    constexpr auto operator<=>(const Id&) const = default;

private:
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
    std::uint32_t m_index = none;
};

/// Consecutive ids, for range-based loops.
template <class IdType>
class IdRange {
public:
    struct Iterator {
        IdType id;

        IdType operator*() const { return id; }

        void operator++() { id = id + 1; }

        bool operator==(const Iterator&) const = default;
    };

    IdRange(IdType first, std::size_t count) : m_first(first), m_count(count) {}

    Iterator begin() const { return {m_first}; }

    Iterator end() const { return {m_first + m_count}; }

    std::size_t size() const { return m_count; }

    bool contains(IdType id) const { return m_first <= id && id.index() - m_first.index() < m_count; }

private:
    IdType m_first;
    std::size_t m_count;
};

/// A vector indexed by one kind of id.
template <class IdType, class Value>
class IdVector : public std::vector<Value> {
public:
    using std::vector<Value>::vector;

    Value& operator[](IdType id) { return this->data()[id.index()]; }

    const Value& operator[](IdType id) const { return this->data()[id.index()]; }

    IdRange<IdType> ids() const { return {IdType(0), this->size()}; }

    IdType add(Value value)
    {
        this->push_back(std::move(value));
        return IdType(this->size() - 1);
    }
};

} // namespace fabricscape
