#include "model/base/arithmetic.h"
#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/reliability/targets.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/inside/inside_builder.h"

#include "model/base/mapped.h"
#include <QFontMetricsF>

namespace fabricscape {
namespace {

/// An enclosure of a single server has room for labels on its parts, and for a line from each adapter to its GPU.
bool isRoomy(const OpenedEnclosure& enclosure)
{
    return enclosure.servers.size() == 1;
}

class ScaleOutDrawer {
public:
    ScaleOutDrawer(InsideBuilder& builder, const QRectF& zone)
        : m_builder(builder), m_fabric(builder.fabric), m_scene(builder.scene), m_zone(zone)
    {
    }

    void draw(std::span<const OpenedEnclosure> enclosures)
    {
        for (const OpenedEnclosure& enclosure : enclosures) {
            for (const DeviceId server : enclosure.servers)
                addAdapters(enclosure, server);
            if (enclosure.isLabeled)
                labelAdapters(enclosure);
        }
        placeSwitches();
        std::map<DeviceId, std::vector<std::size_t>> byLeaf;
        for (std::size_t index = 0; index < m_cables.size(); ++index)
            byLeaf[m_fabric.links[m_cables[index].subject.link].b].push_back(index);
        for (const auto& [leaf, cables] : byLeaf) {
            for (std::size_t place = 0; place < cables.size(); ++place) {
                InsideScene::Wire& cable = m_cables[cables[place]];
                const QRectF& area = m_switchAreas.at(leaf);
                cable.path =
                    verticalCurve(cable.path.front(),
                                  {cellAcross(area, place + 1, cables.size() + 2, 0).center().x(), area.bottom()});
                cable.strength = strengthAmong(2 * m_cables.size());
                m_scene.wires.push_back(cable);
            }
        }
        addTracedHops();
        labelLeaves(byLeaf.size());
    }

private:
    using Look = InsideScene::Look;
    using Tone = InsideScene::Tone;

    void addAdapters(const OpenedEnclosure& enclosure, DeviceId server)
    {
        const SystemPart& system = m_fabric.systemOf(server);
        const auto [left, right] = enclosure.adapterSpans.at(server);
        const bool roomy = isRoomy(enclosure);
        const QRectF cages(left, enclosure.room.y() + (roomy ? 0 : 2), right - left, roomy ? 15 : 6);
        const QRectF adapters(left, cages.bottom() + (roomy ? 5 : 2), right - left, roomy ? 19 : 9);
        const auto areaOf = [&](int adapter) { return cellAcross(adapters, adapter, system.adapters(), 0.26, 80); };
        std::vector<std::vector<LinkId>> links(system.adapters());
        for (const LinkId link : m_fabric.linksOf(server))
            if (m_fabric.gpuOf(link).valid())
                links[m_fabric.links[link].rail].push_back(link);
        std::map<int, InsideScene::Shape> cageShapes;
        for (int adapter = 0; adapter < system.adapters(); ++adapter) {
            const QRectF area = areaOf(adapter);
            const Places gpus = system.gpusOfAdapter(adapter);
            const GpuId first = m_fabric.devices[server].firstGpu + gpus.first;
            m_scene.shapes.push_back(
                {Look::Adapter, area, {.link = links[adapter].empty() ? LinkId() : links[adapter].front()}, "Adapter"});
            const QPointF foot(area.center().x(), area.bottom());
            if (!links[adapter].empty())
                m_scene.strokes.push_back({{area.center(), {foot.x(), cages.center().y()}}, Tone::Muted, 1.2});
            for (const GpuId gpu : IdRange(first, gpus.count))
                if (roomy && enclosure.gpuAreas.contains(gpu))
                    m_scene.strokes.push_back({{foot, enclosure.gpuAreas.at(gpu).center()}, Tone::Muted, 1.2});
            for (const LinkId link : links[adapter]) {
                const bool hasModule = hasModuleAt(m_builder.cluster, link, server);
                InsideScene::Shape& cage =
                    cageShapes
                        .try_emplace(adapter / system.adaptersPerCage,
                                     InsideScene::Shape{hasModule ? Look::Transceiver : Look::Plug,
                                                        {},
                                                        {.device = server, .link = link},
                                                        hasModule ? "Transceiver" : "Plug"})
                        .first->second;
                cage.area |= QRectF(area.x(), cages.y(), area.width(), cages.height());
                const QPointF start(area.center().x(), cages.y());
                const QPointF gpuCenter =
                    enclosure.gpuAreas.contains(first) ? enclosure.gpuAreas.at(first).center() : foot;
                m_cables.push_back({.path = {start},
                                    .subject = {.link = link},
                                    .gpus = {first, first + (gpus.count - 1)},
                                    .lead = {gpuCenter, foot, start},
                                    .isScaleUp = false});
            }
        }
        for (const auto& entry : cageShapes)
            m_scene.shapes.push_back(entry.second);
    }

