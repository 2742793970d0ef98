#include "model/fabric/single_links.h"

#include "model/fabric/names.h"

#include <fmt/format.h>

namespace fabricscape {
namespace {

void reportStale(Fabric& fabric, const std::string& name)
{
    fabric.problems.push_back({Severity::Warning, ProblemKind::StaleLink,
                               fmt::format("A link edited by hand names {}, which is not there.", inQuotes(name)),
                               "Forget the edit with Build > Forget stale link edits, or take it out of the file.",
                               name});
}

void removeLinks(Fabric& fabric, PortLedger& ports)
{
    if (std::ranges::none_of(fabric.design->linkChanges, &LinkChange::removed))
        return;
    indexLinks(fabric);
    for (const LinkChange& change : fabric.design->linkChanges) {
        if (!change.removed)
            continue;
        if (const LinkId link = findLink(fabric, change.link); link.valid()) {
            ports.release(fabric.links[link]);
            fabric.links[link].gbps = 0;
        } else {
            reportStale(fabric, change.link);
        }
    }
    std::erase_if(fabric.links, [](const Link& link) { return link.gbps == 0; });
}

void wireAddedLink(Fabric& fabric, PortLedger& ports, std::uint32_t index)
{
    const AddedLink& added = fabric.design->addedLinks[index];
    NamedEnd a = findEnd(fabric, added.from);
    NamedEnd b = findEnd(fabric, added.to);
    if (!a.device.valid() || !b.device.valid()) {
        reportStale(fabric, a.device.valid() ? added.to : added.from);
        return;
    }
    // A service network's switch is always the upper end, even of a link to the management port of a higher-tier
    // switch.
    const auto rankOf = [&](NamedEnd end) {
        return std::pair(!fabric.devices[end.device].isServer() &&
                             fabric.devices[end.device].network != Network::Compute,
                         fabric.devices[end.device].role);
    };
    const bool isReversed = rankOf(b) < rankOf(a);
    if (isReversed)
        std::swap(a, b);
    const auto subject = [&] { return fmt::format("The link from {} to {}", added.from, added.to); };
    if (a.device == b.device &&
        (fabric.devices[a.device].isServer() || a.port.number == 0 || b.port.number == 0 || a.port == b.port)) {
        fabric.problems.push_back({Severity::Error, ProblemKind::ProtocolMismatch, subject() + " ends where it starts.",
                                   "Draw it to another device.", added.from});
        return;
    }
    if (const auto kind = ports.mismatch(a.device, b.device, added.gbps)) {
        fabric.problems.push_back(describeMismatch(fabric, *kind, a.device, b.device, added.gbps, subject()));
        return;
    }
    const Network network = fabric.devices[b.device].network;
    const PortLedger::Place atA = ports.freePlace(a.device, a.port, added.gbps, network);
    const PortLedger::Place atB = ports.freePlace(b.device, b.port, added.gbps, network);
    if (atA.port == 0 || atB.port == 0) {
        const std::string full = deviceName(fabric, atA.port == 0 ? a.device : b.device);
        fabric.problems.push_back({Severity::Error, ProblemKind::OutOfPorts,
                                   fmt::format("{} finds no free port on {}.", subject(), full),
                                   "Delete another link there, or ask a layer for fewer links.", full});
        return;
    }
    ports.connect({a.device, b.device, atA.port, atB.port, static_cast<std::uint16_t>(added.gbps),
                   static_cast<std::uint8_t>(fabric.design->layers.size()), network, atA.lanes, atB.lanes});
    fabric.linkSources.push_back({index, isReversed});
}

} // namespace

void applySingleLinks(Fabric& fabric, PortLedger& ports)
{
    removeLinks(fabric, ports);
    for (std::uint32_t index = 0; index < fabric.design->addedLinks.size(); ++index) {
        const LinkId next(fabric.links.size());
        wireAddedLink(fabric, ports, index);
        const bool isWired = fabric.links.size() > next.index();
        fabric.addedLinks.push_back(isWired ? next : LinkId());
        if (const AddedLink& added = fabric.design->addedLinks[index];
            isWired && (added.lengthM > 0 || !added.medium.empty()))
            fabric.changes.emplace_hint(fabric.changes.end(), next,
                                        LinkChange{added.from, false, added.medium, added.lengthM});
    }
    indexLinks(fabric);
    for (const LinkChange& change : fabric.design->linkChanges) {
        if (change.removed)
            continue;
        if (const LinkId link = findLink(fabric, change.link); link.valid())
            fabric.changes[link] = change;
        else
            reportStale(fabric, change.link);
    }
}

} // namespace fabricscape
