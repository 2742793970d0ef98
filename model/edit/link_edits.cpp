#include "model/edit/link_edits.h"

#include "model/base/error.h"
#include "model/fabric/names.h"

#include <set>

namespace fabricscape {
namespace {

/// The speed of the device's existing links to the tier of `far` or, if it has none, its fastest speed.
int usualGbps(const Fabric& fabric, DeviceId device, const Device& far)
{
    for (const LinkId link : fabric.linksOf(device))
        if (fabric.devices[fabric.links[link].farFrom(device)].role == far.role &&
            (far.isServer() || fabric.links[link].network == far.network))
            return fabric.links[link].gbps;
    return fabric.fastestGbps(device, far.network);
}

} // namespace

void addLink(Design& design, const Fabric& fabric, DeviceId from, DeviceId to)
{
    const int gbps = std::min(usualGbps(fabric, from, fabric.devices[to]), usualGbps(fabric, to, fabric.devices[from]));
    design.addedLinks.push_back({placedName(fabric, from), placedName(fabric, to), std::max(1, gbps)});
    const Fabric wired = compile(std::make_shared<const Design>(design));
    if (wired.links.size() == fabric.links.size()) {
        const Problem& why = *std::find_if(wired.problems.rbegin(), wired.problems.rend(),
                                           [](const Problem& problem) { return problem.severity == Severity::Error; });
        refuse("{} {}", why.message, why.remedy.substr(0, why.remedy.size() - 1));
    }
    // The ports are saved, so that the link keeps its name when others come and go.
    const Link& link = wired.links.back();
    design.addedLinks.back() = {deviceName(wired, link.a) + ":" + formatPort(wired.portNameAtA(link)),
                                deviceName(wired, link.b) + ":" + formatPort(wired.portNameAtB(link)), link.gbps};
}

void deleteLinks(Design& design, const Fabric& fabric, std::span<const LinkId> links)
{
    const std::set<LinkId> doomed(links.begin(), links.end());
    std::erase_if(design.linkChanges, [&](const LinkChange& change) {
        return !change.removed && doomed.contains(findLink(fabric, change.link));
    });
    std::vector<AddedLink> kept;
    for (std::size_t index = 0; index < design.addedLinks.size(); ++index)
        if (!doomed.contains(fabric.addedLinks[index]))
            kept.push_back(design.addedLinks[index]);
    design.addedLinks = std::move(kept);
    for (const LinkId link : doomed)
        if (fabric.links[link].layer < design.layers.size())
            design.linkChanges.push_back({.link = savedLinkName(fabric, link), .removed = true});
}

void overrideLink(Design& design, const Fabric& fabric, LinkId link, std::optional<MediumKind> medium, double lengthM)
{
    std::erase_if(design.linkChanges,
                  [&](const LinkChange& change) { return !change.removed && findLink(fabric, change.link) == link; });
    if (medium || lengthM > 0)
        design.linkChanges.push_back(
            {savedLinkName(fabric, link), false, medium ? std::string(nameOf(*medium)) : "", lengthM});
}

void forgetLinkEdits(Design& design, const std::function<bool(std::string_view)>& isGone)
{
    std::erase_if(design.addedLinks, [&](const AddedLink& link) { return isGone(link.from) || isGone(link.to); });
    std::erase_if(design.linkChanges, [&](const LinkChange& change) { return isGone(change.link); });
}

void forgetStaleLinkEdits(Design& design, const Fabric& fabric)
{
    std::set<std::string, std::less<>> stale;
    for (const Problem& problem : fabric.problems)
        if (problem.kind == ProblemKind::StaleLink)
            stale.insert(problem.where);
    forgetLinkEdits(design, [&](std::string_view end) { return stale.contains(end); });
}

int rackNumberOfEnd(std::string_view end)
{
    return rackNumberIn(trimmed(end.substr(0, end.find('-'))));
}

} // namespace fabricscape
