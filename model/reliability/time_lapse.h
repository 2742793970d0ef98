#pragma once

#include "model/reliability/uptime.h"

namespace fabricscape {

/// One seeded simulation of random failures at their expected rates. The job recovers as the design specifies, and a
/// failure that does not interrupt the job is assumed not to slow it.
struct TimeLapse {
    struct Event {
        double timeS = 0;
        Cause cause = Cause::Gpu;
        /// The server or switch that failed, the lower end of a failed link, or a server that a failed scale-up part
        /// serves.
        DeviceId device;
        LinkId link;
        bool interrupts = false;
        double usefulS = 0; ///< The seconds of work that the job has kept up to this event.
    };

    std::vector<Event> events; ///< The events are sorted by time.
    double durationS = 0;
    double usefulS = 0;
    std::size_t interruptions = 0;

    double goodput() const { return usefulS / durationS; }

    /// Returns the events from `fromS` up to but not including `toS`.
    std::span<const Event> between(double fromS, double toS) const;
};

constexpr double mostTimeLapseEvents = 2e6;

/// Simulates the design's days of training. Refuses a run with more than `mostTimeLapseEvents` expected failures.
TimeLapse playFailures(const Cluster& cluster, const Uptime& uptime, std::uint64_t seed);

} // namespace fabricscape
