#pragma once

#include "widgets/document/editor.h"
#include "widgets/paint/diagrams/elevation.h"

#include <QWidget>

namespace fabricscape {

/// The current rack type from the front, where devices are dragged into place.
class RackView : public QWidget {
    Q_OBJECT

public:
    explicit RackView(Editor& editor);

    /// Returns the elevation of the selected rack if it has the current type, or else of the first rack of that type.
    Elevation elevation() const;
    RackId shownRack() const;

    /// The name of the slot picked; empty for none.
    const std::string& pickedSlot() const { return m_picked; }

    void pick(const std::string& slot);
    void removePickedSlot();
    /// Edits the current rack type. If that is only a suggestion from the palette, it is first added to the design.
    void editType(const QString& title, const std::function<void(Design&, const std::string&)>& change);

    /// `carryPart` previews a part from the palette at a pixel, and `dropPart` adds it there. A part dropped without a
    /// pixel goes to the lowest free place.
    void carryPart(const std::string& part, std::optional<QPointF> pixel);
    void dropPart(const std::string& part, std::optional<QPointF> pixel);

Q_SIGNALS:
    void pickChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    int heightOfPart(const std::string& part) const;
    Item itemAt(QPointF pixel) const;
    void placeGhost(double yPx, int heightU, std::string_view ignoring);

    Editor& m_editor;
    Catalog m_parts; ///< The design's parts, plus the shipped ones that it lacks.
    std::string m_picked;
    std::optional<QPointF> m_press;
    std::optional<QPointF> m_hover;
    /// Where a dragged device would land: its lowest unit and its height in units.
    std::optional<std::pair<int, int>> m_ghost;
};

} // namespace fabricscape
