#include "model/bill/checks.h"

#include "model/base/quantity.h"
#include "model/bill/wiring_checks.h"
#include "model/design/rack_load.h"
#include "model/fabric/findings.h"
#include "model/fabric/names.h"

#include <fmt/format.h>

#include "model/base/progress.h"
#include "model/bill/cases.h"
#include "model/bill/floor_checks.h"
#include "model/bill/plant_supply.h"
#include "model/bill/scale_up_checks.h"
#include <set>

namespace fabricscape {
namespace {

class Checker {
public:
    Checker(const Fabric& fabric, const Bill& bill, std::vector<Problem>& problems)
        : m_fabric(fabric), m_design(*fabric.design), m_bill(bill), m_problems(problems)
    {
    }

    void checkOverlaps()
    {
        // Sweeps south a strip at a time; within a strip, racks sorted by x need only look at their near neighbors.
        constexpr double stripM = 2;
        std::map<int, std::vector<RackId>> strips;
        for (const RackId id : m_fabric.racks.ids()) {
            const Box& bounds = m_fabric.racks[id].bounds;
            for (int strip = static_cast<int>(std::floor(bounds.yM / stripM)); strip * stripM < bounds.bottomM();
                 ++strip)
                strips[strip].push_back(id);
        }
        std::set<RackId> overlapping;
        for (auto& [strip, racks] : strips) {
            std::ranges::stable_sort(racks, {}, [&](RackId id) { return m_fabric.racks[id].bounds.xM; });
            for (auto at = racks.begin(); at != racks.end(); ++at) {
                const Box& bounds = m_fabric.racks[*at].bounds;
                for (auto next = at + 1; next != racks.end() && m_fabric.racks[*next].bounds.xM < bounds.rightM();
                     ++next) {
                    if (bounds.overlaps(m_fabric.racks[*next].bounds)) {
                        overlapping.insert({*at, *next});
                        break;
                    }
                }
            }
        }
        if (!overlapping.empty())
            report({overlapping.size(), *overlapping.rbegin()}, ProblemKind::Overlap, "Racks overlap: {}.",
                   "Move them apart.");

        for (auto hall = m_design.halls.begin(); hall != m_design.halls.end(); ++hall)
            if (const auto other =
                    std::find_if(m_design.halls.begin(), hall,
                                 [&](const Hall& earlier) { return earlier.bounds.overlaps(hall->bounds); });
                other != hall)
                error(ProblemKind::Overlap, fmt::format("{} overlaps {}.", hall->name, other->name),
                      "Move or resize one of them.", hall->name);
    }

    void checkHalls()
    {
        Cases<RackId> outside;

        for (const RackId id : m_fabric.racks.ids()) {
            const Rack& rack = m_fabric.racks[id];
            const Hall* hall = rack.hall.valid() ? &m_design.halls[rack.hall.index()] : nullptr;
            if (!hall || !hall->bounds.contains(rack.bounds))
                outside.add(id);
        }
        report(outside, ProblemKind::OutsideHall, "Outside a hall: {}.",
               "Move the racks into a hall, or draw or enlarge one around them.");
        const std::vector<double> powerW = hallDrawsW(m_fabric, m_bill);
        for (std::size_t index = 0; index < powerW.size(); ++index)
            if (const Hall& hall = m_design.halls[index]; powerW[index] > hall.powerLimitW)
                error(ProblemKind::HallLimit,
                      fmt::format("{} draws {}, over its limit of {}.", hall.name, formatPower(powerW[index]),
                                  formatPower(hall.powerLimitW)),
                      "Move racks to another hall, or raise the limit.", hall.name);
    }

    void checkRackLimits()
    {
        std::vector<Cases<RackId>> all(m_design.rackTypes.size());
        std::vector<Cases<RackId>> overPower(m_design.rackTypes.size());
        for (const RackId id : m_fabric.racks.ids()) {
            all[m_fabric.racks[id].type.index()].add(id);
            if (m_bill.rackPowerW[id] > m_fabric.typeOf(id).powerLimitW)
                overPower[m_fabric.racks[id].type.index()].add(id);
        }
        for (std::size_t index = 0; index < all.size(); ++index) {
            const RackType& type = m_design.rackTypes[index];
            const auto over = [&](const Cases<RackId>& racks, const std::string& what) {
                error(ProblemKind::RackLimit,
                      fmt::format("{} ({}) {}.", type.name, racks.named(rackName(m_fabric, racks.first), "rack"), what),
                      "Take out or move a device in the Rack view, or raise the rack type's limit.",
                      rackName(m_fabric, racks.first));
            };
            if (all[index].count == 0)
                continue;
            if (overPower[index].count > 0)
                over(overPower[index], fmt::format("draws {}, over its limit of {}",
                                                   formatPower(m_bill.rackPowerW[overPower[index].first]),
                                                   formatPower(type.powerLimitW)));
            if (const double weightKg = loadOf(type, m_design.parts).weightKg; weightKg > type.weightLimitKg)
                over(all[index], fmt::format("weighs {} kg, over its limit of {} kg", formatCount(weightKg),
                                             formatCount(type.weightLimitKg)));
            if (const Slot* slot = firstMisfit(type))
                over(all[index],
                     fmt::format("has no room for {} at U{}, within its {} U", slot->name, slot->u, type.heightU));
        }
    }

