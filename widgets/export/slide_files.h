#pragma once

#include "widgets/paint/slides/slide.h"

#include <QString>

namespace fabricscape {

/// All of these refuse if the file cannot be written, can be cancelled, and are safe off the GUI thread.

constexpr double usualSecondsEach = 6;

/// As PNG, SVG or PDF, by the suffix.
void saveSlide(const Shot& shot, QSize pixels, const QString& path);

/// Shots are made one at a time, since each may hold the traffic of a million GPUs.
struct Shots {
    std::size_t count = 0;
    std::function<Shot(std::size_t index)> make;

    static Shots only(const Shot& shot)
    {
        return {1, [shot](std::size_t) { return Shot(shot); }};
    }
};

/// The snapshot itself if its design has scenes, and otherwise the same with a tour, which takes some time to make.
std::shared_ptr<const ShownSnapshot> withScenes(const std::shared_ptr<const ShownSnapshot>& snapshot);
/// Of the scenes of `withScenes`.
Shots shotsOfScenes(const std::shared_ptr<const ShownSnapshot>& snapshot);
/// Makes a slide without reporting the progress of its routing as that of the whole file.
Slide slideOf(const Shots& shots, std::size_t index, QSizeF size, Framing framing = Framing::Whole);

/// A PDF with a 16:9 page a shot.
void saveDeck(const Shots& shots, const QString& path);
/// As MP4 or GIF, by the suffix, through the ffmpeg program. The camera glides from each shot to the next.
void saveVideo(const Shots& shots, QSize pixels, double secondsEach, const QString& path);

} // namespace fabricscape
