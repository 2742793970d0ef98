#include "model/recipe/floor_plan.h"

#include "model/base/arithmetic.h"
#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/recipe/campus_plan.h"
#include "model/recipe/hall_limits.h"

namespace fabricscape {
namespace {

/// The items from share `from` to share `to`, of `shares` in all.
template <class Item>
std::vector<Item> sliceOf(const std::vector<Item>& items, std::ptrdiff_t from, std::ptrdiff_t to, std::ptrdiff_t shares)
{
    const auto size = std::ssize(items);
    return {items.begin() + divideUp(size * from, shares), items.begin() + divideUp(size * to, shares)};
}

template <class Item>
std::vector<Item> evenSlice(const std::vector<Item>& items, int slices, int index)
{
    return sliceOf(items, index, index + 1, slices);
}

/// The sum over all of a hall's racks.
double sumOver(const HallContents& hall, double PlannedRack::*measure)
{
    double sum = 0;
    const auto add = [&](const PlannedRacks& racks) {
        for (const PlannedRack& rack : racks)
            sum += rack.*measure;
    };
    add(hall.band);
    for (const Section& section : hall.sections) {
        add(section.band);
        std::ranges::for_each(section.units, add);
    }
    return sum;
}

/// Decides which racks go in which hall.
class HallPacker {
public:
    HallPacker(Design& design, const FabricPlan& plan, const std::vector<ServiceNetwork>& services,
               const Recipe& recipe)
        : m_design(design), m_racks(design, plan), m_plan(plan), m_services(services), m_recipe(recipe)
    {
    }

    std::vector<HallContents> pack()
    {
        std::vector<HallContents> halls = packCompute();
        addServiceTiers(halls);
        return halls;
    }

private:
    std::vector<HallContents> packCompute()
    {
        const bool hasBlocks = m_plan.leafGroups.front().place.block > 0;
        // With four tiers each pod's blocks and cores fill halls of their own. Otherwise all pods share the halls.
        std::vector<HallContents> parts;
        if (hasBlocks)
            for (const std::span<const LeafGroup> pod : splitBy(Scope::Pod, m_plan.leafGroups))
                parts.push_back(
                    {sectionsOf(pod, Scope::Block), m_racks.switchRacks(Scope::Pod, {pod.front().place.pod})});
        else
            parts.push_back({sectionsOf(m_plan.leafGroups, Scope::Pod)});
        if (m_recipe.halls > 0)
            return inSoManyHalls(parts);

        std::vector<HallContents> halls;
        for (HallContents& part : parts) {
            const std::vector<Section> pieces = cutToFit(part.sections, part.band);
            fillHalls(pieces, part.band, halls);
        }
        const PlannedRacks top = m_racks.switchRacks(Scope::Campus, {});
        if (halls.size() == 1 && fullness(halls.front()) + fullness({.band = top}) <= 1)
            halls.front().band.insert(halls.front().band.end(), top.begin(), top.end());
        else if (!top.empty())
            fillHalls({}, top, halls);
        return halls;
    }

    /// Deals the sections and the switch racks out over the number of halls asked for. Sections stay whole if they can.
    std::vector<HallContents> inSoManyHalls(const std::vector<HallContents>& parts)
    {
        const int count = m_recipe.halls;
        if (std::ssize(m_plan.leafGroups) < count)
            refuse("the servers make {} with their leaves, too few for {}; ask for fewer halls",
                   counted(m_plan.leafGroups.size(), "group"), counted(count, "hall"));
        HallContents all;
        for (const HallContents& part : parts) {
            all.sections.insert(all.sections.end(), part.sections.begin(), part.sections.end());
            all.band.insert(all.band.end(), part.band.begin(), part.band.end());
        }
        const PlannedRacks top = m_racks.switchRacks(Scope::Campus, {});
        double neededW = HUGE_VAL;
        for (const bool staysWhole : {true, false}) {
            if (staysWhole && std::ssize(all.sections) < count)
                continue;
            std::vector<HallContents> halls(count);
            double fullestW = 0;
            for (int index = 0; index < count; ++index) {
                HallContents& hall = halls[index];
                for (const Section& section :
                     staysWhole ? evenSlice(all.sections, count, index) : evenShareOfUnits(all.sections, index))
                    hall.sections.push_back(withServiceLeaves(section));
                hall.band = evenSlice(all.band, count, index);
                std::ranges::copy(evenSlice(top, count, index), std::back_inserter(hall.band));
                fullestW = std::max(fullestW, plannedPowerOf(hall));
            }
            if (fullestW <= hallPowerLimitW(m_recipe))
                return halls;
            neededW = std::min(neededW, fullestW);
        }
        refuse("{} of {} cannot hold all this; use more halls, or raise their limit to {} MW", counted(count, "hall"),
               formatPower(m_recipe.hallPowerW), formatCount(std::ceil(neededW / 1e6)));
    }

