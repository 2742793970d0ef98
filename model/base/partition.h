#pragma once

#include <boost/pending/disjoint_sets.hpp>

#include <cstdint>
#include <vector>

namespace fabricscape {

/// Disjoint sets (union-find) over the numbers 0 to size - 1. This wraps Boost.Graph's disjoint sets and owns their
/// storage.
class Partition {
public:
    explicit Partition(std::size_t size) : m_rank(size), m_parent(size), m_sets(m_rank.data(), m_parent.data())
    {
        for (std::uint32_t member = 0; member < size; ++member)
            m_sets.make_set(member);
    }

    Partition(const Partition&) = delete;
    Partition& operator=(const Partition&) = delete;

    void join(std::uint32_t a, std::uint32_t b) { m_sets.union_set(a, b); }

    /// Returns the representative of the set that contains `member`.
    std::uint32_t find(std::uint32_t member) { return m_sets.find_set(member); }

private:
    std::vector<std::uint8_t> m_rank;
    std::vector<std::uint32_t> m_parent;
    boost::disjoint_sets<std::uint8_t*, std::uint32_t*> m_sets;
};

} // namespace fabricscape
