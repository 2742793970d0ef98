#include "widgets/paint/diagrams/topology_painter.h"

#include "model/fabric/names.h"
#include "widgets/controls/painting.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/marks.h"
#include "widgets/paint/story_cards.h"

namespace fabricscape {

std::optional<QPointF> TopologyPainter::pixelOf(const std::string& name) const
{
    const Fabric& fabric = m_snapshot.cluster->fabric;
    const Item item = itemNamed(*m_snapshot.cluster, name);
    const Members members = membersOf(*m_snapshot.cluster, item, false);
    if (item.kind == ItemKind::Links)
        if (const std::set<std::size_t> bundles = bundlesOf(members.links); !bundles.empty())
            return middleOf(bundlePath(*bundles.begin()));
    DeviceId device = members.devices.empty() ? DeviceId() : members.devices.front();
    if (const GpuId gpu = firstGpuOf(fabric, members); !device.valid() && gpu.valid())
        device = fabric.gpus[gpu].server;
    if (!device.valid() && !members.racks.empty() && fabric.devicesIn(members.racks.front()).size() > 0)
        device = fabric.firstDevice[members.racks.front()];
    if (device.valid() && m_scene.nodeOf[device] < m_scene.nodes.size())
        return nodeRect(m_scene.nodeOf[device]).center();
    // A tray is not drawn in this view, so point at the links that it cut.
    const auto cut =
        std::ranges::find_if(m_scene.bundles, [](const auto& bundle) { return bundle.summary.deadLinks > 0; });
    return cut == m_scene.bundles.end() ? std::nullopt
                                        : std::optional(middleOf(bundlePath(cut - m_scene.bundles.begin())));
}

QPointF TopologyPainter::pixelOf(GpuId gpu) const
{
    const Fabric& fabric = m_snapshot.cluster->fabric;
    const DeviceId server = fabric.gpus[gpu].server;
    const std::span<const DeviceId> servers = m_scene.devicesOf(m_scene.nodes[m_scene.nodeOf[server]]);
    const double along = static_cast<double>(std::ranges::find(servers, server) - servers.begin()) +
                         (fabric.placeInServer(gpu) + 0.5) / fabric.gpusOf(server).size();
    const QRectF box = nodeRect(m_scene.nodeOf[server]);
    return {box.x() + box.width() * along / servers.size(), box.top()};
}

void TopologyPainter::markFailures(Notes& notes) const
{
    std::set<std::size_t> deadNodes;
    for (const DeviceId device : m_dead)
        deadNodes.insert(m_scene.nodeOf[device]);
    for (const std::size_t node : deadNodes)
        if (node < m_scene.nodes.size())
            notes.addMark(nodeRect(node).width() < 44 ? nodeRect(node).center() : nodeRect(node).topRight(),
                          Notes::MarkKind::Failed);
    for (std::size_t index = 0; index < m_scene.bundles.size(); ++index)
        if (const TopologyScene::Bundle& bundle = m_scene.bundles[index];
            bundle.summary.deadLinks > 0 && !deadNodes.contains(bundle.lower) && !deadNodes.contains(bundle.upper))
            notes.addMark(middleOf(bundlePath(index)), Notes::MarkKind::Failed);
}

/// Marks what is slow or flaps, and the scale-up parts that failed, which no tier shows.
void TopologyPainter::markAilments(Notes& notes) const
{
    constexpr std::size_t mostMarked = 40;
    const std::vector<FloorScene::FailureMark>& failures = m_snapshot.floor->failures;
    for (const FloorScene::FailureMark& mark : std::span(failures).last(std::min(mostMarked, failures.size()))) {
        const bool isOnGpu =
            mark.item.kind == ItemKind::ScaleUp ||
            (!mark.item.empty() && findGpu(m_snapshot.cluster->fabric, mark.item.names.front()).valid());
        const std::optional<QPointF> place =
            !mark.item.empty() && (isOnGpu || (!mark.failure.isTotal() && mark.item.kind == ItemKind::Devices))
                ? pixelOf(mark.item.names.front())
                : std::nullopt;
        if (place)
            notes.addMark(*place, mark.failure.isTotal() ? Notes::MarkKind::Failed : Notes::MarkKind::Ailing);
    }
    const auto isDevice = [](const FloorScene::FailureMark& mark) { return mark.item.kind == ItemKind::Devices; };
    for (std::size_t index = 0; index < m_scene.bundles.size() && !std::ranges::all_of(failures, isDevice); ++index)
        if (m_scene.bundles[index].summary.ailingLinks > 0)
            notes.addMark(middleOf(bundlePath(index)), Notes::MarkKind::Ailing);
}

void TopologyPainter::addPins(Notes& notes) const
{
    constexpr std::size_t mostFindings = 40;
    const Fabric& fabric = m_snapshot.cluster->fabric;
    for (const Callout& callout : m_snapshot.options().callouts)
        if (const std::optional<QPointF> place = pixelOf(callout.target))
            notes.addPin(*place, qText(m_snapshot.forAudience(callout.text)), theme().accent);
    for (const Finding& finding :
         std::span(*m_snapshot.findings)
             .first(m_snapshot.damage->empty() ? std::min(mostFindings, m_snapshot.findings->size()) : 0))
        if (const DeviceId device = findDeviceOfEnd(fabric, finding.where);
            device.valid() && m_scene.nodeOf[device] < m_scene.nodes.size())
            notes.addPin(nodeRect(m_scene.nodeOf[device]).center(),
                         qText(finding.kind == FindingKind::ThinUplinks ? finding.what : spoken(nameOf(finding.kind))),
                         colorOf(finding.kind == FindingKind::Missing ? Status::Stopped : Status::Slowed));
    if (const auto& bottleneck = m_snapshot.floor->bottleneck; bottleneck && m_scene.network == Network::Compute) {
        const std::size_t tier = m_scene.nodes[m_scene.nodeOf[fabric.links[bottleneck->link].a]].tier;
        notes.addPin(
            {std::midpoint(namesWidthPx, m_camera.size.width()), std::midpoint(tierYPx(tier), tierYPx(tier + 1))},
            qText(bottleneck->text), theme().accent);
    }
}

Notes TopologyPainter::placeNotes() const
{
    Notes notes(m_camera.viewport().adjusted(namesWidthPx - 8, 0, 0, -legendHeightPx));
    for (std::size_t node = 0; node < m_scene.nodes.size(); ++node)
        notes.keepInSight(nodeRect(node));
    markFailures(notes);
    markAilments(notes);
    notes.addCards(storyCards(m_snapshot, [&](const FloorScene::CardPlace& card) { return pixelOf(card.target); }));
    addPins(notes);
    return notes;
}

} // namespace fabricscape
