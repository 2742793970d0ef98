#pragma once

#include "model/exchange/report_tables.h"
#include "widgets/edit/editor.h"
#include "widgets/scene/bill_pages.h"
#include "widgets/style/text_table.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QLabel>

namespace fabricscape {

/// The bill, and the working of every headline figure, a table a page.
class BillView : public QWidget {
    Q_OBJECT

public:
    explicit BillView(Editor& editor);

    BillPage page() const { return m_page; }

    void showPage(BillPage page);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    /// Null until they have been worked out in the background.
    const GraphMetrics* metrics();

    Editor& m_editor;
    BillPage m_page = BillPage::Parts;
    QButtonGroup* m_tabs = nullptr;
    QVBoxLayout* m_body;
    std::weak_ptr<const Cluster> m_measured;
    std::optional<GraphMetrics> m_metrics;
};

} // namespace fabricscape
