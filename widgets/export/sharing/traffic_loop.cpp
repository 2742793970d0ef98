#include "widgets/export/sharing/traffic_loop.h"

#include "widgets/files/picture_files.h"
#include "widgets/paint/marks.h"

#include <QBuffer>
#include <gif_lib.h>
#include <numbers>

namespace fabricscape {
namespace {

/// Indices into the GIF's palette. Frames are painted with these values as gray levels, so a pixel is its index.
enum GifInk : std::uint8_t { Clear, Rim, Body, InkCount = 4 };

constexpr double gifScale = 1.25;
constexpr int gifFrames = 30;

QColor levelOf(GifInk ink)
{
    return {ink, ink, ink};
}

/// Returns a unit vector that gives a dot's position and direction after `share` of its loop.
QLineF stretchAt(const std::vector<QLineF>& way, double share)
{
    double leftPx = 0;
    for (const QLineF& line : way)
        leftPx += share * line.length();
    for (const QLineF& line : way) {
        if (leftPx <= line.length())
            return line.unitVector().translated(line.pointAt(leftPx / line.length()) - line.p1());
        leftPx -= line.length();
    }
    return way.back().unitVector();
}

QImage frameOfDots(const TrafficLoop& loop, double share)
{
    QImage frame((loop.size * gifScale).toSize(), QImage::Format_RGB32);
    frame.fill(levelOf(Clear));
    QPainter painter(&frame);
    painter.scale(gifScale, gifScale);
    painter.setPen(QPen(levelOf(Rim), 0));
    painter.setBrush(levelOf(Body));
    // A GIF cannot dim its dots, so every other dot is left out instead.
    for (std::size_t dot = 0; dot < loop.ways.size(); dot += loop.isDimmed ? 2 : 1) {
        const QLineF stretch = stretchAt(loop.ways[dot], std::fmod(share + dot * std::numbers::phi, 1));
        const QPointF ahead = stretch.p2() - stretch.p1();
        const QPointF aside(-ahead.y(), ahead.x());
        painter.drawConvexPolygon(
            QPolygonF{4 * ahead, 2 * ahead + 1.9 * aside, -6 * ahead, 2 * ahead - 1.9 * aside}.translated(
                stretch.p1()));
    }
    for (const QRectF& area : loop.hiddenIn)
        painter.fillRect(area, levelOf(Clear));
    return frame;
}

void requireGif(bool works)
{
    if (!works)
        refuse("cannot be written: the moving picture could not be made");
}

void addGifFrame(GifFileType* gif, const QImage& frame)
{
    const GraphicsControlBlock control{DISPOSE_BACKGROUND, false, qRound(100 * TrafficLoop::seconds / gifFrames),
                                       Clear};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    requireGif(EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()) == GIF_OK &&
               EGifPutImageDesc(gif, 0, 0, frame.width(), frame.height(), false, nullptr) == GIF_OK);
    std::vector<GifPixelType> inks(frame.width());
    for (int line = 0; line < frame.height(); ++line) {
        const auto* pixels = reinterpret_cast<const QRgb*>(frame.constScanLine(line));
        std::transform(pixels, pixels + frame.width(), inks.begin(), [](QRgb pixel) { return qBlue(pixel); });
        requireGif(EGifPutLine(gif, inks.data(), frame.width()) == GIF_OK);
    }
}

} // namespace

TrafficLoop recordLoop(Slide& slide, QSizeF size)
{
    slide.resize(size);
    TrafficLoop loop{size, pictureOf(size, (size * TrafficLoop::pictureScale).toSize(),
                                     [&](QPainter& painter) { slide.paintWithoutDots(painter); })};
    for (const Slide::Pane& pane : slide.panes()) {
        const Particles& particles = pane.front.particles;
        const QRectF drawing = pane.area.adjusted(0, 0, 0, -legendHeightPx);
        // A time-lapse's marks reserve no area for dots to hide behind, so its pane gets no dots.
        if (pane.snapshot->timeLapse)
            continue;
        for (std::vector<QLineF> way : particles.waysOver(TrafficLoop::seconds)) {
            for (QLineF& line : way)
                line.translate(pane.area.topLeft());
            std::erase_if(way, [&](const QLineF& line) {
                return line.length() < 1 || !drawing.contains(line.p1()) || !drawing.contains(line.p2());
            });
            if (!way.empty())
                loop.ways.push_back(std::move(way));
        }
        for (const std::vector<QRectF>* areas : {&particles.hiddenAreas(), &pane.front.notes.takenAreas()})
            for (const QRectF& area : *areas)
                loop.hiddenIn.push_back(area.translated(pane.area.topLeft()));
        loop.isDimmed = particles.opacity() < 0.5;
    }
    return loop;
}

QByteArray dotsAsGif(const TrafficLoop& loop)
{
    QByteArray bytes;
    const auto append = [](GifFileType* file, const GifByteType* data, int size) {
        static_cast<QByteArray*>(file->UserData)->append(reinterpret_cast<const char*>(data), size);
        return size;
    };
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif(EGifOpen(&bytes, append, nullptr),
                                                             [](GifFileType* file) { EGifCloseFile(file, nullptr); });
    requireGif(gif != nullptr);
    std::array<GifColorType, InkCount> inks{{{0, 0, 0}, {50, 60, 90}, {255, 255, 255}}};
    const ColorMapObject palette{InkCount, 2, false, inks.data()};
    const QSize pixels = (loop.size * gifScale).toSize();
    constexpr std::string_view loopingExtension = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> forever{1, 0, 0};
    EGifSetGifVersion(gif.get(), true);
    requireGif(EGifPutScreenDesc(gif.get(), pixels.width(), pixels.height(), 2, Clear, &palette) == GIF_OK &&
               EGifPutExtensionLeader(gif.get(), APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
               EGifPutExtensionBlock(gif.get(), loopingExtension.size(), loopingExtension.data()) == GIF_OK &&
               EGifPutExtensionBlock(gif.get(), forever.size(), forever.data()) == GIF_OK &&
               EGifPutExtensionTrailer(gif.get()) == GIF_OK);
    for (int frame = 0; frame < gifFrames; ++frame) {
        checkCancelled();
        addGifFrame(gif.get(), frameOfDots(loop, 1.0 * frame / gifFrames));
    }
    // Closing it writes its last byte.
    gif.reset();
    return bytes;
}

QByteArray encoded(const QImage& image, const char* format, int quality)
{
    QBuffer buffer;
    if (!image.save(&buffer, format, quality))
        refuse("cannot be written: a picture could not be made as {}", format);
    return buffer.data();
}

} // namespace fabricscape
