#include "model/edit/copy_edits.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/design/rack_load.h"
#include "model/edit/floor_edits.h"
#include "model/edit/free_floor.h"
#include "model/edit/link_edits.h"
#include "model/edit/type_edits.h"

#include "model/site/pathways.h"
#include "model/site/plant_plan.h"
#include <set>
#include <utility>

namespace fabricscape {
namespace {

Groups keyAt(Groups groups, Scope scope)
{
    return scope == Scope::Pod ? Groups{groups.pod} : groups;
}

/// Whether the copy has all the racks of each of its pods or units.
bool holdsWholeGroups(const Design& design, const Design& copy, Scope scope)
{
    std::map<Groups, int> missing;
    for (const Row& row : copy.rows) {
        if ((scope == Scope::Pod ? row.groups.pod : row.groups.unit) == 0)
            return false;
        missing[keyAt(row.groups, scope)] -= row.racks;
    }
    for (const Row& row : design.rows)
        if (const auto group = missing.find(keyAt(row.groups, scope)); group != missing.end())
            group->second += row.racks;
    return std::ranges::all_of(missing, [](const auto& entry) { return entry.second <= 0; });
}

void requireRoomFor(const Design& design, const Design& copy, int copies)
{
    const double gpus = countGpus(design) + 1.0 * copies * countGpus(copy);
    if (gpus > limits::gpus)
        refuse("{} would be over the limit of {}", counted(gpus, "GPU"), formatCount(limits::gpus));
    if (1.0 * copies * placeRacks(copy).size() > limits::racks)
        refuse("that is over the limit of {} racks", formatCount(limits::racks));
}

/// Returns the offset between copies in a line. `usualStep` gives the default spacing along each axis.
Point stepAlongLine(const Repetition& repetition, Point usualStep)
{
    const Point step = repetition.pitchM > 0 ? Point{repetition.pitchM, repetition.pitchM} : usualStep;
    switch (repetition.direction.value_or(Side::East)) {
    case Side::West: return {-step.xM, 0};
    case Side::North: return {0, -step.yM};
    case Side::South: return {0, step.yM};
    case Side::East: break;
    }
    return {step.xM, 0};
}

/// Adds the trays moved by `by`, except where one runs already.
void copyTrays(Design& design, std::vector<Tray> trays, Point by)
{
    for (Tray& tray : trays) {
        tray.from = tray.from + by;
        tray.to = tray.to + by;
    }
    std::erase_if(trays, [&](const Tray& tray) {
        return std::ranges::any_of(design.trays,
                                   [&](const Tray& other) { return other.from == tray.from && other.to == tray.to; });
    });
    appendTrays(design, std::move(trays));
}

/// The coolant units and feeds that serve only these racks, which are in order.
std::vector<PlantUnit> plantOf(const Design& design, const RackNumbers& racks)
{
    const Racks all = placeRacks(design);
    std::vector<PlantUnit> plant;
    for (PlantUnit unit : design.plant) {
        RackNumbers served;
        for (const RackId rack : racksIn(all, unit.racks))
            served.push_back(all[rack].number);
        unit.racks = rangesOf(served);
        if (!served.empty() && std::ranges::includes(racks, served))
            plant.push_back(std::move(unit));
    }
    return plant;
}

/// Adds the plant of the `originals`, moved by `by`, to serve their `copies`.
void copyPlant(Design& design, std::vector<PlantUnit> plant, Point by, const RackNumbers& originals,
               const RackNumbers& copies)
{
    std::array nextNumbers{nextPlantNumber(design, PlantKind::CoolantUnit),
                           nextPlantNumber(design, PlantKind::PowerFeed)};
    const auto copyOfRack = [&](int number) {
        return copies[std::ranges::lower_bound(originals, number) - originals.begin()];
    };
    for (PlantUnit& unit : plant) {
        unit.number = nextNumbers[indexOf(unit.kind)]++;
        unit.bounds = unit.bounds.moved(by);
        for (auto& range : unit.racks)
            range = {copyOfRack(range.first), copyOfRack(range.second)};
        design.plant.push_back(std::move(unit));
    }
}

/// Gives ungrouped originals a group of their own first, so that they and their copies are alike.
Design groupedCopy(Design& design, const RackNumbers& racks, Scope as)
{
    const Racks chosen = chosenRacks(design, racks);
    if (as != Scope::Rack && std::ranges::all_of(chosen, [&](const Rack& rack) {
            return (as == Scope::Pod ? rack.groups.pod : rack.groups.unit) == 0;
        }))
        groupRacks(design, racks, as);
    return copyOf(design, racks);
}

} // namespace

Design copyOf(const Design& design, const RackNumbers& racks)
{
    Design copy{.rackTypes = design.rackTypes,
                .addedLinks = design.addedLinks,
                .linkChanges = design.linkChanges,
                .parts = design.parts};
    setRacks(copy, chosenRacks(design, racks));
    std::erase_if(copy.rackTypes,
                  [&](const RackType& type) { return std::ranges::count(copy.rows, type.name, &Row::type) == 0; });
    forgetLinkEdits(copy,
                    [&](std::string_view end) { return !std::ranges::binary_search(racks, rackNumberOfEnd(end)); });
    return copy;
}

Scope naturalCopyScope(const Design& design, const Design& copy)
{
    std::set<Role> roles;
    for (const RackType& type : copy.rackTypes)
        for (const Slot& slot : type.slots)
            roles.insert(slot.role);
    const bool hasServersAndLeaves = roles.contains(Role::Server) && roles.contains(Role::Leaf);
    if (holdsWholeGroups(design, copy, Scope::Pod) || (hasServersAndLeaves && roles.contains(Role::Spine)))
        return Scope::Pod;
    return holdsWholeGroups(design, copy, Scope::Unit) || (hasServersAndLeaves && copy.rackTypes.size() > 1)
               ? Scope::Unit
               : Scope::Rack;
}

RackNumbers paste(Design& design, const Design& copy, Point corner, Scope as)
{
    std::map<std::string, std::string> typeNames;
    for (const RackType& type : copy.rackTypes)
        typeNames[lowercase(type.name)] = adoptRackType(design, type, copy.parts);
    int nextPod = 1;
    std::map<int, int> lastUnitOfPod;
    for (const Row& row : design.rows) {
        nextPod = std::max(nextPod, row.groups.pod + 1);
        lastUnitOfPod[row.groups.pod] = std::max(lastUnitOfPod[row.groups.pod], row.groups.unit);
    }

    const Point by = corner - boundsOf(placeRacks(copy)).corner();
    const bool hasPods = std::ranges::any_of(copy.rows, [](const Row& row) { return row.groups.pod > 0; });
    std::map<Groups, int> newGroups;
    std::map<int, int> newNumbers;
    int next = nextRackNumber(design);
    RackNumbers numbers;
    for (Row row : copy.rows) {
        for (int rack = 0; rack < row.racks; ++rack)
            numbers.push_back(newNumbers[row.firstRack + rack] = next + rack);
        row.firstRack = std::exchange(next, next + row.racks);
        row.type = typeNames[lowercase(row.type)];
        row.corner = row.corner + by;
        if (int& fresh = newGroups[keyAt(row.groups, as)]; as == Scope::Unit)
            row.groups.unit = fresh = fresh > 0 ? fresh : ++lastUnitOfPod[row.groups.pod];
        else if (as == Scope::Pod &&
                 (row.groups.pod > 0 || !hasPods)) // Cores copied along with pods stay outside them.
            row.groups.pod = fresh = fresh > 0 ? fresh : nextPod++;
        design.rows.push_back(row);
    }

    const auto renamed = [&](const std::string& end) {
        return rackName(newNumbers[rackNumberOfEnd(end)]) + end.substr(std::min(end.find('-'), end.size()));
    };
    for (const AddedLink& link : copy.addedLinks)
        design.addedLinks.push_back({renamed(link.from), renamed(link.to), link.gbps});
    for (LinkChange change : copy.linkChanges) {
        change.link = renamed(change.link);
        design.linkChanges.push_back(change);
    }
    return numbers;
}

RackNumbers repeatRacks(Design& design, const RackNumbers& racks, const Repetition& repetition)
{
    const Box original = boundsOf(chosenRacks(design, racks));
    const Design copy = groupedCopy(design, racks, repetition.as);
    requireRoomFor(design, copy, repetition.copies);
    // A single row is repeated as the next row, and a single rack as the next rack.
    const bool isOneRow = original.depthM < standard::rowPitchM && racks.size() > 1;
    const double aisleM = standard::rowPitchM - RackType().depthM;
    const Point step =
        racks.size() == 1
            ? Point{original.widthM, original.depthM + aisleM}
            : snapped({original.widthM + standard::crossAisleM, original.depthM + (isOneRow ? aisleM : 2 * aisleM)});
    const HallId hall = hallAt(design, original.center());
    const double eastM = hall.valid() ? design.halls[hall.index()].bounds.rightM()
                                      : original.xM + std::ceil(std::sqrt(repetition.copies + 1)) * step.xM;
    // Lines of copies start as far west as the hall allows, so that a copy of a copy fills the next line from its
    // start.
    const int west = isOneRow || !hall.valid()
                         ? 0
                         : static_cast<int>((original.xM - design.halls[hall.index()].bounds.xM) / step.xM);
    const int columns = isOneRow ? 1 : west + std::max(1, static_cast<int>((eastM - original.rightM()) / step.xM) + 1);

    // A pod's own cross trays go with it.
    std::vector<Tray> trays = design.trays;
    std::erase_if(trays, [&](const Tray& tray) {
        return repetition.as != Scope::Pod ||
               !original.grown(standard::crossAisleM).contains(Box::between(tray.from, tray.to));
    });
    const BoxIndex taken = takenFloor(design);
    const Point lineStep = stepAlongLine(repetition, step);
    RackNumbers added;
    Box last = original;
    for (int place = west + 1, made = 0; made < repetition.copies; ++place) {
        const int line = place / columns;
        last = original.moved(repetition.direction ? Point{(made + 1) * lineStep.xM, (made + 1) * lineStep.yM}
                                                   : Point{(place % columns - west) * step.xM, line * step.yM});
        if (repetition.direction || !taken.anyOverlaps(last)) {
            const RackNumbers pasted = paste(design, copy, last.corner(), repetition.as);
            // Copies of one row face each other in pairs.
            if (isOneRow && last.yM != original.yM && made % 2 == 0 && copy.rows.front().facing != Facing::Unstated)
                turnRacksAround(design, pasted);
            added.insert(added.end(), pasted.begin(), pasted.end());
            copyTrays(design, trays, last.corner() - original.corner());
            ++made;
        }
    }
    if (hall.valid() && repetition.enlargesHall)
        if (Box& walls = design.halls[hall.index()].bounds; last.bottomM() > walls.bottomM())
            walls.depthM = roundedToMillimeter(last.bottomM() + standard::crossAisleM - walls.yM);
    return added;
}

void repeatHall(Design& design, HallId hall, const Repetition& repetition)
{
    if (design.halls.size() + repetition.copies > limits::halls)
        refuse("that is over the limit of {} halls", formatCount(limits::halls));
    Hall original = design.halls[hall.index()];
    if (1.0 * original.keepOuts.size() * repetition.copies > limits::keepOuts)
        refuse("that is over the limit of {} keep-outs", formatCount(limits::keepOuts));
    for (KeepOut& keepOut : original.keepOuts)
        keepOut.number = 0;
    const RackNumbers racks = racksInHall(design, hall);
    const Scope as = racks.empty() ? Scope::Rack : naturalCopyScope(design, copyOf(design, racks));
    const Design copy = groupedCopy(design, racks, as);
    requireRoomFor(design, copy, repetition.copies);
    std::vector<Tray> trays = design.trays;
    std::erase_if(trays, [&](const Tray& tray) { return !original.bounds.contains(Box::between(tray.from, tray.to)); });
    const std::vector<PlantUnit> plant = plantOf(design, racks);

    const double streetM = Buildings().streetM;
    const Point step = snapped({original.bounds.widthM + streetM, original.bounds.depthM + streetM});
    const Point lineStep = stepAlongLine(repetition, step);
    const int columns = static_cast<int>(std::ceil(std::sqrt(repetition.copies + 1)));
    for (int place = 1, made = 0; made < repetition.copies; ++place) {
        const int line = place / columns;
        const Point by = repetition.direction ? Point{place * lineStep.xM, place * lineStep.yM}
                                              : Point{place % columns * step.xM, line * step.yM};
        const Box bounds = original.bounds.moved(by);
        const auto inTheWay =
            std::ranges::find_if(design.halls, [&](const Hall& other) { return other.bounds.overlaps(bounds); });
        if (inTheWay != design.halls.end() && repetition.direction)
            refuse("a copy would overlap {}; choose another pitch or direction", inTheWay->name);
        if (inTheWay != design.halls.end())
            continue;
        original.name = nextHallName(design, original.name);
        design.halls[addHall(design, bounds).index()] = {original.name, bounds, original.powerLimitW, original.keepOuts,
                                                         original.floorLoadPa};
        copyTrays(design, trays, by);
        if (!racks.empty())
            copyPlant(design, plant, by, racks, paste(design, copy, boundsOf(placeRacks(copy)).corner() + by, as));
        ++made;
    }
    numberKeepOuts(design);
    if (!racks.empty())
        growOverfullTrays(design);
}

FixtureNames repeatKeepOuts(Design& design, const FixtureNames& names, const Repetition& repetition)
{
    const std::vector<KeepOut> originals = keepOutsNamed(design, names);
    if (originals.empty())
        refuse("select racks, a hall or keep-outs to copy");
    if (1.0 * originals.size() * repetition.copies > limits::keepOuts)
        refuse("that is over the limit of {} keep-outs", formatCount(limits::keepOuts));
    Box all = originals.front().bounds;
    for (const KeepOut& keepOut : originals)
        all = all.united(keepOut.bounds);
    const Point step =
        stepAlongLine(repetition, {all.widthM + standard::crossAisleM, all.depthM + standard::crossAisleM});
    std::vector<KeepOut> copies;
    for (int copy = 1; copy <= repetition.copies; ++copy)
        for (const KeepOut& keepOut : originals)
            copies.push_back({keepOut.bounds.moved({copy * step.xM, copy * step.yM}), keepOut.kind});
    return addKeepOuts(design, std::move(copies));
}

} // namespace fabricscape
