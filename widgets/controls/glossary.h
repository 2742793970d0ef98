#pragma once

#include <QObject>
#include <QRegularExpression>
#include <vector>

namespace fabricscape {

struct GlossaryEntry {
    QString term;
    QString meaning;
    QRegularExpression pattern; ///< The term as a whole word, also in the plural.
};

const std::vector<GlossaryEntry>& glossary();
/// From now on, the tooltip of any label or button in the application also explains its jargon.
void explainJargonInTooltips(QObject* owner);

} // namespace fabricscape
