#pragma once

#include "widgets/paint/slides/slide.h"

namespace fabricscape {

/// All of these refuse if the file cannot be written, can be cancelled, and are safe off the GUI thread.

constexpr double usualSecondsEach = 6;

/// A page of at least 1280×720 in the shape of `pixels`, so that type and lines keep their proportions at any size.
QSizeF pageFor(QSize pixels);
/// As PNG, SVG or PDF, by the suffix.
void saveSlide(const Shot& shot, QSize pixels, const QString& path);

/// Gives shot `index`. Shots are made one at a time, since each may hold the traffic of a million GPUs.
using ShotSource = std::function<Shot(std::size_t)>;
/// The design's scenes, or a tour if it has none.
std::pair<std::size_t, ShotSource> shotsOfScenes(const std::shared_ptr<const ShownSnapshot>& snapshot);

/// A PDF with a 16:9 page a shot.
void saveDeck(std::size_t count, const ShotSource& shots, const QString& path);
/// As MP4 or GIF, by the suffix, through the ffmpeg program. The camera glides from each shot to the next.
void saveVideo(std::size_t count, const ShotSource& shots, QSize pixels, double secondsEach, const QString& path);

} // namespace fabricscape
