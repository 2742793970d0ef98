#include "model/design/design.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/design/build_phases.h"
#include "model/design/rack_load.h"

#include <set>

namespace fabricscape {
namespace {

template <class Named>
void requireDistinctNames(const std::vector<Named>& items, std::string_view path)
{
    std::set<std::string> seen;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (items[index].name.empty())
            refuse("{}[{}]: it needs a name", path, index);
        if (!seen.insert(lowercase(items[index].name)).second)
            refuse("{}[{}]: the name {} is already taken", path, index, inQuotes(items[index].name));
    }
}

void requireAtMost(double count, double limit, std::string_view things)
{
    if (count > limit)
        refuse("{} {} are over the limit of {}", formatCount(count), things, formatCount(limit));
}

void requireOnFloor(Point point, std::string_view what)
{
    if (!(std::abs(point.xM) <= limits::coordinateM && std::abs(point.yM) <= limits::coordinateM))
        refuse("{} lies more than the limit of {} from the origin", what, formatLength(limits::coordinateM));
}

void requireArea(const Box& box, std::string_view what)
{
    if (!(std::min(box.widthM, box.depthM) >= limits::smallestExtentM &&
          std::max(box.widthM, box.depthM) <= 2 * limits::coordinateM))
        refuse("{} must measure from {} to {} each way", what, formatLength(limits::smallestExtentM),
               formatLength(2 * limits::coordinateM));
}

template <class Number>
void requireDistinctNumbers(std::vector<Number> numbers, std::string_view things)
{
    std::ranges::sort(numbers);
    if (std::ranges::adjacent_find(numbers) != numbers.end())
        refuse("two {} have the same number", things);
}

void validateHalls(const std::vector<Hall>& halls)
{
    std::vector<int> numbers;
    for (const Hall& hall : halls) {
        requireOnFloor(hall.bounds.corner(), hall.name);
        requireOnFloor(hall.bounds.farCorner(), hall.name);
        requireArea(hall.bounds, hall.name);
        for (const KeepOut& keepOut : hall.keepOuts) {
            requireOnFloor(keepOut.bounds.corner(), "a keep-out area");
            requireArea(keepOut.bounds, "a keep-out area");
            numbers.push_back(keepOut.number);
        }
    }
    requireAtMost(numbers.size(), limits::keepOuts, "keep-out areas");
    requireDistinctNumbers(std::move(numbers), "keep-out areas");
}

void validatePlant(const std::vector<PlantUnit>& plant)
{
    requireAtMost(plant.size(), limits::plantUnits, "coolant units and power feeds");
    std::vector<std::pair<PlantKind, int>> numbers;
    double served = 0;
    for (const PlantUnit& unit : plant) {
        requireOnFloor(unit.bounds.corner(), "a coolant unit or power feed");
        requireArea(unit.bounds, "a coolant unit or power feed");
        numbers.emplace_back(unit.kind, unit.number);
        for (const auto& [first, last] : unit.racks)
            served += std::clamp(last - first + 1, 1, limits::racks);
    }
    requireAtMost(served, limits::servedRacks, "racks named by coolant units and power feeds");
    requireDistinctNumbers(std::move(numbers), "coolant units or power feeds");
}

void validateDimensionLines(const std::vector<DimensionLine>& lines)
{
    requireAtMost(lines.size(), limits::dimensionLines, "dimension lines");
    std::vector<int> numbers;
    for (const DimensionLine& line : lines) {
        requireOnFloor(line.from, "a dimension line");
        requireOnFloor(line.to, "a dimension line");
        numbers.push_back(line.number);
    }
    requireDistinctNumbers(std::move(numbers), "dimension lines");
}

void validateRackType(const RackType& type, const Catalog& parts)
{
    requireDistinctNames(type.slots, "slots");
    for (const Slot& slot : type.slots) {
        if (slot.name.find(':') != std::string::npos)
            refuse("the slot name {} has a colon, which separates a device from its port", inQuotes(slot.name));
        if (slot.role == Role::Server ? !parts.findSystem(slot.part).valid() : !parts.findSwitch(slot.part).valid())
            refuse("slot {} is a {}, but the design's parts have no {} {}", slot.name, nameOf(slot.role),
                   slot.role == Role::Server ? "system" : "switch", inQuotes(slot.part));
    }
}

void validateRows(const Design& design)
{
    std::map<std::string, std::pair<const RackType*, RackLoad>> types;
    for (const RackType& type : design.rackTypes)
        types[lowercase(type.name)] = {&type, loadOf(type, design.parts)};
    std::vector<std::pair<int, int>> numbers;
    double racks = 0;
    double gpus = 0;
    double devices = 0;
    double cages = 0;
    for (const Row& row : design.rows) {
        const auto found = types.find(lowercase(row.type));
        if (found == types.end())
            refuse("rows[{}].type: there is no rack type {}", numbers.size(), inQuotes(row.type));
        const auto& [type, load] = found->second;
        numbers.emplace_back(row.firstRack, row.firstRack + row.racks);
        racks += row.racks;
        gpus += 1.0 * row.racks * load.gpus;
        devices += 1.0 * row.racks * type->slots.size();
        cages += 1.0 * row.racks * load.cages;
    }
    requireAtMost(gpus, limits::gpus, "GPUs");
    requireAtMost(racks, limits::racks, "racks");
    requireAtMost(devices, limits::devices, "devices");
    requireAtMost(cages, limits::cages, "cages");
    for (const Row& row : design.rows) {
        const double lengthM = (row.racks - 1) * types[lowercase(row.type)].first->widthM;
        if (const Facing usual = frontOf({}, row.direction);
            row.facing != Facing::Unstated && row.facing != usual && row.facing != opposite(usual))
            refuse("rows: the row from rack {} runs {}, so its racks cannot face {}", row.firstRack,
                   nameOf(row.direction), nameOf(row.facing));
        requireOnFloor(row.corner, "a row");
        requireOnFloor(row.corner + (row.direction == Direction::East ? Point{lengthM, 0} : Point{0, lengthM}),
                       "a row");
    }
    std::ranges::sort(numbers);
    for (std::size_t index = 1; index < numbers.size(); ++index)
        if (numbers[index].first < numbers[index - 1].second)
            refuse("rows: two rows both hold rack {}", numbers[index].first);
    if (!numbers.empty() && numbers.back().second - 1 > limits::rackNumber)
        refuse("rows: rack numbers end at {}", formatCount(limits::rackNumber));
}

auto floorOf(const Design& design)
{
    return std::tie(design.halls, design.rackTypes, design.rows, design.trays, design.addedLinks, design.linkChanges,
                    design.adapterPorts);
}

Catalog withoutPricesOrPower(Catalog parts)
{
    const auto blank = [](Part& part) { part = {part.id}; };
    std::ranges::for_each(parts.systems, blank);
    std::ranges::for_each(parts.switches, blank);
    for (SystemPart& system : parts.systems)
        system.inside.chipCostUsd.reset();
    return {parts.systems, parts.switches, {}, {}, parts.algorithms};
}

void validateLayer(const Layer& layer)
{
    if ((layer.pattern == Pattern::Torus) != (layer.network == Network::ScaleUp) ||
        (layer.pattern == Pattern::Torus && (layer.from != Role::Server || layer.to == Role::Server)))
        refuse(
            "the torus pattern and the scale-up network go together, from servers to the role of the circuit switches");
    if (layer.pattern == Pattern::Torus)
        return;
    if (layer.pattern == Pattern::AllPairs || layer.pattern == Pattern::Ring || layer.pattern == Pattern::Dragonfly) {
        if (layer.from != layer.to || layer.from == Role::Server)
            refuse("all pairs, ring and dragonfly join switches of one role to each other");
        return;
    }
    if (layer.planes > 1 && layer.network != Network::Compute)
        refuse("only the compute network has planes");
    if (layer.to <= layer.from)
        refuse("it must lead to a higher tier, not from {} to {}", nameOf(layer.from), nameOf(layer.to));
    const bool forServers = layer.pattern == Pattern::Rail || layer.pattern == Pattern::InOrder;
    if (forServers != (layer.from == Role::Server))
        refuse("servers are wired by rail or in order, and switches as a full mesh or striped");
}

void validateOptions(const Design& design)
{
    requireAtMost(design.options.size(), limits::options, "options");
    requireDistinctNames(design.options, "options");
    for (const Option& option : design.options) {
        if (findOption(design, option.name) != option)
            refuse("an option cannot be named {}", inQuotes(option.name));
        if (option.design)
            within("option " + inQuotes(option.name), [&] {
                option.design->options.empty() ? validate(*option.design) : refuse("its design has options of its own");
            });
    }
    for (const Scene& scene : design.scenes)
        for (const std::string& name : {scene.choice.option, scene.choice.against})
            if (!name.empty() && !findOption(design, name))
                refuse("scene {} shows the option {}, which the design does not have", inQuotes(scene.name),
                       inQuotes(name));
}

} // namespace

