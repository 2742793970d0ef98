#include "widgets/paint/slides/live_figures.h"

#include "model/report/scene_words.h"
#include "widgets/controls/controls.h"

#include <QRegularExpression>

namespace fabricscape {

void paintFigure(QPainter& painter, const QRectF& area, const Figure& figure, bool isStale)
{
    fillRounded(painter, area, theme().panel, 8);
    painter.setOpacity(isStale ? 0.45 : 1);
    const bool isShort = area.height() <= shortFigureHeightPx;
    const QRectF line(area.x() + 13, area.y() + (isShort ? 2 : 6), area.width() - 22, 16);
    const QFont valueFont = uiFont(isShort ? 18 : 22, QFont::Bold);

    drawLine(painter, {line.x(), line.y() + (isShort ? 12 : 14), line.width(), 28}, qText(figure.value), valueFont,
             theme().text);
    if (!isShort)
        drawLine(painter, line.translated(0, 41), qText(figure.detail), uiFont(12),
                 figure.isAlarming ? theme().error : theme().muted);
    const double valuePx = QFontMetricsF(valueFont).horizontalAdvance(qText(figure.value)) + 8;
    // A change that has no room beside the value goes above it.
    const QFont changeFont = uiFont(12, QFont::DemiBold);
    const double changePx = QFontMetricsF(changeFont).horizontalAdvance(qText(figure.change));
    const bool fitsBeside = changePx <= line.width() - valuePx;
    drawLine(painter, line.adjusted(0, 0, fitsBeside ? 0 : -changePx - 4, 0), qText(figure.title), uiFont(12),
             theme().muted);
    drawLine(painter, fitsBeside ? line.translated(0, isShort ? 19 : 22).adjusted(valuePx, 0, 0, 0) : line,
             qText(figure.change), changeFont, theme().accent, fitsBeside ? Qt::AlignLeft : Qt::AlignRight);
    painter.setOpacity(1);
}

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
