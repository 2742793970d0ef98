#pragma once

#include "widgets/paint/camera.h"
#include "widgets/paint/inside/inside_scene.h"
#include "widgets/paint/notes.h"
#include "widgets/paint/slides/slide_words.h"

namespace fabricscape {

/// Pictures of a snapshot, by the same painters as the window. All of this is safe off the GUI thread.

constexpr QSizeF slidePage(1280, 720);

/// Whether a slide is drawn whole, or as only its picture for a file format that lays out the words itself.
enum class Framing : std::uint8_t { Whole, PictureOnly };

/// A view with its title, caption and figures. It is painted in a still layer and a moving one, so that a video can
/// reuse the still layer. Constructing a slide of the Options view evaluates its options, and may throw Cancelled. The
/// Rack view shows the rack in focus, or else the first of each type.
class Slide {
public:
    Slide(Shot shot, QSizeF size, Framing framing = Framing::Whole);

    const Shot& shot() const { return m_shot; }

    const SlideWords& words() const { return m_words; }

    const WeighedOptions& options() const { return m_options; }

    /// Lays it out again at another size.
    void resize(QSizeF size);

    /// Moves the camera to `share` of the way from `other`'s camera to this slide's, if both show the same view.
    void comeFrom(const Slide& other, double share);
    void paintStill(QPainter& painter);
    /// Paints the moving layer; call `paintStill` first. A failure's story is shown as it is after `storyS` seconds.
    void paintMoving(QPainter& painter, double seconds, double storyS) const;
    void paint(QPainter& painter);
    /// Paints everything but the traffic's dots, for a file that animates those itself.
    void paintWithoutDots(QPainter& painter);

    /// One design's picture.
    struct Pane {
        const ShownSnapshot* snapshot;
        QRectF area;
        Camera camera;
        Foreground front;                          ///< Empty until the slide has been painted.
        std::shared_ptr<const InsideScene> inside; ///< Null except in the Inside view.
    };

    const std::vector<Pane>& panes() const { return m_panes; }

private:
    bool isPair() const { return m_panes.size() > 1; }

    void paintPane(QPainter& painter, Pane& pane) const;
    QRectF roomForPictures();
    void paintWords(QPainter& painter) const;
    void paintFigureCards(QPainter& painter) const;
    void paintKeys(QPainter& painter) const;
    void paintOver(QPainter& painter, double seconds, double storyS, bool withDots) const;
    void paintErrors(QPainter& painter, const Pane& pane) const;

    Shot m_shot;
    QSizeF m_size;
    Framing m_framing;
    SlideWords m_words;
    int m_captionPx = 0;
    double m_wordsBottomPx = 0;
    double m_footnotePx = 0;
    std::vector<Pane> m_panes;
    WeighedOptions m_options; ///< Empty except in the Options view.
};

} // namespace fabricscape
