#pragma once

#include "model/design/design.h"
#include "model/importing/import_choices.h"

#include <QWidget>

#include <functional>

namespace fabricscape {

/// Shows what a file would become, with every guess, and lets the user say better. `action` is the word on its button,
/// and `take` returns false for it to stay open.
void showImportDialog(QWidget* parent, const QString& path, const ImportChoices& choices, const QString& action,
                      const std::function<bool(const Design&)>& take);

QString listOfGuesses(const Design& design);

} // namespace fabricscape
