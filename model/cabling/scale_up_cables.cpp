#include "model/cabling/scale_up_cables.h"

#include "model/fabric/assemblies.h"

namespace fabricscape {
namespace {

/// The length of a board trace, estimated as half the width of a server.
constexpr double traceM = 0.2;

bool isBoardTrace(const InsideLayout& layout, const InsideLink& link, const SystemPart& system)
{
    if (!link.a.isGpu())
        return false;
    return link.b.isGpu() ? link.a.gpu / system.gpusPerServer == link.b.gpu / system.gpusPerServer
                          : layout.switches[layout.chips[link.b.chip].holder].isOnBoard;
}

} // namespace

double ScaleUpCabler::routeM(const SwitchPlace& from, const SwitchPlace& to) const
{
    const Assumptions& assumed = m_fabric.design->assumptions;
    const Box& here = m_fabric.racks[from.rack].bounds;
    const Box& there = m_fabric.racks[to.rack].bounds;
    const double floorM = gridDistanceM(here.center(), there.center());
    if (!here.grown(2 * halfMillimeterM).overlaps(there))
        return floorM + 2 * (assumed.trayRiseM + assumed.traySlackM);
    return floorM + std::abs(from.u - to.u) * standard::rackUnitM + assumed.directSlackM;
}

std::optional<MediaOption> ScaleUpCabler::chooseMedia(const SystemPart& system, double lengthM) const
{
    const Catalog& parts = m_fabric.parts();
    const CageNeed need{parts.scaleUpCableGbps(system), parts.scaleUpCableGbps(system)};
    CageSet set{{{need, false}, {need, true}}, {{0, 1, lengthM}}, MediaPolicy::Pluggable};
    const MediumId named = parts.findMedium(system.inside.medium);
    if (!named.valid())
        return m_options.best(set);

    const Catalog onlyNamed{.media = {parts.media[named]}, .cords = parts.cords};
    set.policy = MediaPolicy::Auto;
    set.preferLinear = true;
    std::optional<MediaOption> option = MediaOptions(onlyNamed).best(set);
    if (option)
        std::ranges::replace(option->cageMedia, SmallIndex{0}, static_cast<SmallIndex>(named.index()));
    return option;
}

ScaleUpRun ScaleUpCabler::runOf(AssemblyId assembly, InsideCableId cable)
{
    const InsideCable& ends = m_fabric.layoutOf(assembly).cables[cable];
    const SwitchPlace lower = placeOfSwitch(m_fabric, assembly, ends.lower);
    const SwitchPlace upper = placeOfSwitch(m_fabric, assembly, ends.upper);
    const double lengthM = boughtLengthM(routeM(lower, upper), m_fabric.design->assumptions);
    const SystemPart& system = m_fabric.systemOf(m_fabric.assemblies[assembly].firstGpu);
    const auto [known, isNew] = m_mediaByLength.try_emplace({&system, lengthM});
    if (isNew)
        known->second = chooseMedia(system, lengthM);
    return {Carrier::Cable, lengthM, {lower.rack, upper.rack}, known->second ? &*known->second : nullptr};
}

ScaleUpRun ScaleUpCabler::runOf(AssemblyId assembly, InsideLinkId link)
{
    const InsideLayout& layout = m_fabric.layoutOf(assembly);
    const InsideLink& ends = layout.links[link];
    if (ends.cable.valid())
        return runOf(assembly, ends.cable);
    const GpuId firstGpu = m_fabric.assemblies[assembly].firstGpu;
    const SwitchPlace from = placeOfEnd(m_fabric, assembly, ends.a);
    const SwitchPlace to = placeOfEnd(m_fabric, assembly, ends.b);
    if (isBoardTrace(layout, ends, m_fabric.systemOf(firstGpu)))
        return {Carrier::Board, traceM, {from.rack, to.rack}};
    return {Carrier::Spine, routeM(from, to), {from.rack, to.rack}};
}

std::size_t countTraces(const InsideLayout& layout, const SystemPart& system)
{
    return std::ranges::count_if(layout.links,
                                 [&](const InsideLink& link) { return isBoardTrace(layout, link, system); });
}

} // namespace fabricscape
