#pragma once

#include "model/design/job.h"

#include <QElapsedTimer>
#include <QObject>
#include <optional>

namespace fabricscape {

/// A phase of a training step; empty while the GPUs compute.
using StepPhase = std::optional<Axis>;

/// The clock of every animation in the window.
class Playback : public QObject {
    Q_OBJECT

public:
    Playback() { m_clock.start(); }

    bool isPlaying() const { return m_playing; }

    void setPlaying(bool playing);

    /// The clock's speed as a power of two, from -2 (quarter speed) to 2 (four times as fast).
    int speedStep() const { return m_speedStep; }

    void setSpeedStep(int step);
    /// The time on the animation clock, which stands still while paused.
    double playedSeconds() const;
    void setPlayedSeconds(double seconds);

    /// The phase that the timeline is held on, if any. The traffic's dots keep moving. Starting to play releases it.
    const std::optional<StepPhase>& heldPhase() const { return m_heldPhase; }

    void holdPhase(std::optional<StepPhase> phase);

Q_SIGNALS:
    void changed();

private:
    std::optional<StepPhase> m_heldPhase;
    bool m_playing = true;
    int m_speedStep = 0;
    double m_playedBeforeS = 0;
    QElapsedTimer m_clock;
};

} // namespace fabricscape
