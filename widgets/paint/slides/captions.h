#pragma once

#include "widgets/paint/shown_snapshot.h"

#include <QStringList>

namespace fabricscape {

/// A caption with each word such as {gpus} replaced by the live figure. Other text in braces stays as it is, and a
/// sentence whose figure is hidden or unknown is left out.
QString fillCaption(const std::string& caption, const ShownSnapshot& snapshot);
/// The words that it knows, without their braces.
QStringList captionWords();

} // namespace fabricscape
