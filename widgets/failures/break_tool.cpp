#include "widgets/failures/failures_feature.h"

#include "model/fabric/names.h"

namespace fabricscape {
namespace {

class BreakTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override
    {
        return "Click a switch, rack, tray, duct, power feed or coolant unit to fail it, and again to repair it. With "
               "Shift: one cable of a tray, or a port's whole transceiver.";
    }

    Qt::CursorShape cursorAt(const Pointer& at) const override
    {
        return targetAt(at).empty() ? Qt::OpenHandCursor : Qt::PointingHandCursor;
    }

    bool beginDrag(const Pointer&) override { return false; }

    void click(const Pointer& at) override
    {
        const Item target = targetAt(at);
        const ShownSnapshot& snapshot = editor().snapshot();
        const bool oneCable = target.kind == ItemKind::Tray && at.modifiers.testFlag(Qt::ShiftModifier) &&
                              !editor().analysis().hasFailed(target);
        editor().analysis().toggleFailure(oneCable ? busiestLinkIn(*snapshot.cluster, target, *snapshot.traffic)
                                                   : target);
    }

    Item targetAt(const Pointer& at) const override
    {
        const Item item = floor().itemAt(at.pixel);
        if (item.kind == ItemKind::Racks && !editor().analysis().hasFailed(item))
            return deviceOrRackAt(at.pixel);
        if (const DeviceId device = floor().deviceAt(at.pixel);
            device.valid() && at.modifiers.testFlag(Qt::ShiftModifier))
            if (const LinkId link = floor().faceOf(device).linkAt(at.pixel); link.valid()) {
                const Fabric& fabric = editor().snapshot().cluster->fabric;
                return {ItemKind::Links, {cageName(fabric, device, fabric.links[link].portAt(device))}};
            }
        return item.canFail() ? item : Item();
    }
};

} // namespace

std::unique_ptr<Tool> makeBreakTool(Editor& editor, const Canvas& canvas)
{
    return std::make_unique<BreakTool>(editor, canvas);
}

} // namespace fabricscape
