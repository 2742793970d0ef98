#pragma once

#include "model/design/design.h"

#include <QWidget>

#include <functional>

namespace fabricscape {

/// Shows what a file would become, with every guess, and lets the user say better. `take` returns false to stay open.
void showImportDialog(QWidget* parent, const QString& path, const std::function<bool(const Design&)>& take);

QString listOfGuesses(const Design& design);

} // namespace fabricscape