    /// The pieces of sections that one hall gets when all halls get as many units.
    std::vector<Section> evenShareOfUnits(const std::vector<Section>& sections, int hall) const
    {
        const std::ptrdiff_t units = std::ssize(m_plan.leafGroups);
        std::ptrdiff_t first = divideUp<std::ptrdiff_t>(units * hall, m_recipe.halls);
        std::ptrdiff_t last = divideUp<std::ptrdiff_t>(units * (hall + 1), m_recipe.halls);
        std::vector<Section> pieces;
        for (const Section& section : sections) {
            const std::ptrdiff_t size = std::ssize(section.units);
            const std::ptrdiff_t from = std::max<std::ptrdiff_t>(first, 0);
            const std::ptrdiff_t to = std::min(last, size);
            if (from < to)
                pieces.push_back({sliceOf(section.units, from, to, size), sliceOf(section.band, from, to, size)});
            first -= size;
            last -= size;
        }
        return pieces;
    }

    /// Adds the service networks' leaves for its servers to a section.
    Section withServiceLeaves(Section section)
    {
        RackPlanner::Switches switches;
        for (const ServiceNetwork& service : m_services)
            switches.insert(switches.end(), service.leavesFor(serversIn(section)), {service.setOf(Role::Leaf)});
        PlannedRacks racks;
        m_racks.packSwitches(
            switches, {section.units.front().front().groups.pod, section.units.front().front().groups.block}, racks);
        section.band.insert(section.band.begin(), racks.begin(), racks.end());
        return section;
    }

    static int serversIn(const Section& section)
    {
        int servers = 0;
        for (const PlannedRacks& unit : section.units)
            for (const PlannedRack& rack : unit)
                servers += rack.servers;
        return servers;
    }

    /// Spines in each hall, and the cores shared among the halls that have servers.
    void addServiceTiers(std::vector<HallContents>& halls)
    {
        const auto serverHalls = static_cast<int>(
            std::ranges::count_if(halls, [](const HallContents& hall) { return !hall.sections.empty(); }));
        std::vector<RackPlanner::Switches> switches(halls.size());
        for (const ServiceNetwork& service : m_services) {
            int spines = 0;
            for (std::size_t hall = 0; hall < halls.size(); ++hall) {
                int leaves = 0;
                for (const Section& section : halls[hall].sections)
                    leaves += service.leavesFor(serversIn(section));
                const int needed = leaves > 1 || serverHalls > 1 ? service.spinesFor(leaves) : 0;
                switches[hall].insert(switches[hall].end(), needed, {service.setOf(Role::Spine)});
                spines += needed;
            }
            const int cores = service.coresFor(spines, serverHalls);
            for (int hall = 0; hall < std::ssize(halls); ++hall)
                switches[hall].insert(switches[hall].end(), evenShare(cores, static_cast<int>(halls.size()), hall),
                                      {service.setOf(Role::Core)});
            std::ranges::copy(service.layersUpTo(cores > 0    ? Role::Core
                                                 : spines > 0 ? Role::Spine
                                                              : Role::Leaf,
                                                 m_recipe.media),
                              std::back_inserter(m_design.layers));
        }
        for (std::size_t hall = 0; hall < halls.size(); ++hall)
            m_racks.packSwitches(switches[hall], {}, halls[hall].band);
    }

    /// The service networks' spines and cores come last, so some power is kept for them.
    double plannedPowerOf(const HallContents& hall) const
    {
        return sumOver(hall, &PlannedRack::powerW) * (m_services.empty() ? 1 : 1.02);
    }

    double fullness(const HallContents& hall) const
    {
        return shareOfHall(m_recipe, plannedPowerOf(hall), sumOver(hall, &PlannedRack::widthM));
    }

