#pragma once

#include "widgets/paint/shown_snapshot.h"

#include <QPainter>

namespace fabricscape {

/// One device as a plate with its name and, where there is room, its GPUs and ports. The floor and the Rack view both
/// use it.
class DeviceFace {
public:
    DeviceFace(const Fabric& fabric, DeviceId device, const QRectF& plate);

    const QRectF& plate() const { return m_plate; }

    bool showsPorts() const { return m_cellPx.height() >= 4; }

    QRectF portOf(LinkId link) const;
    /// The link plugged into the port at that pixel, or an invalid id if there is none.
    LinkId linkAt(QPointF pixel) const;
    void paint(QPainter& painter, const ShownSnapshot& snapshot, const LinkReader& reader) const;

private:
    bool showsName() const { return m_plate.height() >= 8 && m_plate.width() >= 48; }

    void paintGpus(QPainter& painter, const ShownSnapshot& snapshot) const;
    int shownCages() const;
    QRectF cageAt(int cage) const;

    const Fabric& m_fabric;
    DeviceId m_device;
    QRectF m_plate;
    QRectF m_gpuRoom; ///< Null where no GPUs are drawn.
    QPointF m_firstCage;
    QSizeF m_cellPx;
    int m_columns = 1;
};

/// The fill color of a rack or device, by its tier. Unless coloring by tier, it is muted so that the links stand out.
QColor bodyColor(const ViewOptions& options, Role role, Network network = Network::Compute);

} // namespace fabricscape
