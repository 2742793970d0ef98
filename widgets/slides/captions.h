#pragma once

#include "widgets/scene/results.h"

#include <QStringList>

namespace fabricscape {

/// A caption with each word such as {gpus} replaced by the live figure. Other text in braces stays as it is, and a
/// sentence whose figure is hidden or unknown is left out.
QString fillCaption(const std::string& caption, const Results& results);
/// The words that it knows, without their braces.
QStringList captionWords();

double hallAreaM2(const Design& design);
/// "1.2 football fields".
std::string inFootballFields(const Design& design);
/// "35,000 homes": the facility's power, at an American home's average of 1.2 kW (second-hand).
std::string inHomes(const Bill& bill);

} // namespace fabricscape
