#pragma once

#include "model/reliability/uptime.h"

namespace fabricscape {

/// One seeded run of failures at their rates. The job recovers as its design says, and a failure that the network
/// absorbs costs no speed.
struct TimeLapse {
    struct Event {
        double timeS = 0;
        Cause cause = Cause::Gpu;
        DeviceId device; ///< The server or switch, the lower end of the link, or a server that a scale-up part serves.
        LinkId link;
        bool interrupts = false;
        double usefulS = 0; ///< The work that the job has kept by then.
    };

    std::vector<Event> events; ///< In order.
    double durationS = 0;
    double usefulS = 0;
    std::size_t interruptions = 0;

    double goodput() const { return usefulS / durationS; }

    /// Those from `fromS` to just before `toS`.
    std::span<const Event> between(double fromS, double toS) const;
};

constexpr double mostTimeLapseEvents = 2e6;

/// Plays the design's days of training. Refuses a run that would have more than `mostTimeLapseEvents`.
TimeLapse playFailures(const Cluster& cluster, const Uptime& uptime, std::uint64_t seed);

} // namespace fabricscape
