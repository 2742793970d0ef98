#include "widgets/document/playback.h"

#include <algorithm>
#include <cmath>

namespace fabricscape {

void Playback::setPlaying(bool playing)
{
    const double playedS = playedSeconds();
    m_playing = playing;
    if (playing) // Only playing releases a held phase; pausing keeps it.
        m_heldPhase.reset();
    setPlayedSeconds(playedS);
}

void Playback::setSpeedStep(int step)
{
    const double playedS = playedSeconds();
    m_speedStep = std::clamp(step, -2, 2);
    setPlayedSeconds(playedS);
}

double Playback::playedSeconds() const
{
    return m_playedBeforeS +
           (m_playing ? std::exp2(m_speedStep) * static_cast<double>(m_clock.nsecsElapsed()) / 1e9 : 0);
}

void Playback::setPlayedSeconds(double seconds)
{
    m_playedBeforeS = seconds;
    m_clock.restart();
    Q_EMIT changed();
}

void Playback::holdPhase(std::optional<StepPhase> phase)
{
    m_heldPhase = phase;
    Q_EMIT changed();
}

} // namespace fabricscape