    void checkIdleSwitches()
    {
        Cases<DeviceId> idle;
        for (const DeviceId id : m_fabric.devices.ids())
            if (!m_fabric.devices[id].isServer() && m_fabric.linksOf(id).empty())
                idle.add(id);
        if (idle.count > 0)
            m_problems.push_back({Severity::Warning, ProblemKind::IdleSwitches,
                                  fmt::format("Billed, but without any link: {}.",
                                              idle.named(deviceName(m_fabric, idle.first), "switch", "switches")),
                                  "Draw a fiber layer to them, widen a layer's scope, or remove them.",
                                  deviceName(m_fabric, idle.first)});
    }

    void checkLinearOptics()
    {
        const auto isLinear = [&](const BillLine& line) {
            return m_design.parts.findMedium(line.part).valid() &&
                   m_design.parts.media[m_design.parts.findMedium(line.part)].linear;
        };
        if (std::ranges::any_of(m_design.layers, &Layer::linearOptics) &&
            m_bill.network(Network::Compute).transceivers > 0 && std::ranges::none_of(m_bill.lines, isLinear))
            m_problems.push_back(
                {Severity::Warning, ProblemKind::SpeedMismatch,
                 "Linear optics are asked for, but no linear module fits both ends of any link, so all are retimed.",
                 "Use cages of 800G or more, or add a linear module to the parts.", rackName(m_fabric, RackId(0))});
    }

private:
    const Slot* firstMisfit(const RackType& type) const
    {
        std::set<int> taken;
        for (const Slot& slot : type.slots)
            for (int u = slot.u; u < slot.u + heightOf(slot, m_design.parts); ++u)
                if (u > type.heightU || !taken.insert(u).second)
                    return &slot;
        return nullptr;
    }

    void error(ProblemKind kind, std::string message, std::string remedy, std::string where)
    {
        m_problems.push_back({Severity::Error, kind, std::move(message), std::move(remedy), std::move(where)});
    }

    void report(const Cases<RackId>& racks, ProblemKind kind, fmt::format_string<std::string> message,
                std::string remedy)
    {
        if (racks.count > 0)
            error(kind, fmt::format(message, racks.named(rackName(m_fabric, racks.first), "rack")), std::move(remedy),
                  rackName(m_fabric, racks.first));
    }

    const Fabric& m_fabric;
    const Design& m_design;
    const Bill& m_bill;
    std::vector<Problem>& m_problems;
};

} // namespace

std::vector<Problem> findProblems(const Fabric& fabric, const Cabling& cabling, const Bill& bill)
{
    std::vector<Problem> problems = fabric.problems;
    Checker checker(fabric, bill, problems);
    std::vector<Problem> ofWiring;
    std::vector<Problem> ofFloor;
    together({[&] { ofWiring = findWiringProblems(fabric, cabling); },
              [&] {
                  checker.checkOverlaps();
                  checker.checkHalls();
                  checker.checkRackLimits();
                  ofFloor = findFloorProblems(fabric, cabling, bill);
              }});
    std::ranges::move(ofWiring, std::back_inserter(problems));
    std::ranges::move(ofFloor, std::back_inserter(problems));
    std::ranges::move(findScaleUpProblems(fabric, bill), std::back_inserter(problems));
    checker.checkIdleSwitches();
    checker.checkLinearOptics();
    if (const std::vector<Finding> odd = fabric.design->guesses.empty() ? std::vector<Finding>() : findOddities(fabric);
        !odd.empty())
        problems.push_back(
            {Severity::Warning, ProblemKind::UnevenWiring, describeFindings(odd),
             fmt::format("Check their cables, starting with {} ({}).", odd.front().where, odd.front().what),
             odd.front().where});
    problems.insert(problems.end(), cabling.problems.begin(), cabling.problems.end());
    std::ranges::stable_sort(problems, {}, &Problem::severity);
    return problems;
}

} // namespace fabricscape
