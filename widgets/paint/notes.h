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
        int beat = 0; ///< Its number in a story, from 1; 0 if it is in none.
        /// A small drawing under the words. It is called long after it is added, so it must hold copies.
        std::function<void(QPainter&, const QRectF&)> paintFigure;
    };

    /// These have no room for anything.
    Notes() = default;

    explicit Notes(const QRectF& view) : m_view(view) {}

    /// Cards keep off this part of the drawing where they can.
    void keepInSight(const QRectF& area) { m_drawing.push_back(area); }

    /// One that would cover an earlier mark is left out. Small marks are for hundreds, and take no room.
    void addMark(QPointF place, MarkKind kind, bool isSmall = false);
    /// A card whose place is out of view, or that finds no room, is left out. So is a pin.
    void addCards(std::vector<Card> cards);
    void addPin(QPointF place, const QString& text, const QColor& color);
    /// Takes the room for a name that the caller paints. False if it is not free.
    bool claim(const QRectF& area);
    /// Takes the best free room of that size, with a line to `place` that nothing else may cover. Null if there is
    /// none.
    QRectF claimNear(QPointF place, QSizeF size);

    const std::vector<QRectF>& takenAreas() const { return m_taken; }

    /// Whether some cards of a story are still to come, so long after it began.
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
    /// How many notes and lines the line would cross, but for those at its start.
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
