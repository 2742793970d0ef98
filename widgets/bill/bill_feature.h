#pragma once

#include "widgets/document/editor.h"

namespace fabricscape {

/// Commands that open the forms for the bill's inputs: assumptions, prices and parts.
struct BillForms {
    Editor::Command editAssumptions;
    Editor::Command choosePriceList;
    std::function<void(Editor&, const std::string& partId)> editPart;
};

/// Makes the Bill view, which shows the bill and how each headline figure is calculated, one table per page.
QWidget* makeBillView(Editor& editor, BillForms forms);
/// Charts of where the network's money and power go, and of how long its cables are.
QWidget* makeBillCharts(Editor& editor);

} // namespace fabricscape
