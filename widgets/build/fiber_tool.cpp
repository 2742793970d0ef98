#include "widgets/build/build_feature.h"
#include "widgets/build/layer_dialog.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/floor/floor_painter.h"

namespace fabricscape {
namespace {

class FiberTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override
    {
        return "Drag from one kind of device to another, such as servers to leaves, to wire them all. Shift-drag draws "
               "a single link.";
    }

    Item targetAt(const Pointer& at) const override { return deviceOrRackAt(at.pixel); }

    bool beginDrag(const Pointer& at) override { return !targetAt(at).empty(); }

    void drop() override
    {
        drawFiber(editor(), devicesAt(camera().toScreen(start.place)), devicesAt(now.pixel),
                  now.modifiers.testFlag(Qt::ShiftModifier));
    }

    void paintDrag(QPainter& painter) const override
    {
        for (const QPointF end : {camera().toScreen(start.place), now.pixel})
            if (const Item item = deviceOrRackAt(end); !item.empty())
                paintHighlight(painter, floor(), item.kind, membersOf(*editor().snapshot().cluster, item),
                               theme().accent, false);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme().accent, 2.5, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(camera().toScreen(start.place), now.pixel);
    }
};

} // namespace

std::unique_ptr<Tool> makeFiberTool(Editor& editor, const Canvas& canvas)
{
    return std::make_unique<FiberTool>(editor, canvas);
}

} // namespace fabricscape
