#pragma once

#include "widgets/paint/device_face.h"

namespace fabricscape {

/// A rack from the front. Given a valid `rack` of the snapshot it shows that rack's ports, and otherwise the bare type.
class Elevation {
public:
    Elevation(const ShownSnapshot& snapshot, RackType type, const Catalog& parts, RackId rack, const QRectF& area);

    const RackType& type() const { return m_type; }

    QRectF plateAt(int u, int heightU) const;
    QRectF plateOf(const Slot& slot) const;
    /// The lowest unit of a device of `heightU` whose middle is at that pixel.
    int uAt(double yPx, int heightU) const;
    /// The slot at a pixel, or null where the rack is empty.
    const Slot* slotAt(QPointF pixel) const;
    /// The device in a slot, or an invalid id when only a bare type is shown.
    DeviceId deviceOf(const Slot& slot) const;
    /// The scale-up switch tray at a pixel, or an empty item.
    Item switchTrayAt(QPointF pixel) const;
    void paint(QPainter& painter) const;

private:
    bool showsDomains() const;
    std::span<const TrayInRack> switchTrays() const;
    void paintBuiltIns(QPainter& painter) const;
    void paintDomains(QPainter& painter) const;
    void paintDomain(QPainter& painter, const QRectF& plates, const DomainSpan& domains,
                     const SystemPart& system) const;

    const ShownSnapshot& m_snapshot;
    RackType m_type;
    const Catalog& m_parts;
    RackId m_rack;
    QRectF m_bay;
    double m_rightPx; ///< The labels of domains reach from the bay to here.
};

} // namespace fabricscape
