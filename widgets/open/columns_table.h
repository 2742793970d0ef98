#pragma once

#include "model/importing/import.h"

#include <QTableWidget>

namespace fabricscape {

/// Shows the first rows of a cable list, with a combo box above each column to choose its role.
class ColumnsTable : public QTableWidget {
public:
    /// `chosen` runs on the user's choice only, with the column's index.
    explicit ColumnsTable(std::function<void(std::size_t, ColumnRole)> chosen);

    void showPreview(const SheetPreview& preview);

private:
    std::function<void(std::size_t, ColumnRole)> m_chosen;
    std::vector<std::string> m_headers;
};

} // namespace fabricscape
