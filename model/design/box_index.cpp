#include "model/design/box_index.h"

#define BOOST_ALLOW_DEPRECATED_HEADERS // Boost.Geometry 1.74 itself includes some.
#include <boost/geometry.hpp>
#include <boost/geometry/index/rtree.hpp>

namespace fabricscape {
namespace {

namespace spatial = boost::geometry::index;
using TreeBox = boost::geometry::model::box<boost::geometry::model::point<double, 2, boost::geometry::cs::cartesian>>;
using TreeEntry = std::pair<TreeBox, std::size_t>;

TreeBox treeBoxOf(const Box& box)
{
    return {{box.xM, box.yM}, {box.rightM(), box.bottomM()}};
}

auto overlapsArea(const Box& area)
{
    return spatial::intersects(treeBoxOf(area.grown(-halfMillimeterM)));
}

} // namespace

struct BoxIndex::Tree {
    spatial::rtree<TreeEntry, spatial::quadratic<16>> entries;
};

BoxIndex::BoxIndex(std::vector<Box> boxes) : m_boxes(std::move(boxes)), m_tree(std::make_unique<Tree>())
{
    std::vector<TreeEntry> entries;
    entries.reserve(m_boxes.size());
    for (const Box& box : m_boxes)
        entries.emplace_back(treeBoxOf(box), entries.size());
    m_tree->entries = decltype(Tree::entries)(entries);
}

BoxIndex::BoxIndex(BoxIndex&&) noexcept = default;
BoxIndex& BoxIndex::operator=(BoxIndex&&) noexcept = default;
BoxIndex::~BoxIndex() = default;

void BoxIndex::add(const Box& box)
{
    m_tree->entries.insert({treeBoxOf(box), m_boxes.size()});
    m_boxes.push_back(box);
}

void BoxIndex::remove(std::size_t number)
{
    m_tree->entries.remove(TreeEntry{treeBoxOf(m_boxes[number]), number});
}

bool BoxIndex::anyOverlaps(const Box& area) const
{
    return m_tree->entries.qbegin(overlapsArea(area)) != m_tree->entries.qend();
}

std::vector<std::size_t> BoxIndex::overlapping(const Box& area) const
{
    std::vector<TreeEntry> entries;
    m_tree->entries.query(overlapsArea(area), std::back_inserter(entries));
    std::vector<std::size_t> numbers(entries.size());
    std::ranges::transform(entries, numbers.begin(), &TreeEntry::second);
    std::ranges::sort(numbers);
    return numbers;
}

} // namespace fabricscape
