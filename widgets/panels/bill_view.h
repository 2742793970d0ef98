#pragma once

#include "widgets/edit/editor.h"
#include "widgets/style/text_table.h"

#include <QLabel>

namespace fabricscape {

/// The bill as a table, under the counts of each network. A double click opens a line's part.
class BillView : public QWidget {
    Q_OBJECT

public:
    explicit BillView(Editor& editor);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Workspace& m_workspace;
    QLabel* m_names;
    QLabel* m_values;
    TextTable* m_table;
    QLabel* m_scope;
};

} // namespace fabricscape
