#include "model/fabric/names.h"
#include "widgets/edit/layer_dialog.h"
#include "widgets/floor/floor_painter.h"
#include "widgets/style/theme.h"
#include "widgets/tools/tool.h"

namespace fabricscape {
namespace {

/// The device at a pixel if devices are drawn, or else all those of the rack there.
std::vector<DeviceId> devicesAt(const FloorGeometry& floor, QPointF pixel)
{
    if (const DeviceId device = floor.deviceAt(pixel); device.valid())
        return {device};
    std::vector<DeviceId> devices;
    if (const RackId rack = floor.rackAt(pixel); rack.valid())
        for (const DeviceId device : floor.results().cluster->fabric.devicesIn(rack))
            devices.push_back(device);
    return devices;
}

Item deviceOrRackAt(const FloorGeometry& floor, QPointF pixel)
{
    const Fabric& fabric = floor.results().cluster->fabric;
    const std::vector<DeviceId> devices = devicesAt(floor, pixel);
    return devices.empty()       ? Item()
           : devices.size() == 1 ? Item{ItemKind::Devices, {deviceName(fabric, devices.front())}}
                                 : racksItem({fabric.rackOf(devices.front()).number});
}

class FiberTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override
    {
        return "Drag from one kind of device to another, such as servers to leaves, to wire them all. Shift-drag draws "
               "a single link.";
    }

    Item targetAt(const Pointer& at) const override { return deviceOrRackAt(floor(), at.pixel); }

    bool beginDrag(const Pointer& at) override { return !targetAt(at).empty(); }

    void drop() override
    {
        drawFiber(editor(), devicesAt(floor(), camera().toScreen(start.place)), devicesAt(floor(), now.pixel),
                  now.modifiers.testFlag(Qt::ShiftModifier));
    }

    void paintDrag(QPainter& painter) const override
    {
        for (const QPointF end : {camera().toScreen(start.place), now.pixel})
            if (const Item item = deviceOrRackAt(floor(), end); !item.empty())
                paintHighlight(painter, floor(), item.kind, membersOf(*workspace().results().cluster, item),
                               theme().accent, false);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme().accent, 2.5, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(camera().toScreen(start.place), now.pixel);
    }
};

/// Clicks set the two ends of the trace in turn.
class TraceTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override
    {
        return "Click two servers, or two of their ports, to trace the path between their GPUs.";
    }

    Item targetAt(const Pointer& at) const override { return deviceOrRackAt(floor(), at.pixel); }

    bool beginDrag(const Pointer&) override { return false; }

    void click(const Pointer& at) override
    {
        const Fabric& fabric = workspace().results().cluster->fabric;
        for (const DeviceId device : devicesAt(floor(), at.pixel)) {
            if (!fabric.devices[device].firstGpu.valid())
                continue;
            const LinkId link = floor().showsDevices() ? floor().faceOf(device).linkAt(at.pixel) : LinkId();
            workspace().pickTraceEnd(link.valid() && fabric.gpuOf(link).valid() ? fabric.gpuOf(link)
                                                                                : fabric.devices[device].firstGpu);
            return;
        }
    }
};

class BreakTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override
    {
        return "Click a switch, rack, tray or port to fail it, and again to repair it. With Shift: one cable of a "
               "tray, or a port's whole transceiver.";
    }

    Qt::CursorShape cursorAt(const Pointer& at) const override
    {
        return targetAt(at).empty() ? Qt::OpenHandCursor : Qt::PointingHandCursor;
    }

    bool beginDrag(const Pointer&) override { return false; }

    void click(const Pointer& at) override
    {
        const Item target = targetAt(at);
        const Results& results = workspace().results();
        const bool oneCable = target.kind == ItemKind::Tray && at.modifiers.testFlag(Qt::ShiftModifier) &&
                              !workspace().analysis().hasFailed(target);
        workspace().analysis().toggleFailure(oneCable ? busiestLinkIn(*results.cluster, target, *results.traffic)
                                                      : target);
    }

    Item targetAt(const Pointer& at) const override
    {
        const Item item = floor().itemAt(at.pixel);
        if (item.kind == ItemKind::Racks && !workspace().analysis().hasFailed(item))
            return deviceOrRackAt(floor(), at.pixel);
        if (const DeviceId device = floor().deviceAt(at.pixel);
            device.valid() && at.modifiers.testFlag(Qt::ShiftModifier))
            if (const LinkId link = floor().faceOf(device).linkAt(at.pixel); link.valid()) {
                const Fabric& fabric = workspace().results().cluster->fabric;
                return {ItemKind::Links, {cageName(fabric, device, fabric.links[link].portAt(device))}};
            }
        return item.canFail() ? item : Item();
    }
};

} // namespace

std::unique_ptr<Tool> makeNetworkTool(Editor& editor, const Canvas& canvas, ToolKind kind)
{
    if (kind == ToolKind::Fiber)
        return std::make_unique<FiberTool>(editor, canvas);
    if (kind == ToolKind::Trace)
        return std::make_unique<TraceTool>(editor, canvas);
    return std::make_unique<BreakTool>(editor, canvas);
}

} // namespace fabricscape
