#pragma once

#include "widgets/paint/slides/slide.h"

#include <QString>

namespace fabricscape {

/// The save functions here refuse if the file cannot be written, can be canceled, and are safe off the GUI thread.

constexpr double usualSecondsEach = 6;

/// Saves one shot as PNG, SVG or PDF, according to the suffix of `path`.
void saveSlide(const Shot& shot, QSize pixels, const QString& path);

/// A sequence of shots. They are made one at a time, since each may hold the traffic of a million GPUs.
struct Shots {
    std::size_t count = 0;
    std::function<Shot(std::size_t index)> make;

    static Shots only(const Shot& shot)
    {
        return {1, [shot](std::size_t) { return Shot(shot); }};
    }
};

/// Returns the snapshot itself if its design has scenes. Otherwise returns a copy with a tour added, which takes time.
std::shared_ptr<const ShownSnapshot> withScenes(const std::shared_ptr<const ShownSnapshot>& snapshot);
/// Returns a shot for each of the design's scenes, or for each scene of a tour if it has none.
Shots shotsOfScenes(const std::shared_ptr<const ShownSnapshot>& snapshot);
/// Makes the slide for one shot. It reports no progress, so that the caller can report the whole file's progress.
Slide slideOf(const Shots& shots, std::size_t index, QSizeF size, Framing framing = Framing::Whole);

/// Saves a PDF with one 16:9 page per shot.
void saveDeck(const Shots& shots, const QString& path);
/// Saves an MP4 or GIF, according to the suffix, by running ffmpeg. The camera glides from each shot to the next.
void saveVideo(const Shots& shots, QSize pixels, double secondsEach, const QString& path);

} // namespace fabricscape
