#pragma once

#include "model/bill/cluster.h"
#include "model/fabric/scale_up_names.h"

#include <QPainter>

/// How every view shows where scale-up ends.
namespace fabricscape {

class Notes;
struct ShownSnapshot;

/// The scale-up domains of servers that stand together. All chips of a torus pod count as one, with an invalid id.
struct DomainSpan {
    DomainId first;
    DomainId last;
    int count = 0;
    int largestGpus = 0;
    float load = 0; ///< Of the busiest GPU's scale-up links, from 0 to 1.
    bool hasOtherChips = false;

    /// Whether the next servers start in the domain in which these end.
    bool runsInto(const DomainSpan& next) const { return count > 0 && next.count > 0 && last == next.first; }

    /// A GPU by itself has no scale-up to draw.
    bool isDrawn() const { return largestGpus > 1; }

    void append(const DomainSpan& next);
};

/// Empty for a device without GPUs.
DomainSpan domainsOf(const ShownSnapshot& snapshot, DeviceId device);

/// The widths of two lines that are in proportion to what one GPU can send inside its domain and out of it.
struct PipeWidths {
    double insidePx = 0;
    double outsidePx = 0; ///< 0 for a system without adapters.
};

PipeWidths pipeWidthsOf(const SystemPart& system, double broadestPx);

void paintDomainBoundary(QPainter& painter, const QRectF& boundary, double linePx);
/// An amber tag with the fullest wording that fits the width, and for which `notes`, if given, has room.
void paintDomainTag(QPainter& painter, QPointF center, double widestPx, const DomainSpan& domains,
                    Notes* notes = nullptr);
/// One amber block for each domain, or for as many as fit.
void paintDomainBlocks(QPainter& painter, const QRectF& area, const DomainSpan& domains);
/// The tray at that index among a rack's switch trays, with its name and chips where there is room.
void paintSwitchTray(QPainter& painter, const QRectF& plate, const ShownSnapshot& snapshot, RackId rack,
                     std::size_t index);

} // namespace fabricscape
