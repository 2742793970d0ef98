#include "model/site/site_fit.h"

#include "model/base/arithmetic.h"
#include "model/base/progress.h"
#include "model/base/quantity.h"
#include "model/recipe/recipe.h"

#include <numeric>

namespace fabricscape {
namespace {

/// The number of servers in each hall of the site.
using ServerCounts = std::vector<int>;

int totalOf(const ServerCounts& servers)
{
    return static_cast<int>(
        std::min<std::int64_t>(std::accumulate(servers.begin(), servers.end(), std::int64_t{0}), limits::gpus));
}

/// The share of a hall's power and of its floor that its racks take.
struct HallUse {
    double power = 0;
    double floor = 0;

    double fullness() const { return std::max(power, floor); }
};

/// One way to fill the site, with all its switches and coolant units.
struct FillTrial {
    ServerCounts servers;
    RackPlan plan;
    std::vector<HallUse> uses;

    bool fits() const
    {
        return std::ranges::all_of(uses, [](const HallUse& use) { return use.fullness() <= 1; });
    }
};

/// The halls, each also with those keep-outs of its neighbors that reach into it.
std::vector<Hall> withIntrudingKeepOuts(const std::vector<Hall>& halls)
{
    std::vector<Hall> all = halls;
    for (std::size_t owner = 0; owner < halls.size(); ++owner) {
        for (const KeepOut& keepOut : halls[owner].keepOuts) {
            const Box place = halls[owner].placeOf(keepOut);
            for (std::size_t other = 0; other < all.size() && !halls[owner].bounds.contains(place); ++other)
                if (other != owner && all[other].bounds.overlaps(place))
                    all[other].keepOuts.push_back({place.moved(Point{} - all[other].bounds.corner())});
        }
    }
    return all;
}

/// How much the switches take depends on how many servers there are, and where. So the search plans a filling, scales
/// each hall's servers by how full it came out, and plans again.
class SiteFitter {
public:
    SiteFitter(const Design& site, Recipe recipe, const Catalog& catalog, const std::vector<bool>& isUsable)
        : m_site(site), m_recipe(std::move(recipe)), m_catalog(catalog)
    {
        m_recipe.halls = 0;
        Recipe smallest = m_recipe;
        smallest.gpus = 1;
        Catalog parts = catalog;
        const FabricPlan fabric = planFabric(smallest, parts);
        m_gpusPerServer = fabric.system.gpusPerServer;
        m_batch = fabric.serversPerBatch;
        m_isTorus = fabric.system.isTorusPod();

        // A full rack shows what servers take, before any switches.
        const int sampleServers = std::max(m_batch, fabric.serversPerRack);
        HousedFabric sample{fabric, {HallId(0)}};
        sample.fabric.leafGroups = {{.servers = sampleServers}};
        sample.fabric.switches.clear();
        const HallContents racks = contentsOfHalls(withCoolant(planRacks(sample, {}, parts, 1)), 1).front();
        double serversW = 0;
        double serversM = 0;
        for (const PlannedRack& rack : racks.sections.front().front().racks) {
            serversW += rack.coolantLoop ? 0 : rack.powerW;
            serversM += rack.coolantLoop ? 0 : rack.widthM;
        }
        m_rackPa = racks.heaviestPa;
        for (const Hall& hall : withIntrudingKeepOuts(site.halls)) {
            const std::size_t index = m_floors.size();
            const GivenFloor& floor = m_floors.emplace_back(hall, aisleWidthM(racks.hasCoolantUnits));
            const HallUse use{serversW / hall.powerLimitW,
                              bears(hall, m_rackPa) ? serversM / floor.rowLengthM() : HUGE_VAL};
            m_room.push_back(isUsable[index] ? scaled(sampleServers, use.fullness()) : 0);
            m_lastUses.push_back(use);
        }
    }

    SiteFit fit()
    {
        const int asked =
            divideUp(m_recipe.gpus, m_gpusPerServer * (m_isTorus ? m_batch : 1)) * (m_isTorus ? m_batch : 1);
        FillTrial fullest = fillToTheLimit();
        const int most = totalOf(fullest.servers);
        SiteFit fit{.mostGpus = most * m_gpusPerServer, .limitedBy = limitOf(fullest)};
        if (asked > most && m_recipe.siting != Siting::AsManyAsFit)
            refuseTooMany(asked, fullest, fit.limitedBy);
        fit.plan = asked >= most ? std::move(fullest.plan) : fillWith(asked, fullest.servers).plan;
        const std::vector<HallContents> contents = contentsOfHalls(fit.plan, m_floors.size());
        for (std::size_t hall = 0; hall < contents.size(); ++hall)
            fit.layouts.push_back(contents[hall].sections.empty() ? HallLayout()
                                                                  : m_floors[hall].layOut(contents[hall]));
        return fit;
    }

private:
    static bool bears(const Hall& hall, double loadPa) { return hall.floorLoadPa == 0 || loadPa <= hall.floorLoadPa; }

