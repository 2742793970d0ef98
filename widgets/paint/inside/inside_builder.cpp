#include "widgets/paint/inside/inside_builder.h"

#include "model/base/quantity.h"
#include "model/fabric/assemblies.h"
#include "model/fabric/names.h"
#include "model/report/scale_up_words.h"
#include "model/traffic/scale_up_traffic.h"
#include "widgets/controls/theme.h"

#include "model/base/arithmetic.h"
#include <QFontMetricsF>
#include <fmt/ranges.h>

namespace fabricscape {
namespace {

/// A smaller view shows a page of at least this size, scaled down.
constexpr QSizeF smallestInsidePage(900, 440);
/// A view taller than this scales its page up, so that text stays in proportion.
constexpr double tallestInsidePagePx = 620;
constexpr double insideMarginPx = 14;
constexpr double insideTitlePx = 30;
constexpr double insideFooterPx = 44;
constexpr double insideRackPx = 222;
constexpr double insideGutterPx = 124;
constexpr double insideGaugePx = 112;
constexpr std::size_t mostOpenedServers = 40;
constexpr std::size_t mostOpenedGpus = 256;

QSizeF pageFor(QSizeF size)
{
    const double scale =
        std::min({size.width() / smallestInsidePage.width(), size.height() / smallestInsidePage.height(),
                  std::max(1.0, size.height() / tallestInsidePagePx)});
    return size.isEmpty() ? smallestInsidePage : size / scale;
}

/// Opens the enclosure that holds the GPU. If that is too large to draw, opens only the run of servers around the GPU.
OpenedEnclosure openAround(const Fabric& fabric, GpuId gpu)
{
    const IdRange<GpuId> whole = enclosureOf(fabric, gpu);
    const std::size_t perServer = fabric.systemOf(gpu).gpusPerServer;
    const std::size_t most = std::clamp<std::size_t>(mostOpenedGpus / perServer, 1, mostOpenedServers) * perServer;
    const std::size_t skipped = (gpu.index() - (*whole.begin()).index()) / most * most;
    OpenedEnclosure opened{.gpus = {*whole.begin() + skipped, std::min(most, whole.size() - skipped)},
                           .assembly = fabric.assemblyOf(gpu)};
    for (const GpuId each : opened.gpus)
        if (opened.servers.empty() || opened.servers.back() != fabric.gpus[each].server)
            opened.servers.push_back(fabric.gpus[each].server);
    return opened;
}

std::vector<OpenedEnclosure> chooseEnclosures(const Fabric& fabric, GpuId focus, GpuId farEnd, bool opensTwo)
{
    std::vector<OpenedEnclosure> enclosures{openAround(fabric, focus)};
    const IdRange<GpuId> first = enclosures.front().gpus;
    GpuId other = farEnd.valid() && !first.contains(farEnd) ? farEnd : GpuId();
    if (opensTwo && !other.valid() && first.size() < fabric.gpus.size())
        other = (*first.end()).index() < fabric.gpus.size() ? *first.end() : GpuId((*first.begin()).index() - 1);
    if (other.valid())
        enclosures.insert(other < focus ? enclosures.begin() : enclosures.end(), openAround(fabric, other));
    enclosures.front().isLabeled = true;
    return enclosures;
}

std::string nameOfEnclosure(const Fabric& fabric, const OpenedEnclosure& enclosure)
{
    if (enclosure.servers.size() == 1)
        return deviceName(fabric, enclosure.servers.front());
    const RackId first = fabric.devices[enclosure.servers.front()].rack;
    const RackId last = fabric.devices[enclosure.servers.back()].rack;
    return first == last ? "Rack " + rackName(fabric, first)
                         : fmt::format("Racks {} to {}", rackName(fabric, first), rackName(fabric, last));
}

int domainGpusOf(const Cluster& cluster, const OpenedEnclosure& enclosure)
{
    return enclosure.assembly.valid() ? cluster.fabric.domains[cluster.fabric.gpus[*enclosure.gpus.begin()].domain].gpus
                                      : cluster.bill.scaleUp.largestDomainGpus;
}

std::string captionOf(const Cluster& cluster, const OpenedEnclosure& enclosure)
{
    const Fabric& fabric = cluster.fabric;
    const int domainGpus = domainGpusOf(cluster, enclosure);
    const std::string name = nameOfEnclosure(fabric, enclosure);
    if (std::cmp_less(domainGpus, enclosure.gpus.size()))
        return fmt::format("{}: cut into domains of {}", name, withChipWords(fabric, counted(domainGpus, "GPU")));
    if (std::cmp_equal(domainGpus, enclosure.gpus.size()))
        return fmt::format("{}: {}", name,
                           withChipWords(fabric, counted(domainGpus, "GPU by itself", "GPUs that work as one")));
    return fmt::format("{}: {} of the {} that work as one", name, enclosure.gpus.size(),
                       withChipWords(fabric, counted(domainGpus, "GPU")));
}

/// Where an enclosure is cut into several domains, each has a boundary of its own around its GPUs.
void outlineSmallDomains(InsideBuilder& builder, const OpenedEnclosure& enclosure)
{
    std::map<DomainId, QRectF> domains;
    for (const auto& [gpu, area] : enclosure.gpuAreas)
        domains[builder.fabric.gpus[gpu].domain] |= area;
    for (const auto& entry : domains)
        if (domains.size() > 1 && enclosure.assembly.valid())
            builder.scene.strokes.push_back(
                {QPolygonF(entry.second.adjusted(-2, -2, 2, 2)), InsideScene::Tone::ScaleUp, 1.5});
}

/// The enclosures of one assembly or pod, side by side within one boundary.
void drawDomain(InsideBuilder& builder, std::span<OpenedEnclosure> enclosures, const QRectF& boundary)
{
    const Fabric& fabric = builder.fabric;
    const AssemblyId assembly = enclosures.front().assembly;
    const InsideLayout* layout = assembly.valid() ? &fabric.layoutOf(assembly) : nullptr;
    builder.scene.boundaries.push_back(boundary);
    const std::size_t domainGpus = domainGpusOf(builder.cluster, enclosures.front());
    builder.scene.boundaryName = domainGpus < enclosures.front().gpus.size() ? "Scale-up ends at each inner line"
                                 : domainGpus > enclosures.front().gpus.size() * enclosures.size()
                                     ? "Scale-up goes on to others like this"
                                     : "Scale-up ends at this line";
    QRectF room = boundary.adjusted(4, 8, -4, -29);
    QRectF band = room.adjusted(8, 0, -8, 0);
    if (!layout || layout->secondTier) {
        band.setTop(room.bottom() - std::min(110.0, room.height() * 0.26));
        room.setBottom(band.top());
    }
    for (std::size_t index = 0; index < enclosures.size(); ++index) {
        OpenedEnclosure& enclosure = enclosures[index];
        enclosure.room = cellAcross(room, index, enclosures.size(), 0).adjusted(8, 0, -8, 0);
        const ScaleUpKind kind = layout ? layout->kind : ScaleUpKind::Torus;
        (kind == ScaleUpKind::Mesh    ? drawMesh
         : kind == ScaleUpKind::Torus ? drawTorus
                                      : drawSwitched)(builder, enclosure);
        outlineSmallDomains(builder, enclosure);
        builder.scene.words.push_back({{enclosure.room.x(), boundary.bottom() - 27, enclosure.room.width(), 20},
                                       qText(captionOf(builder.cluster, enclosure)),
                                       InsideScene::Tone::Plain,
                                       Qt::AlignCenter,
                                       13});
    }
    if (!layout)
        drawCircuits(builder, enclosures, band);
    else if (layout->secondTier)
        drawSecondTier(builder, enclosures, band);
}

/// Words how a GPU's links spread over the chips: "the switch chips, 1 to each", or "4 or 5 to each" if uneven.
std::string describeChipsOfGpu(const InsideLayout& layout)
{
    std::vector<int> links(layout.chipOfPlane.back() + 1);
    for (const int chip : layout.chipOfPlane)
        ++links[chip];
    sortDistinct(links);
    return fmt::format("the switch chips, {} to each", fmt::join(links, " or "));
}

QString summaryOf(const Cluster& cluster, const OpenedEnclosure& enclosure)
{
    const Fabric& fabric = cluster.fabric;
    const GpuId gpu = *enclosure.gpus.begin();
    const SystemPart& system = fabric.systemOf(gpu);
    if (!enclosure.assembly.valid())
        return qText(
            fmt::format("Each chip has {} of {} GB/s to its neighbors: on copper within the cube, and by fiber "
                        "through circuit switches to other cubes. All of it is scale-up.",
                        counted(torusLinksPerChip, "link"), formatShort(system.scaleUpGbs / torusLinksPerChip)));
    const InsideLayout& layout = fabric.layoutOf(enclosure.assembly);
    std::string text =
        fmt::format("Inside, each GPU has {} to {}.", describeGpuLinks(layout, fabric.placeInAssembly(gpu)),
                    layout.kind == ScaleUpKind::Switched ? describeChipsOfGpu(layout)
                    : layout.kind == ScaleUpKind::Mesh   ? "the others, one to each"
                                                         : "its neighbors");
    if (system.inside.gpus == 0)
        text += " That stands in for an inside that is not known.";
    if (system.adapters() > 0)
        text += fmt::format(" For any GPU outside its domain, it has only {} GB/s through {}.",
                            formatShort(system.adapterGbpsPerGpu() / 8),
                            system.adapters() < system.gpusPerServer   ? "an adapter that it shares"
                            : system.adapters() > system.gpusPerServer ? "its adapters"
                                                                       : "its adapter");
    return qText(text);
}

void addLoads(InsideScene& scene, const std::shared_ptr<const ShownSnapshot>& snapshot, AssemblyId assembly)
{
    if (assembly.valid() && snapshot->traffic->scaleUp)
        scene.loads.try_emplace(assembly, std::async(std::launch::deferred, [snapshot, assembly] {
                                    return loadsInside(snapshot->cluster->fabric, *snapshot->damage,
                                                       *snapshot->traffic->scaleUp, assembly);
                                }));
}

} // namespace

void InsideBuilder::addGpu(OpenedEnclosure& enclosure, GpuId gpu, const QRectF& area)
{
    enclosure.gpuAreas[gpu] = area;
    const QString number = QString::number(gpu.index());
    const QFontMetricsF metrics(uiFont(11));
    const QString word = qText(withChipWords(cluster.fabric, "GPU "));
    const bool fitsWord =
        metrics.horizontalAdvance(word + QString::number((*enclosure.gpus.end()).index())) < area.width() - 2;
    scene.shapes.push_back({Look::Gpu, area, {.gpu = gpu}, fitsWord ? word + number : number});
}

void InsideBuilder::label(double yPx, const std::string& text, Tone tone)
{
    m_labels.emplace(yPx, std::pair(qText(withChipWords(cluster.fabric, text)), tone));
}

void InsideBuilder::placeLabels(const QRectF& gutter)
{
    double topPx = gutter.top();
    for (const auto& [yPx, words] : m_labels) {
        const double heightPx = QFontMetricsF(uiFont(12)).boundingRect(gutter, Qt::TextWordWrap, words.first).height();
        const QRectF area(gutter.x(), std::max(topPx, yPx - heightPx / 2), gutter.width(), heightPx);
        scene.words.push_back({area, words.first, words.second, Qt::AlignRight | Qt::AlignVCenter});
        topPx = area.bottom() + 1;
    }
}

double strengthAmong(std::size_t wires)
{
    return std::clamp(7 / std::sqrt(std::max<double>(1, wires)), 0.1, 0.9);
}

QRectF cellAcross(const QRectF& area, std::size_t index, std::size_t count, double gapShare, double widestPx)
{
    const double pitchPx = area.width() / count;
    const double widthPx = std::min(widestPx, pitchPx * (1 - gapShare));
    return {area.x() + (index + 0.5) * pitchPx - widthPx / 2, area.y(), widthPx, area.height()};
}

QPolygonF verticalCurve(QPointF from, QPointF to)
{
    constexpr int steps = 14;
    QPolygonF curve;
    for (int step = 0; step <= steps; ++step) {
        const double along = 1.0 * step / steps;
        curve << QPointF(std::lerp(from.x(), to.x(), along * along * (3 - 2 * along)),
                         std::lerp(from.y(), to.y(), along));
    }
    return curve;
}

InsideScene buildInsideScene(const std::shared_ptr<const ShownSnapshot>& snapshot, const InsidePlace& place,
                             bool opensTwo, QSizeF size)
{
    InsideScene scene{.page = pageFor(size)};
    InsideBuilder builder(*snapshot, scene);
    const Fabric& fabric = builder.fabric;
    const GpuId focus = focusedGpuOf(builder.cluster, place);
    if (!focus.valid())
        return scene;
    scene.tracedGpus = {findGpu(fabric, place.traceFrom), findGpu(fabric, place.traceTo)};
    if (scene.tracedGpus[0].valid() && scene.tracedGpus[1].valid())
        scene.trace = trace(builder.cluster, *snapshot->damage, scene.tracedGpus[0], scene.tracedGpus[1]);
    std::vector<OpenedEnclosure> enclosures = chooseEnclosures(fabric, focus, scene.tracedGpus[1], opensTwo);

    const RackId rack = fabric.devices[fabric.gpus[focus].server].rack;
    const SystemPart& system = fabric.systemOf(focus);
    QRectF room = QRectF({}, scene.page).adjusted(insideMarginPx, insideTitlePx, -insideMarginPx, -insideFooterPx);
    scene.words.push_back({{room.x(), 2, room.width(), insideTitlePx - 6},
                           qText(placeOf(fabric, rack)).replace(", ", "  ›  ") + "  ›  " +
                               qText(nameOfEnclosure(fabric, openAround(fabric, focus)) + "  ·  " + system.name),
                           InsideScene::Tone::Plain,
                           Qt::AlignLeft | Qt::AlignVCenter,
                           13});
    scene.footer = {room.x(), room.bottom() + 4, room.width(), insideFooterPx - 4};
    scene.summary =
        qText(withChipWords(builder.cluster.fabric, summaryOf(builder.cluster, enclosures.front()).toStdString()));
    const QRectF rackRoom(room.x(), room.y(), insideRackPx, room.height());
    if (enclosures.size() == 1) {
        scene.rackZone = rackRoom.adjusted(-6, -4, 10, 5);
        room.setLeft(rackRoom.right() + 12);
    }
    const QRectF gutter(room.x(), room.y(), insideGutterPx - 8, room.height());
    scene.gauge = {room.right() - insideGaugePx + 8, room.y(), insideGaugePx - 8, room.height()};
    room.adjust(insideGutterPx, 0, -insideGaugePx, 0);
    if (system.adapters() > 0) {
        const bool climbs = std::ranges::count(scene.trace.hops, false, &Hop::isScaleUp) > 2;
        scene.scaleOutZone = {room.x(), room.y(), room.width(), room.height() * (climbs ? 0.34 : 0.27)};
        room.setTop(scene.scaleOutZone.bottom() + 6);
    }

    if (enclosures.front().assembly == enclosures.back().assembly)
        drawDomain(builder, enclosures, room);
    else
        for (const std::size_t index : {0, 1})
            drawDomain(builder, std::span(enclosures).subspan(index, 1),
                       cellAcross(room, index, 2, 0).adjusted(index * 6.0, 0, index * 6.0 - 6, 0));
    if (!scene.scaleOutZone.isNull())
        drawScaleOut(builder, enclosures, scene.scaleOutZone);
    if (enclosures.size() == 1)
        drawRack(builder, enclosures.front(), rack, rackRoom);
    builder.placeLabels(gutter);
    for (const OpenedEnclosure& enclosure : enclosures) {
        scene.opened.push_back(enclosure.gpus);
        addLoads(scene, snapshot, enclosure.assembly);
    }
    return scene;
}

} // namespace fabricscape
