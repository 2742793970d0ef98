#include "widgets/paint/slides/captions.h"

#include "model/report/caption_figures.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/floor/floor_scene.h"

#include <QRegularExpression>

namespace fabricscape {

QString fillCaption(const std::string& caption, const ShownSnapshot& snapshot)
{
    static const QRegularExpression sentenceEnd("(?<=[.!?]) +");
    static const QRegularExpression word("\\{([a-z-]+)\\}");
    const std::map<std::string, std::string> figures = captionFigures(snapshot, snapshot.settings.audience.plainWords);
    QStringList kept;
    for (const QString& sentence : qText(caption).split(sentenceEnd)) {
        QString filled;
        qsizetype done = 0;
        bool isKnown = true;
        for (const QRegularExpressionMatch& match : word.globalMatch(sentence)) {
            const auto figure = figures.find(match.captured(1).toStdString());
            if (figure == figures.end())
                continue;
            isKnown = isKnown && !figure->second.empty();
            filled += sentence.mid(done, match.capturedStart() - done) + qText(figure->second);
            done = match.capturedEnd();
        }
        if (isKnown)
            kept << filled + sentence.mid(done);
    }
    return kept.join(' ');
}

QStringList captionWords()
{
    QStringList words;
    for (const auto& figure : captionFigures(*show(std::make_shared<const Design>(), {}), false))
        words << qText(figure.first);
    return words;
}

} // namespace fabricscape
