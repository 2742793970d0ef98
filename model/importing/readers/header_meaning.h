#pragma once

#include "model/importing/import_choices.h"

namespace fabricscape {

/// What the words of one header of a cable list say, before the other headers are looked at.
struct HeaderMeaning {
    /// A column that describes one end always gets the `From` role here; `side` says which end it is.
    ColumnRole role = ColumnRole::None;
    std::optional<std::size_t> side; ///< 0 for "source" or "A", and 1 for "destination" or "Z".
    std::string owner;               ///< A kind of device that stands for an end: "leaf" in "Leaf port".
    bool isSideANumber = false;      ///< As in "Device 2".
    /// Set for a header such as "NIC". Its column is the port, unless there is also a "NIC port" column.
    bool namesOnlyAnAdapter = false;
    int rank = 0; ///< If several columns could have one role, the highest rank gets it.
    std::string unit;
};

HeaderMeaning meaningOfHeader(std::string_view typed);

constexpr bool isOfOneEnd(ColumnRole role)
{
    return role < ColumnRole::Speed;
}

/// Returns the role for end `side`, given one of the `From` roles.
constexpr ColumnRole roleAtSide(ColumnRole role, std::size_t side)
{
    return static_cast<ColumnRole>(indexOf(role) + side);
}

} // namespace fabricscape
