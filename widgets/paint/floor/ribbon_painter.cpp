#include "widgets/paint/floor/ribbon_painter.h"

#include "widgets/controls/theme.h"
#include "widgets/paint/marks.h"

namespace fabricscape {
namespace {

/// Segments shorter than this on screen are drawn together with the next.
constexpr double shortestPiecePx = 3;

struct RibbonPiece {
    QRectF area;
    bool runsEast = true;
    const LinkSummary* widest = nullptr;
    float heat = 0;
    bool isHotSpot = false;
    Leg leg{};

    LinkSummary hottest() const
    {
        LinkSummary summary = *widest;
        summary.heat = heat;
        summary.isHotSpot = isHotSpot;
        return summary;
    }
};

void cutLine(const FloorGeometry& floor, LineId line, Leg part, std::vector<RibbonPiece>& pieces)
{
    const TrayNetwork& trays = floor.snapshot().cluster->cabling.trays;
    const FloorScene& scene = *floor.snapshot().floor;
    const QRectF view = floor.camera().viewport().adjusted(-20, -20, 20, 20);
    const auto shortestMm = static_cast<int>(shortestPiecePx / floor.camera().scale * 1000);
    for (StopId from = part.from, to = from; from < part.to; from = to) {
        RibbonPiece piece{{}, trays.lines[line].direction == Direction::East, &scene.segments[from]};
        for (; to < part.to && (to == from || trays.lengthMm({from, to}) < shortestMm); to = to + 1) {
            const LinkSummary& segment = scene.segments[to];
            piece.widest = segment.strands > piece.widest->strands ? &segment : piece.widest;
            piece.heat = std::max(piece.heat, segment.heat);
            piece.isHotSpot = piece.isHotSpot || segment.isHotSpot;
        }
        const double halfPx = floor.ribbonWidthPx(*piece.widest) / 2;
        piece.area = QRectF(floor.camera().toScreen(trays.pointOf(from)), floor.camera().toScreen(trays.pointOf(to)))
                         .adjusted(-halfPx, -halfPx, halfPx, halfPx) &
                     view;
        piece.leg = {from, to};
        pieces.push_back(piece);
    }
}

/// A ribbon with links of several tiers or media has a stripe for each.
void paintStripes(QPainter& painter, const RibbonPiece& piece, Coloring coloring)
{
    if ((piece.runsEast ? piece.area.height() : piece.area.width()) < 2.5) {
        painter.fillRect(piece.area, shadeColor(coloring, piece.widest->mainShade()));
        return;
    }
    double done = 0;
    for (std::size_t shade = 0; shade < shadeCount; ++shade) {
        if (piece.widest->strandsByShade[shade] == 0)
            continue;
        painter.fillRect(piece.runsEast ? piece.area.adjusted(0, done * piece.area.height(), 0, 0)
                                        : piece.area.adjusted(done * piece.area.width(), 0, 0, 0),
                         shadeColor(coloring, shade));
        done += piece.widest->strandsByShade[shade] / piece.widest->strands;
    }
}

/// The short drop from the tray to each rack, and straight lines for links that no tray carries.
void paintDrops(QPainter& painter, const FloorGeometry& floor)
{
    const ShownSnapshot& snapshot = floor.snapshot();
    const Cabling& cabling = snapshot.cluster->cabling;
    const Fabric& fabric = snapshot.cluster->fabric;
    if (floor.camera().scale >= 20) {
        floor.forEachVisibleRow([&](std::size_t, IdRange<RackId> racks) {
            for (const RackId rack : racks) {
                const LinkSummary& drop = snapshot.floor->racks[rack].drop;
                if (drop.links == 0)
                    continue;
                const QRectF body = floor.rackRect(rack);
                const QPointF tap = floor.camera().toScreen(cabling.trays.pointOf(cabling.trays.rackStops[rack]));
                const double widthPx = std::min(floor.ribbonWidthPx(drop), std::min(body.width(), body.height()) / 2);
                const QPointF atRack(std::clamp(tap.x(), body.left(), body.right()),
                                     std::clamp(tap.y(), body.top(), body.bottom()));
                const QPointF aside =
                    fabric.racks[rack].direction == Direction::East ? QPointF(widthPx / 2, 0) : QPointF(0, widthPx / 2);
                painter.fillRect(QRectF(tap - aside, atRack + aside).normalized(),
                                 summaryColor(snapshot.options(), drop));
            }
        });
    }
    painter.setPen(QPen(withAlpha(theme().error, 0.7), 1, Qt::DashLine));
    for (const auto& [a, b] : snapshot.floor->unrouted)
        painter.drawLine(floor.rackRect(a).center(), floor.rackRect(b).center());
}

std::vector<RibbonPiece> piecesInView(const FloorGeometry& floor)
{
    const ViewOptions& options = floor.snapshot().options();
    std::vector<RibbonPiece> pieces;
    for (const LineId line : floor.snapshot().cluster->cabling.trays.lines.ids())
        if (const std::optional<Leg> part = floor.inView(line))
            cutLine(floor, line, *part, pieces);
    // Where ribbons cross, the hotter or else the wider lies on top.
    std::ranges::stable_sort(pieces, {}, [&](const RibbonPiece& piece) {
        return std::tuple(options.showsHeat() && piece.isHotSpot, options.showsHeat() ? piece.heat : 0,
                          piece.widest->strands);
    });
    return pieces;
}

} // namespace

void paintFlaggedLinks(QPainter& painter, const FloorGeometry& floor)
{
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [link, status] : floor.snapshot().floor->flaggedLinks) {
        for (const QPen& pen :
             {QPen(theme().canvas, 5),
              QPen(colorOf(status), 2.5, floor.camera().scale < 200 ? Qt::DashLine : Qt::SolidLine)}) {
            painter.setPen(pen);
            painter.drawPolyline(floor.routeOf(link));
        }
    }
}

