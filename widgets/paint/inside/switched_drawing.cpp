#include "model/base/arithmetic.h"
#include "model/base/quantity.h"
#include "model/cabling/scale_up_cables.h"
#include "model/report/scale_up_words.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/inside/inside_builder.h"

namespace fabricscape {
namespace {

using enum InsideScene::Look;
using enum InsideScene::Tone;

/// A tray with its chips, or a chip by itself.
void addInsideSwitch(InsideBuilder& builder, AssemblyId assembly, InsideSwitchId id, const QRectF& area,
                     const QString& label, std::map<ChipId, QRectF>& chipAreas)
{
    const InsideSwitch& holder = builder.fabric.layoutOf(assembly).switches[id];
    const double padPx = holder.chips > 1 ? std::min(3.0, area.width() / 10) : 0;
    if (holder.chips > 1)
        builder.scene.shapes.push_back({Tray, area, {.inside = {assembly, id}}});
    for (int index = 0; index < holder.chips; ++index) {
        const ChipId chip = holder.firstChip + index;
        chipAreas[chip] = cellAcross(area.adjusted(padPx, 2 * padPx, -padPx, -2 * padPx), index, holder.chips,
                                     holder.chips > 1 ? 0.16 : 0);
        builder.scene.shapes.push_back({Chip,
                                        chipAreas[chip],
                                        {.inside = chipPart(builder.fabric, assembly, chip)},
                                        holder.chips > 1 ? "" : label});
    }
}

/// The links that meet an edge of a shape are spread evenly along it, in the order in which they are asked for.
class EdgeSpreader {
public:
    void count(ChipId chip) { ++m_totals[chip]; }

