#pragma once

#include "widgets/controls/charts/bar_chart.h"
#include "widgets/document/editor.h"

#include <QFrame>

namespace fabricscape {

/// Where the network's money and power go, and how long its cables are.
class BillCharts : public QFrame {
    Q_OBJECT

public:
    explicit BillCharts(Editor& editor);

private:
    void refresh();

    Editor& m_editor;
    BarChart* m_cost;
    BarChart* m_power;
    StackedChart* m_lengths;
    std::weak_ptr<const Cluster> m_shown;
};

} // namespace fabricscape
