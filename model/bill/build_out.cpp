#include "model/bill/build_out.h"

#include "model/base/progress.h"
#include "model/bill/wiring_checks.h"
#include "model/cabling/phase_mask.h"
#include "model/design/build_phases.h"
#include "model/fabric/assemblies.h"
#include "model/fabric/names.h"

namespace fabricscape {
namespace {

constexpr auto phaseRemedy = "Choose Build > Phases > Give each phase its switches.";

/// Returns the first rack that is built in a different phase than the rest of its scale-up domain; invalid if there is
/// none.
RackId firstRackOfSplitDomain(const Fabric& fabric)
{
    IdVector<AssemblyId, int> phases(fabric.assemblies.size(), 0);
    for (const RackId rack : fabric.racks.ids())
        for (const AssemblyId assembly : assembliesIn(fabric, rack))
            if (const int earlier = std::exchange(phases[assembly], fabric.racks[rack].buildPhase);
                earlier > 0 && earlier != phases[assembly])
                return rack;
    return {};
}

} // namespace

BuildOut assessBuildOut(const Fabric& fabric, const Cabling& cabling, const Bill& bill,
                        std::span<const Problem> problems)
{
    const int count = countBuildPhases(*fabric.design);
    BuildOut buildOut;
    PhaseBill before;
    const auto addPhase = [&](const Bill& soFar, bool works) {
        const int phase = static_cast<int>(buildOut.phases.size()) + 1;
        const NetworkBill& network = soFar.network(Network::Compute);
        buildOut.phases.push_back(
            {buildPhaseName(*fabric.design, phase),
             soFar.gpus - before.gpus,
             {soFar.totals.costUsd - before.totals.costUsd, soFar.totals.powerW - before.totals.powerW},
             bill.inAdvanceUsd[phase - 1],
             network.oversubscriptionByTier,
             network.isFullyWired,
             works});
        before = {.gpus = soFar.gpus, .totals = soFar.totals};
    };
    for (int phase = 1; phase < count; ++phase) {
        checkCancelled();
        const CabledFabric built = maskByPhase(fabric, cabling, phase);
        std::vector<Problem> faults = findWiringProblems(built.fabric, built.cabling);
        std::erase_if(faults, [](const Problem& fault) { return fault.kind == ProblemKind::LeavesBuilding; });
        addPhase(makeBill(built.fabric, built.cabling), faults.empty());
        for (const Problem& fault : faults) {
            if (std::ranges::count(problems, fault.kind, &Problem::kind) > 0)
                continue;
            buildOut.problems.push_back(
                {fault.severity, ProblemKind::BrokenPhase,
                 fmt::format("At the end of {}: {}", buildOut.phases.back().name, fault.message), phaseRemedy,
                 fault.where});
            break;
        }
    }
    addPhase(bill, true);
    for (int phase = 1; phase < count; ++phase)
        if (std::ranges::count(fabric.racks, phase, &Rack::buildPhase) == 0)
            buildOut.problems.push_back({Severity::Warning, ProblemKind::BrokenPhase,
                                         fmt::format("Nothing is built in {}.", buildOut.phases[phase - 1].name),
                                         "Give it some racks, or choose Build > Phases > Plan the phases."});
    if (const RackId rack = count > 1 ? firstRackOfSplitDomain(fabric) : RackId(); rack.valid())
        buildOut.problems.push_back(
            {Severity::Error, ProblemKind::BrokenPhase,
             fmt::format("The scale-up domain of {} is split between build phases.", rackName(fabric, rack)),
             phaseRemedy, rackName(fabric, rack)});
    return buildOut;
}

} // namespace fabricscape
