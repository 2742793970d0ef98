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
    /// The line of a bundle, from the lower box to the upper one. It is an arc between boxes of the same tier.
    QPolygonF bundlePath(std::size_t bundle) const;
    std::optional<std::size_t> nodeAt(QPointF pixel) const;
    std::optional<std::size_t> bundleAt(QPointF pixel) const;

    /// Paints the still picture, and returns the dots and notes to be drawn over it.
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
    /// The pixel of the box or line that represents the named item, if any does.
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
    std::vector<std::uint32_t> m_bundlesAbove; ///< For each tier, the number of bundles that start from it.
    std::vector<DeviceId> m_dead;
};

/// Returns the camera that shows `frame`, given in shares of the drawing's width. An empty frame shows everything.
Camera topologyCamera(const Box& frame, QSizeF size);

} // namespace fabricscape
