#pragma once

#include "model/traffic/simulation.h"

namespace fabricscape {

/// The numbers of a recipe that the what-if controls turn, and the routing.
enum class Knob : std::uint8_t { Gpus, ScaleUp, Racks, Oversubscription, Planes, Optics, LeafPlacement, Routing };

constexpr auto enumNames(Knob)
{
    return namesInOrder("GPUs", "Scale-up domain", "Racks", "Oversubscription", "Planes", "Optics", "Leaves stand",
                        "Routing");
}

/// A knob's settings are numbers; those of a choice count from 0.
struct Variant {
    Recipe recipe;
    Routing routing = Routing::Spray;

    /// The new system keeps its own domain and racks, and gets the switch and tiers that suit it.
    void changeSystem(const SystemPart& system);
    double valueOf(Knob knob) const;
    void turn(Knob knob, double value);
    bool operator==(const Variant&) const = default;
};

/// The design's recipe, or for one that has none, the nearest that its floor suggests. The scale-up domain is filled
/// in.
Recipe recipeOf(const Cluster& cluster);
/// The usual settings and the present one, in order. `parts` must have the recipe's system.
std::vector<double> settingsOf(Knob knob, const Variant& variant, const Catalog& parts);
/// "7:1", "Co-packaged".
std::string describeSetting(Knob knob, double value);

/// A new drawing from `recipe`, with all that `design` keeps beside its drawing: prices, assumptions, jobs and scenes.
/// A design that was planned on a site keeps its buildings.
Design redrawn(const Design& design, Recipe recipe, const Catalog& shipped);
/// `design` with the variant's routing, and redrawn if its recipe is not that of `cluster`, which was built from it.
Design designOfVariant(const Cluster& cluster, const Design& design, const Variant& variant, const Catalog& shipped);
/// Whether redrawing would lose anything: the drawing is not just what its recipe writes.
bool hasHandEdits(const Design& design, const Catalog& shipped);

} // namespace fabricscape
