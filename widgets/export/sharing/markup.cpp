#include "widgets/export/sharing/markup.h"

#include "widgets/files/disk.h"

#include <QRegularExpression>

namespace fabricscape {

QString escaped(const QString& text)
{
    static const QRegularExpression notXml(R"([\x00-\x08\x0B\x0C\x0E-\x1F\x{FFFE}\x{FFFF}])");
    return text.toHtmlEscaped().replace(notXml, " ");
}

QString filledTemplate(const QString& name, const std::map<QString, QString>& values)
{
    static const QRegularExpression slot(R"(\{\{(\w+)\}\})");
    const QString text = QString::fromStdString(readTextFile(":/resources/sharing/" + name));
    QString filled;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : slot.globalMatch(text)) {
        filled += text.mid(done, match.capturedStart() - done) + values.at(match.captured(1));
        done = match.capturedEnd();
    }
    return filled + text.mid(done);
}

} // namespace fabricscape