    double nextX(ChipId chip, const QRectF& area)
    {
        return area.x() + area.width() * (0.08 + 0.84 * (m_taken[chip]++ + 0.5) / m_totals[chip]);
    }

private:
    std::map<ChipId, int> m_totals;
    std::map<ChipId, int> m_taken;
};

/// Places a single server's GPUs in a row. With several servers, each gets a column with its GPUs stacked in it.
void placeGpus(InsideBuilder& builder, OpenedEnclosure& enclosure, const QRectF& band)
{
    const Fabric& fabric = builder.fabric;
    if (enclosure.servers.size() == 1) {
        enclosure.adapterSpans[enclosure.servers.front()] = {band.left(), band.right()};
        for (std::size_t index = 0; const GpuId gpu : enclosure.gpus)
            builder.addGpu(enclosure, gpu, cellAcross(band, index++, enclosure.gpus.size(), 0.18, 90));
        return;
    }
    for (std::size_t index = 0; index < enclosure.servers.size(); ++index) {
        const DeviceId server = enclosure.servers[index];
        const QRectF column = cellAcross(band, index, enclosure.servers.size(), 0.12, 70);
        builder.scene.shapes.push_back(
            {Server, {QPointF(column.x(), enclosure.room.y()), column.bottomRight()}, {.device = server}});
        enclosure.adapterSpans[server] = {column.left() + 1, column.right() - 1};
        const double pitchPx = (column.height() - 2) / fabric.gpusOf(server).size();
        const double padPx = std::min(4.0, column.width() / 8);
        for (const GpuId gpu : fabric.gpusOf(server))
            builder.addGpu(enclosure, gpu,
                           {column.x() + padPx, column.y() + fabric.placeInServer(gpu) * pitchPx,
                            column.width() - 2 * padPx, pitchPx * 0.84});
    }
}

std::size_t wireGpus(InsideBuilder& builder, const OpenedEnclosure& enclosure, double bottomPx)
{
    const Fabric& fabric = builder.fabric;
    const InsideLayout& layout = fabric.layoutOf(enclosure.assembly);
    EdgeSpreader spreader;
    std::size_t wires = 0;
    for (const GpuId gpu : enclosure.gpus) {
        for (const InsideLinkId link : layout.linksByGpu[fabric.placeInAssembly(gpu)]) {
            spreader.count(layout.links[link].b.chip);
            ++wires;
        }
    }
    for (const auto& [gpu, area] : enclosure.gpuAreas) {
        const std::span<const InsideLinkId> links = layout.linksByGpu[fabric.placeInAssembly(gpu)];
        const bool isStacked = enclosure.servers.size() > 1;
        for (std::size_t index = 0; index < links.size(); ++index) {
            const ChipId chip = layout.links[links[index]].b.chip;
            const double along = isStacked ? (fabric.placeInServer(gpu) + 0.5) / fabric.systemOf(gpu).gpusPerServer
                                           : 0.1 + 0.8 * (index + 0.5) / links.size();
            const QPointF start(area.x() + along * area.width(), bottomPx);
            const QRectF& chipArea = enclosure.chipAreas.at(chip);
            builder.scene.wires.push_back({{start, {spreader.nextX(chip, chipArea), chipArea.top()}},
                                           {.inside = {.assembly = enclosure.assembly, .link = links[index]}},
                                           {gpu},
                                           isStacked ? QPolygonF{{start.x(), area.center().y()}, start} : QPolygonF(),
                                           strengthAmong(wires)});
        }
    }
    return wires;
}

} // namespace

void drawSwitched(InsideBuilder& builder, OpenedEnclosure& enclosure)
{
    const Fabric& fabric = builder.fabric;
    const InsideLayout& layout = fabric.layoutOf(enclosure.assembly);
    const QRectF& room = enclosure.room;
    const bool isOneServer = enclosure.servers.size() == 1;
    const double topPx = room.y() + adapterBandPx(fabric, enclosure);
    const double restPx = room.bottom() - topPx;
    const QRectF gpuBand(room.x(), topPx, room.width(), isOneServer ? std::min(56.0, restPx * 0.26) : restPx * 0.42);
    const double chipPx = std::min(34.0, restPx * 0.18);
    const QRectF chipBand(room.x(), room.bottom() - chipPx, room.width(), chipPx);
    placeGpus(builder, enclosure, gpuBand);

    std::vector<InsideSwitchId> holders;
    for (const GpuId gpu : enclosure.gpus)
        for (const InsideLinkId link : layout.linksByGpu[fabric.placeInAssembly(gpu)])
            holders.push_back(layout.chips[layout.links[link].b.chip].holder);
    sortDistinct(holders);
    for (std::size_t index = 0; index < holders.size(); ++index) {
        const QRectF area = cellAcross(chipBand, index, holders.size(), 0.16, 150);
        addInsideSwitch(builder, enclosure.assembly, holders[index], area,
                        QString(area.width() > 84   ? "Switch chip %1"
                                : area.width() > 44 ? "Chip %1"
                                                    : "%1")
                            .arg(index + 1),
                        enclosure.chipAreas);
    }
    const std::size_t wires = wireGpus(builder, enclosure, gpuBand.bottom());
    if (!enclosure.isLabeled)
        return;

    const SystemPart& system = fabric.systemOf(enclosure.servers.front());
    builder.label(gpuBand.center().y(),
                  isOneServer ? counted(enclosure.gpus.size(), "GPU")
                              : fmt::format("{} of {}",
                                            counted(enclosure.servers.size(),
                                                    system.serversPerSystem > 1 ? "compute tray" : "server"),
                                            counted(system.gpusPerServer, "GPU")),
                  Plain);
    if (holders.empty())
        return;
    const InsideSwitch& holder = layout.switches[holders.front()];
    builder.label(std::midpoint(gpuBand.bottom(), chipBand.top()),
                  fmt::format("{} of {} GB/s, {}", counted(wires, "copper link"), formatShort(layout.linkGbs),
                              holder.isOnBoard ? "on the board" : "in the spine"),
                  ScaleUp);
    builder.label(chipBand.center().y(),
                  holder.heightU == 0
                      ? counted(holders.size(), "switch chip")
                      : fmt::format("{} of {}", counted(holders.size(), "switch tray"), counted(holder.chips, "chip")),
                  ScaleUp);
}

void drawSecondTier(InsideBuilder& builder, std::span<const OpenedEnclosure> enclosures, const QRectF& band)
{
    const AssemblyId assembly = enclosures.front().assembly;
    const InsideLayout& layout = builder.fabric.layoutOf(assembly);
    std::map<ChipId, QRectF> chipAreas;
    for (const OpenedEnclosure& enclosure : enclosures)
        chipAreas.insert(enclosure.chipAreas.begin(), enclosure.chipAreas.end());
    std::vector<InsideLinkId> uplinks;
    std::vector<InsideSwitchId> trays;
    std::vector<InsideCableId> cables;
    EdgeSpreader spreader;
    for (const InsideLinkId id : layout.links.ids()) {
        if (const InsideLink& link = layout.links[id]; link.cable.valid() && chipAreas.contains(link.a.chip)) {
            uplinks.push_back(id);
            trays.push_back(layout.chips[link.b.chip].holder);
            cables.push_back(link.cable);
            spreader.count(link.a.chip);
            spreader.count(link.b.chip);
        }
    }
    sortDistinct(trays);
    sortDistinct(cables);
    const double trayPx = std::min(26.0, band.height() * 0.3);
    const QRectF trayBand(band.x(), band.bottom() - trayPx, band.width(), trayPx);
    for (std::size_t index = 0; index < trays.size(); ++index)
        addInsideSwitch(builder, assembly, trays[index], cellAcross(trayBand, index, trays.size(), 0.16, 90), {},
                        chipAreas);
    for (const InsideLinkId id : uplinks) {
        const InsideLink& link = layout.links[id];
        const QRectF& lower = chipAreas.at(link.a.chip);
        const QRectF& upper = chipAreas.at(link.b.chip);
        builder.scene.wires.push_back(
            {{{spreader.nextX(link.a.chip, lower), lower.bottom()}, {spreader.nextX(link.b.chip, upper), upper.top()}},
             {.inside = {.assembly = assembly, .link = id}},
             {},
             {},
             strengthAmong(uplinks.size())});
    }
    if (!enclosures.front().isLabeled)
        return;
    ScaleUpCabler cabler(builder.fabric);
    const auto optical =
        std::ranges::count_if(cables, [&](InsideCableId cable) { return cabler.runOf(assembly, cable).isOptical(); });
    std::vector<std::string> kinds;
    for (const auto& [count, noun] : {std::pair(std::ssize(cables) - optical, "copper cable"), {optical, "fiber"}})
        if (count > 0)
            kinds.push_back(counted(count * layout.secondTier->cablesPerLink, noun));
    builder.label(std::midpoint(band.top(), trayBand.top()), listed(kinds, "and"), ScaleUp);
    builder.label(trayBand.center().y() + 8, counted(trays.size(), "tray") + " that the whole domain shares", ScaleUp);
}

} // namespace fabricscape
