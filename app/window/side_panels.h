#pragma once

#include "app/window/main_window.h"

namespace fabricscape {

/// Layers, drawing tools or what-if controls. It is hidden while none of them is wanted, and in front of an audience.
QWidget* makeLeftPanel(MainWindow& window, const QList<QAction*>& drawingTools);
/// What the selection, the design and its traffic come to, in pages.
QWidget* makeRightPanel(MainWindow& window);

} // namespace fabricscape
