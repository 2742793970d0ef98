#include "widgets/paint/pattern/schedule_picture.h"

#include "model/base/quantity.h"
#include "model/training/pipeline_plan.h"
#include "widgets/controls/painting.h"
#include "widgets/controls/theme.h"

namespace fabricscape {
namespace {

void paintIdle(QPainter& painter, const QRectF& area)
{
    constexpr double pitchPx = 7;
    painter.fillRect(area, theme().raised);
    painter.setPen(QPen(theme().muted, 0.8));
    for (int line = 1; line * pitchPx < area.width() + area.height(); ++line) {
        const double alongPx = line * pitchPx;
        painter.drawLine(
            area.topLeft() + QPointF(std::min(alongPx, area.width()), std::max(0.0, alongPx - area.width())),
            area.topLeft() + QPointF(std::max(0.0, alongPx - area.height()), std::min(alongPx, area.height())));
    }
}

/// How many micro-batches to draw: enough to fill the pipeline and run a while. More would only repeat the middle.
int microBatchesDrawn(const Job& job, const Step& step)
{
    constexpr int usualMost = 24;
    const int rounds = std::max(2, usualMost / job.pipeline / job.virtualStages);
    return std::min(step.work.microBatches, rounds * job.pipeline);
}

void paintStages(QPainter& painter, const QRectF& room, const Job& job, int microBatches)
{
    const PipelinePlan plan = planPipeline(job.pipeline, job.virtualStages, microBatches);
    const QRectF lanes = room.adjusted(62, 0, 0, 0);
    const QSizeF unit(lanes.width() / plan.length, lanes.height() / job.pipeline);
    const bool hasRoom = unit.width() >= 3;
    paintIdle(painter, lanes);
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (int stage = 0; stage < job.pipeline; ++stage) {
        const QColor color = stageColor(stage / (job.pipeline - 1.0));
        const double topPx = lanes.y() + stage * unit.height();
        for (const PipelinePlan::Pass& pass : plan.stages[stage]) {
            const QRectF block(lanes.x() + pass.start * unit.width(), topPx, (pass.end() - pass.start) * unit.width(),
                               unit.height());
            const QColor fill = pass.isBackward ? color.darker(150) : color;
            if (hasRoom)
                painter.fillRect(block, theme().panel);
            painter.fillRect(hasRoom ? block.adjusted(0, 0, -1, -1) : block, fill);
            if (unit.width() >= (microBatches > 9 ? 13 : 8) && unit.height() >= 12)
                drawLine(painter, block, QString::number(pass.microBatch + 1), uiFont(10), inkOn(fill),
                         Qt::AlignHCenter);
        }
        if (unit.height() >= 13 || stage == 0 || stage == job.pipeline - 1)
            drawLine(painter, {room.x(), topPx + unit.height() / 2 - 8, 60, 16}, QString("Stage %1").arg(stage + 1),
                     uiFont(11), theme().muted);
    }
    painter.setRenderHint(QPainter::Antialiasing);
}

void paintStepBar(QPainter& painter, const QRectF& line, const Step& step)
{
    const double allS = step.computeS + step.exposedS + step.bubbleS;
    const QRectF bar(line.x() + 62, line.y(), line.width() - 62, 12);
    drawLine(painter, {line.x(), bar.y() - 2, 60, 16}, "To scale", uiFont(11), theme().muted);
    const double idlePx = bar.width() * step.bubbleS / allS;
    painter.fillRect(bar, scaleOutInk());
    painter.fillRect(QRectF(bar.topLeft(), QSizeF(bar.width() * step.computeS / allS, bar.height())),
                     colorOf(Role::Server));
    double leftPx = bar.x() + bar.width() * step.computeS / allS;
    for (const Phase& phase : step.phases) {
        const bool staysInside = phase.traffic && phase.traffic->scaleOutBytes == 0;
        painter.fillRect(QRectF(leftPx, bar.y(), bar.width() * phase.exposedS / allS, bar.height()),
                         staysInside ? scaleUpColor() : scaleOutInk());
        leftPx += bar.width() * phase.exposedS / allS;
    }
    paintIdle(painter, bar.adjusted(bar.width() - idlePx, 0, 0, 0));
    const QRectF words = bar.translated(0, 15).adjusted(0, 0, 0, 3);
    drawLine(painter, words, qText(fmt::format("Computing: {}", formatShare(step.computeS, allS))), uiFont(12),
             theme().muted);
    drawLine(painter, words,
             qText(fmt::format("Waiting for traffic: {}{}", formatShare(step.exposedS, allS),
                               step.bubbleS > 0 ? "     Bubble: " + formatShare(step.bubbleS, allS) : "")),
             uiFont(12), theme().muted, Qt::AlignRight);
}

} // namespace

void paintSchedule(QPainter& painter, const QRectF& card, const Job& job, const Step& step)
{
    fillRounded(painter, card, theme().panel, 8);
    const QRectF title(card.x() + 14, card.y() + 6, card.width() - 28, 22);
    const QFont bold = uiFont(15, QFont::DemiBold);
    const QString heading = job.pipeline > 1 ? "The hatched time is the bubble" : "No pipeline, and so no bubble";
    drawLine(painter, title, heading, bold, theme().text);
    paintStepBar(painter, {title.x(), card.bottom() - 38, title.width(), 32}, step);
    if (job.pipeline == 1)
        return;
    const int drawn = microBatchesDrawn(job, step);
    drawLine(painter, title.adjusted(QFontMetricsF(bold).horizontalAdvance(heading) + 14, 0, 0, 0),
             qText(fmt::format("Time runs to the right. Light blocks go forward, dark ones back. {}",
                               drawn < step.work.microBatches
                                   ? fmt::format("{} of {} are drawn.", drawn, formatCount(step.work.microBatches))
                                   : "")),
             uiFont(12), theme().muted);
    paintStages(painter, card.adjusted(14, 32, -14, -46), job, drawn);
}

} // namespace fabricscape
