#pragma once

#include "widgets/paint/options/options_chart.h"

#include <QStandardItemModel>
#include <QTableView>

namespace fabricscape {

/// The list of options. A click on a header sorts it; the last column puts those worth a look first.
class OptionsTable : public QTableView {
public:
    /// `chosen` gets the indices into `options.rows` that the user selects. `options` must outlive the table.
    OptionsTable(const WeighedOptions& options, std::function<void(const std::vector<std::size_t>&)> chosen);

    void refresh();
    void scrollToRow(std::size_t row);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void sortRows();
    void selectChosen();
    void fitColumns();

    const WeighedOptions& m_options;
    QStandardItemModel m_model;
    std::vector<std::size_t> m_order; ///< For each line of the table, its index in `m_options.rows`.
    bool m_isRefreshing = false;
};

} // namespace fabricscape
