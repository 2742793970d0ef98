#pragma once

#include "widgets/paint/inside/inside_scene.h"

/// What the files that lay out an InsideScene share.
namespace fabricscape {

/// An enclosure's place on the page, and where its parts have been put so far.
struct OpenedEnclosure {
    IdRange<GpuId> gpus{{}, 0};
    std::vector<DeviceId> servers;
    AssemblyId assembly; ///< Invalid for a cube of a torus pod.
    QRectF room;
    bool isLabeled = false; ///< Only the first has words in the gutter.
    std::map<GpuId, QRectF> gpuAreas;
    /// For each server, the width along the top edge that its adapters take.
    std::map<DeviceId, std::pair<double, double>> adapterSpans;
    std::map<ChipId, QRectF> chipAreas;
};

/// The band along the top of an enclosure that its transceivers and adapters take.
double adapterBandPx(const Fabric& fabric, const OpenedEnclosure& enclosure);

class InsideBuilder {
public:
    using Look = InsideScene::Look;
    using Tone = InsideScene::Tone;

    InsideBuilder(const ShownSnapshot& snapshot, InsideScene& scene)
        : cluster(*snapshot.cluster), fabric(cluster.fabric), scene(scene)
    {
    }

    void addGpu(OpenedEnclosure& enclosure, GpuId gpu, const QRectF& area);
    /// Words at the left of the picture, centered on a height. They move down where earlier ones are in the way.
    void label(double yPx, const std::string& text, Tone tone = Tone::Muted);
    /// Puts all such words into the scene.
    void placeLabels(const QRectF& gutter);

    const Cluster& cluster;
    const Fabric& fabric;
    InsideScene& scene;

private:
    std::multimap<double, std::pair<QString, Tone>> m_labels;
};

/// How strongly each of so many crossing wires is drawn.
double strengthAmong(std::size_t wires);
/// Cell `index` of `count` across an area, less a gap of that share of its pitch.
QRectF cellAcross(const QRectF& area, std::size_t index, std::size_t count, double gapShare,
                  double widestPx = HUGE_VAL);
/// A curve that leaves and arrives vertically.
QPolygonF verticalCurve(QPointF from, QPointF to);

/// These each lay out one part of the picture.
void drawSwitched(InsideBuilder& builder, OpenedEnclosure& enclosure);
/// For enclosures of one assembly, in a band under them.
void drawSecondTier(InsideBuilder& builder, std::span<const OpenedEnclosure> enclosures, const QRectF& band);
void drawMesh(InsideBuilder& builder, OpenedEnclosure& enclosure);
void drawTorus(InsideBuilder& builder, OpenedEnclosure& enclosure);
/// The cubes' fibers to the circuit switches, in a band under them.
void drawCircuits(InsideBuilder& builder, std::span<const OpenedEnclosure> cubes, const QRectF& band);
/// Adapters, transceivers, cables and leaves, and any switches above them on the traced path.
void drawScaleOut(InsideBuilder& builder, std::span<const OpenedEnclosure> enclosures, const QRectF& zone);
/// A rack from the side, with its front at the left.
void drawRack(InsideBuilder& builder, const OpenedEnclosure& enclosure, RackId rack, const QRectF& room);

} // namespace fabricscape
