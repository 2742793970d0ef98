#pragma once

#include "model/traffic/inside_router.h"
#include "model/traffic/trace.h"
#include "widgets/paint/shown_snapshot.h"

#include <QPolygonF>

#include <future>

namespace fabricscape {

/// One enclosure opened up, or two side by side: a server's board, a rack or a cube, with the rack that it stands in.
/// It is laid out in the pixels of a page, and holds ids of the snapshot that it was built from.
struct InsideScene {
    /// What a shape or a wire stands for. Only one of the ids is valid, except for a cage.
    struct Subject {
        GpuId gpu;
        DeviceId device;
        LinkId link; ///< With a device, this stands for the cage that holds the link there.
        InsidePart inside;

        bool operator==(const Subject&) const = default;
    };

    enum class Look : std::uint8_t { Rack, Fixture, Server, Tray, Switch, Gpu, Chip, Adapter, Transceiver, Plug };

    struct Shape {
        Look look = Look::Gpu;
        QRectF area;
        Subject subject;
        QString label;
        bool isInRack = false; ///< It belongs to the small picture of the whole rack.
    };

    /// A link as drawn. The path runs from the link's end `a` to its end `b`.
    struct Wire {
        QPolygonF path;
        Subject subject;
        std::array<GpuId, 2> gpus; ///< The GPUs that the wire serves; either may be invalid.
        QPolygonF lead;            ///< From its GPU to the start of the path. It is drawn only while the wire is lit.
        double strength = 1;       ///< Its opacity, which is lower in a crowd so that many wires read as a wash.
        bool isScaleUp = true;
    };

    enum class Tone : std::uint8_t { Plain, Muted, ScaleUp, ScaleOut };

    struct Words {
        QRectF area;
        QString text;
        Tone tone = Tone::Muted;
        Qt::Alignment alignment = Qt::AlignLeft | Qt::AlignVCenter;
        int sizePx = 12;
        bool runsUpward = false;
    };

    /// A plain line that stands for nothing that can be picked.
    struct Stroke {
        QPolygonF path;
        Tone tone = Tone::Muted;
        double widthPx = 1;
    };

    QSizeF page;
    std::vector<Shape> shapes; ///< In painting order, so later shapes lie on top.
    std::vector<Wire> wires;
    std::vector<Words> words;
    std::vector<Stroke> strokes;
    QRectF rackZone;     ///< Null where the rack is not drawn.
    QRectF scaleOutZone; ///< Null where there is no scale-out network.
    std::vector<QRectF> boundaries;
    QString boundaryName;
    QRectF gauge;
    QRectF footer;
    QString summary; ///< One sentence for the footer.

    std::vector<IdRange<GpuId>> opened; ///< The GPUs of each enclosure that are drawn.
    std::array<GpuId, 2> tracedGpus;
    Trace trace;
    /// The loads on the links of each opened assembly. They are computed when first read, which may be on any thread.
    std::map<AssemblyId, std::shared_future<InsideLoads>> loads;

    /// These lookups return null if nothing matches.
    const Shape* shapeAt(QPointF pixel) const;
    const Shape* shapeOf(const Subject& subject) const;
    const Wire* wireOf(const Subject& subject) const;
    /// The nearest wire within `reachPx`. Wires for which `isLit` is true take priority.
    const Wire* wireAt(QPointF pixel, double reachPx, const std::function<bool(const Wire&)>& isLit) const;
};

/// Lays out the enclosure at `place`. With `opensTwo` it also opens the enclosure at the far end of the trace, or else
/// the next one. A design without GPUs gives a scene with nothing opened.
InsideScene buildInsideScene(const std::shared_ptr<const ShownSnapshot>& snapshot, const InsidePlace& place,
                             bool opensTwo, QSizeF size);

/// The GPUs of the enclosure that holds a GPU. A torus pod's enclosure is a rack.
IdRange<GpuId> enclosureOf(const Fabric& fabric, GpuId gpu);
/// The GPU that `place` focuses on, or the design's first GPU if it names none.
GpuId focusedGpuOf(const Cluster& cluster, const InsidePlace& place);
Item itemOf(const Fabric& fabric, const InsideScene::Subject& subject);

} // namespace fabricscape
