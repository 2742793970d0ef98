#pragma once

#include "model/design/design.h"

#include <functional>
#include <vector>

namespace fabricscape {

/// What it takes to make one design from another. It holds no copy of the racks, cables or scenes that the two share,
/// so an undo step costs memory in proportion to its edit.
class DesignDelta {
public:
    DesignDelta(const Design& from, Design to);

    /// `from` must equal the design that the delta was made from.
    Design appliedTo(const Design& from) const;

private:
    template <class Entry, class KeyOf>
    void shareList(std::vector<Entry> Design::*list, const Design& from, KeyOf keyOf);

    Design m_rest; ///< The resulting design without its long lists.
    std::vector<std::function<void(const Design& from, Design& to)>> m_listFillers;
};

} // namespace fabricscape
