#pragma once

#include "app/window/main_window.h"

namespace fabricscape {

/// Opens the start screen, which offers three ways in: plan a site, present a design, and teach or learn.
void openStartScreen(MainWindow& window);
/// Whether the start screen should open when the program starts without a design. The user can turn it off.
bool wantsStartScreen();

} // namespace fabricscape
