#pragma once

#include <QMenuBar>

namespace fabricscape {

/// Opens a list of every action in the menus, which narrows as the user types words from their names or tooltips.
void openCommandSearch(QWidget* window, const QMenuBar& menus);

} // namespace fabricscape
