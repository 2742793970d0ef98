#pragma once

#include "model/design/design.h"

namespace fabricscape {

enum class Topology : std::uint8_t { Rail, TopOfRack, RailOnly };

constexpr auto enumNames(Topology)
{
    return namesInOrder("rail", "tor", "rail-only");
}

/// Auto is the top of the rack for a top-of-rack fabric, and otherwise the end of the unit's row.
enum class LeafPlacement : std::uint8_t { Auto, Top, Middle, End };

constexpr auto enumNames(LeafPlacement)
{
    return namesInOrder("auto", "top", "middle", "end");
}

constexpr int mostTiers = 4;

/// The numbers from which a design is written. Zero or empty asks for the default.
struct Recipe {
    std::string name;
    int gpus = 1024;
    std::string system = "dgx-h100";
    std::string leafSwitch = "qm9700";
    std::string spineSwitch; ///< Defaults to the leaves'.
    std::string coreSwitch;  ///< Defaults to the leaves'.
    Topology topology = Topology::Rail;
    int tiers = 0;
    int planes = 1;
    double oversubscription = 1;
    int podGpus = 0;
    int leafDownlinks = 0;
    LeafPlacement leafPlacement = LeafPlacement::Auto;
    MediaPolicy media = MediaPolicy::Auto;
    double rackPowerW = 0;
    double hallPowerW = 60e6;
    double hallAreaM2 = 5000;
};

/// Writes an ordinary design, or refuses and says what would fit.
Design buildDesign(const Recipe& recipe, const Catalog& catalog);

} // namespace fabricscape
