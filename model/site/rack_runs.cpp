#include "model/site/rack_runs.h"

#include "model/base/arithmetic.h"
#include "model/base/mapped.h"
#include "model/site/plant_plan.h"

#include <numeric>

namespace fabricscape {
namespace {

/// This many server racks fill a square of about 40 m, so twisted pair reaches them all from the middle.
constexpr int mostRacksPerServiceRow = 256;

class RunPlanner {
public:
    RunPlanner(HousedFabric housed, const Recipe& recipe, const Catalog& catalog, int firstNumber, bool serversStand)
        : m_fabric(std::move(housed.fabric)), m_hallOfGroup(std::move(housed.hallOfGroup)),
          m_topTierHalls(std::move(housed.topTierHalls)), m_media(recipe.media), m_buildPhases(recipe.buildPhases),
          m_racks(m_plan.design, m_fabric), m_nextNumber(firstNumber), m_serversStand(serversStand)
    {
        for (const Network network : recipe.otherNetworks)
            if (network != Network::Compute && network != Network::ScaleUp)
                m_services.emplace_back(network, m_fabric, catalog);
        Design& design = m_plan.design;
        design.parts = catalog.withoutDevices();
        design.parts.systems.add(m_fabric.system);
        for (const SwitchSet& set : m_fabric.switches)
            design.parts.adopt(catalog, set.part);
        design.layers = m_fabric.layers;
        design.protocol = m_fabric.protocol;
    }

    RackPlan plan()
    {
        for (const GroupSpan pod : splitBy(Scope::Pod, m_fabric.leafGroups)) {
            const Groups first = pod.front().place;
            for (const GroupSpan block : splitBy(Scope::Block, pod)) {
                for (const LeafGroup& group : block)
                    add(m_serversStand ? m_racks.leafRacks(group) : m_racks.unitRacks(group), RunRole::Unit,
                        {&group, 1});
                for (const GroupSpan piece : splitByHall(block))
                    addServiceLeaves(piece);
                addTier(Scope::Block, {first.pod, block.front().place.block}, RunRole::AmongUnits, block);
            }
            addTier(Scope::Pod, {first.pod}, first.block > 0 ? RunRole::InNetworkRows : RunRole::AmongUnits, pod);
        }
        if (m_topTierHalls.empty())
            addTier(Scope::Campus, {}, RunRole::InNetworkRows, groupsInFirstHalls());
        else
            addTopTierInOwnHalls();
        addServiceTiers();
        return std::move(m_plan);
    }

private:
    using GroupSpan = std::span<const LeafGroup>;

    std::size_t indexOfFirst(GroupSpan groups) const { return groups.data() - m_fabric.leafGroups.data(); }

    HallId hallOf(GroupSpan groups) const { return m_hallOfGroup[indexOfFirst(groups)]; }

    std::vector<GroupSpan> splitByHall(GroupSpan groups) const
    {
        std::vector<GroupSpan> pieces;
        while (!groups.empty()) {
            std::size_t count = 1;
            while (count < groups.size() && hallOf(groups.subspan(count)) == hallOf(groups))
                ++count;
            pieces.push_back(groups.first(count));
            groups = groups.subspan(count);
        }
        return pieces;
    }

    /// Returns the leaf groups in the halls that the first build phase fills.
    GroupSpan groupsInFirstHalls() const
    {
        const std::vector<GroupSpan> halls = splitByHall(m_fabric.leafGroups);
        return {halls.front().begin(), halls[std::max<std::size_t>(1, halls.size() / m_buildPhases) - 1].end()};
    }

    /// Racks that have no numbers yet take the next ones.
    void add(PlannedRacks racks, RunRole role, GroupSpan served)
    {
        for (PlannedRack& rack : racks)
            rack.number = rack.number > 0 ? rack.number : m_nextNumber++;
        if (!racks.empty())
            m_plan.runs.push_back({std::move(racks), role, hallOf(served), indexOfFirst(served), served.size()});
    }

