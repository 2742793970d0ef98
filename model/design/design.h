#pragma once

#include "model/design/job.h"
#include "model/design/recipe_numbers.h"
#include "model/design/scenario.h"
#include "model/design/scene.h"
#include "model/parts/catalog.h"

#include "model/design/site.h"
#include <memory>

namespace fabricscape {

/// A design that exceeds any of these limits is refused before work on it starts.
namespace limits {
constexpr int gpus = 5'000'000;
constexpr int racks = 1'000'000;
constexpr int devices = 2'000'000;
constexpr int cages = 40'000'000;
constexpr int links = 40'000'000;
constexpr int planes = 8;
constexpr int rackNumber = 99'999'999;
constexpr std::size_t halls = 1000;
constexpr std::size_t trays = 20'000;
constexpr std::size_t trayMeetings = 1'000'000;
constexpr std::size_t layers = 60;
constexpr std::size_t rackTypes = 100'000;
constexpr std::size_t fileBytes = 256'000'000;
constexpr std::size_t jobs = 32;
constexpr std::size_t scenarios = 1000;
constexpr std::size_t scenes = 1000;
constexpr std::size_t options = 2000;
constexpr std::size_t keepOuts = 200'000;
constexpr std::size_t plantUnits = 200'000;
/// The most racks that coolant units and power feeds may list in total. A rack counts once per unit that lists it.
constexpr double servedRacks = 40'000'000;
constexpr std::size_t dimensionLines = 10'000;
constexpr std::size_t floorPlanPoints = 1'000'000;
constexpr double rackPowerW = 1e7;
constexpr double linkDelayUs = 1e7;
constexpr int patchPanels = 8;
constexpr int buildPhases = 20;
/// The most scale-up links, summed over the distinct domain layouts. Identical domains count once.
constexpr std::size_t insideLinks = 10'000'000;
constexpr double coordinateM = 100'000;
constexpr double smallestExtentM = 0.1;
} // namespace limits

/// "1 leaf", "32 leaves".
std::string countedRole(double count, Role role);
std::string pluralOf(Role role);
/// "leaf3", "storage-spine1".
std::string slotName(Role role, Network network, int number);

/// One device's place in a rack type. Its name follows the rack's: "R12-leaf3".
struct Slot {
    std::string name;
    std::string part;
    int u = 1; ///< Its lowest rack unit, counted from 1 at the floor.
    Role role = Role::Server;
    Network network = Network::Compute;
    /// If set, the device is called `name` without its rack's prefix, as imported devices are, unless another device
    /// already has that name.
    bool isOwnName = false;
    int plane = 0; ///< A switch's plane, counted from 1. With 0, the row decides, or else the layer below.

    bool operator==(const Slot&) const = default;
};

struct RackType {
    std::string name;
    double widthM = 0.6;
    double depthM = standard::rackDepthM;
    int heightU = 48;
    double powerLimitW = 45'000;
    double weightLimitKg = 1700;
    std::vector<Slot> slots;
    /// If set, its free height may hold the second-tier switches of a nearby scale-up domain.
    bool holdsScaleUpSwitches = false;

    bool operator==(const RackType&) const = default;
};

/// Racks of one type side by side, numbered up from `firstRack`. A rack keeps its number for life: rack 12 is "R12".
struct Row {
    int firstRack = 1;
    int racks = 1;
    std::string type;
    Point corner; ///< North-west corner of the first rack.
    Direction direction = Direction::East;
    Groups groups;
    /// The plane of switches whose slots state none, counted from 1. With 0, the layer below decides.
    int plane = 0;
    Facing facing = Facing::Unstated;
    TraySize tray;      ///< The size of the tray behind the row.
    int buildPhase = 1; ///< The phase in which its racks are built, counted from 1.

