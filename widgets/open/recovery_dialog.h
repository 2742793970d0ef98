#pragma once

#include "widgets/document/autosave.h"

#include <QWidget>

#include <functional>

namespace fabricscape {

/// Lists every recovery copy with its file and time, to recover or discard. It closes before it calls `recover`.
void showRecoveryDialog(QWidget* parent, const std::function<void(const RecoveryCopy&)>& recover);

} // namespace fabricscape
