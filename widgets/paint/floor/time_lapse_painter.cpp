#include "widgets/paint/floor/time_lapse_painter.h"

#include "widgets/controls/theme.h"
#include "widgets/paint/floor/floor_scene.h"
#include "widgets/paint/marks.h"
#include "widgets/paint/story_cards.h"

namespace fabricscape {

void paintTimeLapse(QPainter& painter, const FloorGeometry& floor, const TimeLapse& lapse, double nowS)
{
    constexpr std::size_t mostAtFullSize = 60;
    constexpr std::size_t mostDrawn = 1500;
    const Fabric& fabric = floor.snapshot().cluster->fabric;
    const double repairS = fabric.design->reliability.repairHours * 3600;
    const double fadeS = timeLapseS(lapse, 1.2);
    std::span<const TimeLapse::Event> recent = lapse.between(nowS - repairS - fadeS, nowS);
    recent = recent.last(std::min(recent.size(), mostDrawn));
    const auto placeOf = [&](const TimeLapse::Event& event) { return fabric.rackOf(event.device).bounds.center(); };
    for (const TimeLapse::Event& event : recent) {
        const QPointF at = floor.camera().toScreen(placeOf(event), rackHeightM);
        const double faded = (nowS - event.timeS - repairS) / fadeS;
        const QColor color = faded > 0          ? withAlpha(theme().good, 1 - faded)
                             : event.interrupts ? theme().error
                                                : theme().warning;
        if (recent.size() > mostAtFullSize) {
            faded > 0 ? painter.fillRect(QRect(at.toPoint() - QPoint(2, 2), QSize(5, 5)), color)
                      : paintSmallMark(painter, at, color);
        } else if (faded > 0) {
            painter.setPen(QPen(color, 2));
            painter.setBrush(Qt::NoBrush);
            painter.drawEllipse(at, failureMarkRadiusPx * (1 + faded), failureMarkRadiusPx * (1 + faded));
        } else {
            event.interrupts ? paintFailureMark(painter, at) : paintAilmentMark(painter, at);
        }
    }
    // A name stays up for a while, so that it can be read.
    const double sinceS = std::floor(nowS / fadeS) * fadeS;
    if (const auto named = lapse.between(sinceS, nowS); !named.empty() && nowS < lapse.durationS) {
        const TimeLapse::Event& event = named.front();
        const Pin pin{
            placeOf(event),
            fmt::format("{} failed: {}", titleOf(event.cause), event.interrupts ? "the job restarts" : "absorbed"),
            event.interrupts ? Status::Stopped : Status::Slowed};
        Notes notes(floor.camera().viewport().adjusted(0, 0, 0, -legendHeightPx));
        notes.addPin(floor.camera().toScreen(pin.place), qText(pin.text), colorOf(pin));
        notes.paint(painter);
    }
}

double timeLapseS(const TimeLapse& lapse, double playedS)
{
    return std::clamp(playedS / 60, 0.0, 1.0) * lapse.durationS;
}

} // namespace fabricscape
