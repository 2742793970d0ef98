#pragma once

#include "widgets/paint/particles.h"

#include <functional>

namespace fabricscape {

/// Everything that is written or marked over one picture. It is all placed here, so that nothing overlaps. What is
/// added first gets the best place, so add marks, then cards, then pins, and claim room for names last.
class Notes {
public:
    enum class MarkKind : std::uint8_t { Failed, Ailing };

    /// Words in a box, with a line to their place.
    struct Card {
        QPointF place;
        QString title;
        QString text;
        QColor color;
        int beat = 0; ///< The card's step in a story, counted from 1, or 0 if it is not part of a story.
        /// Paints a small drawing under the words. It runs long after the card is added, so it must capture by value.
        std::function<void(QPainter&, const QRectF&)> paintFigure;
    };

    /// A default-constructed Notes has no room, so everything added to it is left out.
    Notes() = default;

    explicit Notes(const QRectF& view) : m_view(view) {}

    /// Cards keep off this part of the drawing where they can.
    void keepInSight(const QRectF& area) { m_drawing.push_back(area); }

    /// Adds a mark, unless it would cover an earlier one. Small marks, for use by the hundred, reserve no room.
    void addMark(QPointF place, MarkKind kind, bool isSmall = false);
    /// `addCards` and `addPin` leave out anything whose place is out of view or that finds no room.
    void addCards(std::vector<Card> cards);
    void addPin(QPointF place, const QString& text, const QColor& color);
    /// Reserves an area for a name that the caller paints. Returns false if it is taken or out of view.
    bool claim(const QRectF& area);
    /// Reserves the best free area of that size near `place`, and a line to it that nothing else may cover. Returns a
    /// null rectangle if there is no room.
    QRectF claimNear(QPointF place, QSizeF size);

    const std::vector<QRectF>& takenAreas() const { return m_taken; }

    /// Whether some of a story's cards are still appearing, `storyS` seconds after it began.
    bool isTelling(double storyS) const;
    /// `motion` moves each note with its place, without changing its size.
    void paint(QPainter& painter, double storyS = HUGE_VAL, const QTransform& motion = {}) const;

private:
    struct Mark {
        QPointF place;
        MarkKind kind;
        bool isSmall;
    };

    struct PlacedCard {
        Card card;
        QRectF area;
    };

    struct PlacedPin {
        QPointF place;
        QString text;
        QColor color;
        QRectF area;
    };

    bool isFree(const QRectF& area) const;
    /// Counts the notes and lines that `line` would cross, except those at its start.
    int crossingsOf(const QLineF& line) const;

    QRectF m_view;
    std::vector<QRectF> m_drawing;
    std::vector<QRectF> m_taken;
    std::vector<QLineF> m_lines;
    std::vector<Mark> m_marks;
    std::vector<PlacedCard> m_cards;
    std::vector<PlacedPin> m_pins;
};

/// What lies over a still picture, and is drawn again for each frame.
struct Foreground {
    Particles particles;
    Notes notes;
};

} // namespace fabricscape
