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
    HallPacker(Design& design, const FabricPlan& plan, const Recipe& recipe)
        : m_racks(design, plan), m_plan(plan), m_recipe(recipe)
    {
    }

    std::vector<HallContents> pack()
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
        if (halls.size() == 1 && fullness(halls.front()) + fullness(top) <= 1)
            halls.front().band.insert(halls.front().band.end(), top.begin(), top.end());
        else if (!top.empty())
            fillHalls({}, top, halls);
        return halls;
    }

private:
    /// The share of a hall that the racks take, by power or by area, whichever is more.
    double fullness(const PlannedRacks& racks) const
    {
        double powerW = 0;
        double areaM2 = 0;
        for (const PlannedRack& rack : racks) {
            powerW += rack.powerW;
            areaM2 += rack.widthM * standard::rowPitchM * floorOverhead;
        }
        return std::max(powerW / m_recipe.hallPowerW, areaM2 / m_recipe.hallAreaM2);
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
                return Section{evenSlice(whole.units, pieces, index), evenSlice(whole.band, pieces, index)};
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

    RackPlanner m_racks;
    const FabricPlan& m_plan;
    const Recipe& m_recipe;
};

} // namespace

void layOutFloor(Design& design, const FabricPlan& plan, const Recipe& recipe)
{
    layOutCampus(design, HallPacker(design, plan, recipe).pack(), recipe.hallPowerW);
}

} // namespace fabricscape