void paintSolidRibbons(QPainter& painter, const FloorGeometry& floor)
{
    const Camera& camera = floor.camera();
    const ShownSnapshot& snapshot = floor.snapshot();
    const TrayNetwork& trays = snapshot.cluster->cabling.trays;
    painter.setRenderHint(QPainter::Antialiasing);
    floor.forEachVisibleRow([&](std::size_t, IdRange<RackId> racks) {
        for (const RackId rack : camera.scale >= 16 ? racks : IdRange<RackId>({}, 0)) {
            const LinkSummary& drop = snapshot.floor->racks[rack].drop;
            if (drop.links == 0)
                continue;
            painter.setPen(
                QPen(summaryColor(snapshot.options(), drop), camera.scale < 50 ? 0 : floor.ribbonWidthPx(drop) / 2));
            painter.drawLine(camera.toScreen(trays.pointOf(trays.rackStops[rack]), trayHeightM),
                             camera.toScreen(snapshot.cluster->fabric.racks[rack].bounds.center(), rackHeightM));
        }
    });
    painter.setPen(Qt::NoPen);
    for (const RibbonPiece& piece : piecesInView(floor)) {
        if (piece.widest->links == 0)
            continue;
        const double halfM = std::max(0.8, floor.ribbonWidthPx(*piece.widest) / 2) / camera.scale;
        const Box ribbon = Box::between(trays.pointOf(piece.leg.from), trays.pointOf(piece.leg.to)).grown(halfM);
        if (snapshot.options().showsHeat() || halfM * camera.scale < 1.5) {
            painter.setBrush(summaryColor(snapshot.options(), piece.hottest()));
            painter.drawConvexPolygon(camera.cornersOf(ribbon, trayHeightM));
            continue;
        }
        Box rest = ribbon;
        for (std::size_t shade = 0; shade < shadeCount; ++shade) {
            const double stripeM = 2 * halfM * piece.widest->strandsByShade[shade] / piece.widest->strands;
            if (stripeM == 0)
                continue;
            painter.setBrush(shadeColor(snapshot.options().coloring, shade));
            painter.drawConvexPolygon(camera.cornersOf(rest, trayHeightM));
            (piece.runsEast ? rest.depthM : rest.widthM) -= stripeM;
        }
    }
}

void paintRibbons(QPainter& painter, const FloorGeometry& floor)
{
    const ViewOptions& options = floor.snapshot().options();
    const std::vector<RibbonPiece> pieces = piecesInView(floor);
    const bool awaitsLaterPhases = floor.snapshot().cluster->finished != nullptr;
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const RibbonPiece& piece : pieces)
        if (const double haloPx = 8 * (piece.widest->harm - 0.5); piece.isHotSpot && options.showsHeat() && haloPx >= 1)
            painter.fillRect(piece.area.adjusted(-haloPx, -haloPx, haloPx, haloPx),
                             blend(theme().hall, theme().error, 0.35));
    paintDrops(painter, floor);
    for (const RibbonPiece& piece : pieces) {
        if (piece.widest->links == 0)
            painter.fillRect(piece.area, awaitsLaterPhases ? withAlpha(theme().muted, 0.13)
                                                           : blend(theme().tray, theme().wall, 0.25));
        else if (options.showsHeat())
            painter.fillRect(piece.area, summaryColor(options, piece.hottest()));
        else
            paintStripes(painter, piece, options.coloring);
    }
}

} // namespace fabricscape