    void addTier(Scope scope, Groups place, RunRole role, GroupSpan served)
    {
        const std::vector<GroupSpan> pieces = splitByHall(served);
        std::vector<int> weights(pieces.size());
        std::ranges::transform(pieces, weights.begin(), serversIn);
        std::vector<PlannedRacks> byPiece(pieces.size());
        for (const auto& [piece, rack] : m_racks.switchRacks(scope, place, weights))
            byPiece[piece].emplace_back(rack).number = m_nextNumber++;
        for (std::size_t piece = 0; piece < pieces.size(); ++piece)
            add(std::move(byPiece[piece]), role, pieces[piece]);
    }

    void addTopTierInOwnHalls()
    {
        std::map<HallId, PlannedRacks> byHall;
        for (const auto& [hall, rack] : m_racks.switchRacks(Scope::Campus, {}, std::vector(m_topTierHalls.size(), 1)))
            byHall[m_topTierHalls[hall]].emplace_back(rack).number = m_nextNumber++;
        for (auto& [hall, racks] : byHall)
            m_plan.runs.push_back({std::move(racks), RunRole::InNetworkRows, hall});
    }

    void addServiceLeaves(GroupSpan piece)
    {
        if (m_services.empty())
            return;
        const int servers = serversIn(piece);
        std::vector<int>& leavesInHall = m_serviceLeaves[hallOf(piece)];
        leavesInHall.resize(m_services.size());
        const int rows = std::min(static_cast<int>(piece.size()),
                                  divideUp(servers, mostRacksPerServiceRow * m_fabric.serversPerRack));
        GroupSpan rest = piece;
        for (int row = 0; row < rows; ++row) {
            RackPlanner::Switches switches;
            for (std::size_t service = 0; service < m_services.size(); ++service) {
                const int leaves = evenShare(m_services[service].leavesFor(servers), rows, row);
                switches.insert(switches.end(), leaves, {m_services[service].setOf(Role::Leaf)});
                leavesInHall[service] += leaves;
            }
            PlannedRacks racks;
            m_racks.packSwitches(switches, {piece.front().place.pod, piece.front().place.block}, racks);
            const GroupSpan served = rest.first(evenShare(std::ssize(piece), rows, row));
            add(std::move(racks), RunRole::AmongUnits, served);
            rest = rest.subspan(served.size());
        }
    }

    /// Spines in each hall, and cores shared evenly among the halls.
    void addServiceTiers()
    {
        const std::vector<GroupSpan> halls = splitByHall(m_fabric.leafGroups);
        const auto hallCount = static_cast<int>(halls.size());
        std::vector<RackPlanner::Switches> switches(halls.size());
        for (std::size_t index = 0; index < m_services.size(); ++index) {
            const ServiceNetwork& service = m_services[index];
            int spines = 0;
            for (int hall = 0; hall < hallCount; ++hall) {
                const int leaves = m_serviceLeaves[hallOf(halls[hall])][index];
                const int needed = leaves > 1 || hallCount > 1 ? service.spinesFor(leaves) : 0;
                switches[hall].insert(switches[hall].end(), needed, {service.setOf(Role::Spine)});
                spines += needed;
            }
            const int cores = service.coresFor(spines, hallCount);
            for (int hall = 0; hall < hallCount; ++hall)
                switches[hall].insert(switches[hall].end(), evenShare(cores, hallCount, hall),
                                      {service.setOf(Role::Core)});
            const Role top = cores > 0 ? Role::Core : spines > 0 ? Role::Spine : Role::Leaf;
            std::ranges::copy(service.layersUpTo(top, m_media), std::back_inserter(m_plan.design.layers));
        }
        for (int hall = 0; hall < hallCount; ++hall) {
            PlannedRacks racks;
            m_racks.packSwitches(switches[hall], {}, racks);
            add(std::move(racks), RunRole::InNetworkRows, halls[hall]);
        }
    }

