#include "widgets/paint/story_painter.h"

#include "widgets/controls/painting.h"
#include "widgets/controls/theme.h"

namespace fabricscape {
namespace {

constexpr double cardPadPx = 8;
constexpr double cardNumberPx = 18;
/// A card keeps so far from the place that any beat points at.
constexpr double cardClearancePx = 34;

double areaOf(const QRectF& area)
{
    return area.width() * area.height();
}

/// The free spot that hides least of the drawing and is nearest to its place. Null if there is none.
QRectF placeCard(const QRectF& view, std::span<const QRectF> drawing, QSizeF size, QPointF place,
                 const std::vector<QRectF>& taken)
{
    constexpr int steps = 16;
    constexpr double pixelsForHiding = 600;
    std::pair best{HUGE_VAL, QRectF()};
    for (int row = 0; row <= steps; ++row) {
        for (int column = 0; column <= steps; ++column) {
            const QRectF card({view.x() + (view.width() - size.width()) * column / steps,
                               view.y() + (view.height() - size.height()) * row / steps},
                              size);
            double cost = QLineF(card.center(), place).length();
            for (std::size_t part = 0; part < drawing.size() && cost < best.first; ++part)
                cost += pixelsForHiding * areaOf(card & drawing[part]) / areaOf(card);
            if (cost < best.first &&
                std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(card); }))
                best = {cost, card};
        }
    }
    return best.second;
}

} // namespace

void paintStory(QPainter& painter, const QRectF& view, std::span<const QRectF> drawing, const FailureStory& story,
                std::span<const std::optional<QPointF>> places, bool isHarmful)
{
    const QFont bold = uiFont(13, QFont::DemiBold);
    const bool isRoomy = view.width() >= 640 && view.height() >= 300;
    const QRectF room(0, 0, std::min(230.0, view.width() * 0.42), view.height());
    std::vector<QRectF> taken;
    for (const std::optional<QPointF>& place : places)
        if (place)
            taken.push_back(
                QRectF(*place, *place).adjusted(-cardClearancePx, -cardClearancePx, cardClearancePx, cardClearancePx));
    const auto heightOf = [&](const QString& text, const QFont& font) {
        return text.isEmpty() ? 0 : QFontMetricsF(font).boundingRect(room, Qt::TextWordWrap, text).height();
    };
    const auto textOf = [&](std::size_t beat) { return isRoomy ? qText(story.beats[beat].text) : QString(); };
    const auto colorOf = [&](std::size_t beat) { return isHarmful || beat == 0 ? theme().error : scaleOutInk(); };

    // All the lines go first, so that none crosses a card.
    painter.setRenderHint(QPainter::Antialiasing);
    std::vector<QRectF> cards(places.size());
    for (std::size_t beat = 0; beat < places.size(); ++beat) {
        if (!places[beat] || !view.contains(*places[beat]))
            continue;
        const QSizeF size(room.width() + cardNumberPx + 3 * cardPadPx, heightOf(qText(story.beats[beat].title), bold) +
                                                                           heightOf(textOf(beat), uiFont(12)) +
                                                                           2 * cardPadPx);
        cards[beat] = placeCard(view.adjusted(6, 6, -6, -6), drawing, size, *places[beat], taken);
        if (cards[beat].isNull())
            continue;
        taken.push_back(cards[beat].adjusted(-6, -6, 6, 6));
        QLineF line(*places[beat], cards[beat].center());
        line.setP1(line.pointAt(12 / line.length()));
        painter.setPen(QPen(colorOf(beat), 1.5));
        painter.setBrush(Qt::NoBrush);
        painter.drawLine(line);
        painter.drawEllipse(*places[beat], 12, 12);
    }
    for (std::size_t beat = 0; beat < cards.size(); ++beat) {
        if (cards[beat].isNull())
            continue;
        painter.setPen(QPen(withAlpha(colorOf(beat), 0.7), 1));
        painter.setBrush(theme().panel);
        painter.drawRoundedRect(cards[beat], 7, 7);
        const QRectF number(cards[beat].topLeft() + QPointF(cardPadPx, cardPadPx - 1),
                            QSizeF(cardNumberPx, cardNumberPx));
        fillRounded(painter, number, colorOf(beat), cardNumberPx / 2);
        drawLine(painter, number, QString::number(beat + 1), uiFont(11, QFont::DemiBold), inkOn(colorOf(beat)),
                 Qt::AlignHCenter);
        QRectF words = cards[beat].adjusted(cardNumberPx + 2 * cardPadPx, cardPadPx, 1 - cardPadPx, 0);
        const QString title = qText(story.beats[beat].title);
        drawWrapped(painter, words, title, bold, theme().text);
        words.setTop(words.top() + heightOf(title, bold));
        drawWrapped(painter, words, textOf(beat), uiFont(12), theme().muted);
    }
}

} // namespace fabricscape
