#include "widgets/paint/pattern/model_picture.h"

#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "widgets/controls/painting.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/marks.h"
#include "widgets/paint/pattern/schedule_picture.h"

namespace fabricscape {
namespace {

/// The least spacing at which cuts are drawn.
constexpr double closestCutsPx = 3;

class SlicePainter {
public:
    SlicePainter(QPainter& painter, const ShownSnapshot& snapshot)
        : m_painter(painter), m_fabric(snapshot.cluster->fabric), m_job(*snapshot.run->job),
          m_step(*snapshot.run->step()), m_slices(m_job.pipeline * (m_job.pipeline > 1 ? m_job.virtualStages : 1))
    {
    }

    void paint(const QRectF& card)
    {
        fillRounded(m_painter, card, theme().panel, 8);
        drawLine(m_painter, {card.x() + 14, card.y() + 6, card.width() - 28, 22},
                 qText(fmt::format("{} on {}: {}", m_job.name, withChipWords(m_fabric, counted(m_step.gpus, "GPU")),
                                   describeLayout(m_job, m_step.gpus))),
                 uiFont(15, QFont::DemiBold), theme().text);
        const double listPx = std::min(380.0, card.width() * 0.4);
        paintModel(card.adjusted(14, 52, -listPx - 44, -26));
        paintCuts(card.adjusted(card.width() - listPx - 8, 34, -8, -6));
    }

private:
    QColor colorOfSlice(int slice) const
    {
        return stageColor(slice % m_job.pipeline / std::max(1.0, m_job.pipeline - 1.0));
    }

    /// A band of the model, cut along its length into the pipeline's slices and across into `parts`.
    void paintBand(const QRectF& band, int parts, double strength, const QString& name)
    {
        const QSizeF cell(band.width() / m_slices, band.height() / parts);
        for (int slice = 0; slice < m_slices; ++slice)
            m_painter.fillRect(QRectF(band.x() + slice * cell.width(), band.y(),
                                      cell.width() - (cell.width() > closestCutsPx ? 1 : 0), band.height()),
                               blend(theme().panel, colorOfSlice(slice), strength));
        const int cutsDrawn = std::min(parts, static_cast<int>(band.height() / closestCutsPx));
        for (int cut = 1; cut < cutsDrawn; ++cut)
            m_painter.fillRect(QRectF(band.x(), band.y() + band.height() * cut / cutsDrawn - 0.4, band.width(), 0.8),
                               theme().panel);
        for (int slice = 0; slice < m_slices; slice += m_job.pipeline)
            m_painter.fillRect(
                QRectF(band.x() + slice * cell.width(), band.y(), cell.width(), std::max(2.0, cell.height())),
                theme().text);
        if (name.isEmpty())
            return;
        const QRectF tag(band.right() - 76, band.bottom() - 19, 72, 16);
        fillRounded(m_painter, tag, theme().panel, 4);
        drawLine(m_painter, tag, name, uiFont(11), theme().text, Qt::AlignHCenter);
    }

    void paintModel(const QRectF& body)
    {
        const auto copies = static_cast<int>(m_step.gpus / gpusPerCopy(m_job, m_step.gpus));
        m_painter.setPen(QPen(theme().wall, 1));
        m_painter.setBrush(theme().raised);
        for (int behind = std::min(copies - 1, 3); behind > 0; --behind)
            m_painter.drawRect(body.translated(6 * behind, -6 * behind));
        m_painter.fillRect(body, theme().panel);
        if (m_job.model.experts > 0) {
            const double attentionPx = body.height() * 0.28;
            paintBand({body.x(), body.y(), body.width(), attentionPx - 3}, m_job.tensor, 0.7, "Attention");
            paintBand(body.adjusted(0, attentionPx, 0, 0), m_job.expert * expertTensorOf(m_job, m_step.gpus), 1,
                      "Experts");
        } else {
            paintBand(body, m_job.tensor, 1, {});
        }
        const QRectF under(body.x(), body.bottom() + 4, body.width(), 16);
        drawLine(m_painter, under, "Layer 1", uiFont(12), theme().muted);
        drawLine(m_painter, under, QString("Layer %1").arg(m_job.model.layers), uiFont(12), theme().muted,
                 Qt::AlignRight);
        drawLine(m_painter, under,
                 qText(withChipWords(m_fabric, fmt::format("The {} part is what one GPU holds",
                                                           theme().kind == ThemeKind::Dark ? "white" : "black"))),
                 uiFont(12), theme().text, Qt::AlignHCenter);
    }

