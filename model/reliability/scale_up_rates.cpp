#include "model/reliability/scale_up_rates.h"

#include "model/cabling/scale_up_cables.h"

namespace fabricscape {
namespace {

FailureRate rateOf(double parts, double failuresPerDay, bool reroutes)
{
    return {parts, failuresPerDay, reroutes ? 0 : failuresPerDay};
}

/// Returns the failure rates of a layout's links and chips. Cables to a second tier are left out, because their media
/// depend on where the racks stand.
ScaleUpRates ratesOfLayout(const InsideLayout& layout, const SystemPart& system, const Reliability& rates)
{
    const auto links = std::ranges::count_if(layout.links, [](const InsideLink& link) { return !link.cable.valid(); });
    const double traces = countTraces(layout, system);
    // With no second link or chip to go to, nothing can be rerouted.
    const bool hasOtherLink = layout.kind == ScaleUpKind::Switched ? layout.chipOfPlane.size() > 1 : layout.gpus > 2;
    const bool hasOtherChip = !layout.chipOfPlane.empty() && layout.chipOfPlane.back() > 0;
    const double linksPerDay =
        traces * perDay(rates.scaleUpTraceYears) + (links - traces) * rates.copperShare * perDay(rates.linkYears);
    return {rateOf(links, linksPerDay, hasOtherLink && system.inside.linkFailure == LinkFailure::Reroutes),
            rateOf(layout.chips.size(), layout.chips.size() * perDay(rates.scaleUpChipYears),
                   hasOtherChip && system.inside.switchFailure == SwitchFailure::Reroutes)};
}

} // namespace

IdVector<AssemblyId, ScaleUpRates> scaleUpRatesOf(const Fabric& fabric)
{
    const Reliability& rates = fabric.design->reliability;
    std::vector<std::optional<ScaleUpRates>> byLayout(fabric.layouts.size());
    ScaleUpCabler cabler(fabric);
    IdVector<AssemblyId, ScaleUpRates> all;
    all.reserve(fabric.assemblies.size());
    for (const AssemblyId assembly : fabric.assemblies.ids()) {
        const InsideLayout& layout = fabric.layoutOf(assembly);
        const SystemPart& system = fabric.systemOf(fabric.assemblies[assembly].firstGpu);
        std::optional<ScaleUpRates>& known = byLayout[fabric.assemblies[assembly].layout];
        if (!known)
            known = ratesOfLayout(layout, system, rates);
        ScaleUpRates& own = all[all.add(*known)];
        for (const InsideCableId cable : layout.cables.ids()) {
            const bool isOptical = cabler.runOf(assembly, cable).isOptical();
            const double cables = layout.secondTier->cablesPerLink;
            own.links += rateOf(cables, cables * perDay(rates.linkYears) * (isOptical ? 1 : rates.copperShare),
                                system.inside.linkFailure == LinkFailure::Reroutes);
            own.opticalCables += isOptical ? cables : 0;
        }
    }
    return all;
}

} // namespace fabricscape