    /// Returns how many servers fit in a hall, in whole batches, given that `servers` fill the fraction `fullness` of
    /// it.
    int scaled(int servers, double fullness) const
    {
        return static_cast<int>(std::min<double>(servers / fullness + 1e-6, limits::gpus) / m_batch) * m_batch;
    }

    RackPlan withCoolant(RackPlan plan) const
    {
        addCoolantUnits(plan, m_site.assumptions, m_recipe.coolingRedundancy);
        return plan;
    }

    /// Refuses more servers than the network can join.
    HousedFabric fabricFor(const ServerCounts& servers, Catalog& parts) const
    {
        std::vector<ServerBatch> batches;
        for (const int inHall : servers)
            for (int left = inHall; left > 0; left -= m_batch)
                batches.push_back({std::min(left, m_batch), left == inHall && !batches.empty()});
        Recipe recipe = m_recipe;
        recipe.gpus = totalOf(servers) * m_gpusPerServer;
        HousedFabric housed{planFabric(recipe, parts, batches)};
        std::size_t hall = 0;
        int left = servers.front();
        for (const LeafGroup& group : housed.fabric.leafGroups) {
            while (left == 0)
                left = servers[++hall];
            left -= group.servers;
            housed.hallOfGroup.emplace_back(hall);
        }
        return housed;
    }

    FabricPlan fabricInOneHall(int servers) const
    {
        Catalog parts = m_catalog;
        return fabricFor({servers}, parts).fabric;
    }

    /// Plans the site with these servers. Empty if the network cannot join them.
    std::optional<FillTrial> attempt(const ServerCounts& servers) const
    {
        checkCancelled();
        Catalog parts = m_catalog;
        std::optional<HousedFabric> housed;
        try {
            housed = fabricFor(servers, parts);
        } catch (const InputError&) {
            return std::nullopt;
        }
        FillTrial trial{servers, withCoolant(planRacks(std::move(*housed), m_recipe, parts, nextRackNumber(m_site)))};
        for (const HallContents& contents : contentsOfHalls(trial.plan, servers.size())) {
            const std::size_t index = trial.uses.size();
            const Hall& hall = m_site.halls[index];
            trial.uses.push_back(
                servers[index] == 0
                    ? HallUse()
                    : HallUse{contents.powerW / hall.powerLimitW,
                              bears(hall, contents.heaviestPa) ? m_floors[index].fullness(contents) : HUGE_VAL});
        }
        return trial;
    }

    /// The most servers, up to `bound`, that the network can join if they are all in one hall.
    int mostThatNetworkJoins(int bound) const
    {
        const auto joins = [&](int batches) {
            try {
                return !fabricInOneHall(batches * m_batch).leafGroups.empty();
            } catch (const InputError&) {
                return false;
            }
        };
        int refused = bound / m_batch;
        if (refused == 0 || joins(refused))
            return refused * m_batch;
        int joined = 0;
        while (refused - joined > 1) {
            const int tried = std::min(2 * joined + 1, std::midpoint(joined, refused));
            (joins(tried) ? joined : refused) = tried;
        }
        return joined * m_batch;
    }

