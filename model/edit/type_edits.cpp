#include "model/edit/type_edits.h"

#include "model/base/arithmetic.h"
#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/design/added_scale_up.h"
#include "model/design/built_ins.h"
#include "model/design/rack_load.h"
#include "model/edit/link_edits.h"
#include "model/parts/system_inside.h"
#include "model/recipe/rack_fit.h"
#include "model/recipe/recipe.h"

namespace fabricscape {
namespace {

Slot& slotNamed(RackType& type, std::string_view name)
{
    const auto found = std::ranges::find(type.slots, name, &Slot::name);
    if (found == type.slots.end())
        refuse("{} has no device {}", type.name, inQuotes(name));
    return *found;
}

std::string freeSlotName(const RackType& type, Role role, Network network)
{
    for (int number = 1;; ++number)
        if (std::string name = slotName(role, network, number);
            std::ranges::none_of(type.slots, [&](const Slot& slot) { return sameLetters(slot.name, name); }))
            return name;
}

RackType filledRack(RackType type, const SwitchPart& part, Role role, int count)
{
    for (int index = 0; index < count; ++index)
        type.slots.push_back({slotName(role, Network::Compute, index + 1), part.id, 1 + index * part.heightU, role});
    return type;
}

/// Returns a rack of the system, filled as the planner would fill it. Empty if the system fits in no rack.
std::optional<RackType> readyRackOf(const SystemPart& system, const Catalog& parts)
{
    RackType type = bareRackFor(system, usualRackPowerW(system, parts));
    const RackShare room = emptyRackFor(system, type.powerLimitW);
    if (system.gpusPerServer == 0 || howManyFit(shareOf(system, parts) * system.serversPerSystem, room) == 0)
        return std::nullopt;
    int servers = std::min(serversThatFit(system, room, parts), type.heightU);
    if (system.isTorusPod())
        servers = std::min(servers, divideUp(insideOf(system).gpus, system.gpusPerServer));
    const AddedScaleUp added = addedScaleUpOf(system, parts, serversPerAssembly(system));
    type.powerLimitW += std::ceil(servers * added.powerW / 1000) * 1000;
    addServers(type, system, servers, static_cast<int>(servers * added.heightU));
    return type;
}

/// Forgets the links edited by hand at that slot of every rack of the type.
void forgetLinksAt(Design& design, const RackType& type, const std::string& slot)
{
    const Racks racks = placeRacks(design);
    forgetLinkEdits(design, [&](std::string_view end) {
        const RackId rack = findRack(racks, rackNumberOfEnd(end));
        const std::string_view device = end.substr(0, end.rfind(':'));
        return rack.valid() && &design.rackTypes[racks[rack].type.index()] == &type &&
               sameLetters(device.substr(device.find('-') + 1), slot);
    });
}

} // namespace

std::vector<RackType> offeredRackTypes(const Design& design, const Catalog& shipped)
{
    std::vector<RackType> types;
    const Catalog parts = design.parts.withDevicesOf(shipped);
    for (const SystemPart& system : parts.systems)
        if (std::optional<RackType> type = readyRackOf(system, design.parts.media.empty() ? shipped : parts))
            types.push_back(std::move(*type));
    const SwitchPart& part = design.parts.switches.empty() || design.parts.switches.front().switchesCircuits
                                 ? shipped.switchPart("qm9700")
                                 : design.parts.switches.front();
    const int most = switchesPerRack(part, shipped);
    const int rails =
        std::max(1, (design.parts.systems.empty() ? SystemPart() : design.parts.systems.front()).adapters());
    for (const Role role : {Role::Leaf, Role::Spine, Role::Core})
        types.push_back(filledRack({.name = capitalized(nameOf(role)) + " rack",
                                    .widthM = standard::networkRackWidthM,
                                    .powerLimitW = standard::networkRackPowerW},
                                   part, role, role == Role::Leaf ? std::min(rails, most) : most));
    types.push_back(scaleUpSwitchRack());
    std::vector<RackType> offered;
    for (const RackType& own : design.rackTypes) {
        if (const auto common =
                std::ranges::find_if(types, [&](const RackType& type) { return sameLetters(type.name, own.name); });
            common != types.end())
            *common = own;
        else
            offered.push_back(own);
    }
    offered.insert(offered.end(), types.begin(), types.end());
    return offered;
}

std::string freeTypeName(const Design& design, const std::string& name)
{
    std::string free = name;
    for (int number = 2; design.findRackType(free); ++number)
        free = fmt::format("{} {}", name, number);
    return free;
}

std::string adoptRackType(Design& design, RackType type, const Catalog& parts)
{
    for (const RackType& known : design.rackTypes) {
        RackType renamed = type;
        renamed.name = known.name;
        if (known.name.starts_with(type.name) && known == renamed)
            return known.name;
    }
    for (const Slot& slot : type.slots)
        design.parts.adopt(parts, slot.part);
    type.name = freeTypeName(design, type.name);
    return design.rackTypes.emplace_back(std::move(type)).name;
}

std::string makeOwnType(Design& design, const RackNumbers& racks)
{
    const Racks chosen = chosenRacks(design, racks);
    if (chosen.empty())
        refuse("select a rack first");
    RackType type = design.rackTypes[chosen.front().type.index()];
    type.name = freeTypeName(design, fmt::format("{} ({})", type.name, rackName(chosen.front().number)));
    design.rackTypes.push_back(type);
    setRackType(design, racks, type.name);
    return type.name;
}

RackType& rackTypeNamed(Design& design, std::string_view name)
{
    const RackType* type = design.findRackType(name);
    if (!type)
        refuse("there is no rack type {}", inQuotes(name));
    return design.rackTypes[type - design.rackTypes.data()];
}

void replaceRackType(Design& design, const std::string& name, RackType type)
{
    for (Row& row : design.rows)
        if (sameLetters(row.type, name))
            row.type = type.name;
    rackTypeNamed(design, name) = std::move(type);
}

void deleteRackType(Design& design, const std::string& name)
{
    if (std::ranges::any_of(design.rows, [&](const Row& row) { return sameLetters(row.type, name); }))
        refuse("racks on the floor still have the type {}; delete them first", inQuotes(name));
    std::erase_if(design.rackTypes, [&](const RackType& type) { return sameLetters(type.name, name); });
}

int nearestFreeU(const RackType& type, const Catalog& parts, int u, int heightU, std::string_view ignoring)
{
    std::vector<bool> isTaken = takenUnitsOf(type, parts);
    for (const Slot& slot : type.slots)
        for (int unit = slot.u; slot.name == ignoring && unit < slot.u + heightOf(slot, parts) && unit <= type.heightU;
             ++unit)
            isTaken[unit] = false;
    int best = 0;
    for (int bottom = 1; bottom + heightU - 1 <= type.heightU; ++bottom) {
        const bool isFree = std::none_of(isTaken.begin() + bottom, isTaken.begin() + bottom + heightU, std::identity());
        if (isFree && (best == 0 || std::abs(bottom - u) < std::abs(best - u)))
            best = bottom;
    }
    if (best == 0)
        refuse("{} has no {} U free in one piece", type.name, heightU);
    return best;
}

std::string addSlot(Design& design, const std::string& type, const std::string& part, int u, const Catalog& shipped)
{
    design.parts.adopt(shipped, part);
    RackType& rack = rackTypeNamed(design, type);
    Slot slot{.part = part};
    if (!design.parts.findSystem(part).valid()) {
        const auto other =
            std::ranges::find_if(rack.slots, [](const Slot& known) { return known.role != Role::Server; });
        std::tie(slot.role, slot.network) = other == rack.slots.end() ? std::pair(Role::Leaf, Network::Compute)
                                                                      : std::pair(other->role, other->network);
    }
    slot.name = freeSlotName(rack, slot.role, slot.network);
    slot.u = nearestFreeU(rack, design.parts, u, heightOf(slot, design.parts));
    return rack.slots.emplace_back(slot).name;
}

void moveSlot(Design& design, const std::string& type, const std::string& slot, int u)
{
    RackType& rack = rackTypeNamed(design, type);
    Slot& moved = slotNamed(rack, slot);
    moved.u = nearestFreeU(rack, design.parts, u, heightOf(moved, design.parts), slot);
}

void removeSlot(Design& design, const std::string& type, const std::string& slot)
{
    RackType& rack = rackTypeNamed(design, type);
    forgetLinksAt(design, rack, slot);
    std::erase_if(rack.slots, [&](const Slot& known) { return known.name == slot; });
}

std::string setSlotRole(Design& design, const std::string& type, const std::string& slot, Role role, Network network)
{
    RackType& rack = rackTypeNamed(design, type);
    Slot& changed = slotNamed(rack, slot);
    if (changed.role != role || changed.network != network) {
        forgetLinksAt(design, rack, slot);
        changed = {freeSlotName(rack, role, network), changed.part, changed.u, role, network, false, changed.plane};
    }
    return changed.name;
}

void setSlotPlane(Design& design, const std::string& type, const std::string& slot, int plane)
{
    slotNamed(rackTypeNamed(design, type), slot).plane = plane;
}

} // namespace fabricscape
