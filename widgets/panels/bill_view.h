#pragma once

#include "model/exchange/report_tables.h"
#include "widgets/edit/editor.h"
#include "widgets/style/text_table.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QLabel>

namespace fabricscape {

enum class BillPage : std::uint8_t {
    Parts,
    Cost,
    Power,
    Optics,
    Networks,
    ScaleUp,
    Breakdown,
    Traffic,
    Failures,
    Published
};

constexpr auto enumNames(BillPage)
{
    return namesInOrder("Parts", "Cost", "Power", "Optics", "Networks", "Scale-up", "Breakdown", "Traffic", "Failures",
                        "Published");
}

/// The bill, and the working of every headline figure, a table a page.
class BillView : public QWidget {
    Q_OBJECT

public:
    explicit BillView(Editor& editor);
    void showPage(BillPage page);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    ReportTable currentTable();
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