    /// Shares the servers among the fewest halls, in proportion to their room. Each gets whole pods if that fits, or
    /// else whole leaf groups.
    ServerCounts deal(int servers) const
    {
        if (servers >= totalOf(m_room) && servers < limits::gpus)
            return m_room;
        std::vector<std::size_t> halls(m_room.size());
        std::iota(halls.begin(), halls.end(), 0);
        std::ranges::stable_sort(halls, std::greater(), [&](std::size_t hall) { return m_room[hall]; });
        std::size_t needed = 0;
        for (int room = 0; room < servers; ++needed)
            room += m_room[halls[needed]];
        halls.resize(needed);
        std::ranges::sort(halls);

        const LeafGroups groups = fabricInOneHall(servers).leafGroups;
        ServerCounts dealt(m_room.size());
        for (const int piece : {serversIn(splitBy(Scope::Pod, groups).front()), groups.front().servers, m_batch}) {
            std::int64_t placesLeft = 0;
            for (const std::size_t hall : halls)
                placesLeft += m_room[hall] / piece;
            int serversLeft = servers;
            if (placesLeft < divideUp(servers, piece))
                continue;
            for (const std::size_t hall : halls) {
                const int places = m_room[hall] / piece;
                const std::int64_t pieces =
                    places == 0
                        ? 0
                        : divideUp<std::int64_t>(std::int64_t{places} * divideUp(serversLeft, piece), placesLeft);
                dealt[hall] = std::min(serversLeft, static_cast<int>(pieces) * piece);
                serversLeft -= dealt[hall];
                placesLeft -= places;
            }
            break;
        }
        return dealt;
    }

    /// Lowers the estimated room of the halls that came out overfull. With `mayGrow`, it also raises it for halls with
    /// room to spare.
    void learnFrom(const FillTrial& trial, bool mayGrow)
    {
        for (std::size_t hall = 0; hall < m_room.size(); ++hall) {
            const int servers = trial.servers[hall];
            const double fullness = trial.uses[hall].fullness();
            if (servers == 0)
                continue;
            m_lastUses[hall] = trial.uses[hall];
            if (fullness > 1)
                m_room[hall] = std::min(scaled(servers, fullness), (servers - 1) / m_batch * m_batch);
            else if (mayGrow && servers == m_room[hall])
                m_room[hall] = scaled(servers, fullness);
        }
    }

    FillTrial fillToTheLimit()
    {
        constexpr int roundsOfGrowth = 3;
        const int bound = std::min(totalOf(m_room), limits::gpus / m_gpusPerServer);
        m_networkServers = mostThatNetworkJoins(bound);
        std::optional<FillTrial> best;
        ServerCounts bestRoom;
        int retreat = m_batch;
        for (int round = 0; std::min(totalOf(m_room), m_networkServers) > 0; ++round) {
            const int servers = std::min(totalOf(m_room), m_networkServers);
            std::optional<FillTrial> trial = attempt(deal(servers));
            if (!trial) { // Groups and pods left part-filled at the ends of halls used up the remaining ports.
                m_networkServers =
                    std::max(servers / m_batch / 2 * m_batch, servers - std::exchange(retreat, 2 * retreat));
                continue;
            }
            const bool fits = trial->fits();
            const ServerCounts room = m_room;
            learnFrom(*trial, round < roundsOfGrowth);
            if (fits && (!best || servers > totalOf(best->servers))) {
                best = std::move(trial);
                bestRoom = room;
            }
            if (fits && m_room == room)
                break;
        }
        if (!best)
            refuseEmpty();
        m_room = bestRoom;
        m_networkIsFull = totalOf(m_room) > totalOf(best->servers);
        return m_networkIsFull ? std::move(*best) : toppedUp(std::move(*best));
    }

    /// Switches are added in whole steps, so scaling can leave small halls underfilled. This tries ever smaller
    /// additions to them.
    FillTrial toppedUp(FillTrial best)
    {
        constexpr double fullEnough = 0.98;
        int triesLeft = 40;
        for (std::size_t hall = 0; hall < m_room.size(); ++hall) {
            const auto isOpen = [&] {
                return best.servers[hall] > 0 && best.uses[hall].fullness() < fullEnough && triesLeft-- > 0;
            };
            for (int batches = divideUp(best.servers[hall], 8 * m_batch); batches > 0 && isOpen();) {
                ServerCounts more = best.servers;
                more[hall] += batches * m_batch;
                std::optional<FillTrial> trial =
                    totalOf(more) <= limits::gpus / m_gpusPerServer ? attempt(more) : std::nullopt;
                if (trial && trial->fits())
                    best = std::move(*trial);
                else
                    batches /= 2;
            }
        }
        m_room = best.servers;
        return best;
    }

