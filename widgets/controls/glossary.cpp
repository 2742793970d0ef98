#include "widgets/controls/glossary.h"

#include "widgets/controls/controls.h"

#include <QApplication>
#include <QComboBox>
#include <QFile>
#include <QHelpEvent>
#include <QTextDocument>
#include <QToolTip>

namespace fabricscape {

namespace {

class JargonTips : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() != QEvent::ToolTip || !watched->isWidgetType())
            return false;
        auto* widget = static_cast<QWidget*>(watched);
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
};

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

QString glossOf(const QString& text)
{
    constexpr int mostTerms = 4;
    QStringList lines;
    for (const GlossaryEntry& entry : glossary())
        if (lines.size() < mostTerms && text.contains(entry.pattern))
            lines << QString("<p><b>%1</b>: %2</p>").arg(entry.term, entry.meaning.toHtmlEscaped());
    return lines.join("");
}

void explainJargonInTooltips(QObject* owner)
{
    qApp->installEventFilter(new JargonTips(owner));
}

} // namespace fabricscape
