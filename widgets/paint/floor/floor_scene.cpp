#include "widgets/paint/floor/floor_scene.h"

#include "model/base/quantity.h"
#include "model/design/rack_load.h"
#include "model/fabric/names.h"
#include "model/report/bill_words.h"
#include "widgets/paint/shown_snapshot.h"

#include "model/bill/plant_supply.h"
#include <fmt/format.h>

namespace fabricscape {
namespace {

constexpr std::size_t mostUnroutedDrawn = 24;

void sumLinks(const ShownSnapshot& snapshot, FloorScene& scene)
{
    const Cabling& cabling = snapshot.cluster->cabling;
    const LinkReader reader(snapshot);
    scene.bundles.resize(cabling.bundles.size());
    scene.segments.resize(cabling.trays.stops.size());
    IdVector<BundleId, float> allStrands(cabling.bundles.size(), 0);
    for (const LinkId link : cabling.cables.ids()) {
        const Cable& cable = cabling.cables[link];
        reader.addTo(scene.bundles[cable.bundle], link);
        allStrands[cable.bundle] += drawnStrandsOf(cable);
    }

    // Bundles that share a leg are summed first, so a long trunk is walked once rather than once a bundle.
    std::map<std::pair<StopId, StopId>, std::pair<LinkSummary, float>> byLeg;
    for (const BundleId id : cabling.bundles.ids()) {
        for (const Leg& leg : cabling.legsOf(id)) {
            auto& [summary, strands] = byLeg[std::minmax(leg.from, leg.to)];
            summary.add(scene.bundles[id]);
            strands += allStrands[id];
        }
        const Bundle& bundle = cabling.bundles[id];
        if (bundle.run == RunKind::Unrouted && scene.unrouted.size() < mostUnroutedDrawn)
            scene.unrouted.emplace_back(bundle.a, bundle.b);
        for (const RackId rack : {bundle.a, bundle.b})
            (bundle.run == RunKind::Direct ? scene.racks[rack].direct : scene.racks[rack].drop).add(scene.bundles[id]);
    }
    IdVector<SegmentId, float> segmentStrands(scene.segments.size(), 0);
    for (const auto& [ends, sums] : byLeg) {
        for (const SegmentId segment : Leg{ends.first, ends.second}.segments()) {
            scene.segments[segment].add(sums.first);
            scene.scale.strands = std::max(scene.scale.strands, segmentStrands[segment] += sums.second);
        }
    }
}

void markRacks(const ShownSnapshot& snapshot, FloorScene& scene)
{
    const Fabric& fabric = snapshot.cluster->fabric;
    for (const DeviceId id : fabric.devices.ids())
        scene.racks[fabric.devices[id].rack].domains.append(domainsOf(snapshot, id));
    for (const auto& [rack, assembly] : fabric.switchRacks)
        scene.racks[rack].domains = domainsOf(snapshot, fabric.gpus[fabric.assemblies[assembly].firstGpu].server);
    // An unfinished design has Problems for this; the marks are for what failures cut off.
    if (snapshot.healthy->timeS)
        for (const GpuId gpu : snapshot.traffic->cutOff)
            scene.racks[fabric.devices[fabric.gpus[gpu].server].rack].isCutOff = true;
    const std::vector<DeviceId>& dead = snapshot.damage->devices;
    for (const DeviceId device : dead) {
        const RackId rack = fabric.devices[device].rack;
        const auto deadInRack = std::ranges::lower_bound(dead, fabric.firstDevice[rack + 1]) -
                                std::ranges::lower_bound(dead, fabric.firstDevice[rack]);
        scene.racks[rack].isCutOff =
            scene.racks[rack].isCutOff || std::cmp_equal(deadInRack, fabric.devicesIn(rack).size());
    }
    for (const double watts : snapshot.cluster->bill.rackPowerW)
        scene.scale.rackPowerW = std::max<float>(scene.scale.rackPowerW, watts);
    for (const RackType& type : fabric.design->rackTypes) {
        const RackLoad load = loadOf(type, fabric.parts());
        scene.topRoles.push_back(load.servers > 0 ? Role::Server : load.topRole);
    }
}

void measureFloor(const Cluster& cluster, FloorScene& scene)
{
    const Fabric& fabric = cluster.fabric;
    std::optional<Box> all;
    const auto grow = [](std::optional<Box>& bounds, const Box& box) { bounds = bounds ? bounds->united(box) : box; };
    std::map<std::tuple<bool, HallId, int, Role>, std::optional<Box>>
        groups; // Top tiers first: they are labelled first.
    const bool hasPods = std::ranges::any_of(cluster.design().rows, [](const Row& row) { return row.groups.pod > 0; });
    for (const Row& row : cluster.design().rows) {
        const RackId first = findRack(fabric.racks, row.firstRack);
        const Rack& rack = fabric.racks[first];
        scene.firstRackOfRow.push_back(first);
        scene.rowBounds.push_back(rack.bounds.united(fabric.racks[first + (row.racks - 1)].bounds));
        grow(all, scene.rowBounds.back());
        const Role role = scene.topRoles[rack.type.index()];
        if (row.groups.pod > 0)
            grow(groups[{true, rack.hall, row.groups.pod, Role::Server}], scene.rowBounds.back());
        else if (role > Role::Leaf && !fabric.typeOf(first).slots.empty() &&
                 fabric.typeOf(first).slots.front().network == Network::Compute)
            grow(groups[{false, rack.hall, 0, role}], scene.rowBounds.back());
        else if (row.groups.unit > 0 && !hasPods)
            grow(groups[{true, rack.hall, -row.groups.unit, Role::Server}], scene.rowBounds.back());
    }
    for (const auto& [key, bounds] : groups) {
        const auto [isGroup, hall, number, role] = key;
        scene.labels.push_back({isGroup ? fmt::format("{} {}", number > 0 ? "Pod" : "Unit", std::abs(number))
                                        : capitalized(pluralOf(role)),
                                *bounds, std::max(number, 0)});
    }
    for (const Hall& hall : cluster.design().halls)
        grow(all, hall.bounds);
    for (const Tray& tray : cluster.design().trays)
        grow(all, Box::between(tray.from, tray.to));
    for (const PlantUnit& unit : cluster.design().plant)
        grow(all, unit.bounds);
    for (const DimensionLine& line : cluster.design().dimensionLines)
        grow(all, Box::between(line.from, line.to));
    if (scene.planBounds.widthM > 0)
        grow(all, scene.planBounds);
    scene.scale.bounds = all.value_or(scene.scale.bounds);
}

void captionHalls(const Cluster& cluster, FloorScene& scene)
{
    const std::vector<Hall>& halls = cluster.design().halls;
    const std::vector<double> drawsW = hallDrawsW(cluster.fabric, cluster.bill);
    std::vector<int> racks(halls.size());
    for (const Rack& rack : cluster.fabric.racks)
        if (rack.hall.valid())
            ++racks[rack.hall.index()];
    for (std::size_t index = 0; index < halls.size(); ++index) {
        const Hall& hall = halls[index];
        const std::string limit = formatPower(hall.powerLimitW);
        scene.hallCaptions.push_back(
            {racks[index] == 0 ? fmt::format("{} × {} m · {}", formatShort(hall.bounds.widthM),
                                             formatShort(hall.bounds.depthM), limit)
             : cluster.design().guesses.empty()
                 ? fmt::format("{} · {} of {}", counted(racks[index], "rack"), formatPower(drawsW[index]), limit)
                 : counted(racks[index], "rack"),
             hall.bounds.yM});
    }
    for (const PlantUnit& unit : cluster.design().plant) {
        const HallId hall = unit.kind == PlantKind::PowerFeed
                                ? hallAt(cluster.design(), unit.bounds.farCorner() +
                                                               Point{-unit.bounds.widthM / 2, standard::crossAisleM})
                                : HallId();
        if (hall.valid())
            scene.hallCaptions[hall.index()].topM = std::min(scene.hallCaptions[hall.index()].topM, unit.bounds.yM);
    }
}

Anchor anchorOf(const Cluster& cluster, const Item& item)
{
    const std::string& name = item.names[item.names.size() / 2];
    if (item.kind == ItemKind::Devices)
        return {findDevice(cluster.fabric, name)};
    const DeviceId holder = holderOf(cluster.fabric, item);
    return holder.valid() ? Anchor{holder, membersOf(cluster, {item.kind, {name}}).links.front()} : Anchor();
}

/// One pin for each rack that has findings, and the routes of the first few cables.
void flagFindings(const ShownSnapshot& snapshot, FloorScene& scene)
{
    constexpr std::size_t mostPins = 40;
    constexpr std::size_t mostRoutes = 200;
    const Fabric& fabric = snapshot.cluster->fabric;
    std::map<RackId, std::vector<const Finding*>> byRack;
    for (const Finding& finding : *snapshot.findings) {
        if (const DeviceId device = findEnd(fabric, finding.where).device;
            device.valid() && (byRack.size() < mostPins || byRack.contains(fabric.devices[device].rack)))
            byRack[fabric.devices[device].rack].push_back(&finding);
        if (const LinkId link = findLink(fabric, finding.where); link.valid() && scene.flaggedLinks.size() < mostRoutes)
            scene.flaggedLinks.emplace_back(link,
                                            finding.kind == FindingKind::Missing ? Status::Stopped : Status::Slowed);
    }
    for (const auto& [rack, findings] : byRack) {
        const Finding& first = *findings.front();
        std::vector<std::string> counts;
        for (const FindingKind kind : allOf<FindingKind>())
            if (const auto alike = std::ranges::count(findings, kind, &Finding::kind); alike > 0)
                counts.push_back(kind == FindingKind::ThinUplinks
                                     ? (alike == 1 ? (*std::ranges::find(findings, kind, &Finding::kind))->what
                                                   : formatCount(alike) + " thin leaves")
                                     : fmt::format("{} {}", formatCount(alike),
                                                   kind == FindingKind::SlowLink ? "slow" : nameOf(kind)));
        const std::string words = listed(counts, "and");
        scene.pins.push_back({fabric.racks[rack].bounds.center(),
                              words,
                              first.kind == FindingKind::Missing ? Status::Stopped : Status::Slowed,
                              {findEnd(fabric, first.where).device, findLink(fabric, first.where)}});
    }
}

void addStory(const ShownSnapshot& snapshot, FloorScene& scene)
{
    const Cluster& cluster = *snapshot.cluster;
    scene.story = tellFailure(snapshot);
    for (const FailureStory::Beat& beat : scene.story.beats) {
        const Item item = itemNamed(cluster, beat.target);
        const std::optional<Point> place = markPlace(cluster, item);
        scene.storyPlaces.push_back(place ? std::optional(Pin{.place = *place, .anchor = anchorOf(cluster, item)})
                                          : std::nullopt);
    }
    if (const std::vector<GpuId>& spares = snapshot.healthy->spares;
        !spares.empty() && snapshot.damage->empty() && snapshot.options().showsHeat())
        scene.pins.push_back({cluster.fabric.rackOf(cluster.fabric.gpus[spares.front()].server).bounds.center(),
                              counted(spares.size(), "spare GPU")});
}

} // namespace

FloorScene buildFloorScene(const ShownSnapshot& snapshot)
{
    FloorScene scene;
    const FloorPlan& plan = snapshot.design().floorPlan;
    if (const QImage& picture = *snapshot.floorPlan; !picture.isNull())
        scene.planBounds = {plan.corner.xM, plan.corner.yM, plan.widthM,
                            plan.widthM * picture.height() / picture.width()};
    if (plan.drawing)
        scene.planBounds = {plan.corner.xM, plan.corner.yM, plan.widthM,
                            plan.widthM * plan.drawing->extent.yM / plan.drawing->extent.xM};
    scene.racks.resize(snapshot.cluster->fabric.racks.size());
    sumLinks(snapshot, scene);
    markRacks(snapshot, scene);
    scene.switchTrays = switchTraysByRack(snapshot.cluster->fabric);
    measureFloor(*snapshot.cluster, scene);
    captionHalls(*snapshot.cluster, scene);
    for (const Failure& failure : *snapshot.failures) {
        const Item item = itemOf(*snapshot.cluster, failure);
        scene.failures.push_back(
            {failure, item, markPlace(*snapshot.cluster, item).value_or(Point()), anchorOf(*snapshot.cluster, item)});
    }
    addStory(snapshot, scene);
    if (snapshot.damage->empty())
        flagFindings(snapshot, scene);
    for (const Callout& callout : snapshot.options().callouts)
        if (const std::optional<Point> place =
                markPlace(*snapshot.cluster, itemNamed(*snapshot.cluster, callout.target)))
            scene.pins.push_back({*place, callout.text});
    if (snapshot.options().showsField) {
        const Box floor = scene.scale.bounds;
        const double gapM = 4 + floor.depthM / 30;
        const Box below{floor.xM, floor.bottomM() + gapM, footballFieldM.xM, footballFieldM.yM};
        const Box beside{floor.rightM() + gapM, floor.bottomM() - below.depthM, below.widthM, below.depthM};
        // Wherever it leaves the floor larger on a wide screen.
        const auto extent = [&](const Box& field) {
            return std::max(floor.united(field).widthM / 2, floor.united(field).depthM);
        };
        scene.field = extent(beside) < extent(below) ? beside : below;
        scene.scale.bounds = scene.scale.bounds.united(*scene.field);
    }
    return scene;
}

} // namespace fabricscape
