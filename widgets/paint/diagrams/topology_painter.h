#pragma once

#include "widgets/paint/camera.h"
#include "widgets/paint/notes.h"
#include "widgets/paint/shown_snapshot.h"

namespace fabricscape {

/// The tiers in a picture. The drawing fills the picture at a scale of 1; zooming widens it and leaves the tiers in
/// place.
class TopologyPainter {
public:
    TopologyPainter(const Camera& camera, const ShownSnapshot& snapshot);

    QRectF nodeRect(std::size_t node) const;
    /// From the lower box to the upper; an arc for peers of one tier.
    QPolygonF bundlePath(std::size_t bundle) const;
    std::optional<std::size_t> nodeAt(QPointF pixel) const;
    std::optional<std::size_t> bundleAt(QPointF pixel) const;

    /// Paints what stands still, and gives what moves over it.
    Foreground paint(QPainter& painter, ItemKind selectedKind, const Members& members) const;
    Particles particles() const;

private:
    static constexpr double namesWidthPx = 104;

    double bundleWidthPx(const LinkSummary& summary) const;
    /// The bundles that carry any of the links.
    std::set<std::size_t> bundlesOf(const std::vector<LinkId>& links) const;
    void paintBundles(QPainter& painter, const std::set<std::size_t>& selected) const;
    void paintNode(QPainter& painter, std::size_t node) const;
    void paintCells(QPainter& painter, const QRectF& room, const TopologyScene::Node& node) const;
    QColor bodyColorOf(const TopologyScene::Node& node) const;
    /// Of the box or line that stands for something; empty if none does.
    std::optional<QPointF> pixelOf(const std::string& name) const;
    QPointF pixelOf(GpuId gpu) const;
    void markFailures(Notes& notes) const;
    void markAilments(Notes& notes) const;
    void addPins(Notes& notes) const;
    Notes placeNotes() const;
    QRectF pipeOf(const TopologyScene::DomainGroup& group) const;
    void paintScaleUp(QPainter& painter, Notes& notes) const;
    void paintTierNames(QPainter& painter) const;
    double tierYPx(std::size_t tier) const;

    Camera m_camera;
    const ShownSnapshot& m_snapshot;
    const TopologyScene& m_scene;
    std::uint32_t m_mostLinks = 1;
    std::vector<std::uint32_t> m_bundlesAbove; ///< By tier.
    std::vector<DeviceId> m_dead;
};

/// `frame` is in shares of the width; an empty one is the whole.
Camera topologyCamera(const Box& frame, QSizeF size);

} // namespace fabricscape