    /// Fills the site with `servers`, which is fewer than in `fullest`, a filling that is known to fit.
    FillTrial fillWith(int servers, ServerCounts fullest)
    {
        while (totalOf(m_room) >= servers) {
            std::optional<FillTrial> trial = attempt(deal(servers));
            if (!trial)
                break;
            if (trial->fits())
                return std::move(*trial);
            learnFrom(*trial, false);
        }
        const int mostGpus = totalOf(fullest) * m_gpusPerServer;
        int left = servers;
        for (int& inHall : fullest) {
            inHall = std::min(inHall, left);
            left -= inHall;
        }
        std::optional<FillTrial> trial = attempt(fullest);
        if (!trial || !trial->fits())
            refuse("{} leave switches part-filled, which the halls have no room for. What would fit: {}",
                   counted(m_recipe.gpus, "GPU"), formatCount(mostGpus));
        return std::move(*trial);
    }

    double powerShareOf(const FillTrial& trial) const
    {
        double usedW = 0;
        double limitW = 0;
        for (std::size_t hall = 0; hall < trial.uses.size(); ++hall) {
            usedW += trial.uses[hall].power * m_site.halls[hall].powerLimitW;
            limitW += m_site.halls[hall].powerLimitW;
        }
        return usedW / limitW;
    }

    SiteLimit limitOf(const FillTrial& fullest) const
    {
        // If some halls are limited by power and others by floor, report power as the limit when little of it is left.
        constexpr double nearlyAllPower = 0.94;
        if (m_networkIsFull)
            return SiteLimit::Network;
        const bool allEndByPower =
            std::ranges::all_of(m_lastUses, [](const HallUse& use) { return use.power >= use.floor; });
        return allEndByPower || powerShareOf(fullest) >= nearlyAllPower ? SiteLimit::Power : SiteLimit::Floor;
    }

    [[noreturn]] void refuseEmpty() const
    {
        const auto hall = std::ranges::min_element(m_lastUses, {}, &HallUse::fullness);
        const Hall& best = m_site.halls[hall - m_lastUses.begin()];
        const std::string smallest = counted(1.0 * m_batch * m_gpusPerServer, "GPU");
        if (!bears(best, m_rackPa))
            refuse("the racks put {} kPa on the floor, and that of {} bears {} kPa. What would fit: a lighter system, "
                   "or a stronger floor",
                   formatShort(m_rackPa / 1000), best.name, formatShort(best.floorLoadPa / 1000));
        if (hall->power >= hall->floor)
            refuse("no hall has the power for even {} with their switches; {} has {}. What would fit: a smaller "
                   "system, or a higher limit",
                   smallest, best.name, formatPower(best.powerLimitW));
        refuse("no hall has the clear floor for even {} with their switches and aisles; {} is {} × {} m. What would "
               "fit: a larger hall, or fewer keep-outs",
               smallest, best.name, formatShort(best.bounds.widthM), formatShort(best.bounds.depthM));
    }

    [[noreturn]] void refuseTooMany(int asked, const FillTrial& fullest, SiteLimit limit) const
    {
        if (limit == SiteLimit::Network)
            fabricInOneHall(asked); // Its own refusal names the switches and tiers that would do.
        const int most = totalOf(fullest.servers);
        double usedW = 0;
        for (const RackRun& run : fullest.plan.runs)
            usedW += powerOf(run.racks);
        const std::string more =
            limit == SiteLimit::Power   ? fmt::format("halls of about {} in all", formatPower(usedW * asked / most))
            : limit == SiteLimit::Floor ? fmt::format("about {} more floor", formatPercent(1.0 * asked / most - 1))
                                        : "more tiers";
        refuse("the site holds {}, and {} were asked for: its {} ends first. What would fit: {} GPUs, or {}",
               counted(1.0 * most * m_gpusPerServer, "GPU"), formatCount(m_recipe.gpus), nameOf(limit),
               formatCount(1.0 * most * m_gpusPerServer), more);
    }

    const Design& m_site;
    Recipe m_recipe;
    const Catalog& m_catalog;
    int m_gpusPerServer = 1;
    int m_batch = 1; ///< The planner never splits a batch of this many servers.
    bool m_isTorus = false;
    double m_rackPa = 0;
    std::vector<GivenFloor> m_floors;
    ServerCounts m_room;             ///< What each hall is thought to hold.
    std::vector<HallUse> m_lastUses; ///< From the last trial that used each hall.
    int m_networkServers = 0;        ///< The most that the network is thought to join.
    bool m_networkIsFull = false;
};

} // namespace

SiteFit fitIntoSite(const Design& site, const Recipe& recipe, const Catalog& catalog, const std::vector<bool>& isUsable)
{
    return SiteFitter(site, recipe, catalog, isUsable).fit();
}

} // namespace fabricscape