    bool operator==(const Row&) const = default;
};

enum class Scope : std::uint8_t { Rack, Unit, Block, Pod, Hall, Campus };

constexpr auto enumNames(Scope)
{
    return namesInOrder("rack", "unit", "block", "pod", "hall", "campus");
}

/// The last four join peers: switches of one role, or the chips of a torus.
enum class Pattern : std::uint8_t { Rail, InOrder, FullMesh, Striped, AllPairs, Ring, Dragonfly, Torus };

constexpr auto enumNames(Pattern)
{
    return namesInOrder("rail", "in-order", "full-mesh", "striped", "all-pairs", "ring", "dragonfly", "torus");
}

/// A wiring rule. It joins the devices of two roles within each scope, and follows every later edit.
struct Layer {
    std::string name;
    Network network = Network::Compute;
    Role from = Role::Server;
    Role to = Role::Leaf;
    Scope scope = Scope::Campus;
    Pattern pattern = Pattern::Rail;
    int gbps = 400;
    int uplinks = 0; ///< Uplinks per lower switch; 0 means half its ports.
    /// The most links into each upper switch; 0 means every port that its own uplinks leave free.
    int downlinks = 0;
    /// In a layer that starts at servers, each adapter splits into this many links, each to a separate fabric.
    int planes = 1;
    bool railsApart = false;
    bool joinsPlanes = false; ///< Wires the planes below as one fabric, which makes their servers dual-homed.
    int patchPanels = 0;      ///< Panels on each fiber link that runs in trays. A link between halls has at least two.
    MediaPolicy media = MediaPolicy::Auto;
    bool linearOptics = false;   ///< Use linear modules wherever both ends can take them.
    bool splitsPathways = false; ///< In a fabric of one plane, every other link takes the trays and ducts of plane 2.
    bool squareBoards = false;   ///< In a torus, the four chips of a server are a square of 2 × 2, and not a line.

    bool operator==(const Layer&) const = default;
};

/// "Server to leaf", "Storage: leaf to spine".
std::string usualLayerName(const Layer& layer);

/// Stands for the name of a port that an imported file left out. The port's number is then only a guess.
constexpr std::string_view unstatedPort = "?";

/// A link that was drawn by hand or imported. An end is a device, for its first free port, or DEVICE:PORT.
struct AddedLink {
    std::string from;
    std::string to;
    int gbps = 400;
    std::string medium; ///< The name of a MediumKind; empty to use the cheapest.
    double lengthM = 0; ///< The length of the whole run; 0 to measure it along the trays.
    std::string label;  ///< What the site calls it.
    /// What the site calls the two ports, such as "swp2s0". Empty for a port that goes by its number.
    std::string fromPort;
    std::string toPort;
    double delayUs = 0; ///< Overrides the delay that follows from the length; 0 for no override.
    int patchPanels = 0;
    bool isSpeedGuessed = false; ///< The imported file did not give the speed.

    bool operator==(const AddedLink&) const = default;
};

/// Removes the link at DEVICE:PORT, or overrides its medium or length.
struct LinkChange {
    std::string link;
    bool removed = false;
    std::string medium; ///< The name of a MediumKind; empty to use the cheapest.
    double lengthM = 0; ///< The length of the whole run; 0 to measure it along the trays.

    bool operator==(const LinkChange&) const = default;
};

struct Assumptions {
    double pue = 1.21;
    double usdPerKwh = 0.078;
    double years = 5;           ///< How long the cluster is owned.
    double usdPerGpuHour = 0;   ///< With 0, it is derived from the cost of owning the cluster.
    double spareModules = 0.03; ///< As a share of those installed.
    double spareCables = 0.05;
    double trayRiseM = 1.5; ///< At each end of a tray run.
    double traySlackM = 1.5;
    double directSlackM = 0.5;        ///< Total slack for a cable within a rack or to the neighboring rack.
    double airCoolingLimitW = 70'000; ///< A rack that draws more is taken to be cooled by liquid.
    /// The cost of the building with its power and cooling plant, per watt of IT power.
    double buildingUsdPerW = 12;
    std::vector<double> stockedLengthsM{1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100};

