#pragma once

#include "model/report/bill_pages.h"
#include "model/report/report_tables.h"
#include "widgets/controls/text_table.h"
#include "widgets/document/editor.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QLabel>

namespace fabricscape {

/// The bill, and the working of every headline figure, a table a page.
class BillView : public QWidget {
    Q_OBJECT

public:
    /// The forms that change what the bill rests on.
    struct Forms {
        Editor::Command editAssumptions;
        Editor::Command choosePriceList;
        std::function<void(Editor&, const std::string& partId)> editPart;
    };

    BillView(Editor& editor, Forms forms);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    /// Null until they have been worked out in the background.
    const GraphMetrics* metrics();

    Editor& m_editor;
    Forms m_forms;
    QButtonGroup* m_tabs = nullptr;
    QVBoxLayout* m_body;
    std::weak_ptr<const Cluster> m_measured;
    std::optional<GraphMetrics> m_metrics;
};

} // namespace fabricscape
