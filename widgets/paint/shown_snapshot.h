#pragma once

#include "model/analysis/snapshot.h"
#include "model/options/trial.h"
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
    int buildPhase = 0;        ///< The design is shown as it stands at the end of this phase; 0 shows it finished.
    std::vector<Failure> failures;
    ViewOptions options;
    bool withPattern = false; ///< For the Pattern view. An overlay asks for it too.
    Audience audience;
    std::shared_ptr<const Fabric> capture; ///< What was really built; it may be null.
    std::optional<std::uint64_t> timeLapseSeed;
    /// The option that is shown beside the design, and one that is shown in the design's place. The design need not
    /// have saved them.
    std::optional<Option> option;
    std::optional<Option> against;
    Settings changes;          ///< A scene's or a student's. The design is shown as they would make it.
    bool isPlainScene = false; ///< The scene on show asks for plain words, whoever is looking.

    bool inPlainWords() const { return audience.plainWords || isPlainScene; }

    /// Either may be the design itself.
    void showSideBySide(const Option& first, const Option& second);

    bool operator==(const ShowSettings&) const = default;
};

/// A Snapshot as it is shown: with the traffic of one phase, and the sums that painters need. It is all that a view
/// or a painter reads.
struct ShownSnapshot : Snapshot {
    ShowSettings settings;
    std::shared_ptr<const Design> original; ///< Before the settings' changes.
    Derived<Trial> changed;                 ///< Null without such changes.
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
    Derived<Basis> basis;         ///< Null unless an option on show needs it.
    /// For the settings' `option` and `against`, under the same workload; null for none. An option that only changes
    /// settings also has the same failures.
    std::shared_ptr<const ShownSnapshot> second;
    std::shared_ptr<const ShownSnapshot> first;
    /// For those two: what their option came to, and its name.
    Derived<Trial> trial;
    std::string optionName;
    /// Why `settings` are plainer than those asked for, or the design is an empty one. It is empty if all went well.
    std::string error;

    const ViewOptions& options() const { return settings.options; }

    std::optional<Axis> patternAxis() const { return settings.phase ? settings.phase : healthy->heaviestAxis(); }

    /// Whether the option is another design, which stands at the left as the one that came before.
    bool isBesideAnother() const { return second && !first && settings.option->design; }

    /// Of two designs side by side. Without an option, both are this one.
    const ShownSnapshot& left() const { return first ? *first : isBesideAnother() ? *second : *this; }

    const ShownSnapshot& right() const { return second && !isBesideAnother() ? *second : *this; }

    /// A name or a callout, without any price in it while prices are hidden.
    std::string forAudience(const std::string& usersText) const;
    /// A label, in plain words if those are asked for.
    std::string worded(const std::string& ourText) const;

    /// "First: NAME · 139 ms · non-blocking", for `left` or `right`.
    std::string titleOfSide(bool isLeft) const;
};

/// Analyzes a design and sums it up for painting, taking what it can from `previous`. Settings that do not fit the
/// design give way to plainer ones. It may throw Cancelled.
std::shared_ptr<const ShownSnapshot> show(const std::shared_ptr<const Design>& design, const ShowSettings& settings,
                                          const ShownSnapshot& previous = {});

/// What the snapshot's options are weighed on. Its basis is still to be found, which takes as long as drawing the
/// design.
Question questionOf(const ShownSnapshot& snapshot);
Question withBasis(Question question, const Cluster& cluster);
/// Those of `listedOptions`, and then any on show that are not among them.
std::vector<Option> optionsOnList(const Question& question, const ShowSettings& settings);

} // namespace fabricscape
