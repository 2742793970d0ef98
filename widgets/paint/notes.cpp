#include "widgets/paint/notes.h"

#include "widgets/controls/painting.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/marks.h"

namespace fabricscape {
namespace {

constexpr double cardPadPx = 8;
constexpr double cardNumberPx = 18;
constexpr double cardFigurePx = 76;
constexpr double noteRingPx = 12;
constexpr double secondsPerBeat = 1.3;

QRectF squareAround(QPointF place, double radiusPx)
{
    return QRectF(place, place).adjusted(-radiusPx, -radiusPx, radiusPx, radiusPx);
}

bool crosses(const QLineF& line, const QLineF& other)
{
    return line.intersects(other) == QLineF::BoundedIntersection;
}

bool crosses(const QLineF& line, const QRectF& area)
{
    return crosses(line, QLineF(area.topLeft(), area.bottomRight())) ||
           crosses(line, QLineF(area.topRight(), area.bottomLeft()));
}

/// The line from a place to the nearest point of a note, kept off the note's corners.
QLineF lineToNote(QPointF place, const QRectF& area)
{
    const QRectF inner = area.adjusted(8, 8, -8, -8);
    return {place,
            {std::clamp(place.x(), inner.left(), inner.right()), std::clamp(place.y(), inner.top(), inner.bottom())}};
}

QFont cardTitleFont()
{
    return uiFont(13, QFont::DemiBold);
}

double wrappedHeightPx(const QString& text, const QFont& font, double widthPx)
{
    return text.isEmpty() ? 0 : QFontMetricsF(font).boundingRect({0, 0, widthPx, 1e4}, Qt::TextWordWrap, text).height();
}

double indentOf(const Notes::Card& card)
{
    return cardPadPx + (card.beat > 0 ? cardNumberPx + cardPadPx : 2);
}

void paintLineToNote(QPainter& painter, QPointF place, const QRectF& area, const QColor& color)
{
    QLineF line = lineToNote(place, area);
    line.setP1(line.pointAt(noteRingPx / line.length()));
    painter.setPen(QPen(color, 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawLine(line);
    painter.drawEllipse(place, noteRingPx, noteRingPx);
}

void paintNoteCard(QPainter& painter, const Notes::Card& card, const QRectF& area)
{
    painter.setPen(QPen(withAlpha(card.color, 0.7), 1));
    painter.setBrush(theme().panel);
    painter.drawRoundedRect(area, 7, 7);
    if (card.beat > 0) {
        const QRectF number(area.topLeft() + QPointF(cardPadPx, cardPadPx - 1), QSizeF(cardNumberPx, cardNumberPx));
        fillRounded(painter, number, card.color, cardNumberPx / 2);
        drawLine(painter, number, QString::number(card.beat), uiFont(11, QFont::DemiBold), inkOn(card.color),
                 Qt::AlignHCenter);
    }
    QRectF words = area.adjusted(indentOf(card), cardPadPx, -cardPadPx, 0);
    drawWrapped(painter, words, card.title, cardTitleFont(), theme().text);
    words.setTop(words.top() + wrappedHeightPx(card.title, cardTitleFont(), words.width()));
    drawWrapped(painter, words, card.text, uiFont(12), theme().muted);
    if (card.paintFigure)
        card.paintFigure(painter, {words.x(), area.bottom() - cardFigurePx, words.width(), cardFigurePx - cardPadPx});
}

} // namespace

bool Notes::isFree(const QRectF& area) const
{
    return std::ranges::none_of(m_taken, [&](const QRectF& other) { return other.intersects(area); }) &&
           std::ranges::none_of(m_lines, [&](const QLineF& line) { return crosses(line, area); });
}

int Notes::crossingsOf(const QLineF& line) const
{
    const auto crossesNote = [&](const QRectF& area) { return !area.contains(line.p1()) && crosses(line, area); };
    const auto crossesLine = [&](const QLineF& other) { return other.p1() != line.p1() && crosses(line, other); };
    return static_cast<int>(std::ranges::count_if(m_taken, crossesNote) + std::ranges::count_if(m_lines, crossesLine));
}

void Notes::addMark(QPointF place, MarkKind kind, bool isSmall)
{
    if (m_view.contains(place) && (isSmall || claim(squareAround(place, failureMarkRadiusPx))))
        m_marks.push_back({place, kind, isSmall});
}

bool Notes::claim(const QRectF& area)
{
    if (!area.intersects(m_view) || !isFree(area))
        return false;
    m_taken.push_back(area);
    return true;
}

QRectF Notes::claimNear(QPointF place, QSizeF size)
{
    // Each candidate spot has a cost, in pixels: its distance from the place, plus penalties for hiding and crossing.
    constexpr int steps = 24;
    constexpr double costOfHiding = 600;
    constexpr double costOfCrossing = 700;
    const QRectF room = m_view.adjusted(6, 6, -6, -6);
    const auto shareHidden = [&](const QRectF& spot, const QRectF& drawn) {
        const QRectF both = spot & drawn;
        return both.width() * both.height() / (size.width() * size.height());
    };
    std::pair best{HUGE_VAL, QRectF()};
    for (int row = 0; row <= steps; ++row) {
        for (int column = 0; column <= steps; ++column) {
            const QRectF spot({room.x() + (room.width() - size.width()) * column / steps,
                               room.y() + (room.height() - size.height()) * row / steps},
                              size);
            const QLineF line = lineToNote(place, spot);
            double cost = line.length();
            if (cost < 3 * noteRingPx || cost >= best.first || !isFree(spot.adjusted(-6, -6, 6, 6)))
                continue;
            cost += costOfCrossing * crossingsOf(line);
            for (std::size_t part = 0; part < m_drawing.size() && cost < best.first; ++part)
                cost += costOfHiding * shareHidden(spot, m_drawing[part]);
            if (cost < best.first)
                best = {cost, spot};
        }
    }
    if (best.second.isNull() || !m_view.contains(best.second))
        return {};
    m_taken.push_back(best.second);
    m_lines.push_back(lineToNote(place, best.second));
    return best.second;
}

void Notes::addCards(std::vector<Card> cards)
{
    std::erase_if(cards, [&](const Card& card) { return !m_view.contains(card.place); });
    for (const Card& card : cards)
        m_taken.push_back(squareAround(card.place, noteRingPx + 2));
    const bool isRoomy = m_view.width() >= 640 && m_view.height() >= 300;
    const double widthPx = std::min(230.0, m_view.width() * 0.42);
    for (Card& card : cards) {
        if (!isRoomy)
            card.text.clear();
        const double heightPx = wrappedHeightPx(card.title, cardTitleFont(), widthPx) +
                                wrappedHeightPx(card.text, uiFont(12), widthPx) + 2 * cardPadPx +
                                (card.paintFigure ? cardFigurePx : 0);
        if (const QRectF area = claimNear(card.place, {widthPx + indentOf(card) + cardPadPx, heightPx}); !area.isNull())
            m_cards.push_back({std::move(card), area});
    }
}

void Notes::addPin(QPointF place, const QString& text, const QColor& color)
{
    const double textPx = QFontMetricsF(uiFont(12, QFont::DemiBold)).horizontalAdvance(text);
    const QSizeF size(std::max(20.0, std::min(textPx + 14, m_view.width() / 2)), 20);
    const double asidePx = size.width() / 2 + 20;
    const auto isUnderNote = [&](const auto& note) { return note.area.intersects(squareAround(place, noteRingPx)); };
    if (!m_view.contains(place) || std::ranges::any_of(m_pins, isUnderNote) ||
        std::ranges::any_of(m_cards, isUnderNote))
        return;
    for (const QPointF away : {QPointF(0, 32), QPointF(0, -32), QPointF(asidePx, 0), QPointF(-asidePx, 0),
                               QPointF(0, 57), QPointF(0, -57), QPointF(asidePx, 32), QPointF(-asidePx, 32)}) {
        const QRectF area(place + away - QPointF(size.width(), size.height()) / 2, size);
        if (m_view.contains(area) && crossingsOf(lineToNote(place, area)) == 0 && claim(area.adjusted(-2, -2, 2, 2))) {
            m_pins.push_back({place, text, color, area});
            m_taken.push_back(squareAround(place, noteRingPx));
            m_lines.push_back(lineToNote(place, area));
            return;
        }
    }
}

bool Notes::isTelling(double storyS) const
{
    return std::ranges::any_of(m_cards,
                               [&](const PlacedCard& placed) { return storyS < placed.card.beat * secondsPerBeat; });
}

void Notes::paint(QPainter& painter, double storyS, const QTransform& motion) const
{
    const auto moved = [&](const QRectF& area, QPointF place) { return area.translated(motion.map(place) - place); };
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const PlacedPin& pin : m_pins) {
        const QRectF area = moved(pin.area, pin.place);
        paintLineToNote(painter, motion.map(pin.place), area, pin.color);
        fillRounded(painter, area, pin.color, 10);
        drawLine(painter, area, pin.text, uiFont(12, QFont::DemiBold), inkOn(pin.color), Qt::AlignHCenter);
    }
    // Each beat fades in, with a ring that spreads from its place.
    const auto forEachShownCard = [&](const auto& paintCard) {
        for (const auto& [card, area] : m_cards) {
            const double age = card.beat == 0 ? 1 : std::min(1.0, storyS / secondsPerBeat - (card.beat - 1));
            painter.setOpacity(card.beat == 1 ? 1 : std::clamp(4 * age, 0.0, 1.0));
            if (age >= 0)
                paintCard(card, moved(area, card.place), age);
        }
        painter.setOpacity(1);
    };
    // The lines come first, so that none runs over another card's words.
    forEachShownCard([&](const Card& card, const QRectF& area, double age) {
        painter.setPen(QPen(withAlpha(card.color, 1 - age), 2));
        painter.setBrush(Qt::NoBrush);
        if (age < 1)
            painter.drawEllipse(motion.map(card.place), noteRingPx * (1 + 3 * age), noteRingPx * (1 + 3 * age));
        paintLineToNote(painter, motion.map(card.place), area, card.color);
    });
    forEachShownCard([&](const Card& card, const QRectF& area, double) { paintNoteCard(painter, card, area); });
    for (const Mark& mark : m_marks) {
        const QPointF at = motion.map(mark.place);
        if (mark.isSmall)
            paintSmallMark(painter, at, colorOf(mark.kind == MarkKind::Failed ? Status::Stopped : Status::Slowed));
        else
            mark.kind == MarkKind::Failed ? paintFailureMark(painter, at) : paintAilmentMark(painter, at);
    }
    painter.restore();
}

} // namespace fabricscape
