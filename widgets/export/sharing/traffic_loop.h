#pragma once

#include "widgets/paint/slides/slide.h"

namespace fabricscape {

/// A slide's picture without its moving dots, and their ways apart, for a file that plays them over it.
struct TrafficLoop {
    static constexpr double seconds = 2.4;
    static constexpr double pictureScale = 2;

    QSizeF size;
    QImage picture; ///< It has `pictureScale` pixels to each of the slide's.
    /// For each dot, its way through one loop. A player starts each at another time, so that no jump shows.
    std::vector<std::vector<QLineF>> ways;
    std::vector<QRectF> hiddenIn; ///< Labels and keys, behind which the dots pass.
    bool isDimmed = false;
};

/// Lays the slide out at that size, and paints it.
TrafficLoop recordLoop(Slide& slide, QSizeF size);
/// The dots alone as an endless GIF with a clear background.
QByteArray dotsAsGif(const TrafficLoop& loop);
/// `format` is "PNG" or "JPEG".
QByteArray encoded(const QImage& image, const char* format, int quality = -1);

} // namespace fabricscape
