#include "model/site/invented_site.h"

#include "model/base/arithmetic.h"
#include "model/base/quantity.h"
#include "model/recipe/hall_limits.h"
#include "model/recipe/recipe.h"

#include <numeric>

namespace fabricscape {
namespace {

/// Power densities. The hall's is an estimate that includes service aisles. The building's is Abilene's, where the hall
/// is a small part of the building. The rest of the building becomes open ground around an invented hall.
constexpr double hallWattsPerM2 = 7000;
constexpr double buildingWattsPerM2 = 3200;
constexpr double narrowestStreetM = 12;
constexpr double widestStreetM = 120;

std::size_t hallsIn(const RackPlan& plan)
{
    return std::ranges::max(plan.runs, {}, &RackRun::hall).hall.index() + 1;
}

/// Decides the hall of each leaf group.
class HallDealer {
public:
    HallDealer(const Recipe& recipe, Catalog catalog, const Assumptions& assumptions)
        : m_recipe(recipe), m_catalog(std::move(catalog)), m_assumptions(assumptions),
          m_fabric(planFabric(recipe, m_catalog))
    {
    }

    RackPlan inFewestHalls(TopTierHalls topTier)
    {
        m_networkHalls = topTier == TopTierHalls::Own ? 2 : 0;
        RackPlan inOne = planFor({m_fabric.leafGroups});
        while (m_networkHalls > 0 && m_networkHalls < limits::halls / 2 && fullestOf(inOne, 1) > 1) {
            m_networkHalls = static_cast<std::size_t>(
                std::min(std::ceil(m_networkHalls * fullestOf(inOne, 1)), limits::halls / 2.0));
            inOne = planFor({m_fabric.leafGroups});
        }
        const double fullness = fullestOf(inOne);
        if (fullness <= 1)
            return inOne;
        // Halls differ a little in their switches and coolant units, so each try leaves more room.
        for (double mostServers = serversIn(m_fabric.leafGroups) / fullness;; mostServers *= 0.98) {
            std::vector<GroupSpan> halls;
            dealWithin(m_fabric.leafGroups, 0, mostServers, halls);
            if (halls.size() + m_networkHalls <= limits::halls)
                if (RackPlan plan = planFor(halls); fullestOf(plan) <= 1)
                    return plan;
            if (halls.size() >= std::min(limits::halls - m_networkHalls, m_fabric.leafGroups.size()))
                refuse("halls of {} and {} m² are too small: each must hold a rack of servers with its share of the "
                       "switches, and there can "
                       "be {} of them; raise their power limit or their area",
                       formatPower(hallPowerLimitW(m_recipe)), formatCount(m_recipe.hallAreaM2),
                       formatCount(limits::halls));
        }
    }

    RackPlan inSoManyHalls(int count) const
    {
        if (std::ssize(m_fabric.leafGroups) < count)
            refuse("the servers make {} with their leaves, too few for {}; ask for fewer halls",
                   counted(m_fabric.leafGroups.size(), "group"), counted(count, "hall"));
        double leastFullness = HUGE_VAL;
        for (const Scope scope : scopesKeptWhole) {
            const std::vector<GroupSpan> pieces = piecesOf(m_fabric.leafGroups, scope);
            if (std::ssize(pieces) < count)
                continue;
            RackPlan plan = planFor(evenRuns(pieces, count));
            leastFullness = std::min(leastFullness, fullestOf(plan));
            if (leastFullness <= 1)
                return plan;
        }
        refuse("{} of {} cannot hold all this; use more halls, or raise their limit to {} MW", counted(count, "hall"),
               formatPower(m_recipe.hallPowerW), formatCount(std::ceil(leastFullness * m_recipe.hallPowerW / 1e6)));
    }

private:
    using GroupSpan = std::span<const LeafGroup>;
    static constexpr std::array scopesKeptWhole{Scope::Pod, Scope::Block, Scope::Unit};

    static std::vector<GroupSpan> piecesOf(GroupSpan groups, Scope scope)
    {
        if (scope != Scope::Unit)
            return splitBy(scope, groups);
        std::vector<GroupSpan> pieces;
        for (const LeafGroup& group : groups)
            pieces.emplace_back(&group, 1);
        return pieces;
    }

    /// Joins consecutive pieces into `count` runs with nearly equal numbers of pieces.
    static std::vector<GroupSpan> evenRuns(std::span<const GroupSpan> pieces, int count)
    {
        std::vector<GroupSpan> runs;
        for (std::size_t first = 0; std::ssize(runs) < count;) {
            const std::size_t next = first + evenShare(std::ssize(pieces), count, static_cast<int>(runs.size()));
            runs.emplace_back(pieces[first].begin(), pieces[next - 1].end());
            first = next;
        }
        return runs;
    }

    /// Cuts the groups at the largest scope whose pieces each fit in a hall, and shares those pieces evenly among the
    /// fewest halls.
    static void dealWithin(GroupSpan groups, std::size_t level, double mostServers, std::vector<GroupSpan>& halls)
    {
        const std::vector<GroupSpan> pieces = piecesOf(groups, scopesKeptWhole[level]);
        const auto fits = [&](GroupSpan run) { return serversIn(run) <= mostServers; };
        if (level + 1 < scopesKeptWhole.size() && !std::ranges::all_of(pieces, fits)) {
            for (const GroupSpan piece : pieces)
                dealWithin(piece, level + 1, mostServers, halls);
            return;
        }
        const auto most = static_cast<int>(pieces.size());
        int count = static_cast<int>(std::clamp<double>(serversIn(groups) / mostServers, 1, most));
        while (count < most && !std::ranges::all_of(evenRuns(pieces, count), fits))
            count += std::cmp_less(count, limits::halls) ? 1 : count;
        std::ranges::copy(evenRuns(pieces, std::min(count, most)), std::back_inserter(halls));
    }

