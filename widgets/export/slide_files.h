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

/// The design's scenes, or a tour if it has none.
Shots shotsOfScenes(const std::shared_ptr<const ShownSnapshot>& snapshot);

/// A PDF with a 16:9 page a shot.
void saveDeck(const Shots& shots, const QString& path);
/// As MP4 or GIF, by the suffix, through the ffmpeg program. The camera glides from each shot to the next.
void saveVideo(const Shots& shots, QSize pixels, double secondsEach, const QString& path);

} // namespace fabricscape
