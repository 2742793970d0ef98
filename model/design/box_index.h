#pragma once

#include "model/design/geometry.h"

#include <memory>
#include <span>
#include <vector>

namespace fabricscape {

/// Finds which of many boxes overlap an area, by Boost.Geometry's R-tree. Boxes are numbered in the order given.
class BoxIndex {
public:
    explicit BoxIndex(std::vector<Box> boxes = {});
    BoxIndex(BoxIndex&&) noexcept;
    BoxIndex& operator=(BoxIndex&&) noexcept;
    ~BoxIndex();

    void add(const Box& box);
    /// Searches no longer find the box. All boxes keep their numbers.
    void remove(std::size_t number);

    std::span<const Box> boxes() const { return m_boxes; }

    /// In both searches, a box that only touches the area does not count as overlapping it.
    bool anyOverlaps(const Box& area) const;
    std::vector<std::size_t> overlapping(const Box& area) const;

private:
    struct Tree;
    std::vector<Box> m_boxes;
    std::unique_ptr<Tree> m_tree;
};

} // namespace fabricscape
