#pragma once

#include <QWidget>

namespace fabricscape {

class MainWindow;

/// Makes every action of the window, and gives the strip that holds the menus and the tools.
QWidget* makeMenusAndTools(MainWindow& window);

} // namespace fabricscape
