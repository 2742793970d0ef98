#include "model/cabling/reach_problems.h"

#include "model/base/quantity.h"
#include "model/cabling/media_options.h"
#include "model/fabric/names.h"
#include <fmt/format.h>
#include <map>

namespace fabricscape {
namespace {

/// A count of similar links, with the longest as their example.
struct LikeLinks {
    std::size_t count = 0;
    LinkId longest;
};

/// Coherent modules run hot, and the long links that need them need deep buffers too.
enum class CoherentFit : std::uint8_t { Fits, ShallowBuffers, Unsupported };

CoherentFit coherentFitAt(const Fabric& fabric, DeviceId device)
{
    if (fabric.devices[device].isServer() || fabric.switchOf(device).protocol == Protocol::InfiniBand)
        return CoherentFit::Unsupported;
    return fabric.switchOf(device).hasDeepBuffers ? CoherentFit::Fits : CoherentFit::ShallowBuffers;
}

/// Returns the end of the link that is less suited to a coherent module.
DeviceId worseEndOf(const Fabric& fabric, const Link& link)
{
    return coherentFitAt(fabric, link.a) >= coherentFitAt(fabric, link.b) ? link.a : link.b;
}

class ReachReporter {
public:
    ReachReporter(const Fabric& fabric, const Cabling& cabling, LikeLinks links)
        : m_fabric(fabric), m_cabling(cabling), m_id(links.longest), m_link(fabric.links[m_id]),
          m_cable(cabling.cables[m_id]), m_name(linkName(fabric, m_id)),
          m_which(fmt::format("{} of {}", counted(links.count, "link"), inQuotes(fabric.layerName(m_link.layer)))),
          m_outcome(m_cable.carries ? "That rests on a guess of the import, so traffic still uses them."
                                    : "Such links carry nothing.")
    {
    }

    Problem describeReach() const
    {
        const Severity severity = m_cable.carries ? Severity::Warning : Severity::Error;
        const std::string length = formatLength(m_cabling.routeM(m_id));
        if (m_cable.reach == Reach::NoMedium)
            return problem(
                severity, ProblemKind::OutOfReach,
                fmt::format(
                    "Nothing reaches for {}: no medium allowed fits the cages of {}, so it is left out of the bill. {}",
                    m_which, m_name, m_outcome),
                "Allow other media, use another switch, or add a medium to the parts.");
        if (m_cable.reach == Reach::TooFar)
            return problem(
                severity, ProblemKind::OutOfReach,
                fmt::format("Nothing reaches for {}: {} runs {}, and the farthest medium that fits ends at {}. {}",
                            m_which, m_name, length, formatLength(medium().reachM), m_outcome),
                fmt::format("Bring the racks within {} of each other, use fewer planes of faster links, allow "
                            "other media, or add a medium to the parts.",
                            formatLength(medium().reachM)));
        const std::string run =
            fmt::format("{} runs {} through {}", m_name, length, counted(m_cable.patchPanels, "patch panel"));
        const std::string remedy = m_cable.patchPanels > 2 ? "Use fewer patch panels in that layer."
                                                           : "Move the racks closer, or allow other media.";
        if (m_cable.reach == Reach::CoherentForLoss)
            return problem(
                Severity::Warning, ProblemKind::LossBudget,
                fmt::format(
                    "The loss budget of ordinary modules is overrun on {}, so they are billed with coherent ones: {}.",
                    m_which, run),
                remedy);
        const double circuitDb = m_fabric.devices[m_link.b].isServer() ? 0 : m_fabric.switchOf(m_link.b).circuitLossDb;
        const double loss = circuitDb + lossDb(m_fabric.parts().cords[CordId(m_cable.cord)],
                                               boughtLengthM(m_cabling.routeM(m_id), m_fabric.design->assumptions),
                                               m_cable.patchPanels);
        return problem(severity, ProblemKind::LossBudget,
                       fmt::format("The loss budget is overrun on {}: {} and loses {} dB{}. {}", m_which, run,
                                   formatShort(loss),
                                   medium().lossBudgetDb > 0
                                       ? fmt::format(", where {} dB is allowed", formatShort(medium().lossBudgetDb))
                                       : "",
                                   m_outcome),
                       remedy);
    }

    Problem describeCoherent() const
    {
        const DeviceId end = worseEndOf(m_fabric, m_link);
        const bool isUnsupported = coherentFitAt(m_fabric, end) == CoherentFit::Unsupported;
        return problem(isUnsupported ? Severity::Error : Severity::Warning, ProblemKind::CoherentModule,
                       fmt::format("Coherent modules are needed for {}, such as {} ({}), and a {} {}.", m_which, m_name,
                                   formatLength(m_cabling.routeM(m_id)), m_fabric.partOf(end).name,
                                   isUnsupported ? "cannot take them"
                                                 : "lacks the deep buffers, and may lack the cooling, for them"),
                       m_cable.reach == Reach::CoherentForLoss
                           ? "Use fewer patch panels in that layer, or move the racks closer."
                           : "End these links on Ethernet routers with deep buffers, or move the racks closer.");
    }

private:
    /// Returns whichever medium in the link's two cages has the shorter rated reach. A co-packaged end has no medium.
    MediumPart medium() const
    {
        MediumPart least;
        least.reachM = HUGE_VAL;
        for (const DeviceId end : {m_link.a, m_link.b})
            if (const SmallIndex index = m_cabling.cageMedia[m_fabric.devices[end].cageOf(m_link.portAt(end))];
                index != noPart && m_fabric.parts().media[MediumId(index)].reachM < least.reachM)
                least = m_fabric.parts().media[MediumId(index)];
        if (std::isfinite(least.reachM))
            return least;
        const auto& media = m_fabric.parts().media;
        return *std::ranges::find(media, m_cable.kind, &MediumPart::kind);
    }

    Problem problem(Severity severity, ProblemKind kind, std::string message, std::string remedy) const
    {
        return {severity, kind, std::move(message), std::move(remedy), m_name, m_link.layer};
    }

    const Fabric& m_fabric;
    const Cabling& m_cabling;
    LinkId m_id;
    const Link& m_link;
    const Cable& m_cable;
    std::string m_name;
    std::string m_which;
    std::string_view m_outcome;
};

} // namespace

void reportReach(const Fabric& fabric, std::span<const LinkId> links, Cabling& cabling)
{
    std::map<std::tuple<std::uint8_t, Reach, bool>, LikeLinks> byReach;
    std::map<std::pair<std::uint8_t, CoherentFit>, LikeLinks> byFit;
    const auto add = [&](LikeLinks& like, LinkId id) {
        if (like.count++ == 0 || cabling.routeM(id) > cabling.routeM(like.longest))
            like.longest = id;
    };
    for (const LinkId id : links) {
        const Link& link = fabric.links[id];
        const Cable& cable = cabling.cables[id];
        if (cable.reach != Reach::Reaches)
            add(byReach[{link.layer, Reach{cable.reach}, bool{cable.carries}}], id);
        if (const CoherentFit fit = coherentFitAt(fabric, worseEndOf(fabric, link));
            cable.kind == MediumKind::Coherent && cable.reaches() && fit != CoherentFit::Fits)
            add(byFit[{link.layer, fit}], id);
    }
    for (const auto& entry : byReach)
        cabling.problems.push_back(ReachReporter(fabric, cabling, entry.second).describeReach());
    for (const auto& entry : byFit)
        cabling.problems.push_back(ReachReporter(fabric, cabling, entry.second).describeCoherent());
}

} // namespace fabricscape