std::string pluralOf(Role role)
{
    return role == Role::Leaf ? "leaves" : spoken(nameOf(role)) + "s";
}

std::string countedRole(double count, Role role)
{
    return counted(count, spoken(nameOf(role)), pluralOf(role));
}

std::string slotName(Role role, Network network, int number)
{
    return fmt::format("{}{}{}", network == Network::Compute ? "" : std::string(nameOf(network)) + "-", nameOf(role),
                       number);
}

std::string usualLayerName(const Layer& layer)
{
    const std::string prefix = layer.network == Network::Compute ? "" : spoken(nameOf(layer.network)) + ": ";
    return capitalized(prefix + spoken(nameOf(layer.from)) + " to " + spoken(nameOf(layer.to)));
}

bool FloorPlan::operator==(const FloorPlan& other) const
{
    const auto same = [](const auto& a, const auto& b) { return a == b || (a && b && *a == *b); };
    return corner == other.corner && cornerInCad == other.cornerInCad && widthM == other.widthM &&
           same(imageBase64, other.imageBase64) && same(drawing, other.drawing);
}

const RackType* Design::findRackType(std::string_view typeName) const
{
    return findByName(rackTypes, typeName);
}

void validate(const Design& design)
{
    within("parts", [&] { validate(design.parts); });
    requireAtMost(design.halls.size(), limits::halls, "halls");
    requireAtMost(design.trays.size(), limits::trays, "trays and ducts");
    requireAtMost(design.layers.size(), limits::layers, "layers");
    requireAtMost(design.rackTypes.size(), limits::rackTypes, "rack types");
    requireAtMost(design.jobs.size(), limits::jobs, "jobs");
    requireDistinctNames(design.jobs, "jobs");
    requireAtMost(design.scenarios.size(), limits::scenarios, "scenarios");
    requireDistinctNames(design.scenarios, "scenarios");
    requireAtMost(design.scenes.size(), limits::scenes, "scenes");
    validateOptions(design);
    requireDistinctNames(design.scenes, "scenes");
    for (const Scene& scene : design.scenes)
        if (!scene.phase.empty() && !sameWord(scene.phase, "compute"))
            within("the phase of scene " + inQuotes(scene.name), [&] { parseEnum<Axis>(scene.phase); });
    requireDistinctNames(design.halls, "halls");
    requireDistinctNames(design.rackTypes, "rack_types");
    requireDistinctNames(design.trays, "trays");
    requireDistinctNames(design.layers, "layers");
    validateHalls(design.halls);
    validatePlant(design.plant);
    validateDimensionLines(design.dimensionLines);
    for (const RackType& type : design.rackTypes)
        within("rack type " + inQuotes(type.name), [&] { validateRackType(type, design.parts); });
    validateRows(design);
    validateBuildPhases(design);
    if (design.floorPlan.exists()) {
        requireOnFloor(design.floorPlan.corner, "the floor plan");
        requireArea({0, 0, design.floorPlan.widthM, 1}, "the floor plan");
    }
    for (const Tray& tray : design.trays) {
        requireOnFloor(tray.from, tray.name);
        requireOnFloor(tray.to, tray.name);
        if ((tray.from.xM == tray.to.xM) == (tray.from.yM == tray.to.yM))
            refuse("{} {} must have some length, and run east to west or north to south", nameOf(tray.kind),
                   inQuotes(tray.name));
    }
    for (const Layer& layer : design.layers)
        within("layer " + inQuotes(layer.name), [&] { validateLayer(layer); });
    for (const AddedLink& link : design.addedLinks)
        if (!link.medium.empty())
            within("the medium of the link from " + inQuotes(link.from), [&] { parseEnum<MediumKind>(link.medium); });
    for (const LinkChange& change : design.linkChanges)
        if (!change.medium.empty())
            within("the medium of link " + inQuotes(change.link), [&] { parseEnum<MediumKind>(change.medium); });
}

