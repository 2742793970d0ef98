#include "model/recipe/floor_plan.h"

#include "model/base/arithmetic.h"
#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/recipe/campus_plan.h"

namespace fabricscape {
namespace {

/// Cross aisles, walls and gaps between pods, over the area of the rows themselves.
constexpr double floorOverhead = 1.5;

template <class Item>
std::vector<Item> evenSlice(const std::vector<Item>& items, int slices, int index)
{
    const auto size = std::ssize(items);
    return {items.begin() + divideUp<std::ptrdiff_t>(size * index, slices),
            items.begin() + divideUp<std::ptrdiff_t>(size * (index + 1), slices)};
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
        const int units = divideUp(m_plan.servers, m_plan.serversPerUnit);
        std::vector<HallContents> halls;
        if (m_plan.unitsPerBlock > 0) {
            for (int first = 0; first < units; first += m_plan.unitsPerPod) {
                const std::vector<Section> blocks =
                    sections(first, std::min(units, first + m_plan.unitsPerPod), m_plan.unitsPerBlock, Scope::Block);
                fillHalls(blocks, m_racks.switchRacks(Scope::Pod, {first / m_plan.unitsPerPod + 1}), halls);
            }
        } else {
            fillHalls(sections(0, units, m_plan.unitsPerPod > 0 ? m_plan.unitsPerPod : units, Scope::Pod), {}, halls);
        }

        const PlannedRacks top = m_racks.switchRacks(Scope::Campus, {});
        if (m_recipe.halls > 0)
            return inSoManyHalls(halls, top);
        if (halls.size() == 1 && fullness(halls.front()) + fullness(top) <= 1)
            halls.front().band.insert(halls.front().band.end(), top.begin(), top.end());
        else if (!top.empty())
            fillHalls({}, top, halls);
        return halls;
    }

    /// Deals all the sections and all the switch racks out again, over the number of halls asked for.
    std::vector<HallContents> inSoManyHalls(const std::vector<HallContents>& packed, const PlannedRacks& top) const
    {
        HallContents all;
        for (const HallContents& hall : packed) {
            all.sections.insert(all.sections.end(), hall.sections.begin(), hall.sections.end());
            all.band.insert(all.band.end(), hall.band.begin(), hall.band.end());
        }
        if (std::ssize(all.sections) < m_recipe.halls)
            refuse("{} cannot be shared among {}; lower the halls' power limit, or make smaller pods",
                   counted(all.sections.size(), "pod"), counted(m_recipe.halls, "hall"));
        std::vector<HallContents> halls;
        for (int index = 0; index < m_recipe.halls; ++index) {
            HallContents& hall = halls.emplace_back(HallContents{evenSlice(all.sections, m_recipe.halls, index),
                                                                 evenSlice(all.band, m_recipe.halls, index)});
            std::ranges::copy(evenSlice(top, m_recipe.halls, index), std::back_inserter(hall.band));
            if (fullness(hall) > 1)
                refuse("{} of {} cannot hold all this; raise their power limit", counted(m_recipe.halls, "hall"),
                       formatPower(m_recipe.hallPowerW));
        }
        return halls;
    }

    /// Adds the service networks' leaves for its servers to a section.
    Section withServiceLeaves(Section section)
    {
        std::vector<std::size_t> switches;
        for (const ServiceNetwork& service : m_services)
            switches.insert(switches.end(), service.leavesFor(serversIn(section)), service.setOf(Role::Leaf));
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
        std::vector<std::vector<std::size_t>> switches(halls.size());
        for (const ServiceNetwork& service : m_services) {
            int spines = 0;
            for (std::size_t hall = 0; hall < halls.size(); ++hall) {
                int leaves = 0;
                for (const Section& section : halls[hall].sections)
                    leaves += service.leavesFor(serversIn(section));
                const int needed = leaves > 1 || serverHalls > 1 ? service.spinesFor(leaves) : 0;
                switches[hall].insert(switches[hall].end(), needed, service.setOf(Role::Spine));
                spines += needed;
            }
            const int cores = service.coresFor(spines, serverHalls);
            for (int hall = 0; hall < std::ssize(halls); ++hall)
                switches[hall].insert(switches[hall].end(), evenShare(cores, static_cast<int>(halls.size()), hall),
                                      service.setOf(Role::Core));
            std::ranges::copy(service.layersUpTo(cores > 0    ? Role::Core
                                                 : spines > 0 ? Role::Spine
                                                              : Role::Leaf,
                                                 m_recipe.media),
                              std::back_inserter(m_design.layers));
        }
        for (std::size_t hall = 0; hall < halls.size(); ++hall)
            m_racks.packSwitches(switches[hall], {}, halls[hall].band);
    }

    /// The share of a hall that the racks take, by power or by area, whichever is more.
    double fullness(const PlannedRacks& racks) const
    {
        double powerW = 0;
        double areaM2 = 0;
        for (const PlannedRack& rack : racks) {
            powerW += rack.powerW;
            areaM2 += rack.widthM * standard::rowPitchM * floorOverhead;
        }
        // The service networks' spines and cores come last, so some power is kept for them.
        const double powerShare = powerW / m_recipe.hallPowerW * (m_services.empty() ? 1 : 1.02);
        return m_recipe.halls > 0 ? powerShare : std::max(powerShare, areaM2 / m_recipe.hallAreaM2);
    }

    double fullness(const Section& section) const
    {
        double share = fullness(section.band);
        for (const PlannedRacks& unit : section.units)
            share += fullness(unit);
        return share;
    }

    double fullness(const HallContents& hall) const
    {
        double share = fullness(hall.band);
        for (const Section& section : hall.sections)
            share += fullness(section);
        return share;
    }

    /// Units `first` to `last` in groups of `size` with their spines; a group too large for a hall is cut in pieces.
    std::vector<Section> sections(int first, int last, int size, Scope scope)
    {
        std::vector<Section> result;
        for (int start = first; start < last; start += size) {
            Section whole;
            for (int unit = start; unit < std::min(last, start + size); ++unit)
                whole.units.push_back(m_racks.unitRacks(unit, m_plan.groupsOfUnit(unit)));
            whole.band = m_racks.switchRacks(scope, {m_plan.groupsOfUnit(start).pod, m_plan.groupsOfUnit(start).block});
            int pieces = static_cast<int>(std::ceil(std::min(fullness(whole), 1e6)));
            const auto piece = [&](int index) {
                return withServiceLeaves({evenSlice(whole.units, pieces, index), evenSlice(whole.band, pieces, index)});
            };
            while (pieces <= std::ssize(whole.units) && fullness(piece(0)) > 1)
                ++pieces;
            if (pieces > std::ssize(whole.units))
                refuseHall();
            for (int index = 0; index < pieces; ++index)
                result.push_back(piece(index));
        }
        return result;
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
        refuse("halls of {} and {} m² are too small: each must hold a whole unit, and there can be {} of them",
               formatPower(m_recipe.hallPowerW), formatCount(m_recipe.hallAreaM2), formatCount(limits::halls));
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
    layOutCampus(design, HallPacker(design, plan, services, recipe).pack(), recipe.hallPowerW);
}

} // namespace fabricscape