    std::string wordsFor(Axis axis) const
    {
        switch (axis) {
        case Axis::Tensor:
            return fmt::format("Each layer is cut across, among {}",
                               counted(std::max(m_job.tensor, expertTensorOf(m_job, m_step.gpus)), "GPU"));
        case Axis::Context: return fmt::format("Each text is shared among {}", counted(m_job.context, "GPU"));
        case Axis::Expert:
            return fmt::format("{} are spread over {}", counted(m_job.model.experts, "expert"),
                               counted(m_job.expert, "GPU"));
        case Axis::Pipeline:
            return m_slices > m_job.pipeline
                       ? fmt::format("{} slices of layers, dealt to {} stages by color", m_slices, m_job.pipeline)
                       : fmt::format("The layers are dealt to {} stages, by color", m_job.pipeline);
        case Axis::Data:
            return fmt::format("{} average what they learned",
                               counted(std::max(2, m_step.dataDegree), "copy", "copies"));
        }
        return {};
    }

    /// Each way in which the model is cut, with a bar for where its traffic goes.
    void paintCuts(QRectF room)
    {
        const auto cuts =
            std::ranges::count_if(m_step.phases, [](const Phase& phase) { return phase.traffic != nullptr; });
        const double pitchPx = std::min(50.0, room.height() / std::max<std::ptrdiff_t>(1, cuts));
        for (const Axis axis : allOf<Axis>()) {
            const Traffic* traffic = m_step.phases[indexOf(axis)].traffic.get();
            if (!traffic)
                continue;
            const QRectF line(room.x(), room.y(), room.width() - 6, 16);
            drawLine(m_painter, line, qText(titleOf(axis)), uiFont(13, QFont::DemiBold), theme().text);
            if (pitchPx >= 30)
                drawLine(m_painter, line.translated(0, 16), qText(withChipWords(m_fabric, wordsFor(axis))), uiFont(12),
                         theme().muted);
            if (const double bytes = traffic->scaleUpBytes + traffic->scaleOutBytes; bytes > 0) {
                const double share = traffic->scaleOutBytes / bytes;
                const QRectF bar(line.x() + 68, line.y() + 4, 70, 8);
                m_painter.fillRect(bar, scaleUpColor());
                m_painter.fillRect(bar.adjusted(bar.width() * (1 - share), 0, 0, 0), scaleOutInk());
                drawLine(m_painter, line.adjusted(146, 0, 0, 0),
                         share == 0 ? "all on scale-up" : qText(formatPercent(share) + " over the network"), uiFont(12),
                         share == 0 ? scaleUpInk() : scaleOutInk());
            }
            room.translate(0, pitchPx);
        }
    }

    QPainter& m_painter;
    const Fabric& m_fabric;
    const Job& m_job;
    const Step& m_step;
    int m_slices;
};

} // namespace

void paintSlicedModel(QPainter& painter, QSizeF size, const ShownSnapshot& snapshot)
{
    const QRectF all({}, size);
    painter.fillRect(all, theme().canvas);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!snapshot.run->step())
        return paintAdvice(painter, all, "No training job is on show", "Choose one as the workload, or add one there.");
    const QRectF room = all.adjusted(12, 6, -12, -8);
    const double schedulePx = snapshot.run->job->pipeline > 1 ? room.height() * 0.53 : 84;
    SlicePainter(painter, snapshot).paint(room.adjusted(0, 0, 0, -schedulePx - 8));
    paintSchedule(painter, room.adjusted(0, room.height() - schedulePx, 0, 0), *snapshot.run->job,
                  *snapshot.run->step());
}

} // namespace fabricscape
