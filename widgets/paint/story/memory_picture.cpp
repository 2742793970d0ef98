#include "widgets/paint/story/story_pictures.h"

#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/story/memory_need.h"
#include "widgets/controls/painting.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/marks.h"

namespace fabricscape {
namespace {

constexpr QSizeF memoryPage(900, 520);

struct MemoryUse {
    const char* name;
    double bytesEach;
    QColor color;
};

/// The largest pitch, up to 110 pixels, at which `count` squares fit the room.
double pitchOfSquares(double count, QSizeF room)
{
    double pitchPx = 110;
    while (std::floor(room.width() / pitchPx) * std::floor(room.height() / pitchPx) < count)
        pitchPx *= 0.98;
    return pitchPx;
}

void paintMemoryNeed(QPainter& painter, const MemoryNeed& need, const std::string& model, const Fabric& fabric)
{
    constexpr double mostSquares = 3000;
    const std::array<MemoryUse, 3> uses{{{"The model's numbers", MemoryNeed::weightBytes, stageColor(0)},
                                         {"Their next corrections", MemoryNeed::gradientBytes, stageColor(1)},
                                         {"Records of past ones", MemoryNeed::optimizerBytes, gpuColor()}}};
    const QRectF room(220, 78, 660, 360);
    const int squares = static_cast<int>(std::min(need.gpusToHold(), mostSquares));
    const double pitchPx = pitchOfSquares(squares, room.size());
    const QSizeF side = QSizeF(pitchPx, pitchPx) * 0.88;
    const auto columns = static_cast<int>(room.width() / pitchPx);
    drawLine(painter, {20, 10, 190, 30}, qText(withChipWords(fabric, "One GPU holds")), uiFont(18), theme().muted);
    drawLine(painter, {20, 36, 190, 36}, qText(formatBytes(need.gpuBytes)), uiFont(28, QFont::Bold), theme().text);
    drawLine(painter, {room.x(), 10, room.width(), 30}, qText("Training " + model + " takes"), uiFont(18),
             theme().muted);
    drawLine(painter, {room.x(), 36, room.width(), 36}, qText(formatBytes(need.bytes())), uiFont(28, QFont::Bold),
             theme().text);
    painter.setPen(QPen(theme().text, 2));
    painter.setBrush(theme().raised);
    painter.drawRoundedRect(QRectF({20, room.y()}, side), 3, 3);
    drawWrapped(painter, {20, room.y() + side.height() + 10, 170, 70},
                qText(withChipWords(fabric, squares < need.gpusToHold()
                                                ? "Each square is one GPU's memory. Only the first are drawn."
                                                : "Each square is one GPU's memory.")),
                uiFont(15), theme().muted);
    for (int index = 0; index < squares; ++index) {
        const int row = index / columns;
        const QRectF square(room.topLeft() + QPointF(index % columns, row) * pitchPx, side);
        painter.fillRect(square, theme().raised);
        // Each use of memory starts filling squares where the previous one ended.
        for (double start = -index; const MemoryUse& use : uses) {
            const double end = start + need.parameters * use.bytesEach / need.gpuBytes;
            const double from = std::clamp(start, 0.0, 1.0);
            painter.fillRect(QRectF(square.x() + from * square.width(), square.y(),
                                    (std::clamp(end, 0.0, 1.0) - from) * square.width(), square.height()),
                             use.color);
            start = end;
        }
    }
    for (QRectF cell(room.x(), room.bottom() + 14, room.width() / 3, 24); const MemoryUse& use : uses) {
        fillRounded(painter, {cell.x(), cell.y() + 4, 7, 42}, use.color, 3);
        drawLine(painter, cell.adjusted(15, 0, 0, 0), use.name, uiFont(16), theme().text);
        drawLine(painter, cell.adjusted(15, 24, 0, 24), qText(formatShort(use.bytesEach) + " bytes per parameter"),
                 uiFont(15), theme().muted);
        cell.translate(cell.width(), 0);
    }
}

} // namespace

void paintMemory(QPainter& painter, QSizeF size, const Snapshot& snapshot)
{
    const Fabric& fabric = snapshot.cluster->fabric;
    const std::optional<Job>& job = snapshot.run->job;
    paintFitted(painter, size, memoryPage, [&] {
        if (job && !fabric.gpus.empty())
            paintMemoryNeed(painter, memoryNeedOf(*job, fabric.systemOf(GpuId(0))), job->model.name, fabric);
        else
            paintAdvice(painter, {{}, memoryPage}, "No training job on show",
                        "Choose one in the bar below, or add one under Simulate.");
    });
}

} // namespace fabricscape
