#pragma once

#include "model/analysis/snapshot.h"
#include "model/compare/what_if.h"
#include "model/pattern/traffic_pattern.h"
#include "model/reliability/time_lapse.h"
#include "widgets/paint/diagrams/topology_scene.h"
#include "widgets/paint/floor/floor_scene.h"

namespace fabricscape {

/// Who is looking. It outlasts the design and its scenes.
struct Audience {
    bool hidesPrices = false;
    bool plainWords = false;

    bool operator==(const Audience&) const = default;
};

/// What the user has chosen to see of a design. Everything in it goes by name, so it holds for any version of it.
struct ShowSettings {
    CollectiveWorkload collective;
    std::string job;           ///< Shown in place of the collective, if the design has a job of this name.
    std::optional<Axis> phase; ///< Of that job; empty while it computes.
    std::vector<Failure> failures;
    ViewOptions options;
    bool withPattern = false; ///< For the Pattern view. An overlay asks for it too.
    Audience audience;
    std::shared_ptr<const Fabric> capture; ///< What was really built; it may be null.
    std::optional<std::uint64_t> timeLapseSeed;
    /// The second design is a variant of the first, or else a baseline that is routed as its saved collective is.
    std::optional<Variant> whatIf;
    std::shared_ptr<const Design> baseline;

    bool operator==(const ShowSettings&) const = default;
};

/// A Snapshot as it is shown: with the traffic of one phase, and the sums that painters need. It is all that a view
/// or a painter reads.
struct ShownSnapshot : Snapshot {
    ShowSettings settings;
    Derived<Traffic> healthyTraffic;
    Derived<Traffic> traffic; ///< `healthyTraffic` itself when nothing has failed.
    Derived<HotSpots> hotSpots;
    /// Null unless it was asked for. While a job computes, it is that of the phase that sends the most.
    Derived<TrafficPattern> pattern;
    Derived<std::array<std::size_t, 10>> loadDistribution;
    Derived<QImage> floorPlan;
    Derived<FloorScene> floor;
    Derived<TopologyScene> topology;
    Derived<TimeLapse> timeLapse; ///< Null unless one was asked for.
    FloorScale scale;             ///< Two designs side by side share the larger of theirs.
    Derived<Design> whatIfDesign;
    /// The baseline or the what-if, healthy and under the same workload; null if there is neither.
    std::shared_ptr<const ShownSnapshot> second;
    /// Why `settings` are plainer than those asked for, or the design is an empty one. It is empty if all went well.
    std::string error;

    const ViewOptions& options() const { return settings.options; }

    std::optional<Axis> patternAxis() const { return settings.phase ? settings.phase : healthy->heaviestAxis(); }

    /// Of two designs side by side, the later stands at the right: a baseline comes before this one, and a what-if
    /// after it. Without a second design, both are this one.
    const ShownSnapshot& left() const { return second && !settings.whatIf ? *second : *this; }

    const ShownSnapshot& right() const { return second && settings.whatIf ? *second : *this; }
};

/// Analyzes a design and sums it up for painting, taking what it can from `previous`. Settings that do not fit the
/// design give way to plainer ones. It may throw Cancelled.
std::shared_ptr<const ShownSnapshot> show(const std::shared_ptr<const Design>& design, const ShowSettings& settings,
                                          const ShownSnapshot& previous = {});

} // namespace fabricscape