    RackPlan planFor(const std::vector<GroupSpan>& halls) const
    {
        HousedFabric housed{m_fabric};
        for (std::size_t hall = 0; hall < halls.size(); ++hall)
            housed.hallOfGroup.insert(housed.hallOfGroup.end(), halls[hall].size(), HallId(hall));
        for (std::size_t hall = 0; hall < m_networkHalls; ++hall)
            housed.topTierHalls.emplace_back(halls.size() + hall);
        RackPlan plan = planRacks(std::move(housed), m_recipe, m_catalog, 1);
        addCoolantUnits(plan, m_assumptions, m_recipe.coolingRedundancy);
        return plan;
    }

    /// Returns how full the fullest hall is, among those from `firstHall` on.
    double fullestOf(const RackPlan& plan, std::size_t firstHall = 0) const
    {
        const std::vector<HallContents> halls = contentsOfHalls(plan, hallsIn(plan));
        double fullest = 0;
        for (std::size_t hall = firstHall; hall < halls.size(); ++hall)
            fullest = std::max(fullest, shareOfHall(m_recipe, halls[hall].powerW, halls[hall].rowLengthM));
        return fullest;
    }

    const Recipe& m_recipe;
    Catalog m_catalog;
    const Assumptions& m_assumptions;
    FabricPlan m_fabric;
    std::size_t m_networkHalls = 0;
};

/// Lays out the plots row by row. The last halls, which hold the network, get the plots nearest the middle.
std::vector<Point> cornersOfPlots(int halls, int networkHalls, int columns, Point plot)
{
    std::vector<Point> corners;
    Point middle;
    for (int hall = 0; hall < halls; ++hall) {
        const int row = hall / columns;
        corners.push_back({hall % columns * plot.xM, row * plot.yM});
        middle = {std::max(middle.xM, corners.back().xM / 2), corners.back().yM / 2};
    }
    for (auto end = corners.end(); end != corners.end() - networkHalls; --end) {
        const auto nearest = std::ranges::min_element(corners.begin(), end, {},
                                                      [&](Point corner) { return gridDistanceM(corner, middle); });
        std::rotate(nearest, nearest + 1, end);
    }
    return corners;
}

/// Returns the street width at which a hall of that size takes up a plot of `plotM2`.
double streetFor(Point hall, double plotM2)
{
    const double halfSumM = (hall.xM + hall.yM) / 2;
    return std::sqrt(std::max(0.0, halfSumM * halfSumM - hall.xM * hall.yM + plotM2)) - halfSumM;
}

} // namespace

RackPlan planInventedHalls(const Recipe& recipe, const Catalog& catalog, const Assumptions& assumptions,
                           TopTierHalls topTier)
{
    HallDealer dealer(recipe, catalog, assumptions);
    return recipe.halls > 0 ? dealer.inSoManyHalls(recipe.halls) : dealer.inFewestHalls(topTier);
}

InventedSite inventSite(const RackPlan& plan, const Recipe& recipe, double spaciousness)
{
    const std::vector<HallContents> contents = contentsOfHalls(plan, hallsIn(plan));
    const double mostW = std::ranges::max_element(contents, {}, &HallContents::powerW)->powerW;
    const double limitW = std::isinf(hallPowerLimitW(recipe))
                              ? std::max(standard::hallPowerW, std::ceil(mostW / 1e6) * 1e6)
                              : hallPowerLimitW(recipe);
    InventedSite site;
    Point largest;
    int networkHalls = 0;
    for (const HallContents& hall : contents) {
        // A lone hall need not resemble a real campus, so it is packed tightly to keep its cables short.
        const double areaM2 = contents.size() == 1 ? 0
                                                   : std::min(hall.powerW / hallWattsPerM2 * spaciousness,
                                                              recipe.halls > 0 ? HUGE_VAL : recipe.hallAreaM2);
        const Point size = sizeAround(site.layouts.emplace_back(layOutNewHall(hall, areaM2)));
        const bool hasServers = hall.sections.front().front().role == RunRole::Unit;
        const std::string name =
            hasServers ? hallNameAt(site.halls.size()) : fmt::format("Network hall {}", ++networkHalls);
        site.halls.push_back({name, {0, 0, size.xM, size.yM}, limitW});
        largest = {std::max(largest.xM, size.xM), std::max(largest.yM, size.yM)};
    }

    const double plotM2 = mostW * plan.design.assumptions.pue / buildingWattsPerM2 * spaciousness;
    const double wantedM = std::clamp(streetFor(largest, plotM2), narrowestStreetM * (1 + spaciousness), widestStreetM);
    const double streetM = std::round(wantedM / standard::tileM) * standard::tileM;
    const Point plot = largest + Point{streetM, streetM};
    const auto halls = static_cast<int>(site.halls.size());
    const int rows =
        std::clamp(static_cast<int>(std::lround(std::sqrt(halls * plot.xM / plot.yM / pleasingAspect))), 1, halls);
    const std::vector<Point> corners = cornersOfPlots(halls, networkHalls, divideUp(halls, rows), plot);
    for (int hall = 0; hall < halls; ++hall)
        site.halls[hall].bounds = site.halls[hall].bounds.moved(corners[hall]);
    return site;
}

} // namespace fabricscape
