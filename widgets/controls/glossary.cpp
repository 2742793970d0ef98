#include "widgets/controls/glossary.h"

#include "widgets/controls/controls.h"

#include <QApplication>
#include <QFile>
#include <QHelpEvent>
#include <QTextDocument>
#include <QToolTip>

namespace fabricscape {

namespace {

/// The meanings of the first few terms in `text`, as rich text; empty if it has none.
QString glossOf(const QString& text)
{
    constexpr int mostTerms = 4;
    QStringList lines;
    for (const GlossaryEntry& entry : glossary())
        if (lines.size() < mostTerms && text.contains(entry.pattern))
            lines << QString("<p><b>%1</b>: %2</p>").arg(entry.term, entry.meaning.toHtmlEscaped());
    return lines.join("");
}

bool showTipWithGloss(QObject* target, QEvent* event)
{
    if (event->type() != QEvent::ToolTip || !target->isWidgetType())
        return false;
    auto* widget = static_cast<QWidget*>(target);
    const auto* label = qobject_cast<QLabel*>(widget);
    const auto* control = qobject_cast<QAbstractButton*>(widget);
    const auto* choice = qobject_cast<QComboBox*>(widget);
    const QString gloss = glossOf(label     ? label->text()
                                  : control ? control->text() + " " + control->accessibleName()
                                  : choice  ? choice->currentText() + " " + choice->accessibleName()
                                            : QString());
    if (gloss.isEmpty())
        return false;
    const QString own = widget->toolTip();
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(),
                       (Qt::mightBeRichText(own) ? own : plainTip(own)) + gloss, widget);
    return true;
}

} // namespace

const std::vector<GlossaryEntry>& glossary()
{
    static const std::vector<GlossaryEntry> entries = [] {
        QFile file(":/resources/glossary.txt");
        std::vector<GlossaryEntry> read;
        for (const QString& line : QString::fromUtf8(file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray())
                                       .split('\n', Qt::SkipEmptyParts)) {
            const QString term = line.section(':', 0, 0);
            const QString forms = term == "leaf" ? "leaf|leaves" : term + "s?";
            read.push_back({term, line.section(':', 1).trimmed(),
                            QRegularExpression("(?<![\\w-])(" + forms + ")(?![\\w-])",
                                               QRegularExpression::CaseInsensitiveOption)});
        }
        return read;
    }();
    return entries;
}

void explainJargonInTooltips(QObject* owner)
{
    filterEvents(owner, qApp, showTipWithGloss);
}

} // namespace fabricscape
