#pragma once

#include "widgets/paint/camera.h"
#include "widgets/paint/inside/inside_scene.h"
#include "widgets/paint/notes.h"
#include "widgets/paint/options/options_chart.h"
#include "widgets/paint/shown_snapshot.h"

namespace fabricscape {

/// Pictures of a snapshot, by the same painters as the window. All of this is safe off the GUI thread.

/// A scene, and what it shows.
struct Shot {
    Scene scene;
    std::shared_ptr<const ShownSnapshot> snapshot;
};

/// The scene's collective, or else the design's.
CollectiveWorkload workloadOf(const Scene& scene, const Design& design);
/// `settings` with the scene's workload, failures, options, time-lapse and options on show.
ShowSettings settingsOf(const Scene& scene, const Design& design, ShowSettings settings);
/// The phase that a scene holds, if it names one.
std::optional<std::optional<Axis>> phaseOf(const Scene& scene);
/// A job whose scene names no phase is shown in the one that sends the most over the network. An option that is given
/// to stand `beside` it takes the place of the scene's.
Shot shotOf(const Scene& scene, const ShownSnapshot& from, const std::optional<Option>& beside = {});

constexpr QSizeF slidePage(1280, 720);

/// A view under the design's name, a caption and five headline figures. It is painted in layers, so that a video can
/// keep the still one. Making one of the Options view weighs them all, and may throw Cancelled. The Rack view shows the
/// rack in focus, or else the first of each type.
class Slide {
public:
    Slide(Shot shot, QSizeF size);

    /// Puts the camera part of the way here from another slide's, if both show the same view.
    void comeFrom(const Slide& other, double share);
    void paintStill(QPainter& painter);
    /// After `paintStill`. A failure's story is told as far as `storyS`.
    void paintMoving(QPainter& painter, double seconds, double storyS) const;
    void paint(QPainter& painter);

private:
    struct Pane {
        const ShownSnapshot* snapshot;
        QRectF area;
        Camera camera;
        Foreground front;
        std::shared_ptr<const InsideScene> inside; ///< For the Inside view.
    };

    bool isPair() const { return m_panes.size() > 1; }

    void paintPane(QPainter& painter, Pane& pane) const;
    QString caption() const;
    void paintFrame(QPainter& painter) const;
    void paintErrors(QPainter& painter, const Pane& pane) const;

    Shot m_shot;
    QSizeF m_size;
    std::vector<Pane> m_panes;
    WeighedOptions m_options; ///< Empty but for the Options view.
};

} // namespace fabricscape
