#include "widgets/paint/floor/floor_scene.h"

#include "model/base/quantity.h"
#include "model/design/rack_load.h"
#include "model/fabric/names.h"
#include "model/report/bill_words.h"
#include "widgets/paint/shown_snapshot.h"

#include "model/bill/plant_supply.h"
#include "model/design/build_phases.h"
#include "widgets/paint/floor/floor_remarks.h"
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
        if (const Link& ends = snapshot.cluster->fabric.links[link];
            ends.rail != mixed && ends.network == Network::Compute)
            scene.rails = std::max(scene.rails, ends.rail + 1);
    }

    // Bundles that share a leg are summed first, so a long trunk is walked once rather than once per bundle.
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
    // Mark only the GPUs that failures cut off. Those that an unfinished design leaves unwired are listed as Problems.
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
        groups; // Top tiers sort first, so they are labeled first.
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
    for (const PlantUnit& unit : cluster.whole().design().plant)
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
    // The headline's IT power leaves out the coolant units, which count against a hall's limit.
    const bool hasPumps = std::ranges::count(cluster.design().plant, PlantKind::CoolantUnit, &PlantUnit::kind) > 0;
    std::vector<int> racks(halls.size());
    for (const Rack& rack : cluster.fabric.racks)
        if (rack.hall.valid())
            ++racks[rack.hall.index()];
    for (std::size_t index = 0; index < halls.size(); ++index) {
        const Hall& hall = halls[index];
        const std::string limit = formatPower(hall.powerLimitW);
        const std::string draw = fmt::format("{} of {}", formatPower(drawsW[index]), limit);
        const std::string use = hasPumps ? draw + " with pumps" : counted(racks[index], "rack") + " · " + draw;
        scene.hallCaptions.push_back({racks[index] == 0 ? fmt::format("{} × {} m · {}", formatShort(hall.bounds.widthM),
                                                                      formatShort(hall.bounds.depthM), limit)
                                      : cluster.design().guesses.empty() ? use
                                                                         : counted(racks[index], "rack"),
                                      hall.bounds.yM});
    }
    for (const PlantUnit& unit : cluster.whole().design().plant) {
        const HallId hall = unit.kind == PlantKind::PowerFeed
                                ? hallAt(cluster.design(), unit.bounds.farCorner() +
                                                               Point{-unit.bounds.widthM / 2, standard::crossAisleM})
                                : HallId();
        if (hall.valid())
            scene.hallCaptions[hall.index()].topM = std::min(scene.hallCaptions[hall.index()].topM, unit.bounds.yM);
    }
}

void outlineLaterPhases(const Cluster& cluster, FloorScene& scene)
{
    if (!cluster.finished)
        return;
    const Fabric& finished = cluster.finished->fabric;
    for (const Row& row : finished.design->rows)
        if (const RackId first = findRack(finished.racks, row.firstRack); row.buildPhase > cluster.lastPhase())
            scene.laterBounds.push_back(
                finished.racks[first].bounds.united(finished.racks[first + (row.racks - 1)].bounds));
    for (const PlantUnit& unit : finished.design->plant)
        if (buildPhaseOf(unit, finished.racks) > cluster.lastPhase())
            scene.laterBounds.push_back(unit.bounds);
    for (const Box& bounds : scene.laterBounds)
        scene.scale.bounds = scene.scale.bounds.united(bounds);
    const std::vector<int> openings = openingPhasesOfHalls(*finished.design, finished.racks);
    for (std::size_t hall = 0; hall < openings.size(); ++hall)
        if (openings[hall] > cluster.lastPhase())
            scene.hallCaptions[hall] = {"from " + cluster.finished->phases[openings[hall] - 1].name,
                                        scene.hallCaptions[hall].topM, true};
}

/// Colors the racks of a job by their stage, or by their copy of the model if it has no pipeline.
void markJob(const ShownSnapshot& snapshot, FloorScene& scene)
{
    const Run& run = *snapshot.healthy;
    if (!run.step() || snapshot.options().coloring != Coloring::Load || !snapshot.damage->empty())
        return;
    const Fabric& fabric = snapshot.cluster->fabric;
    const std::vector<GpuId>& gpus = run.outcome->gpus;
    const Layout layout(*run.job, run.gpus);
    const std::int64_t copyGpus = gpusPerCopy(*run.job, run.gpus);
    const int stages = scene.coloredStages = run.job->pipeline;
    // Without a pipeline, two colors alternate between copies of the model, or between racks if copies are smaller.
    std::int64_t latestCopy = 0;
    int turn = 0;
    for (int rank = 0; rank < run.gpus; ++rank) {
        float& place = scene.racks[fabric.devices[fabric.gpus[gpus[rank]].server].rack].placeInJob;
        if (place >= 0)
            continue;
        turn += std::exchange(latestCopy, rank / copyGpus) == rank / copyGpus ? 0 : 1;
        place = static_cast<float>(stages > 1 ? layout.stageOf(rank) / (stages - 1.0) : turn % 2);
    }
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
    outlineLaterPhases(*snapshot.cluster, scene);
    markJob(snapshot, scene);
    addRemarks(snapshot, scene);
    if (snapshot.options().showsField) {
        const Box floor = scene.scale.bounds;
        const double gapM = 4 + floor.depthM / 30;
        const Box below{floor.xM, floor.bottomM() + gapM, footballFieldM.xM, footballFieldM.yM};
        const Box beside{floor.rightM() + gapM, floor.bottomM() - below.depthM, below.widthM, below.depthM};
        // Put the field where the floor stays larger on a wide screen.
        const auto extent = [&](const Box& field) {
            return std::max(floor.united(field).widthM / 2, floor.united(field).depthM);
        };
        scene.field = extent(beside) < extent(below) ? beside : below;
        scene.scale.bounds = scene.scale.bounds.united(*scene.field);
    }
    return scene;
}

} // namespace fabricscape
