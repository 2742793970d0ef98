#pragma once

#include "model/exchange/sheet.h"
#include "model/importing/import_choices.h"

namespace fabricscape {

struct CableColumn {
    std::string header; ///< With the heading above it, where a sheet has two rows of them.
    ColumnRole role = ColumnRole::None;
    std::string unit;  ///< As its header gives it; it may be empty.
    std::string owner; ///< The kind of device that its header names, such as "leaf"; it may be empty.
};

/// What each column of a cable list holds.
struct CableColumns {
    std::vector<CableColumn> columns;
    std::size_t firstRow = 0; ///< The first row under the header.

    /// Empty if no column has that role.
    std::optional<std::size_t> find(ColumnRole role) const;

    bool hasBothEnds() const { return find(ColumnRole::From) && find(ColumnRole::To); }
};

/// Finds the header, and gives the columns roles by their headers' words and then by the user's choices. Where no row
/// names both ends, it takes the first of the widest rows for the header, so that the user can give them.
CableColumns findCableColumns(const Sheet& sheet, const ImportChoices& choices);

/// Refuses a choice that names an unknown role, or a column that none of the sheets has.
void requireChosenColumns(const std::vector<CableColumns>& sheets, const ImportChoices& choices);

} // namespace fabricscape
