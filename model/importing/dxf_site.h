#pragma once

#include "model/design/design.h"
#include "model/importing/dxf_reader.h"

/// From a floor plan to halls, keep-outs and a backdrop.
namespace fabricscape {

/// What a layer's shapes become, besides the backdrop.
enum class LayerUse : std::uint8_t { Backdrop, Walls, Columns, KeepOuts, Doors };

constexpr auto enumNames(LayerUse)
{
    return namesInOrder("backdrop only", "walls", "columns", "keep-outs", "doors");
}

struct DxfChoices {
    std::vector<LayerUse> uses; ///< For each of the drawing's layers.
    double metersPerUnit = 0;   ///< With 0, `guessScale` decides.
    double hallPowerW = standard::hallPowerW;
};

/// Guesses each layer's use from its name.
std::vector<LayerUse> guessLayerUses(const DxfDrawing& drawing);
/// Returns the meters per unit that give the building a plausible size. The header's unit is tried first, and then the
/// usual ones.
double guessScale(const DxfDrawing& drawing, std::span<const LayerUse> uses);
/// "1 unit = 1 mm".
std::string describeScale(double metersPerUnit);

/// Sentences on a scale or walls that had to be assumed.
std::vector<std::string> describeAssumed(const DxfDrawing& drawing, const DxfChoices& choices);
/// The sentences of `describeAssumed`, plus how each layer was used and what power the halls got.
std::vector<std::string> describeChoices(const DxfDrawing& drawing, const DxfChoices& choices);

/// Each group of walls that touch becomes a hall, the box around them, with keep-outs over what is outdoors. With no
/// layer of walls, the whole drawing is one hall. The first corner is at the origin. Refuses a scale that makes the
/// halls impossibly small or large.
Design siteFromDxf(const DxfDrawing& drawing, const DxfChoices& choices, const Catalog& shipped);

} // namespace fabricscape