    QString labelOf(DeviceId device, double widthPx) const
    {
        const Device& each = m_fabric.devices[device];
        const QString role = qText(capitalized(spoken(nameOf(each.role))));
        const QString rail = QString::number(each.rail + 1);
        const QStringList choices = each.role == Role::Leaf && each.rail != mixed
                                        ? QStringList{"Leaf of rail " + rail, "Rail " + rail, rail}
                                        : QStringList{qText(deviceName(m_fabric, device)), role};
        const auto fits = [&](const QString& text) {
            return QFontMetricsF(uiFont(11)).horizontalAdvance(text) < widthPx - 4;
        };
        const auto found = std::ranges::find_if(choices, fits);
        return found == choices.end() ? QString() : *found;
    }

    /// The leaves stand in one row, and each higher tier of the traced path in a row above it.
    void placeSwitches()
    {
        std::map<Role, std::vector<DeviceId>> byRole;
        for (const InsideScene::Wire& cable : m_cables)
            byRole[Role::Leaf].push_back(m_fabric.links[cable.subject.link].b);
        sortDistinct(byRole[Role::Leaf]);
        for (const Hop& hop : m_scene.trace.hops) {
            for (const DeviceId end : hop.link.valid()
                                          ? std::vector{m_fabric.links[hop.link].a, m_fabric.links[hop.link].b}
                                          : std::vector<DeviceId>())
                if (std::vector<DeviceId>& row = byRole[m_fabric.devices[end].role]; std::ranges::count(row, end) == 0)
                    row.push_back(end);
        }
        byRole.erase(Role::Server);
        const double pitchPx = std::min(38.0, m_zone.height() * 0.68 / byRole.size());
        m_leafRow = {m_zone.x() + 12, m_zone.y() + 20 + (byRole.size() - 1) * pitchPx, m_zone.width() - 24,
                     std::min(22.0, pitchPx * 0.64)};
        QRectF row = m_leafRow;
        for (const auto& [role, devices] : byRole) {
            for (std::size_t index = 0; index < devices.size(); ++index) {
                const QRectF area = cellAcross(row, index, devices.size(), 0.16, 130);
                m_switchAreas[devices[index]] = area;
                m_scene.shapes.push_back(
                    {Look::Switch, area, {.device = devices[index]}, labelOf(devices[index], area.width())});
                if (byRole.size() == 1 && std::ranges::any_of(m_fabric.linksOf(devices[index]),
                                                              [&](LinkId link) { return m_fabric.tierOf(link) > 0; }))
                    addUplinkStubs(area);
            }
            row = row.adjusted(row.width() / 8, -pitchPx, -row.width() / 8, -pitchPx);
        }
    }

    void addUplinkStubs(const QRectF& leaf)
    {
        m_hasUplinks = true;
        for (const double lean : {-0.3, 0.0, 0.3})
            m_scene.strokes.push_back({{{leaf.center().x() + lean * leaf.width() / 2, leaf.top()},
                                        {leaf.center().x() + lean * leaf.width(), leaf.top() - 14}},
                                       Tone::ScaleOut,
                                       0.8});
    }

