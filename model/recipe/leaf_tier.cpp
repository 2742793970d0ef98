#include "model/recipe/leaf_tier.h"

#include "model/base/arithmetic.h"
#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/design/added_scale_up.h"
#include "model/recipe/hall_limits.h"
#include "model/recipe/rack_fit.h"
#include <numeric>

namespace fabricscape {
namespace {

/// A leaf group grows until its servers take this share of its leaves' downlinks.
constexpr double wellFilledShare = 0.98;
/// The servers of one leaf group may take this share of a hall, which leaves the rest for switches.
constexpr double mostShareOfHall = 0.5;

} // namespace

LeafTier::LeafTier(const Recipe& recipe, const Catalog& catalog, std::span<const ServerBatch> drawnRacks)
    : m_recipe(recipe), m_catalog(catalog), m_system(catalog.system(recipe.system)),
      m_leaf(catalog.switchPart(recipe.leafSwitch)), m_homes(recipe.dualHomed ? 2 : 1),
      m_gbps(m_system.adapterGbps / recipe.planes / m_homes),
      m_copies(recipe.planes * (recipe.topology == Topology::RailOnly ? rails() : 1)),
      m_servers(divideUp(recipe.gpus, gpusPerServer())),
      m_rackPowerW(recipe.rackPowerW > 0 ? recipe.rackPowerW : usualRackPowerW(m_system, catalog))
{
    checkParts();
    formBatches(drawnRacks);
    if (recipe.leafPlacement != LeafPlacement::Auto)
        m_placement = recipe.leafPlacement;
    m_downlinks = recipe.leafDownlinks > 0 ? recipe.leafDownlinks : portsOf(m_leaf) / 2;
    recipe.topology == Topology::TopOfRack ? sizeTopOfRack() : sizeRails();
    m_leavesPerSet *= m_homes;
}

void LeafTier::checkParts() const
{
    if (m_system.adapterGbps == 0)
        refuse("{} has no network adapters, so it cannot join a fat tree", m_system.name);
    if (m_recipe.dualHomed && (m_recipe.planes > 1 || m_recipe.topology == Topology::RailOnly))
        refuse("dual-homing splits each adapter within one fabric, so it goes with neither planes nor rail-only");
    if (m_recipe.railSpines && (m_recipe.topology != Topology::Rail || m_recipe.dualHomed))
        refuse("spines for each rail need the rail topology, without dual-homing");
    if (m_recipe.topology == Topology::RailOnly && m_system.domainGpus < gpusPerServer())
        refuse("a rail-only fabric changes rails over scale-up, so a domain must hold all {} GPUs of a server; use "
               "larger domains, or the rail topology",
               gpusPerServer());
    if (m_system.adapterGbps % m_recipe.planes != 0)
        refuse("a {} adapter does not split into {} equal planes; use 1, 2, 4 or 8", formatSpeed(m_system.adapterGbps),
               m_recipe.planes);
    requireUsable(m_leaf);
    if (m_recipe.leafDownlinks > portsOf(m_leaf))
        refuse("a {} has {} ports of {}, too few for {} downlinks", m_leaf.name, portsOf(m_leaf), formatSpeed(m_gbps),
               m_recipe.leafDownlinks);
}

void LeafTier::requireUsable(const SwitchPart& part) const
{
    if (part.switchesCircuits)
        refuse("{} only turns mirrors; it serves a torus, not a fat tree", part.name);
    if (portsOf(part) < 2)
        refuse("the ports of a {} run at {} at most, and the links are {}; choose a faster switch or more planes",
               part.name, formatSpeed(part.fastestPortGbps), formatSpeed(m_gbps));
    if (part.protocol != m_leaf.protocol)
        refuse("{} speaks {} and {} speaks {}; choose switches of one protocol", m_leaf.name, titleOf(m_leaf.protocol),
               part.name, titleOf(part.protocol));
}

void LeafTier::formBatches(std::span<const ServerBatch> drawnRacks)
{
    if (!drawnRacks.empty()) {
        m_batches.assign(drawnRacks.begin(), drawnRacks.end());
        m_largestBatch = std::ranges::max(m_batches, {}, &ServerBatch::servers).servers;
        const std::vector<int> inHalls = serversByHall(m_batches);
        m_mostServersInHall = inHalls.size() > 1 ? std::ranges::max(inHalls) : limits::gpus;
        return;
    }
    const int rackServers = serversThatFit(m_system, emptyRackFor(m_system, m_rackPowerW), m_catalog);
    const double serverShare = shareOfHall(m_recipe, shareOf(m_system, m_catalog).powerW,
                                           bareRackFor(m_system, m_rackPowerW).widthM / rackServers);
    double most = serverShare > 0 ? std::min<double>(mostShareOfHall / serverShare, limits::gpus) : limits::gpus;
    if (m_recipe.halls > 1)
        most = std::min(most, 1.0 * m_servers / m_recipe.halls);

    // A domain is kept together if copper can join it, or if it takes at most half of a hall or a pod. Otherwise only
    // each of its enclosures is kept together.
    const int usualPodServers = portsOf(m_leaf) / 2 * (portsOf(m_leaf) / 2) / rails();
    const int podServers = m_recipe.podGpus > 0 ? m_recipe.podGpus / gpusPerServer() : usualPodServers;
    m_largestBatch = m_system.serversPerSystem;
    for (const int servers : {serversPerEnclosure(m_system), serversPerAssembly(m_system)})
        if (servers % m_system.serversPerSystem == 0 &&
            (servers <= mostRacksOnCopper * rackServers || servers <= std::min(most, podServers / 2.0)))
            m_largestBatch = servers;
    for (int left = m_servers; left > 0; left -= m_largestBatch)
        m_batches.push_back({std::min(left, m_largestBatch)});
    m_mostServersInHall = std::max(m_largestBatch, static_cast<int>(most));
}

void LeafTier::sizeRails()
{
    // If a hall has too few servers to fill a leaf, the leaf gets fewer downlinks and fewer uplinks.
    while (m_recipe.leafDownlinks == 0 && m_downlinks % 2 == 0 && m_downlinks / 2 >= m_mostServersInHall)
        m_downlinks /= 2;
    m_serversPerSet = m_downlinks;
    m_leavesPerSet = m_recipe.topology == Topology::RailOnly ? 1 : rails();
    chooseGroupSize(1);
}

void LeafTier::sizeTopOfRack()
{
    m_serversPerSet = m_downlinks / rails();
    if (m_serversPerSet == 0)
        refuse("a top-of-rack leaf needs {} downlinks for one server, and has {}", rails(), m_downlinks);
    const LeavesBeside leaves = [&](int servers) { return divideUp(servers, m_serversPerSet) * m_copies * m_homes; };
    if (m_recipe.leafPlacement == LeafPlacement::Auto) {
        const int servers =
            std::min(m_largestBatch, serversThatFit(m_system, emptyRackFor(m_system, m_rackPowerW), m_catalog));
        const RackShare both = shareOf(m_system, m_catalog) * servers + shareOf(m_leaf, m_catalog) * leaves(servers);
        m_placement = howManyFit(both, emptyRackFor(m_system, rackPowerBeside(leaves))) > 0 ? LeafPlacement::Top
                                                                                            : LeafPlacement::End;
    }
    if (m_placement == LeafPlacement::End) {
        chooseGroupSize(rails());
    } else if (const int rackServers = fillRack(m_placement, leaves).servers;
               m_recipe.leafDownlinks > 0 && m_serversPerSet > rackServers) {
        chooseGroupSize(1); // Leaves that were asked to be this large each serve several racks.
    } else {
        // Each rack has leaves of its own, so that its servers reach them on copper.
        const int wholeBatches = std::min(rackServers, m_serversPerSet) / m_largestBatch * m_largestBatch;
        m_serversPerGroup = std::max(m_largestBatch, wholeBatches);
        const int serversInRack = std::min(rackServers, m_serversPerGroup);
        if (m_recipe.leafDownlinks == 0)
            m_serversPerSet = divideUp(serversInRack, divideUp(serversInRack, m_serversPerSet));
    }
    m_downlinks = m_serversPerSet * rails();
}

/// Chooses a group size that fills its leaves well. Whole racks seldom fill one set: a rack of 18 servers leaves 14 of
/// 32 downlinks idle, while seven racks leave only 2 of 128.
void LeafTier::chooseGroupSize(int fewestSets)
{
    double bestShare = 0;
    for (int sets = std::max(fewestSets, divideUp(m_largestBatch, m_serversPerSet)); bestShare < wellFilledShare;
         ++sets) {
        const int places = sets * m_serversPerSet;
        const int servers = std::min(places, m_mostServersInHall);
        const int inWholeBatches = servers / m_largestBatch * m_largestBatch;
        if (const double share = 1.0 * inWholeBatches / places; share > bestShare) {
            bestShare = share;
            m_serversPerGroup = servers;
        }
        if (servers == m_mostServersInHall)
            return;
    }
}

/// Unless the recipe limits it, a rack gets enough power for its part of a batch plus the leaves beside it.
double LeafTier::rackPowerBeside(const LeavesBeside& leaves) const
{
    if (m_recipe.rackPowerW > 0 || m_largestBatch == 1)
        return m_rackPowerW;
    const int servers =
        std::min(m_largestBatch, serversThatFit(m_system, emptyRackFor(m_system, m_rackPowerW), m_catalog));
    const RackShare both = shareOf(m_system, m_catalog) * servers + shareOf(m_leaf, m_catalog) * leaves(servers);
    return std::max(m_rackPowerW, std::ceil(both.powerW / 1000) * 1000);
}

LeafTier::RackFilling LeafTier::fillRack(LeafPlacement placement, const LeavesBeside& leaves) const
{
    if (placement == LeafPlacement::End)
        return {serversThatFit(m_system, emptyRackFor(m_system, m_rackPowerW), m_catalog), m_rackPowerW};
    const RackShare rack = emptyRackFor(m_system, rackPowerBeside(leaves));
    const auto roomBeside = [&](int servers) { return rack - shareOf(m_leaf, m_catalog) * leaves(servers); };
    int servers = serversThatFit(m_system, rack, m_catalog);
    while (servers > m_system.serversPerSystem &&
           howManyFit(shareOf(m_system, m_catalog), roomBeside(servers)) < servers)
        --servers;
    return {std::min(servers, serversThatFit(m_system, roomBeside(servers), m_catalog)), rack.powerW};
}

LeafGroups LeafTier::groups(PodLimits limits) const
{
    return formLeafGroups(m_batches, {m_serversPerSet, m_serversPerGroup}, limits);
}

LeafGroups LeafTier::groupsOnFewestLeaves(int mostSets) const
{
    LeafGroups best = groups({});
    const int fewestSets = divideUp(m_servers, m_serversPerSet);
    const bool racksHaveOwnLeaves = m_recipe.topology == Topology::TopOfRack && m_placement != LeafPlacement::End;
    if (racksHaveOwnLeaves || fewestSets > mostSets)
        return best;
    const int serversInTwoRows = 2 * standard::racksPerRow * m_largestBatch;
    const int most = std::min(m_mostServersInHall, std::lcm(m_largestBatch, m_serversPerSet));
    for (int servers = m_serversPerGroup + m_serversPerSet; servers <= most && leafSetsIn(best) > fewestSets;
         servers += m_serversPerSet) {
        if (servers > serversInTwoRows && leafSetsIn(best) <= mostSets)
            break;
        LeafGroups larger = formLeafGroups(m_batches, {m_serversPerSet, servers}, {});
        if (leafSetsIn(larger) < leafSetsIn(best))
            best = std::move(larger);
    }
    return best;
}

FabricPlan LeafTier::plan(LeafGroups groups) const
{
    FabricPlan plan = planPlaced(std::move(groups), m_leavesPerSet, m_placement);
    plan.layers.back().downlinks = m_downlinks;
    return plan;
}

FabricPlan LeafTier::planPlaced(LeafGroups groups, int leavesPerSet, LeafPlacement placement) const
{
    const int mostServers = std::ranges::max(groups, {}, &LeafGroup::servers).servers;
    const int mostLeaves = std::ranges::max(groups, {}, &LeafGroup::leafSets).leafSets * leavesPerSet * m_copies;
    const LeavesBeside leaves = [&](int servers) { return divideUp(mostLeaves, divideUp(mostServers, servers)); };
    const RackFilling rack = fillRack(placement, leaves);
    FabricPlan plan{.system = m_system,
                    .leafGroups = std::move(groups),
                    .serversPerBatch = m_largestBatch,
                    .serversPerRack = rack.servers,
                    .leavesPerRack = placement == LeafPlacement::End ? 0 : leaves(rack.servers),
                    .rackPowerW = rack.powerLimitW,
                    .leafPlacement = placement};
    const bool groupsAreRacks = placement != LeafPlacement::End && mostServers <= rack.servers;
    for (LeafGroup& group : plan.leafGroups)
        group.place.unit = groupsAreRacks ? 0 : group.place.unit;
    addTier(plan, Role::Leaf, m_leaf, groupsAreRacks ? Scope::Rack : Scope::Unit, leavesPerSet,
            m_recipe.topology == Topology::TopOfRack ? Pattern::InOrder : Pattern::Rail, 0);
    return plan;
}

int LeafTier::serversOnOneSwitch() const
{
    const int downlinks = m_recipe.leafDownlinks > 0 ? m_recipe.leafDownlinks : portsOf(m_leaf);
    const int servers = m_recipe.topology == Topology::RailOnly ? downlinks : downlinks / rails();
    return m_recipe.dualHomed ? 0 : std::min(servers, m_mostServersInHall);
}

bool LeafTier::oneSwitchIsEnough() const
{
    return m_servers <= serversOnOneSwitch() && std::ranges::none_of(m_batches, &ServerBatch::startsHall);
}

FabricPlan LeafTier::planOneSwitch() const
{
    LeafPlacement placement = m_recipe.leafPlacement;
    if (placement == LeafPlacement::Auto) {
        const RackShare besideLeaves = emptyRackFor(m_system, m_rackPowerW) - shareOf(m_leaf, m_catalog) * m_copies;
        const int wholeServers = divideUp(m_servers, m_system.serversPerSystem) * m_system.serversPerSystem;
        const bool allFitOneRack = howManyFit(shareOf(m_system, m_catalog), besideLeaves) >= wholeServers;
        placement = allFitOneRack ? LeafPlacement::Top : LeafPlacement::End;
    }
    return planPlaced({{.servers = m_servers, .leafSets = 1, .place = {.unit = 1}}}, 1, placement);
}

void LeafTier::addTier(FabricPlan& plan, Role role, const SwitchPart& part, Scope scope, int count, Pattern pattern,
                       int uplinksBelow) const
{
    const bool isLeaf = role == Role::Leaf;
    const int planes = isLeaf ? m_recipe.planes * m_homes : m_recipe.planes;
    const bool hasSpinesPerRail = m_recipe.railSpines && role == Role::Spine;
    plan.switches.push_back({.part = part.id,
                             .role = role,
                             .scope = scope,
                             .count = count * m_copies,
                             .planes = planes,
                             .copies = m_copies * (hasSpinesPerRail ? rails() : 1)});
    Layer layer{.from = static_cast<Role>(indexOf(role) - 1),
                .to = role,
                .scope = scope,
                .pattern = pattern,
                .gbps = m_gbps,
                .uplinks = uplinksBelow,
                .planes = isLeaf ? planes : 1,
                .railsApart = m_recipe.topology == Topology::RailOnly ? !isLeaf : hasSpinesPerRail,
                .joinsPlanes = m_recipe.dualHomed && role == Role::Spine,
                .media = m_recipe.media};
    layer.name = usualLayerName(layer);
    plan.layers.push_back(layer);
}

} // namespace fabricscape