    bool operator==(const Assumptions&) const = default;
};

enum class Measure : std::uint8_t {
    Gpus,
    Halls,
    Switches,
    Oversubscription,
    ModulesAtServers,
    Strands,
    CopperShare,
    ItPower,
    FacilityPower,
    Energy,
    DomainGpus,
    CopperPairs,
    PowerAvoided
};

constexpr auto enumNames(Measure)
{
    return namesInOrder("gpus", "halls", "switches", "oversubscription", "modules-at-servers", "strands",
                        "copper-share", "it-power", "facility-power", "energy", "domain-gpus", "copper-pairs",
                        "power-avoided");
}

/// A figure that others have published for the real cluster. It is shown beside our own, and never used in a
/// calculation.
struct PublishedFigure {
    Measure measure = Measure::Gpus;
    std::string value;
    Grade grade = Grade::SecondHand;
    std::string source;

    bool operator==(const PublishedFigure&) const = default;
};

/// How the drawing and the schedule name racks and label cables. Words in braces stand for figures; see `SiteNames`.
struct Naming {
    std::string racks;  ///< The pattern for rack names; empty to use the racks' own, such as "R12".
    std::string labels; ///< The pattern for cable labels; empty to use "C" and the link's number.

    bool operator==(const Naming&) const = default;
};

/// What the user drew, and the only thing that is saved.
struct Design {
    std::string name;
    std::string description;
    std::vector<std::string> guesses; ///< What an import had to assume.
    std::vector<PublishedFigure> published;
    FabricProtocol protocol = FabricProtocol::Auto;
    Assumptions assumptions;
    FloorPlan floorPlan;
    std::vector<Hall> halls;
    std::vector<RackType> rackTypes;
    std::vector<Row> rows;
    /// The highest number that a deleted rack had, if no rack has a higher one now. New racks are numbered above it.
    int lastDeletedRack = 0;
    /// The names of the build phases, in order. An empty or missing name gets a default such as "Phase 2".
    std::vector<std::string> buildPhases;
    Naming naming;
    std::vector<Tray> trays;
    std::vector<PlantUnit> plant;
    std::vector<DimensionLine> dimensionLines;
    std::vector<Layer> layers;
    std::vector<AddedLink> addedLinks;
    int adapterPorts = 1; ///< Ports per adapter, for `addedLinks`. A layer's planes also split adapters.
    std::vector<LinkChange> linkChanges;
    std::vector<Job> jobs;
    SavedCollective collective;
    Reliability reliability;
    std::vector<Scenario> scenarios;
    Opening opening;
    std::vector<Scene> scenes;
    std::vector<Option> options;
    /// The recipe that the drawing was generated from, which only options use. Its `gpus` is 0 for a drawn or imported
    /// design.
    Recipe recipe{.gpus = 0};
    Catalog parts;

    /// Null when there is none of that name.
    const RackType* findRackType(std::string_view typeName) const;
    bool operator==(const Design&) const = default;
};

/// Refuses a design that cannot be compiled: a broken reference, a repeated name, a size past the limits.
/// A design that is merely unfinished or unwise passes, and gets Problems instead.
void validate(const Design& design);
/// Gives every keep-out that has no number the next free one.
void numberKeepOuts(Design& design);
/// How many links each adapter splits into.
int planesOf(const Design& design);
/// How many planes its trays and ducts are laid for: two for one plane that is split over both pathways.
int planesOfTrays(const Design& design);
/// Returns the compute network's protocol: the design's own, or else the usual one of its leaves, or else Auto.
FabricProtocol protocolOf(const Design& design);

/// Whether two designs differ only in what is kept beside the drawing: names, workloads, scenarios, rates and scenes.
bool sameDrawing(const Design& a, const Design& b);
/// Compares the layers, ignoring `linearOptics`, which does not affect wiring.
bool haveTheSameLayers(const Design& a, const Design& b);
/// Whether two designs carry traffic identically: their drawings differ at most in prices, power, plant and linear
/// optics.
bool sameForTraffic(const Design& a, const Design& b);

} // namespace fabricscape
