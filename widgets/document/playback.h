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

    /// The clock runs 2 to this power times as fast, from -2 to 2.
    int speedStep() const { return m_speedStep; }

    void setSpeedStep(int step);
    /// It stands still while paused.
    double playedSeconds() const;
    void setPlayedSeconds(double seconds);

    /// While a phase is held, the timeline rests on it though the dots move. Playing or pausing lets go.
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
