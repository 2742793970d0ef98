#pragma once

#include "widgets/document/editor.h"

namespace fabricscape {

/// The forms that change what the bill rests on.
struct BillForms {
    Editor::Command editAssumptions;
    Editor::Command choosePriceList;
    std::function<void(Editor&, const std::string& partId)> editPart;
};

/// The bill, and the working of every headline figure, with one table on each page.
QWidget* makeBillView(Editor& editor, BillForms forms);
/// Charts of where the network's money and power go, and of how long its cables are.
QWidget* makeBillCharts(Editor& editor);

} // namespace fabricscape
