#pragma once

#include "model/base/fields.h"
#include "model/parts/parts.h"

#include <set>

namespace fabricscape {

/// The media that a layer may use, from the most lenient policy to the strictest. Pluggable allows copper and modules,
/// but no active optical cables.
enum class MediaPolicy : std::uint8_t { Auto, Pluggable, Optical, SingleMode };

constexpr auto enumNames(MediaPolicy)
{
    return namesInOrder("auto", "pluggable", "optical", "single-mode");
}

enum class Topology : std::uint8_t { Rail, TopOfRack, RailOnly, Torus, Dragonfly };

constexpr auto enumNames(Topology)
{
    return namesInOrder("rail", "tor", "rail-only", "torus", "dragonfly");
}

/// Auto is the top of the rack for a top-of-rack fabric, and otherwise the end of the unit's row.
enum class LeafPlacement : std::uint8_t { Auto, Top, Middle, End };

constexpr auto enumNames(LeafPlacement)
{
    return namesInOrder("auto", "top", "middle", "end");
}

/// Retimed, linear, or co-packaged at the switch end.
enum class Optics : std::uint8_t { Retimed, Linear, CoPackaged };

constexpr auto enumNames(Optics)
{
    return namesInOrder("dsp", "lpo", "cpo");
}

/// The backup for coolant units or power feeds: one spare per group, none, or a twin for each unit.
enum class Redundancy : std::uint8_t { OneSpare, None, Doubled };

constexpr auto enumNames(Redundancy)
{
    return namesInOrder("n+1", "none", "2n");
}

/// Where a recipe's racks go: into buildings that the planner invents, or into the design's own. `AsManyAsFit` uses the
/// design's own, and settles for fewer GPUs if they cannot hold them all.
enum class Siting : std::uint8_t { Invented, GivenHalls, AsManyAsFit };

constexpr auto enumNames(Siting)
{
    return namesInOrder("invented", "given", "as-many-as-fit");
}

constexpr int mostTiers = 4;

/// The numbers from which a design is generated. Zero or empty asks for the default.
struct Recipe {
    std::string name;
    int gpus = 1024;
    std::string system = "dgx-h100";
    std::string leafSwitch;  ///< Defaults to the protocol's usual one, or InfiniBand's.
    std::string spineSwitch; ///< Defaults to the leaf switch.
    std::string coreSwitch;  ///< Defaults to the leaf switch.
    Topology topology = Topology::Rail;
    int tiers = 0;
    int planes = 1;
    double oversubscription = 1;
    int podGpus = 0;
    int leafDownlinks = 0;
    LeafPlacement leafPlacement = LeafPlacement::Auto;
    MediaPolicy media = MediaPolicy::Auto;
    double rackPowerW = 0;
    double hallPowerW = 0; ///< Defaults to the usual limit or, with `halls`, to what they need if that is more.
    double hallAreaM2 = 5000;
    int halls = 0; ///< If set, exactly this many halls of any area, which share the top tier.
    int buildPhases = 1;
    int scaleUpGpus = 0;
    bool denseRacks = false;  ///< See `SystemPart::isDense`. The racks get the power for as many servers as they hold.
    bool dualHomed = false;   ///< Each adapter splits in two, to two leaves of one fabric.
    bool railSpines = false;  ///< Each rail of a pod has its own spines, and only cores join the rails.
    bool twoPathways = false; ///< See `Layer::splitsPathways`.
    FabricProtocol protocol = FabricProtocol::Auto;
    Optics optics = Optics::Retimed;
    int patchPanels = 0;
    std::set<Network> otherNetworks;
    Redundancy powerRedundancy = Redundancy::OneSpare;
    Redundancy coolingRedundancy = Redundancy::OneSpare;
    Siting siting = Siting::Invented;

    bool operator==(const Recipe&) const = default;
};

/// Visits every field except the name. If `gpus` is 0, no other field is visited.
void visitFields(FieldVisitor& fields, Recipe& recipe);

} // namespace fabricscape
