#pragma once

#include <QApplication>

#include <memory>

namespace fabricscape {

/// Creates the QApplication for the commands that draw. With `offscreen` it needs no display.
std::unique_ptr<QApplication> makeApplication(bool offscreen);

} // namespace fabricscape
