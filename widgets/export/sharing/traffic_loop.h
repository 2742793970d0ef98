#pragma once

#include "widgets/paint/slides/slide.h"

namespace fabricscape {

/// A slide's picture without its moving dots, and the dots' paths separately, for a file that animates them over it.
struct TrafficLoop {
    static constexpr double seconds = 2.4;
    static constexpr double pictureScale = 2;

    QSizeF size;
    QImage picture; ///< Has `pictureScale` image pixels per slide pixel.
    /// Each dot's path during one loop. A player starts each dot at a different time, so that the loop's seam is
    /// hidden.
    std::vector<std::vector<QLineF>> ways;
    std::vector<QRectF> hiddenIn; ///< Labels and keys, behind which the dots pass.
    bool isDimmed = false;
};

/// Lays the slide out at that size, and paints it.
TrafficLoop recordLoop(Slide& slide, QSizeF size);
/// Encodes only the dots, as a looping GIF with a transparent background.
QByteArray dotsAsGif(const TrafficLoop& loop);
/// `format` is "PNG" or "JPEG".
QByteArray encoded(const QImage& image, const char* format, int quality = -1);

} // namespace fabricscape
