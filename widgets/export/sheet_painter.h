#pragma once

#include "model/fabric/assemblies.h"
#include "model/handover/site_drawing.h"

#include <QPainter>

namespace fabricscape {

/// What the title block of a sheet says.
struct SheetTitle {
    QString design;
    QString scope;
    QString subject;
    QString warning; ///< Empty if there is nothing to warn of.
    int number = 1;
    int count = 1;
};

/// Paints one A1 sheet, in black on white whatever the theme. Its measures are millimeters of paper.
class SheetPainter {
public:
    static constexpr QSizeF paperMm{841, 594};
    static constexpr QSizeF roomMm{781, 484}; ///< The part of the paper that is left for the drawing itself.

    /// The painter's unit must be a millimeter.
    explicit SheetPainter(QPainter& painter) : m_painter(painter) {}

    /// Paints the part of the drawing within `area`, as large as a round scale allows, with its grid and key.
    void paintPlan(const SiteDrawing& drawing, const Box& area, const SheetTitle& title);

    static constexpr std::size_t racksPerSheet = 4;

    /// One rack that represents its type, and the names of all the racks that it stands for.
    struct RackSample {
        RackId rack;
        std::vector<std::string> names;
    };

    void paintElevations(const Fabric& fabric, const Grouped<TrayInRack>& switchTrays,
                         std::span<const RackSample> racks, const SheetTitle& title);

private:
    void paintFrame(const SheetTitle& title, int scale);
    void paintGrid(const Box& area, const QTransform& toPaper);
    void paintKey(const std::set<std::pair<DrawingLayer, bool>>& used);
    void paintElevation(const Fabric& fabric, std::span<const TrayInRack> switchTrays, const RackSample& sample,
                        QRectF room, double mmPerM);
    /// Writes one line of text with capitals `heightMm` high. It is cut short at `widthMm`.
    void write(QPointF place, double heightMm, const QString& text, Qt::Alignment side = Qt::AlignHCenter,
               double widthMm = 1e4, bool runsUp = false);

    QPainter& m_painter;
};

} // namespace fabricscape
