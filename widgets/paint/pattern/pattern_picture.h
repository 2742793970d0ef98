#pragma once

#include "widgets/paint/notes.h"
#include "widgets/paint/pattern/pattern_layout.h"
#include "widgets/paint/shown_snapshot.h"

namespace fabricscape {

/// Who sends to whom, as a figure and as a matrix.
class PatternPicture {
public:
    /// The snapshot need not have its pattern yet.
    PatternPicture(QSizeF size, const ShownSnapshot& snapshot);

    /// Paints the still picture, and returns the moving dots to be drawn over it.
    Particles paint(QPainter& painter) const;

    std::optional<std::size_t> memberAt(QPointF pixel) const;
    /// Callout lines for the member or the matrix square at the pixel. Empty if there is neither.
    QStringList describeAt(QPointF pixel) const;

    GpuId firstGpuOf(std::size_t member) const { return m_pattern->members[member].first; }

    QPointF placeOf(std::size_t member) const { return m_layout.places[member]; }

private:
    bool isEmpty() const { return m_layout.places.empty(); }

    QRectF cellOf(TrafficPattern::Arrow arrow) const;
    QPolygonF pathOf(TrafficPattern::Arrow arrow) const;
    void paintWords(QPainter& painter) const;
    void paintDomains(QPainter& painter) const;
    void paintHub(QPainter& painter, Particles& particles) const;
    void paintMembers(QPainter& painter) const;
    void paintMatrix(QPainter& painter) const;

    QSizeF m_size;
    const ShownSnapshot& m_snapshot;
    const Fabric& m_fabric;
    const TrafficPattern* m_pattern;
    QRectF m_figureCard;
    QRectF m_matrixCard;
    QRectF m_matrix;
    PatternLayout m_layout;
};

} // namespace fabricscape
