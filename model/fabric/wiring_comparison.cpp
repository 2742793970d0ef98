#include "model/fabric/wiring_comparison.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/fabric/cable_ends.h"
#include "model/fabric/names.h"

namespace fabricscape {
namespace {

using CableKey = std::pair<KnownEnd, KnownEnd>;

CableKey bothEndsOf(const KnownCable& cable)
{
    return std::minmax(cable.ends[0], cable.ends[1]);
}

CableKey bothDevicesOf(const KnownCable& cable)
{
    const auto [lower, upper] = bothEndsOf(cable);
    return {{lower.device}, {upper.device}};
}

/// Whether two cables between the same devices could use the same ports. An unnamed port matches any.
bool portsMayAgree(const KnownCable& one, const KnownCable& other)
{
    const auto mayAgree = [](KnownEnd a, KnownEnd b) {
        return a.port == b.port || a.port == KnownEnd::anyPort || b.port == KnownEnd::anyPort;
    };
    return mayAgree(bothEndsOf(one).first, bothEndsOf(other).first) &&
           mayAgree(bothEndsOf(one).second, bothEndsOf(other).second);
}

bool hasGuessedSpeed(const Fabric& fabric, LinkId link)
{
    const AddedLink* added = fabric.addedLinkOf(link);
    return added && added->isSpeedGuessed;
}

std::string endsOf(const Fabric& fabric, LinkId link)
{
    return linkName(fabric, link) + " to " + upperEndName(fabric, link);
}

class WiringComparer {
public:
    WiringComparer(const Fabric& plan, const Fabric& capture)
        : m_plan(plan), m_capture(capture), m_open(identifyCableEnds(plan, capture))
    {
        for (const LinkId link : capture.links.ids()) {
            int& fastest = m_fastestGbps[{capture.links[link].network, capture.tierOf(link)}];
            fastest = std::max(fastest, int{capture.links[link].gbps});
        }
    }

    std::vector<Finding> compare()
    {
        requireSharedName();
        const auto always = [](const KnownCable&, const KnownCable&) { return true; };
        pairUp(bothEndsOf, bothEndsOf, always, &WiringComparer::checkSpeed);
        pairUp(bothDevicesOf, bothDevicesOf, portsMayAgree, &WiringComparer::checkSpeed);
        const auto byEnd = [](std::size_t side) {
            return [side](const KnownCable& cable) { return CableKey(cable.ends[side], {}); };
        };
        // Two imports may rank the tiers differently, so the same port can be at the other side.
        for (const auto& [planned, found] : {std::pair<std::size_t, std::size_t>(0, 0), {1, 1}, {0, 1}, {1, 0}}) {
            const auto isOnePlace = [this, side = planned](const KnownCable& cable, const KnownCable&) {
                const KnownEnd end = cable.ends[side];
                return end.port != KnownEnd::anyPort || m_plan.devices[DeviceId(end.device)].isServer();
            };
            pairUp(byEnd(planned), byEnd(found), isOnePlace, &WiringComparer::reportMoved);
        }
        pairUp(bothDevicesOf, bothDevicesOf, always, &WiringComparer::reportMoved);
        for (const KnownCable& cable : m_open.planned)
            m_findings.push_back(
                {FindingKind::Missing, linkName(m_plan, cable.link), "missing", endsOf(m_plan, cable.link), {}});
        for (const KnownCable& cable : m_open.found)
            reportExtra(cable);
        std::ranges::stable_sort(m_findings, {}, &Finding::kind);
        return std::move(m_findings);
    }

private:
    /// Returns one of the cable's devices that is in the plan; invalid if neither is.
    DeviceId plannedDeviceOf(const KnownCable& cable) const
    {
        for (const KnownEnd end : cable.ends)
            if (end.device < m_plan.devices.size())
                return DeviceId(end.device);
        return {};
    }

    void requireSharedName() const
    {
        if (!m_open.found.empty() && !m_open.planned.empty() &&
            std::ranges::none_of(m_open.found, [&](const KnownCable& cable) { return plannedDeviceOf(cable).valid(); }))
            refuse("no device has the same name in both: the plan has names such as {}, and the capture such as {}",
                   inQuotes(deviceName(m_plan, m_plan.links.back().b)),
                   inQuotes(deviceName(m_capture, m_capture.links.back().b)));
    }

    /// Matches planned and found cables that have equal keys and satisfy `fit`. Each pair is reported and removed from
    /// the open lists.
    template <class PlannedKey, class FoundKey, class Fit>
    void pairUp(PlannedKey plannedKey, FoundKey foundKey, Fit fit, void (WiringComparer::*report)(LinkId, LinkId))
    {
        std::multimap<CableKey, KnownCable*> byKey;
        for (KnownCable& cable : m_open.found)
            byKey.emplace(foundKey(cable), &cable);
        for (KnownCable& cable : m_open.planned) {
            const auto [first, last] = byKey.equal_range(plannedKey(cable));
            const auto match = std::find_if(first, last, [&](const auto& entry) { return fit(cable, *entry.second); });
            if (match == last)
                continue;
            (this->*report)(cable.link, match->second->link);
            cable.link = match->second->link = {};
            byKey.erase(match);
        }
        for (std::vector<KnownCable>* cables : {&m_open.planned, &m_open.found})
            std::erase_if(*cables, [](const KnownCable& cable) { return !cable.link.valid(); });
    }

    /// Reports a cable that is slower than planned. If the planned speed is only a guess, it is compared with the
    /// fastest of its tier in the capture.
    void checkSpeed(LinkId planned, LinkId found)
    {
        const Link& link = m_capture.links[found];
        const int plannedGbps = hasGuessedSpeed(m_plan, planned)
                                    ? m_fastestGbps.at({link.network, m_capture.tierOf(found)})
                                    : m_plan.links[planned].gbps;
        if (link.gbps < plannedGbps && !hasGuessedSpeed(m_capture, found) &&
            m_plan.links[planned].network != Network::Management)
            m_findings.push_back({FindingKind::Slower, linkName(m_plan, planned),
                                  fmt::format("{}, not {}", formatSpeed(link.gbps), formatSpeed(plannedGbps)),
                                  endsOf(m_plan, planned), endsOf(m_capture, found) + " at " + formatSpeed(link.gbps)});
    }

    void reportMoved(LinkId planned, LinkId found)
    {
        m_findings.push_back({FindingKind::Moved, linkName(m_plan, planned), "now " + endsOf(m_capture, found),
                              endsOf(m_plan, planned), endsOf(m_capture, found)});
    }

    void reportExtra(const KnownCable& cable)
    {
        const DeviceId device = plannedDeviceOf(cable);
        m_findings.push_back({FindingKind::Extra,
                              device.valid() ? deviceName(m_plan, device) : "",
                              "extra: " + endsOf(m_capture, cable.link),
                              {},
                              endsOf(m_capture, cable.link)});
    }

    const Fabric& m_plan;
    const Fabric& m_capture;
    KnownCables m_open;                                   ///< The cables that have not been matched yet.
    std::map<std::pair<Network, int>, int> m_fastestGbps; ///< In the capture, by network and tier.
    std::vector<Finding> m_findings;
};

} // namespace

std::vector<Finding> compareWiring(const Fabric& plan, const Fabric& capture)
{
    return WiringComparer(plan, capture).compare();
}

} // namespace fabricscape