    RackPlan m_plan;
    FabricPlan m_fabric;
    std::vector<HallId> m_hallOfGroup;
    std::vector<HallId> m_topTierHalls;
    MediaPolicy m_media;
    int m_buildPhases;
    RackPlanner m_racks;
    std::vector<ServiceNetwork> m_services;
    std::map<HallId, std::vector<int>> m_serviceLeaves; ///< By hall, and then by service network.
    int m_nextNumber;
    bool m_serversStand;
};

} // namespace

RackPlan planRacks(HousedFabric housed, const Recipe& recipe, const Catalog& catalog, int firstNumber,
                   bool serversStand)
{
    return RunPlanner(std::move(housed), recipe, catalog, firstNumber, serversStand).plan();
}

PlannedRack plannedCoolantUnit(std::size_t loop)
{
    return {.widthM = coolant::widthM, .powerW = coolant::drawW, .coolantLoop = loop};
}

void addCoolantUnits(RackPlan& plan, const Assumptions& assumptions, Redundancy redundancy)
{
    struct LiquidRacks {
        std::vector<double> powersW;
        std::vector<int> numbers;
        std::vector<RackRun*> runs;
    };

    plan.design.assumptions = assumptions;
    const std::vector<bool> typeIsLiquid =
        mapped(plan.design.rackTypes, [&](const RackType& type) { return isLiquidCooled(type, plan.design); });
    std::map<HallId, LiquidRacks> byHall;
    for (RackRun& run : plan.runs) {
        for (const PlannedRack& rack : run.racks) {
            if (!typeIsLiquid[rack.type])
                continue;
            LiquidRacks& liquid = byHall[run.hall];
            liquid.powersW.push_back(rack.powerW);
            liquid.numbers.push_back(rack.number);
            liquid.runs.push_back(&run);
        }
    }
    for (const auto& [hall, liquid] : byHall) {
        for (const SupplyGroup& loop : formCoolantLoops(liquid.powersW, redundancy)) {
            for (std::size_t unit = 0; std::cmp_less(unit, loop.units); ++unit) {
                const std::size_t middleOfItsShare = loop.firstRack + (2 * unit + 1) * loop.racks / loop.units / 2;
                liquid.runs[middleOfItsShare]->racks.push_back(plannedCoolantUnit(plan.coolantLoops.size()));
            }
            const std::span<const int> numbers = std::span(liquid.numbers).subspan(loop.firstRack, loop.racks);
            plan.coolantLoops.push_back(rangesOf({numbers.begin(), numbers.end()}));
        }
    }
}

double lengthOf(std::span<const PlannedRack> racks)
{
    return std::transform_reduce(racks.begin(), racks.end(), 0.0, std::plus(), std::mem_fn(&PlannedRack::widthM));
}

double powerOf(std::span<const PlannedRack> racks)
{
    return std::transform_reduce(racks.begin(), racks.end(), 0.0, std::plus(), std::mem_fn(&PlannedRack::powerW));
}

void addStandingRacks(Design& design, std::span<const StandingRack> standing, std::span<const RackRanges> coolantLoops)
{
    Racks racks = placeRacks(design);
    int coolantNumber = nextPlantNumber(design, PlantKind::CoolantUnit);
    for (const auto& [rack, bounds, direction, facing] : standing) {
        if (rack.coolantLoop)
            design.plant.push_back({PlantKind::CoolantUnit, coolantNumber++, bounds, facing, coolant::capacityW,
                                    coolantLoops[*rack.coolantLoop]});
        else
            racks.add({rack.number, RackTypeId(rack.type), bounds, direction, rack.groups, {}, rack.plane, facing});
    }
    std::ranges::sort(racks, {}, &Rack::number);
    setRacks(design, racks);
}

} // namespace fabricscape