void numberKeepOuts(Design& design)
{
    int last = 0;
    for (const Hall& hall : design.halls)
        for (const KeepOut& keepOut : hall.keepOuts)
            last = std::max(last, keepOut.number);
    for (Hall& hall : design.halls)
        for (KeepOut& keepOut : hall.keepOuts)
            keepOut.number = keepOut.number > 0 ? keepOut.number : ++last;
}

FabricProtocol protocolOf(const Design& design)
{
    if (design.protocol != FabricProtocol::Auto)
        return design.protocol;
    for (const RackType& type : design.rackTypes) {
        const auto leaf = std::ranges::find_if(
            type.slots, [](const Slot& slot) { return slot.role == Role::Leaf && slot.network == Network::Compute; });
        const auto hasType = [&](const Row& row) { return sameLetters(row.type, type.name); };
        if (leaf != type.slots.end() && std::ranges::any_of(design.rows, hasType))
            return design.parts.switchPart(leaf->part).usualProtocol;
    }
    return FabricProtocol::Auto;
}

bool sameDrawing(const Design& a, const Design& b)
{
    return floorOf(a) == floorOf(b) && a.layers == b.layers && a.plant == b.plant && a.parts == b.parts &&
           a.assumptions == b.assumptions && a.guesses == b.guesses && a.buildPhases == b.buildPhases;
}

bool haveTheSameLayers(const Design& a, const Design& b)
{
    const auto wiringOf = [](Layer layer) {
        layer.linearOptics = false;
        return layer;
    };
    return std::ranges::equal(a.layers, b.layers, {}, wiringOf, wiringOf);
}

bool sameForTraffic(const Design& a, const Design& b)
{
    const auto slackOf = [](const Design& design) {
        return std::tie(design.assumptions.trayRiseM, design.assumptions.traySlackM, design.assumptions.directSlackM);
    };
    return floorOf(a) == floorOf(b) && haveTheSameLayers(a, b) && slackOf(a) == slackOf(b) &&
           a.reliability.failover == b.reliability.failover && protocolOf(a) == protocolOf(b) &&
           withoutPricesOrPower(a.parts) == withoutPricesOrPower(b.parts);
}

int planesOf(const Design& design)
{
    int planes = design.adapterPorts;
    for (const Layer& layer : design.layers)
        if (layer.from == Role::Server && layer.network == Network::Compute)
            planes = std::max(planes, layer.planes);
    return planes;
}

int planesOfTrays(const Design& design)
{
    return std::max(planesOf(design), std::ranges::any_of(design.layers, &Layer::splitsPathways) ? 2 : 1);
}

} // namespace fabricscape
