#pragma once

#include "model/importing/import_choices.h"

namespace fabricscape {

/// What the words of one header of a cable list say, before the other headers are looked at.
struct HeaderMeaning {
    /// For a column of one end, it is the role at the `from` end, whichever end it is.
    ColumnRole role = ColumnRole::None;
    std::optional<std::size_t> side; ///< 0 for "source" or "A", and 1 for "destination" or "Z".
    std::string owner;               ///< A kind of device that stands for an end: "leaf" in "Leaf port".
    bool isSideANumber = false;      ///< As in "Device 2".
    bool namesOnlyAnAdapter = false; ///< As "NIC" does, which is the port unless "NIC port" stands beside it.
    int rank = 0;                    ///< Of several columns for one role, the highest gets it.
    std::string unit;
};

HeaderMeaning meaningOfHeader(std::string_view typed);

constexpr bool isOfOneEnd(ColumnRole role)
{
    return role < ColumnRole::Speed;
}

/// `role` is one of the `from` end.
constexpr ColumnRole roleAtSide(ColumnRole role, std::size_t side)
{
    return static_cast<ColumnRole>(indexOf(role) + side);
}

} // namespace fabricscape
