#include "widgets/workload/timeline.h"

#include "model/base/quantity.h"
#include "widgets/controls/controls.h"

#include <QMouseEvent>

namespace fabricscape {
namespace {

constexpr double secondsPerPlay = 20;
constexpr int lanePx = 17;
constexpr double laneNamesPx = 76;
constexpr double laneTimesPx = 132;

/// Paints one span. Computing is gray. Traffic is split into amber and blue by its scale-up and scale-out bytes.
void paintSpan(QPainter& painter, const QRectF& bar, const Traffic* traffic)
{
    fillRounded(painter, bar, traffic ? scaleUpColor() : colorOf(Role::Server), 2);
    if (!traffic || traffic->scaleOutBytes == 0)
        return;
    const double shareInside = traffic->scaleUpBytes / (traffic->scaleUpBytes + traffic->scaleOutBytes);
    fillRounded(painter, bar.adjusted(0, 0, 0, -std::min(bar.height() * shareInside, bar.height() - 2)),
                colorOf(Role::Leaf), 2);
}

} // namespace

Timeline::Timeline(Editor& editor, Playback& playback) : m_editor(editor), m_playback(playback)
{
    setAccessibleName("Timeline of a training step");
    setToolTip(plainTip("Drag the cursor, or use the arrow keys. A few micro-batches stand for all of them, and short "
                        "phases are drawn wider than they are."));
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::SizeHorCursor);
    m_frames.setInterval(40);
    connect(&m_frames, &QTimer::timeout, this, &Timeline::follow);
    connect(&playback, &Playback::changed, this, &Timeline::follow);
    connect(&editor.analysis(), &Analysis::snapshotChanged, this, &Timeline::rebuild);
    connect(&editor.navigation(), &Navigation::sizeChanged, this, &Timeline::rebuild);
    rebuild();
}

void Timeline::rebuild()
{
    const Step* step = m_editor.snapshot().run->step();
    m_spans.clear();
    m_lanes.assign(1, std::nullopt);
    if (step && step->stepS) {
        const int rounds = std::min(4, step->work.microBatches);
        double end = 0;
        const auto add = [&](std::optional<Axis> axis, double seconds) {
            const double from =
                std::exchange(end, end + std::max(seconds / *step->stepS, axis == Axis::Data ? 0.22 : 0.085));
            m_spans.push_back({axis, from, end});
        };
        for (const Axis axis : allOf<Axis>())
            if (step->phases[indexOf(axis)].traffic)
                m_lanes.emplace_back(axis);
        for (int round = 0; round < rounds; ++round)
            for (const std::optional<Axis> axis : m_lanes)
                if (axis != Axis::Data)
                    add(axis, (axis ? step->phases[indexOf(*axis)].totalS : step->computeS) / rounds);
        if (m_lanes.back() == Axis::Data)
            add(Axis::Data, step->phases[indexOf(Axis::Data)].totalS);
        for (Span& span : m_spans)
            span = {span.axis, span.from / end, span.to / end};
    }
    setFixedHeight((m_editor.navigation().isCompact() ? 1 : static_cast<int>(m_lanes.size())) * lanePx + 6);
    setVisible(!m_spans.empty());
    follow();
}

double Timeline::cursor() const
{
    const double place = std::fmod(m_playback.playedSeconds() / secondsPerPlay, 1);
    const std::optional<StepPhase>& held = m_playback.heldPhase();
    const auto first = held ? std::ranges::find(m_spans, *held, &Span::axis) : m_spans.end();
    const bool restsInIt = !m_playback.isPlaying() && std::ranges::any_of(m_spans, [&](const Span& span) {
        return held && span.axis == *held && span.from <= place && place < span.to;
    });
    return first == m_spans.end() || restsInIt ? place : std::midpoint(first->from, first->to);
}

std::vector<Timeline::Span>::const_iterator Timeline::spanAtCursor() const
{
    return std::find_if(m_spans.begin(), m_spans.end() - 1, [at = cursor()](const Span& span) { return at < span.to; });
}

void Timeline::follow()
{
    if (m_spans.empty() || !m_playback.isPlaying() || m_playback.heldPhase())
        m_frames.stop();
    else if (!m_frames.isActive())
        m_frames.start();
    if (!m_spans.empty())
        m_editor.analysis().set(&ShowSettings::phase, spanAtCursor()->axis);
    update();
}

void Timeline::moveCursorTo(double share)
{
    m_playback.holdPhase(std::nullopt);
    m_playback.setPlaying(false);
    m_playback.setPlayedSeconds(std::clamp(share, 1e-4, 0.9999) * secondsPerPlay);
}

void Timeline::mouseMoveEvent(QMouseEvent* event)
{
    moveCursorTo((event->position().x() - laneNamesPx) / (width() - laneNamesPx - laneTimesPx));
}

void Timeline::keyPressEvent(QKeyEvent* event)
{
    if (m_spans.empty() || (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right))
        return QWidget::keyPressEvent(event);
    const std::size_t ahead = event->key() == Qt::Key_Right ? 1 : m_spans.size() - 1;
    const Span& next = m_spans[(spanAtCursor() - m_spans.begin() + ahead) % m_spans.size()];
    moveCursorTo((next.from + next.to) / 2);
}

void Timeline::paintEvent(QPaintEvent*)
{
    const Step* step = m_editor.snapshot().run->step();
    if (!step || m_spans.empty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double widthPx = width() - laneNamesPx - laneTimesPx;
    // A compact window has one lane for all, under the name of the phase at the cursor.
    const bool hasOneLane = m_editor.navigation().isCompact();
    for (std::size_t lane = 0; lane < (hasOneLane ? 1 : m_lanes.size()); ++lane) {
        const std::optional<Axis> axis = hasOneLane ? spanAtCursor()->axis : m_lanes[lane];
        const QRectF line(12, 1.0 * lane * lanePx, width() - 24, lanePx - 3);
        drawLine(painter, line, axis ? qText(titleOf(*axis)) : "Compute", uiFont(12), theme().muted);
        drawLine(painter, line,
                 qText(axis ? formatSeconds(step->phases[indexOf(*axis)].exposedS) + " exposed"
                            : formatSeconds(step->computeS)),
                 uiFont(12), theme().muted, Qt::AlignRight);
        fillRounded(painter, {laneNamesPx, line.y(), widthPx, line.height()}, theme().window, 2);
        for (const Span& span : m_spans)
            if (const QRectF bar(laneNamesPx + span.from * widthPx, line.y(), (span.to - span.from) * widthPx - 1,
                                 line.height());
                hasOneLane || span.axis == axis)
                paintSpan(painter, bar, span.axis ? step->phases[indexOf(*span.axis)].traffic.get() : nullptr);
    }
    painter.fillRect(QRectF(laneNamesPx + cursor() * widthPx - 1, 0, 2, height() - 6), theme().text);
}

} // namespace fabricscape
