#include "widgets/views/tool.h"

#include "model/fabric/names.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/marks.h"

namespace fabricscape {

Point Tool::snap(Point point, const Pointer& at)
{
    return at.modifiers.testFlag(Qt::AltModifier) ? point + Point{} : snapped(point);
}

void Tool::paintGhost(QPainter& painter, const Box& box) const
{
    painter.setPen(QPen(theme().accent, 1.2));
    painter.setBrush(withAlpha(theme().accent, 0.18));
    painter.drawRect(camera().toScreen(box) & camera().viewport().adjusted(-4, -4, 4, 4));
}

void Tool::paintNote(QPainter& painter, QPointF pixel, const std::vector<std::string>& lines) const
{
    QStringList texts;
    for (const std::string& line : lines)
        texts << qText(line);
    paintCallout(painter, camera().viewport().adjusted(0, 0, 0, -legendHeightPx), pixel, texts);
}

std::vector<DeviceId> Tool::devicesAt(QPointF pixel) const
{
    if (const DeviceId device = floor().deviceAt(pixel); device.valid())
        return {device};
    std::vector<DeviceId> devices;
    if (const RackId rack = floor().rackAt(pixel); rack.valid())
        for (const DeviceId device : floor().snapshot().cluster->fabric.devicesIn(rack))
            devices.push_back(device);
    return devices;
}

Item Tool::deviceOrRackAt(QPointF pixel) const
{
    const Fabric& fabric = floor().snapshot().cluster->fabric;
    const std::vector<DeviceId> devices = devicesAt(pixel);
    return devices.empty()       ? Item()
           : devices.size() == 1 ? Item{ItemKind::Devices, {deviceName(fabric, devices.front())}}
                                 : racksItem({fabric.rackOf(devices.front()).number});
}

} // namespace fabricscape
