#pragma once

#include "widgets/paint/inside/inside_scene.h"

/// Helpers shared by the files that lay out an InsideScene.
namespace fabricscape {

/// An enclosure's place on the page, and where its parts have been put so far.
struct OpenedEnclosure {
    IdRange<GpuId> gpus{{}, 0};
    std::vector<DeviceId> servers;
    AssemblyId assembly; ///< Invalid for a cube of a torus pod.
    QRectF room;
    bool isLabeled = false; ///< Whether it has labels in the gutter, which only the first enclosure does.
    std::map<GpuId, QRectF> gpuAreas;
    /// For each server, the left and right x of the span that its adapters take along the top edge.
    std::map<DeviceId, std::pair<double, double>> adapterSpans;
    std::map<ChipId, QRectF> chipAreas;
};

/// The height of the band along the top of an enclosure that holds its transceivers and adapters.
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
    /// Queues a label for the gutter at the left, centered on `yPx`. It moves down if other labels are in the way.
    void label(double yPx, const std::string& text, Tone tone = Tone::Muted);
    /// Adds all the queued labels to the scene.
    void placeLabels(const QRectF& gutter);

    const Cluster& cluster;
    const Fabric& fabric;
    InsideScene& scene;

private:
    std::multimap<double, std::pair<QString, Tone>> m_labels;
};

/// The opacity of each wire when this many cross. The more wires, the fainter each is.
double strengthAmong(std::size_t wires);
/// Splits an area into `count` columns and returns column `index`, narrowed by a gap of `gapShare` of its width.
QRectF cellAcross(const QRectF& area, std::size_t index, std::size_t count, double gapShare,
                  double widestPx = HUGE_VAL);
/// A curve that leaves and arrives vertically.
QPolygonF verticalCurve(QPointF from, QPointF to);

/// Each of the draw functions lays out one part of the picture.
void drawSwitched(InsideBuilder& builder, OpenedEnclosure& enclosure);
/// Lays out the second tier of scale-up switches, in a band under the enclosures of one assembly.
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
