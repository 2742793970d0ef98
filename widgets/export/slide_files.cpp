#include "widgets/export/slide_files.h"

#include "model/base/quantity.h"
#include "model/story/tour.h"
#include "widgets/controls/theme.h"
#include "widgets/files/design_files.h"
#include "widgets/files/picture_files.h"

#include <QEasingCurve>
#include <QProcess>
#include <QStandardPaths>

namespace fabricscape {

namespace {

/// Pipes raw frames to an ffmpeg process, which writes the video file.
class Encoder {
public:
    Encoder(QSize pixels, int framesPerSecond, const QString& file)
    {
        const QString program = QStandardPaths::findExecutable("ffmpeg");
        if (program.isEmpty())
            refuse("a video needs the ffmpeg program, which is not on the path; install it (on Debian: apt install "
                   "ffmpeg), or export pictures instead");
        const QString input = qText(fmt::format("-xerror -v error -f rawvideo -pix_fmt rgb24 -s {}x{} -r {} -i - ",
                                                pixels.width(), pixels.height(), framesPerSecond));
        const char* asGif =
            "-vf split[a][b];[a]palettegen=stats_mode=full[p];[b][p]paletteuse=dither=none:diff_mode=rectangle";
        // H.264 needs even sides, and players need this pixel format.
        const char* asMp4 =
            "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p -preset veryfast -crf 18 -movflags +faststart";
        m_process.start(program, (input + (file.endsWith(".gif") ? asGif : asMp4)).split(' ') << "file:" + file);
        require(m_process.waitForStarted());
    }

    ~Encoder()
    {
        m_process.kill();
        m_process.waitForFinished();
    }

    void add(const QImage& frame)
    {
        const QImage rgb = frame.convertToFormat(QImage::Format_RGB888);
        for (int line = 0; line < rgb.height(); ++line)
            m_process.write(reinterpret_cast<const char*>(rgb.constScanLine(line)), 3 * rgb.width());
        while (m_process.bytesToWrite() > 0)
            require(m_process.waitForBytesWritten(-1));
    }

    void finish()
    {
        m_process.closeWriteChannel();
        while (m_process.state() != QProcess::NotRunning && !m_process.waitForFinished(100))
            checkCancelled();
        // ffmpeg reports a failure to write the end of its file, but still exits with 0. It prints nothing but errors.
        m_process.setReadChannel(QProcess::StandardError);
        require(m_process.exitStatus() == QProcess::NormalExit && m_process.exitCode() == 0 &&
                m_process.bytesAvailable() == 0);
    }

private:
    void require(bool works)
    {
        if (!works)
            refuse("cannot be written: ffmpeg failed: {}",
                   m_process.readAllStandardError().left(400).trimmed().toStdString());
    }

    QProcess m_process;
};

/// A page of at least 1280×720 in the shape of `pixels`, so that type and lines keep their proportions at any size.
QSizeF pageFor(QSize pixels)
{
    return QSizeF(pixels) / std::min(pixels.width() / slidePage.width(), pixels.height() / slidePage.height());
}

void film(Encoder& encoder, const Shots& shots, QSize pixels, int perSecond, std::size_t frames)
{
    const QSizeF page = pageFor(pixels);
    std::optional<Slide> previous;
    for (std::size_t index = 0; index < shots.count; ++index) {
        const Slide arrived = slideOf(shots, index, page);
        const std::size_t glideFrames = previous ? std::min<std::size_t>(perSecond, frames / 2) : 0;
        Slide slide = arrived;
        QImage still;
        for (std::size_t frame = 0; frame < frames; ++frame) {
            reportProgress(index * frames + frame, shots.count * frames);
            if (frame <= glideFrames) {
                slide = arrived;
                if (frame < glideFrames)
                    slide.comeFrom(*previous,
                                   QEasingCurve(QEasingCurve::InOutCubic).valueForProgress(1.0 * frame / glideFrames));
                still = pictureOf(page, pixels, [&](QPainter& painter) { slide.paintStill(painter); });
            }
            encoder.add(pictureOf(page, pixels, [&](QPainter& painter) {
                painter.drawImage(QRectF({}, page), still);
                slide.paintMoving(painter, 1.0 * frame / perSecond, 1.0 * frame / perSecond);
            }));
        }
        previous = arrived;
    }
}

} // namespace

void saveSlide(const Shot& shot, QSize pixels, const QString& path)
{
    savePicture(path, pageFor(pixels), pixels, qText(shot.snapshot->forAudience(shot.snapshot->design().name)),
                [&](QPainter& painter) { Slide(shot, pageFor(pixels)).paint(painter); });
}

std::shared_ptr<const ShownSnapshot> withScenes(const std::shared_ptr<const ShownSnapshot>& snapshot)
{
    if (!snapshot->original->scenes.empty())
        return snapshot;
    const Progress::Scope quiet(currentProgress(), false);
    Design design = *snapshot->original;
    addTour(design, makeTour(questionOf(*snapshot), *snapshot->cluster, allShipped(), snapshot->settings.option));
    return show(std::make_shared<const Design>(std::move(design)), snapshot->settings, *snapshot);
}

Shots shotsOfScenes(const std::shared_ptr<const ShownSnapshot>& snapshot)
{
    const std::shared_ptr<const ShownSnapshot> told = withScenes(snapshot);
    return {told->original->scenes.size(),
            [told](std::size_t index) { return shotOf(told->original->scenes[index], *told); }};
}

Slide slideOf(const Shots& shots, std::size_t index, QSizeF size, Framing framing)
{
    const Progress::Scope quiet(currentProgress(), false);
    return {shots.make(index), size, framing};
}

void saveDeck(const Shots& shots, const QString& path)
{
    Slide slide = slideOf(shots, 0, slidePage);
    savePdf(path, slidePage, slide.words().designName, [&](QPainter& painter, const std::function<void()>& newPage) {
        for (std::size_t index = 0; index < shots.count; ++index) {
            reportProgress(index, shots.count);
            if (index > 0) {
                slide = slideOf(shots, index, slidePage);
                newPage();
            }
            slide.paint(painter);
        }
    });
}

void saveVideo(const Shots& shots, QSize pixels, double secondsEach, const QString& path)
{
    const bool isGif = path.endsWith(".gif", Qt::CaseInsensitive);
    if (!isGif && !path.endsWith(".mp4", Qt::CaseInsensitive))
        refuse("{}: a video's name ends in .mp4 or .gif", path.toStdString());
    // The largest frame of H.264's highest level.
    constexpr double mostVideoPixels = 8192 * 4320;
    if (1.0 * pixels.width() * pixels.height() > mostVideoPixels)
        refuse("a video's frame has at most {} pixels, such as 8192x4320; make it smaller, or a picture",
               formatCount(mostVideoPixels));
    const int perSecond = isGif ? 12 : 30;
    const std::size_t frames = std::max<std::size_t>(1, std::llround(secondsEach * perSecond));
    // ffmpeg holds every frame of a GIF until it has chosen the colors.
    constexpr double mostGifPixels = 6e8;
    if (isGif && 1.0 * frames * shots.count * pixels.width() * pixels.height() > mostGifPixels)
        refuse("that GIF would be over the limit of {} pixels in all its frames; make it smaller or shorter, or an MP4",
               formatCount(mostGifPixels));
    writeThroughTemporary(path, [&](const QString& file) {
        Encoder encoder(pixels, perSecond, file);
        film(encoder, shots, pixels, perSecond, frames);
        encoder.finish();
    });
}

} // namespace fabricscape
