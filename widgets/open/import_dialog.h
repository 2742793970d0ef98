#pragma once

#include "model/design/design.h"
#include "model/importing/import_choices.h"

#include <QWidget>

#include <functional>

namespace fabricscape {

/// Shows the design that a file would import as, with every guess, and lets the user correct them. `action` labels the
/// OK button. The dialog stays open if `take` returns false.
void showImportDialog(QWidget* parent, const QString& path, const ImportChoices& choices, const QString& action,
                      const std::function<bool(const Design&)>& take);

QString listOfGuesses(const Design& design);

} // namespace fabricscape
