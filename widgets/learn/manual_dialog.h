#pragma once

#include <QWidget>

namespace fabricscape {

/// The pages that the README lists, in a window that stays open beside the work.
void showManual(QWidget* parent);

} // namespace fabricscape
