#include "widgets/paint/inside/inside_scene.h"

#include "model/fabric/names.h"
#include "widgets/controls/painting.h"

namespace fabricscape {

const InsideScene::Shape* InsideScene::shapeAt(QPointF pixel) const
{
    const auto found = std::find_if(shapes.rbegin(), shapes.rend(), [&](const Shape& shape) {
        return shape.subject != Subject() && shape.area.contains(pixel);
    });
    return found == shapes.rend() ? nullptr : &*found;
}

const InsideScene::Shape* InsideScene::shapeOf(const Subject& subject) const
{
    const auto found =
        std::ranges::find_if(shapes, [&](const Shape& shape) { return shape.subject == subject && !shape.isInRack; });
    return found == shapes.end() ? nullptr : &*found;
}

const InsideScene::Wire* InsideScene::wireOf(const Subject& subject) const
{
    const auto found = std::ranges::find(wires, subject, &Wire::subject);
    return found == wires.end() ? nullptr : &*found;
}

const InsideScene::Wire* InsideScene::wireAt(QPointF pixel, double reachPx,
                                             const std::function<bool(const Wire&)>& isLit) const
{
    const Wire* nearest = nullptr;
    double nearestPx = HUGE_VAL;
    for (const Wire& wire : wires) {
        const double offPx = distanceToPath(wire.path, pixel);
        if (const double rankPx = offPx <= reachPx && isLit(wire) ? offPx - reachPx : offPx;
            offPx <= reachPx && rankPx < nearestPx) {
            nearest = &wire;
            nearestPx = rankPx;
        }
    }
    return nearest;
}

IdRange<GpuId> enclosureOf(const Fabric& fabric, GpuId gpu)
{
    const AssemblyId assembly = fabric.assemblyOf(gpu);
    if (!assembly.valid()) {
        GpuId first;
        std::size_t count = 0;
        for (const DeviceId device : fabric.devicesIn(fabric.devices[fabric.gpus[gpu].server].rack)) {
            first = std::min(first, fabric.devices[device].firstGpu);
            count += fabric.gpusOf(device).size();
        }
        return {first, count};
    }
    IdRange<GpuId> enclosure(fabric.assemblies[assembly].firstGpu, 0);
    for (auto gpus = fabric.layoutOf(assembly).enclosureGpus.begin(); !enclosure.contains(gpu); ++gpus)
        enclosure = {*enclosure.end(), static_cast<std::size_t>(*gpus)};
    return enclosure;
}

GpuId focusedGpuOf(const Cluster& cluster, const InsidePlace& place)
{
    for (const std::string& name : {place.traceFrom, place.focus})
        if (const Item item = name.empty() ? Item() : itemNamed(cluster, name); !item.empty())
            if (const GpuId gpu = firstGpuOf(cluster.fabric, membersOf(cluster, item, false)); gpu.valid())
                return gpu;
    return cluster.fabric.gpus.empty() ? GpuId() : GpuId(0);
}

Item itemOf(const Fabric& fabric, const InsideScene::Subject& subject)
{
    if (subject.gpu.valid())
        return {ItemKind::Devices, {gpuName(fabric, subject.gpu)}};
    if (subject.inside.assembly.valid())
        return {ItemKind::ScaleUp, {nameOfPart(fabric, subject.inside)}};
    if (!subject.link.valid())
        return subject.device.valid() ? Item{ItemKind::Devices, {deviceName(fabric, subject.device)}} : Item();
    return {ItemKind::Links,
            {subject.device.valid()
                 ? cageName(fabric, subject.device, fabric.links[subject.link].portAt(subject.device))
                 : linkName(fabric, subject.link)}};
}

} // namespace fabricscape
