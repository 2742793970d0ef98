#include "model/design/built_ins.h"

#include "model/design/rack_load.h"

namespace fabricscape {
namespace {

std::vector<bool> unitsOfSlots(const RackType& type, const Catalog& parts)
{
    std::vector<bool> isTaken(type.heightU + 1);
    for (const Slot& slot : type.slots)
        for (int u = slot.u; u < slot.u + heightOf(slot, parts) && u <= type.heightU; ++u)
            isTaken[u] = true;
    return isTaken;
}

} // namespace

std::vector<BuiltIn> builtInsOf(const RackType& type, const Catalog& parts)
{
    int trays = 0;
    int shelves = 0;
    int managers = 0;
    for (const auto& [id, count] : systemsIn(type, parts)) {
        trays += count * parts.systems[id].scaleUpTrays;
        shelves += count * parts.systems[id].inside.powerShelves;
        managers += count * parts.systems[id].inside.managementSwitches;
    }
    int lowestU = type.heightU;
    int highestU = 0;
    for (const Slot& slot : type.slots) {
        if (slot.role == Role::Server) {
            lowestU = std::min(lowestU, slot.u);
            highestU = std::max(highestU, slot.u);
        }
    }
    std::vector<bool> isTaken = unitsOfSlots(type, parts);
    std::vector<BuiltIn> builtIns;
    // Returns how many parts found no free unit.
    const auto place = [&](BuiltInKind kind, int count, int fromU, int step) {
        for (int u = fromU; count > 0 && u >= 1 && u <= type.heightU; u += step) {
            if (!isTaken[u]) {
                isTaken[u] = true;
                builtIns.push_back({kind, u});
                --count;
            }
        }
        return count;
    };
    place(BuiltInKind::SwitchTray, trays, lowestU, 1);
    const int shelvesLeft = place(BuiltInKind::PowerShelf, shelves / 2, lowestU, -1);
    place(BuiltInKind::PowerShelf, shelves - shelves / 2 + shelvesLeft, highestU, 1);
    place(BuiltInKind::ManagementSwitch, managers, highestU, 1);
    return builtIns;
}

std::vector<bool> takenUnitsOf(const RackType& type, const Catalog& parts)
{
    std::vector<bool> isTaken = unitsOfSlots(type, parts);
    for (const BuiltIn& builtIn : builtInsOf(type, parts))
        isTaken[builtIn.u] = true;
    return isTaken;
}

} // namespace fabricscape
