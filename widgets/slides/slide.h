#pragma once

#include "model/reliability/time_lapse.h"
#include "widgets/canvas/camera.h"
#include "widgets/canvas/particles.h"
#include "widgets/scene/results.h"

#include <QImage>

namespace fabricscape {

/// Pictures of results, by the same painters as the window. All of this is safe off the GUI thread.

/// A scene with its results, and with those of a baseline if two designs are side by side.
struct Shot {
    Scene scene;
    std::shared_ptr<const Results> results;
    std::shared_ptr<const Results> baseline;
    std::shared_ptr<const TimeLapse> timeLapse; ///< If the scene plays one.
};

/// The scene's collective, or else the design's.
Workload workloadOf(const Scene& scene, const Design& design);
/// `inputs` with the scene's workload, failures and options. A job that is gone leaves the collective.
Inputs inputsOf(const Scene& scene, Inputs inputs);
/// The phase that a scene holds, if it names one.
std::optional<std::optional<Axis>> phaseOf(const Scene& scene);
/// The phase that sends most over the network.
Axis heaviestPhase(const Step& step);
/// A job whose scene names no phase is shown in the one that sends the most over the network.
Shot shotOf(const Scene& scene, const Results& from);
/// With `baseline` at the left: healthy, under the same workload and on the same scales.
Shot beside(Shot shot, Design baseline, Routing routing);

constexpr QSizeF slidePage(1280, 720);
/// The `page` of a scene that plays the time-lapse.
constexpr auto timeLapsePage = "time-lapse";

/// A view under the design's name, a caption and five headline figures. It is painted in layers, so that a video can
/// keep the still one. The Rack view shows the first rack of each type.
class Slide {
public:
    Slide(Shot shot, QSizeF size);

    /// Puts the camera part of the way here from another slide's, if both show the same view.
    void comeFrom(const Slide& other, double share);
    void paintStill(QPainter& painter);
    /// After `paintStill`.
    void paintMoving(QPainter& painter, double seconds) const;
    void paint(QPainter& painter);

private:
    struct Pane {
        const Results* results;
        QRectF area;
        Camera camera;
        Particles particles;
    };

    void paintPane(QPainter& painter, Pane& pane) const;
    void paintFrame(QPainter& painter) const;
    void paintErrors(QPainter& painter, const Pane& pane) const;

    Shot m_shot;
    QSizeF m_size;
    std::vector<Pane> m_panes;
};

/// "139 ms · non-blocking · Name": what tells two designs side by side apart.
QString paneTitle(const Results& results);

} // namespace fabricscape
