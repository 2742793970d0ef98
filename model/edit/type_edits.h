#pragma once

#include "model/edit/rack_edits.h"

/// Edits of rack types. Each changes all the racks of its type.
namespace fabricscape {

/// For the palette: the design's rack types, and common ones that it does not have yet, made with its own switch if it
/// has one. A common type keeps its place in the list once the design adopts it.
std::vector<RackType> offeredRackTypes(const Design& design, const Catalog& shipped);
/// Gives the name under which the design now has this type, bringing its parts along from `parts`.
std::string adoptRackType(Design& design, RackType type, const Catalog& parts);
/// Returns `name` if no rack type has it, and otherwise the first free one of "name 2", "name 3" and so on.
std::string freeTypeName(const Design& design, const std::string& name);
/// Copies the first rack's type and gives the racks the copy, whose name it returns.
std::string makeOwnType(Design& design, const RackNumbers& racks);

/// Refuses a name that is not there.
RackType& rackTypeNamed(Design& design, std::string_view name);
/// Replaces the type's dimensions, limits and name. If the width changes, racks in a row close up or spread out.
void replaceRackType(Design& design, const std::string& name, RackType type);
/// Refuses a type that racks still have.
void deleteRackType(Design& design, const std::string& name);

/// Returns the free position nearest to `u` for a device of `heightU`, treating the slot named `ignoring` as empty.
/// Refuses a full rack.
int nearestFreeU(const RackType& type, const Catalog& parts, int u, int heightU, std::string_view ignoring = {});
/// A switch takes the role of the type's other switches, or else is a leaf. Gives the slot's name.
std::string addSlot(Design& design, const std::string& type, const std::string& part, int u, const Catalog& shipped);
void moveSlot(Design& design, const std::string& type, const std::string& slot, int u);
void removeSlot(Design& design, const std::string& type, const std::string& slot);
/// Renames the slot after its role, and gives the new name.
std::string setSlotRole(Design& design, const std::string& type, const std::string& slot, Role role, Network network);

/// Planes count from 1; 0 leaves the switch to its rack's plane.
void setSlotPlane(Design& design, const std::string& type, const std::string& slot, int plane);

} // namespace fabricscape
