#pragma once

#include "model/bill/cluster.h"
#include "model/fabric/scale_up_names.h"

#include <QPainter>

/// Marks that all views share to show the boundaries of scale-up domains.
namespace fabricscape {

class Notes;
struct ShownSnapshot;

/// The scale-up domains of servers that stand together. All chips of a torus pod count as one, with an invalid id.
struct DomainSpan {
    DomainId first;
    DomainId last;
    int count = 0;
    int largestGpus = 0;
    float load = 0; ///< The load on the busiest GPU's scale-up links, from 0 to 1.
    bool hasOtherChips = false;

    /// Whether the last domain of this span is also the first domain of `next`.
    bool runsInto(const DomainSpan& next) const { return count > 0 && next.count > 0 && last == next.first; }

    /// A GPU by itself has no scale-up to draw.
    bool isDrawn() const { return largestGpus > 1; }

    void append(const DomainSpan& next);
};

/// The domains that a device's GPUs belong to. The span is empty for a device without GPUs.
DomainSpan domainsOf(const ShownSnapshot& snapshot, DeviceId device);

/// The widths of two lines, in proportion to one GPU's bandwidth inside its domain and out of it.
struct PipeWidths {
    double insidePx = 0;
    double outsidePx = 0; ///< 0 for a system without adapters.
};

PipeWidths pipeWidthsOf(const SystemPart& system, double broadestPx);

void paintDomainBoundary(QPainter& painter, const QRectF& boundary, double linePx);
/// Paints an amber tag with the longest wording that fits `widestPx` and, if `notes` is given, its free room.
void paintDomainTag(QPainter& painter, QPointF center, double widestPx, const DomainSpan& domains,
                    Notes* notes = nullptr);
/// One amber block for each domain, or for as many as fit.
void paintDomainBlocks(QPainter& painter, const QRectF& area, const DomainSpan& domains);
/// Paints the rack's switch tray at `index`, with its name and chips where there is room.
void paintSwitchTray(QPainter& painter, const QRectF& plate, const ShownSnapshot& snapshot, RackId rack,
                     std::size_t index);

} // namespace fabricscape
