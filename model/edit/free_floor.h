#pragma once

#include "model/design/racks.h"

namespace fabricscape {

/// Knows which floor is taken by racks and keep-out areas.
class FreeFloor {
public:
    explicit FreeFloor(const Design& design);

    bool isFree(const Box& area) const;
    void take(const Box& area);
    /// The free place nearest to `wish` for a rack of `type`, in line with `beside` or a whole number of rows from it,
    /// with its aisles clear. Inside the hall of `beside`, unless that is full.
    Box placeNear(Point wish, const Rack& beside, const RackType& type) const;

private:
    const Design& m_design;
    std::multimap<std::pair<int, int>, Box> m_byCell;
};

} // namespace fabricscape