    void addTracedHops()
    {
        for (const Hop& hop : m_scene.trace.hops) {
            if (!hop.link.valid() || m_fabric.tierOf(hop.link) == 0)
                continue;
            const QRectF& lower = m_switchAreas.at(m_fabric.links[hop.link].a);
            const QRectF& upper = m_switchAreas.at(m_fabric.links[hop.link].b);
            const QPointF from(lower.center().x(), lower.top());
            const QPointF to(upper.center().x(), upper.y() == lower.y() ? upper.top() : upper.bottom());
            const QPolygonF path =
                upper.y() == lower.y() ? QPolygonF{from, (from + to) / 2 - QPointF(0, 14), to} : QPolygonF{from, to};
            m_scene.wires.push_back({.path = path, .subject = {.link = hop.link}, .isScaleUp = false});
        }
    }

    /// Labels the first enclosure's adapters and cables. It counts the shapes added so far, so call it before adding
    /// the second enclosure.
    void labelAdapters(const OpenedEnclosure& first)
    {
        const auto countOf = [&](Look look) {
            return std::ranges::count(m_scene.shapes, look, &InsideScene::Shape::look);
        };
        if (countOf(Look::Transceiver) > 0)
            m_builder.label(first.room.y() + (isRoomy(first) ? 7 : 0),
                            counted(countOf(Look::Transceiver), "transceiver"), Tone::ScaleOut);
        const auto adapters = static_cast<std::size_t>(countOf(Look::Adapter));
        m_builder.label(first.room.y() + (isRoomy(first) ? 29 : 15),
                        counted(adapters, "adapter") +
                            (isRoomy(first) || adapters < first.gpus.size()
                                 ? ""
                                 : fmt::format(", {} per GPU", adapters / first.gpus.size())),
                        Tone::ScaleOut);
        int fibers = 0;
        int gbps = 0;
        for (const InsideScene::Wire& cable : m_cables) {
            fibers += isCopper(m_builder.cluster.cabling.cables[cable.subject.link].kind) ? 0 : 1;
            gbps = std::max<int>(gbps, m_fabric.links[cable.subject.link].gbps);
        }
        std::vector<std::string> kinds;
        for (const auto& [count, noun] :
             {std::pair(fibers, "fiber"), {static_cast<int>(m_cables.size()) - fibers, "copper cable"}})
            if (count > 0)
                kinds.push_back(counted(count, noun));
        m_builder.label(m_zone.bottom() - m_zone.height() * 0.34,
                        kinds.empty()
                            ? "Not wired yet"
                            : fmt::format("{} of {} ({} GB/s){}", listed(kinds, "and"), formatSpeed(gbps),
                                          formatShort(gbps / 8.0), fibers == 0 ? ", as the leaves are near" : ""),
                        Tone::ScaleOut);
    }

    void labelLeaves(std::size_t leaves)
    {
        if (m_cables.empty())
            return;
        std::vector<std::uint8_t> rails = mapped(m_cables, [&](const InsideScene::Wire& cable) {
            return m_fabric.devices[m_fabric.links[cable.subject.link].b].rail;
        });
        sortDistinct(rails);
        const bool isOnePerRail = leaves > 1 && rails.size() == leaves && rails.back() != mixed;
        m_builder.label(m_leafRow.center().y(),
                        counted(leaves, "leaf switch", "leaf switches") + (isOnePerRail   ? ", one per rail"
                                                                           : m_hasUplinks ? ", to the rest"
                                                                                          : ""),
                        Tone::ScaleOut);
    }

    InsideBuilder& m_builder;
    const Fabric& m_fabric;
    InsideScene& m_scene;
    QRectF m_zone;
    QRectF m_leafRow;
    std::vector<InsideScene::Wire> m_cables; ///< Until the leaves are placed, a cable's path is only its start.
    std::map<DeviceId, QRectF> m_switchAreas;
    bool m_hasUplinks = false;
};

} // namespace

double adapterBandPx(const Fabric& fabric, const OpenedEnclosure& enclosure)
{
    return fabric.systemOf(enclosure.servers.front()).adapters() == 0 ? 0 : isRoomy(enclosure) ? 52 : 24;
}

void drawScaleOut(InsideBuilder& builder, std::span<const OpenedEnclosure> enclosures, const QRectF& zone)
{
    ScaleOutDrawer(builder, zone).draw(enclosures);
}

} // namespace fabricscape
