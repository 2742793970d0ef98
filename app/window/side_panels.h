#pragma once

#include "app/window/main_window.h"

namespace fabricscape {

/// Makes the panel for layers, drawing tools and what-if controls. It is hidden until one of those pages is opened, and
/// in front of an audience.
QWidget* makeLeftPanel(MainWindow& window, const QList<QAction*>& drawingTools);
/// Makes the results panel, whose pages describe the selection, the design and its traffic.
QWidget* makeRightPanel(MainWindow& window);

} // namespace fabricscape