    /// A section for each pod or block among the groups, with its spines.
    std::vector<Section> sectionsOf(std::span<const LeafGroup> groups, Scope scope)
    {
        std::vector<Section> sections;
        for (const std::span<const LeafGroup> run : splitBy(scope, groups)) {
            Section& section = sections.emplace_back();
            for (const LeafGroup& group : run)
                section.units.push_back(m_racks.unitRacks(group));
            section.band = m_racks.switchRacks(scope, {run.front().place.pod, run.front().place.block});
        }
        return sections;
    }

    /// Cuts each section that is too large for a hall into even pieces. Where even one unit does not fit a hall beside
    /// its share of the spines, `homeless` takes the spines.
    std::vector<Section> cutToFit(const std::vector<Section>& sections, PlannedRacks& homeless)
    {
        std::vector<Section> result;
        for (Section whole : sections) {
            std::vector<Section> pieces = piecesThatFit(whole);
            if (pieces.empty()) {
                homeless.insert(homeless.end(), whole.band.begin(), whole.band.end());
                whole.band.clear();
                pieces = piecesThatFit(whole);
            }
            if (pieces.empty())
                refuseHall();
            result.insert(result.end(), pieces.begin(), pieces.end());
        }
        return result;
    }

    /// The fewest even pieces that each fit a hall; none if no number does.
    std::vector<Section> piecesThatFit(const Section& whole)
    {
        const int fewest = static_cast<int>(std::ceil(std::min(fullness({.sections = {whole}}), 1e6)));
        for (int count = std::max(1, fewest); count <= std::ssize(whole.units); ++count) {
            std::vector<Section> pieces;
            for (int index = 0; index < count; ++index) {
                Section piece =
                    withServiceLeaves({evenSlice(whole.units, count, index), evenSlice(whole.band, count, index)});
                if (fullness({.sections = {piece}}) > 1)
                    break;
                pieces.push_back(std::move(piece));
            }
            if (std::ssize(pieces) == count)
                return pieces;
        }
        return {};
    }

    /// Shares sections and a band of switch racks evenly among the fewest halls that hold them.
    void fillHalls(const std::vector<Section>& sections, const PlannedRacks& band,
                   std::vector<HallContents>& halls) const
    {
        const auto most =
            static_cast<int>(std::min(limits::halls - halls.size(), std::max(sections.size(), band.size())));
        for (int count = std::max(1, static_cast<int>(std::min(fullness(HallContents{sections, band}), 1e6)));
             count <= most; ++count) {
            std::vector<HallContents> filled;
            for (int index = 0; index < count && (filled.empty() || fullness(filled.back()) <= 1); ++index)
                filled.push_back({evenSlice(sections, count, index), evenSlice(band, count, index)});
            if (fullness(filled.back()) <= 1) {
                halls.insert(halls.end(), filled.begin(), filled.end());
                return;
            }
        }
        if (sections.empty() || band.empty())
            refuseHall();
        fillHalls(sections, {}, halls);
        fillHalls({}, band, halls);
    }

    [[noreturn]] void refuseHall() const
    {
        refuse("halls of {} and {} m² are too small: each must hold a rack of servers with its leaves, and there can "
               "be {} of them; raise their power limit or their area",
               formatPower(hallPowerLimitW(m_recipe)), formatCount(m_recipe.hallAreaM2), formatCount(limits::halls));
    }

    Design& m_design;
    RackPlanner m_racks;
    const FabricPlan& m_plan;
    const std::vector<ServiceNetwork>& m_services;
    const Recipe& m_recipe;
};

} // namespace

void layOutFloor(Design& design, const FabricPlan& plan, const std::vector<ServiceNetwork>& services,
                 const Recipe& recipe)
{
    const std::vector<HallContents> halls = HallPacker(design, plan, services, recipe).pack();
    double limitW = hallPowerLimitW(recipe);
    if (std::isinf(limitW)) {
        limitW = standard::hallPowerW;
        for (const HallContents& hall : halls)
            limitW = std::max(limitW, std::ceil(sumOver(hall, &PlannedRack::powerW) / 1e6) * 1e6);
    }
    layOutCampus(design, halls, limitW);
}

} // namespace fabricscape
