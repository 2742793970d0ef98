#include "widgets/failures/time_lapse_bar.h"

#include "model/base/quantity.h"
#include "widgets/controls/controls.h"
#include "widgets/paint/floor/time_lapse_painter.h"

namespace fabricscape {

TimeLapseBar::TimeLapseBar(Editor& editor, Playback& playback)
    : m_editor(editor), m_playback(playback), m_day(plainLabel({}, "heading")), m_tally(wrappedLabel({}, "muted")),
      m_chart(new PlotChart("Useful time so far, by day", 108))
{
    setProperty("look", "panel");
    m_tally->setObjectName("tally");
    auto* words = new QWidget;
    words->setFixedWidth(210);
    QVBoxLayout* lines = column(words, 0, 2);
    lines->addWidget(m_day);
    lines->addWidget(m_tally, 1);
    const auto replay = [&analysis = editor.analysis()] {
        analysis.set(&ShowSettings::timeLapseSeed, analysis.settings().timeLapseSeed.value_or(0) + 1);
    };
    const auto end = [&editor] { editor.analysis().set(&ShowSettings::timeLapseSeed, {}); };
    lines->addLayout(rowOf({button("Another run", replay, "small"), button("Close", end, "small"), nullptr}));
    QHBoxLayout* row = rowOf({words, m_chart}, 12);
    row->setContentsMargins(12, 8, 12, 6);
    row->setStretch(1, 1);
    setLayout(row);
    m_frames.setInterval(120);
    m_frames.setSingleShot(true);
    connect(&m_frames, &QTimer::timeout, this, &TimeLapseBar::advance);
    connect(&playback, &Playback::changed, this, &TimeLapseBar::advance);
    connect(&editor.analysis(), &Analysis::snapshotChanged, this, &TimeLapseBar::follow);
    onThemeChange(this, [this] { redraw(); });
    hide();
}

void TimeLapseBar::follow()
{
    const ShownSnapshot& snapshot = m_editor.snapshot();
    if (std::exchange(m_lapse, snapshot.right().timeLapse) == snapshot.right().timeLapse)
        return;
    redraw();
    // If the user has ended the time-lapse while it was being computed, do not switch views for it.
    if (!m_lapse || !m_editor.analysis().settings().timeLapseSeed)
        return;
    m_editor.navigation().setPanel(PanelKind::Uptime);
    m_editor.navigation().setView(ViewKind::Floor);
    m_playback.setPlayedSeconds(0);
    m_playback.setPlaying(true);
    if (!snapshot.failures->empty())
        m_editor.notice("The time-lapse starts from a healthy cluster. It leaves out the failures that you made.");
}

void TimeLapseBar::redraw()
{
    constexpr std::size_t mostPoints = 400;
    setVisible(m_lapse != nullptr);
    if (!m_lapse)
        return;
    const double days = m_lapse->durationS / secondsPerDay;
    const double expected = m_editor.snapshot().right().uptime->goodput().value_or(0);
    double lowest = expected;
    m_goodput.clear();
    for (std::size_t index = 0; index < m_lapse->events.size(); index += 1 + m_lapse->events.size() / mostPoints) {
        const TimeLapse::Event& event = m_lapse->events[index];
        m_goodput << QPointF(event.timeS / secondsPerDay, event.usefulS / event.timeS);
        // The first few hours swing widely, and would flatten the rest.
        lowest = event.timeS > m_lapse->durationS / 30 ? std::min(lowest, m_goodput.back().y()) : lowest;
    }
    m_goodput << QPointF(days, m_lapse->goodput());
    m_goodput.prepend({0, m_goodput.front().y()});
    Ticks across = roundTicks(0, days, [](double day) { return day == 0 ? "day 0" : formatShort(day); });
    across.back() = {days, qText(formatShort(days))};
    m_chart->setAxes(
        across, roundTicks(std::max(0.0, lowest - 0.02), std::min(1.0, 2 * expected - lowest + 0.03), formatPercent));
    m_chart->setCurves({{"Expected", theme().muted, {{0, expected}, {days, expected}}},
                        {"Useful time so far", theme().accent},
                        {"Failed, and the job restarts", theme().error},
                        {"Failed, and it goes on", theme().warning},
                        {"Repaired", theme().good}});
    advance();
}

void TimeLapseBar::advance()
{
    if (!m_lapse)
        return;
    const double nowS = timeLapseS(*m_lapse, m_playback.playedSeconds());
    const auto past = m_lapse->between(0, nowS);
    const double repairS = m_editor.snapshot().cluster->design().reliability.repairHours * 3600;
    const auto shown = std::ranges::upper_bound(m_goodput, nowS / secondsPerDay, {}, &QPointF::x) - m_goodput.begin();
    m_chart->setPoints(1, m_goodput.first(shown));
    const double days = m_lapse->durationS / secondsPerDay;
    m_day->setText(qText(
        fmt::format("Day {} of {}", formatShort(std::min(std::ceil(nowS / secondsPerDay), days)), formatShort(days))));
    m_tally->setText(
        qText(fmt::format("{}, {} repaired\n{}\nUseful time {}", counted(past.size(), "failure"),
                          formatCount(m_lapse->between(0, nowS - repairS).size()),
                          counted(std::ranges::count(past, true, &TimeLapse::Event::interrupts), "restart"),
                          formatPercent(m_goodput[shown - 1].y()))));
    if (m_playback.isPlaying() && nowS < m_lapse->durationS)
        m_frames.start();
}

} // namespace fabricscape
