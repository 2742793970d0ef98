#pragma once

#include "widgets/paint/shown_snapshot.h"

#include <QStringList>

namespace fabricscape {

/// An item in words, for the inspector and for the callout under the pointer.
struct Description {
    std::string title;
    std::string subtitle;
    std::vector<std::pair<std::string, std::string>> facts;

    /// The title, the subtitle and the first few facts.
    QStringList brief() const;
};

Description describe(const ShownSnapshot& snapshot, const Item& item, const Members& members);
/// Names both ends of a link, such as "R1-leaf1:33 → R40-spine2:1".
std::string describeEnds(const Fabric& fabric, LinkId link);

} // namespace fabricscape
