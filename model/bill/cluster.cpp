#include "model/bill/cluster.h"

#include "model/base/error.h"
#include "model/base/progress.h"
#include "model/base/quantity.h"
#include "model/bill/checks.h"
#include "model/cabling/phase_mask.h"

namespace fabricscape {

namespace {

Cluster checked(Cluster cluster)
{
    cluster.problems = findProblems(cluster.fabric, cluster.cabling, cluster.bill);
    const bool planesAreComplete =
        std::ranges::count(cluster.problems, ProblemKind::IncompletePlane, &Problem::kind) == 0;
    if (!cluster.gpusReachEachOther() || !planesAreComplete)
        cluster.bill.networks[indexOf(Network::Compute)].isFullyWired = false;
    return cluster;
}

/// Adds the bills of the phases, and the problems of those that do not work.
Cluster withPhases(Cluster cluster)
{
    BuildOut buildOut = assessBuildOut(cluster.fabric, cluster.cabling, cluster.bill, cluster.problems);
    cluster.phases = std::move(buildOut.phases);
    cluster.problems.insert(cluster.problems.begin(), buildOut.problems.begin(), buildOut.problems.end());
    return cluster;
}

/// Whether the draft's routes and bill still hold for the design. Tray sizes matter only in whether a duct has one, and
/// the bill includes neither trays nor plant.
bool areRoutedAlike(const Design& design, const Racks& racks, const Fabric& draft)
{
    const auto restOf = [](const Design& each) {
        return std::tie(each.halls, each.rackTypes, each.layers, each.addedLinks, each.linkChanges, each.adapterPorts,
                        each.parts, each.assumptions, each.guesses);
    };
    const auto courseOf = [](const Tray& tray) {
        return std::tuple(tray.kind, tray.from, tray.to, tray.planes,
                          tray.kind == TrayKind::Duct && tray.size.isStated());
    };
    const auto standOf = [](const Rack& rack) {
        return std::tie(rack.number, rack.type, rack.bounds, rack.direction, rack.groups, rack.plane, rack.facing,
                        rack.buildPhase);
    };
    return restOf(design) == restOf(*draft.design) &&
           std::ranges::equal(design.trays, draft.design->trays, {}, courseOf, courseOf) &&
           std::ranges::equal(racks, draft.racks, {}, standOf, standOf);
}

} // namespace

bool Cluster::gpusReachEachOther() const
{
    return std::ranges::none_of(problems, [](const Problem& problem) {
        return problem.kind == ProblemKind::UnwiredGpus || problem.kind == ProblemKind::Islands;
    });
}

Cluster buildCluster(std::shared_ptr<const Design> design, const Cluster* previous)
{
    if (previous && !previous->bill.pricesAreHidden && sameDrawing(*design, previous->design())) {
        Cluster cluster = *previous;
        cluster.fabric.design = std::move(design);
        return cluster;
    }
    Cluster cluster{.fabric = compile(std::move(design), previous ? &previous->fabric : nullptr)};
    cluster.cabling = cable(cluster.fabric);
    cluster.bill = makeBill(cluster.fabric, cluster.cabling);
    return withPhases(checked(std::move(cluster)));
}

Cluster finishCluster(std::shared_ptr<const Design> design, Draft draft)
{
    Cluster& cluster = draft.unchecked;
    Racks racks = placeRacks(*design);
    if (!cluster.fabric.design || !areRoutedAlike(*design, racks, cluster.fabric))
        return buildCluster(std::move(design));
    cluster.cabling.trays = buildTrayNetwork(*design, racks);
    cluster.fabric.racks = std::move(racks);
    cluster.fabric.design = std::move(design);
    return withPhases(checked(std::move(cluster)));
}

Cluster buildCluster(Design design)
{
    return buildCluster(std::make_shared<const Design>(std::move(design)));
}

std::shared_ptr<const Cluster> clusterByPhase(std::shared_ptr<const Cluster> finished, int phase)
{
    if (phase == 0 || phase >= finished->lastPhase())
        return finished;
    CabledFabric built = maskByPhase(finished->fabric, finished->cabling, phase);
    Bill bill = makeBill(built.fabric, built.cabling);
    Cluster cluster = checked({std::move(built.fabric), std::move(built.cabling), std::move(bill)});
    cluster.phases.assign(finished->phases.begin(), finished->phases.begin() + phase);
    if (finished->bill.pricesAreHidden)
        hidePrices(cluster);
    cluster.finished = std::move(finished);
    return std::make_shared<const Cluster>(std::move(cluster));
}

void requireSound(const Cluster& cluster)
{
    // Links that nothing reaches also leave islands, so the cabling's problems are the cause, and go first.
    for (const std::vector<Problem>* problems : {&cluster.cabling.problems, &cluster.problems})
        if (const auto error = std::ranges::find(*problems, Severity::Error, &Problem::severity);
            error != problems->end())
            refuse("that cannot be built. {} {}", error->message, error->remedy.substr(0, error->remedy.size() - 1));
}

void hidePrices(Cluster& cluster)
{
    Design design = cluster.design();
    const auto hideAll = [&](auto& parts) {
        for (Part& part : parts) {
            part.costUsd.reset();
            part.source.clear();
        }
    };
    hideAll(design.parts.systems);
    for (SystemPart& system : design.parts.systems)
        system.inside.chipCostUsd.reset();
    hideAll(design.parts.switches);
    hideAll(design.parts.media);
    hideAll(design.parts.cords);
    design.assumptions.usdPerKwh = design.assumptions.usdPerGpuHour = design.assumptions.buildingUsdPerW = 0;
    design.description.clear();
    cluster.fabric.design = std::make_shared<const Design>(std::move(design));

    Bill& bill = cluster.bill;
    for (BillLine& line : bill.lines) {
        line.unitCostUsd.reset();
        line.source.clear();
    }
    const auto zero = [](std::span<Totals> all) {
        std::ranges::for_each(all, [](Totals& totals) { totals.costUsd = 0; });
    };
    zero(bill.byHall);
    zero(bill.byCategory);
    for (NetworkBill& network : bill.networks) {
        zero(network.byTier);
        network.totals.costUsd = 0;
    }
    bill.totals.costUsd = bill.buildingCostUsd = bill.energyUsdPerYear = bill.ownershipUsd = 0;
    bill.inAdvanceUsd = {};
    for (PhaseBill& phase : cluster.phases)
        phase.totals.costUsd = phase.inAdvanceUsd = 0;
    bill.usdPerGpuHour.reset();
    bill.pricesAreHidden = true;
}

} // namespace fabricscape
