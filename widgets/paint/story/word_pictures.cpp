#include "widgets/paint/story/story_pictures.h"

#include "widgets/controls/painting.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/floor/floor_painter.h"

namespace fabricscape {
namespace {

constexpr QSizeF wordsPage(1280, 720);

} // namespace

double wrappedHeightOf(const QString& text, const QFont& font, double widthPx)
{
    return text.isEmpty() ? 0 : QFontMetricsF(font).boundingRect({0, 0, widthPx, 1e6}, Qt::TextWordWrap, text).height();
}

int fittingFontPx(const QString& text, QSizeF room, int mostPx, int leastPx, QFont::Weight weight)
{
    int pixels = mostPx;
    while (pixels > leastPx && wrappedHeightOf(text, uiFont(pixels, weight), room.width()) > room.height())
        --pixels;
    return pixels;
}

void paintEmblem(QPainter& painter, QSizeF size, const ShownSnapshot& snapshot)
{
    painter.save();
    painter.fillRect(QRectF({}, size), theme().canvas);
    Notes noRoom;
    const Camera camera =
        Camera::fitting(wholeFloor(snapshot), size, {10, 10, 10, 10}, poseOf({.camera = CameraKind::Solid}));
    paintFloorDrawing(painter, FloorGeometry(camera, snapshot), noRoom);
    painter.restore();
}

void paintTitle(QPainter& painter, QSizeF size, const ShownSnapshot& snapshot, const QString& title,
                const QString& text)
{
    paintFitted(painter, size, wordsPage, [&] {
        const QRectF above(64, 90, 520, 270);
        const QRectF below(64, 400, 520, 260);
        painter.translate(600, 60);
        paintEmblem(painter, {660, 600}, snapshot);
        painter.translate(-600, -60);
        drawWrapped(painter, above, title, uiFont(fittingFontPx(title, above.size(), 52, 14, QFont::Bold), QFont::Bold),
                    theme().text, Qt::AlignBottom);
        painter.fillRect(QRectF(64, 376, 96, 5), theme().accent);
        drawWrapped(painter, below, text, uiFont(fittingFontPx(text, below.size(), 28, 10)), theme().muted);
    });
}

void paintText(QPainter& painter, QSizeF size, const QString& title, const QString& text)
{
    paintFitted(painter, size, wordsPage, [&] {
        const QStringList points = text.split('\n', Qt::SkipEmptyParts);
        const double indentPx = points.size() > 1 ? 34 : 0;
        QRectF room(80 + indentPx, 170, 1120 - indentPx, 500);
        drawLine(painter, {80, 56, 1120, 64}, title, uiFont(44, QFont::Bold), theme().text);
        painter.fillRect(QRectF(80, 130, 96, 5), theme().accent);
        // The font is fitted with a blank line between the points, though they are drawn only half a line apart.
        const QFont font = uiFont(fittingFontPx(points.join("\n\n"), room.size(), 34, 10));
        const double linePx = QFontMetricsF(font).height();
        for (const QString& point : points) {
            if (indentPx > 0)
                fillRounded(painter, {80, room.y() + linePx / 2 - 5, 10, 10}, theme().accent, 5);
            drawWrapped(painter, room, point, font, theme().text);
            room.setTop(room.top() + wrappedHeightOf(point, font, room.width()) + linePx / 2);
        }
    });
}

} // namespace fabricscape
