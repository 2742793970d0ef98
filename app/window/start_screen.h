#pragma once

#include "app/window/main_window.h"

namespace fabricscape {

/// The three ways in: to plan a site, to present a design, and to teach or learn.
void openStartScreen(MainWindow& window);
/// Whether the user still wants it when the program starts without a design.
bool wantsStartScreen();

} // namespace fabricscape
