#pragma once

#include "model/analysis/snapshot.h"
#include "model/options/trial.h"
#include "model/pattern/traffic_pattern.h"
#include "model/reliability/time_lapse.h"
#include "widgets/paint/diagrams/topology_scene.h"
#include "widgets/paint/floor/floor_scene.h"

namespace fabricscape {

/// Settings for whoever is looking. They persist when the design or the scene changes.
struct Audience {
    bool hidesPrices = false;
    bool plainWords = false;

    bool operator==(const Audience&) const = default;
};

/// What the user has chosen to see of a design. Everything in it goes by name, so it holds for any version of it.
struct ShowSettings {
    CollectiveWorkload collective;
    /// The name of a job to show instead of the collective. It is ignored if the design has no such job.
    std::string job;
    std::optional<Axis> phase; ///< Which of the job's communication phases is shown. Empty while the job computes.
    int buildPhase = 0;        ///< The design is shown as it stands at the end of this phase; 0 shows it finished.
    std::vector<Failure> failures;
    ViewOptions options;
    /// Whether to compute the traffic pattern for the Pattern view. The overlay option also causes that.
    bool withPattern = false;
    Audience audience;
    /// The wiring that was really built, to check the design against. It may be null.
    std::shared_ptr<const Fabric> capture;
    std::optional<std::uint64_t> timeLapseSeed;
    /// `option` is shown beside the design, and `against` in the design's place. Neither need be saved in the design.
    std::optional<Option> option;
    std::optional<Option> against;
    Settings changes;          ///< Settings changed by a scene or a student. The design is shown with them applied.
    bool isPlainScene = false; ///< The scene on show asks for plain words, whoever is looking.

    bool inPlainWords() const { return audience.plainWords || isPlainScene; }

    /// Sets `option` and `against` so that these two are compared. Either may be the design itself.
    void showSideBySide(const Option& first, const Option& second);

    bool operator==(const ShowSettings&) const = default;
};

/// A Snapshot as it is shown: with the traffic of one phase, and the sums that painters need. It is all that a view
/// or a painter reads.
struct ShownSnapshot : Snapshot {
    ShowSettings settings;
    std::shared_ptr<const Design> original; ///< The design before `settings.changes` were applied.
    Derived<Trial> changed;                 ///< The result of applying `settings.changes`, or null if there are none.
    Derived<Traffic> healthyTraffic;
    /// The traffic with failures applied. It is the same object as `healthyTraffic` if nothing has failed.
    Derived<Traffic> traffic;
    Derived<HotSpots> hotSpots;
    /// Who sends to whom; null unless it was asked for. While a job computes, it shows the phase that sends the most.
    Derived<TrafficPattern> pattern;
    Derived<std::array<std::size_t, 10>> loadDistribution;
    Derived<QImage> floorPlan;
    Derived<FloorScene> floor;
    Derived<TopologyScene> topology;
    Derived<TimeLapse> timeLapse; ///< Null unless one was asked for.
    FloorScale scale;             ///< Two designs side by side both use the larger of their scales.
    Derived<Basis> basis;         ///< Null unless an option on show needs it.
    /// The snapshots of `settings.option` and `settings.against`, under the same workload; each is null if unset. An
    /// option that only changes settings also gets the same failures.
    std::shared_ptr<const ShownSnapshot> second;
    std::shared_ptr<const ShownSnapshot> first;
    /// Set only in `second` and `first`: the design that results from their option, and the option's name.
    Derived<Trial> trial;
    std::string optionName;
    /// Why the analysis fell back to simpler settings or to an empty design. Empty if all went well.
    std::string error;

    const ViewOptions& options() const { return settings.options; }

    std::optional<Axis> patternAxis() const { return settings.phase ? settings.phase : healthy->heaviestAxis(); }

    /// Whether the option is a whole other design. That is shown at the left, as the baseline.
    bool isBesideAnother() const { return second && !first && settings.option->design; }

    /// The left and right designs of a side-by-side comparison. Without an option, both are this snapshot.
    const ShownSnapshot& left() const { return first ? *first : isBesideAnother() ? *second : *this; }

    const ShownSnapshot& right() const { return second && !isBesideAnother() ? *second : *this; }

    /// Returns the user's text, such as a name or a callout, with any prices removed while prices are hidden.
    std::string forAudience(const std::string& usersText) const;
    /// Returns one of our labels, translated into plain words if those are asked for.
    std::string worded(const std::string& ourText) const;

    /// The title of the left or right design, such as "First: NAME · 139 ms · non-blocking".
    std::string titleOfSide(bool isLeft) const;
};

/// Analyzes a design and sums it up for painting, reusing what it can from `previous`. If the settings do not fit the
/// design, it falls back to simpler ones and sets `error`. It may throw Cancelled.
std::shared_ptr<const ShownSnapshot> show(const std::shared_ptr<const Design>& design, const ShowSettings& settings,
                                          const ShownSnapshot& previous = {});

/// Returns the design and workload on which the snapshot's options are compared. The basis is left unset, since finding
/// it takes as long as generating the design; `withBasis` fills it in.
Question questionOf(const ShownSnapshot& snapshot);
Question withBasis(Question question, const Cluster& cluster);
/// Returns the options from `listedOptions`, followed by any options on show that are not among them.
std::vector<Option> optionsOnList(const Question& question, const ShowSettings& settings);

} // namespace fabricscape
