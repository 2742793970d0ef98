#pragma once

#include "model/design/geometry.h"
#include "model/design/job.h"
#include "model/design/option.h"
#include "model/design/scenario.h"
#include "model/design/task.h"
#include "model/design/tiers.h"

#include <optional>
#include <set>

namespace fabricscape {

enum class ViewKind : std::uint8_t {
    Floor,
    Topology,
    Rack,
    Bill,
    Steps,
    Pyramid,
    Inside,
    Pattern,
    Model,
    Options,
    Money,
    BuildOut,
    Memory,
    Transceiver,
    Title,
    Text
};

constexpr auto enumNames(ViewKind)
{
    return namesInOrder("floor", "topology", "rack", "bill", "steps", "pyramid", "inside", "pattern", "model",
                        "options", "money", "build-out", "memory", "transceiver", "title", "text");
}

/// Whether the view is made of a scene's own name and caption.
constexpr bool isMadeOfWords(ViewKind view)
{
    return view == ViewKind::Title || view == ViewKind::Text;
}

enum class Coloring : std::uint8_t { Load, Change, Tier, Medium, RackPower, Rail, Plane, BuildPhase };

constexpr auto enumNames(Coloring)
{
    return namesInOrder("load", "change", "tier", "medium", "rack-power", "rail", "plane", "phase");
}

constexpr std::string_view titleOf(Coloring coloring)
{
    return namesInOrder("Link load", "Change since failure", "Tier", "Medium", "Rack power", "Rail", "Plane",
                        "Build phase")[indexOf(coloring)];
}

enum class CameraKind : std::uint8_t { Plan, Solid };

constexpr auto enumNames(CameraKind)
{
    return namesInOrder("plan", "3d");
}

/// How much of a pattern is drawn: all of it, one ring or tree, or what one GPU sends and receives.
enum class Following : std::uint8_t { All, Strand, Gpu };

constexpr auto enumNames(Following)
{
    return namesInOrder("all", "strand", "gpu");
}

/// Devices `first` to `last` of a tier, in the Topology view's order, drawn as one box.
struct Fold {
    Role role = Role::Server;
    std::size_t first = 0;
    std::size_t last = 0;
    /// Set if the fold consists of whole pods, blocks or units: the first and last of them. Opening it also opens the
    /// other tiers' boxes for the same groups.
    std::optional<std::pair<Groups, Groups>> groups;

    std::size_t size() const { return last - first; }

    bool operator==(const Fold&) const = default;
};

/// Words pinned to a rack, device, link or tray.
struct Callout {
    std::string target;
    std::string text;

    bool operator==(const Callout&) const = default;
};

/// How the results are shown.
struct ViewOptions {
    Coloring coloring = Coloring::Load;
    CameraKind camera = CameraKind::Plan;
    int turnDegrees = 0; ///< How far the 3D view is turned from its usual direction.
    std::set<std::string> hiddenLayers;
    bool showsScaleUp = true;
    std::vector<Fold> unfolded;
    bool showsField = false; ///< A football field, to scale.
    std::vector<Callout> callouts;
    int onlyRail = 0;             ///< The one rail to show, counted from 1; 0 shows all.
    int onlyPlane = 0;            ///< The one plane to show, counted from 1; 0 shows all.
    bool overlaysPattern = false; ///< Draws the traffic pattern over the floor and the topology.
    Following following = Following::All;
    int followedGpu = 0; ///< By its number in the cluster.

    bool showsHeat() const { return coloring == Coloring::Load || coloring == Coloring::Change; }

    bool colorsRacks() const { return coloring == Coloring::RackPower || coloring == Coloring::BuildPhase; }

    bool showsTraffic() const { return showsHeat() || coloring == Coloring::Rail || coloring == Coloring::Plane; }

    bool operator==(const ViewOptions&) const = default;
};

enum class WalkthroughKind : std::uint8_t { Ring, Tree, AllToAll };

constexpr auto enumNames(WalkthroughKind)
{
    return namesInOrder("ring", "tree", "all-to-all");
}

constexpr int mostWalkthroughGpus = 12;

/// What the Steps view shows.
struct WalkthroughPlace {
    WalkthroughKind kind = WalkthroughKind::Ring;
    int gpus = 8;
    int step = 0; ///< How many steps are done.
    bool overNetwork = false;

    bool operator==(const WalkthroughPlace&) const = default;
};

/// What the Inside view opens, and the two GPUs whose path is traced. All are names, and may be empty.
struct InsidePlace {
    std::string focus; ///< A rack, a server, a GPU or a scale-up part.
    std::string traceFrom;
    std::string traceTo;

    bool operator==(const InsidePlace&) const = default;
};

/// What the window shows when the design is opened.
struct Opening {
    ViewKind view = ViewKind::Floor;
    Coloring coloring = Coloring::Load;
    CameraKind camera = CameraKind::Plan;

    ViewOptions options() const { return {.coloring = coloring, .camera = camera}; }

    bool operator==(const Opening&) const = default;
};

/// Everything needed to restore what the window showed at one moment.
struct Scene {
    std::string name;
    /// In `caption` and `tryThis`, words such as {gpus} stand for the design's live figures.
    std::string caption;
    std::string tryThis;
    std::string notes;    ///< For the speaker.
    bool isPlain = false; ///< It is always shown in plain words.
    ViewKind view = ViewKind::Floor;
    /// The visible area: meters of the floor, or fractions of the Topology view's width. A width of 0 shows everything.
    Box frame;
    std::string rackType; ///< The type that the Rack view shows.
    std::string page;     ///< A page of the Bill view or of a side panel to bring forward.
    ViewOptions options;
    SavedCollective collective;
    std::string job; ///< Shown in place of the collective.
    /// The phase of the job's step to hold on: "compute" or an axis. Empty lets the step play.
    std::string phase;
    int buildPhase = 0; ///< The design is shown as it stands at the end of this phase; 0 shows it finished.
    double momentS = 0;
    bool isPaused = false;
    WalkthroughPlace walkthrough;
    InsidePlace inside;
    std::vector<Failure> failures;
    /// Two options to compare. The Options view shows their card, and other views show them side by side.
    OptionsPlace choice;

    Settings settings; ///< The design is shown as these would change it.
    /// What a student may change: a setting with its values, such as "tp=1,2,4", or `breakControl`.
    std::vector<std::string> controls;
    Task task;

    bool operator==(const Scene&) const = default;
};

constexpr auto breakControl = "break";
/// The `page` of a scene that plays the time-lapse.
constexpr auto timeLapsePage = "time-lapse";

/// Whether any scene has a task or controls. Such a design is a lesson, and opens in the student's window.
bool isLesson(std::span<const Scene> scenes);

void visitFields(FieldVisitor& fields, Callout& callout);
void visitFields(FieldVisitor& fields, Fold& fold);
void visitFields(FieldVisitor& fields, Opening& opening);
void visitFields(FieldVisitor& fields, Scene& scene);

} // namespace fabricscape
