#include "widgets/build/rack_view.h"

#include "model/base/error.h"
#include "model/design/rack_load.h"
#include "model/edit/link_edits.h"
#include "model/edit/type_edits.h"
#include "model/fabric/names.h"
#include "widgets/build/selection_commands.h"
#include "widgets/controls/controls.h"
#include "widgets/paint/describe.h"
#include "widgets/paint/marks.h"

#include <QMouseEvent>

namespace fabricscape {

RackView::RackView(Editor& editor) : m_editor(editor), m_parts(editor.availableParts())
{
    setAccessibleName("Rack, from the front");
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumWidth(240);
    connect(&editor.analysis(), &Analysis::snapshotChanged, this, [this] {
        m_parts = m_editor.availableParts();
        update();
    });
    connect(&m_editor.analysis(), &Analysis::phaseChanged, this, qOverload<>(&QWidget::update));
    connect(&m_editor.selection(), &Selection::rackTypeChanged, this, [this] { pick({}); });
    connect(&m_editor.selection(), &Selection::changed, this, [this] {
        const Item& item = m_editor.selection().item();
        const Fabric& fabric = m_editor.snapshot().cluster->fabric;
        if (const DeviceId device = item.names.size() == 1 ? findDevice(fabric, item.names.front()) : DeviceId();
            device.valid())
            pick(fabric.slotOf(device).name);
        update();
    });
}

RackId RackView::shownRack() const
{
    const Fabric& fabric = m_editor.snapshot().cluster->fabric;
    const RackType* type = fabric.design->findRackType(m_editor.selection().rackType().name);
    if (!type)
        return {};
    if (const Item& item = m_editor.selection().item(); !item.empty())
        if (const RackId rack = firstRackOf(*m_editor.snapshot().cluster, item);
            rack.valid() && &fabric.typeOf(rack) == type)
            return rack;
    for (const RackId rack : fabric.racks.ids())
        if (&fabric.typeOf(rack) == type)
            return rack;
    return {};
}

Elevation RackView::elevation() const
{
    const double widthPx = std::min(width() - 16.0, 640.0);
    return {m_editor.snapshot(),
            m_editor.selection().rackType(),
            m_parts,
            shownRack(),
            {(width() - widthPx) / 2, 4, widthPx, height() - 6 - legendHeightPx}};
}

void RackView::pick(const std::string& slot)
{
    m_picked = slot;
    Q_EMIT pickChanged();
    update();
}

void RackView::editType(const QString& title, const std::function<void(Design&, const std::string&)>& change)
{
    m_editor.edit(title, [&](Design& design) { change(design, adoptCurrentRackType(m_editor, design)); });
}

void RackView::removePickedSlot()
{
    editType("Remove a device", [&](Design& design, const std::string& type) { removeSlot(design, type, m_picked); });
    pick({});
}

int RackView::heightOfPart(const std::string& part) const
{
    return heightOf({.part = part, .role = m_parts.findSystem(part).valid() ? Role::Server : Role::Leaf}, m_parts);
}

void RackView::placeGhost(double yPx, int heightU, std::string_view ignoring)
{
    try {
        m_ghost = {
            nearestFreeU(m_editor.selection().rackType(), m_parts, elevation().uAt(yPx, heightU), heightU, ignoring),
            heightU};
    } catch (const InputError&) {
        m_ghost.reset(); // The rack is full. The drop will report that.
    }
    update();
}

void RackView::carryPart(const std::string& part, std::optional<QPointF> pixel)
{
    m_ghost.reset();
    if (pixel)
        placeGhost(pixel->y(), heightOfPart(part), {});
    update();
}

void RackView::dropPart(const std::string& part, std::optional<QPointF> pixel)
{
    m_ghost.reset();
    const int u = pixel ? elevation().uAt(pixel->y(), heightOfPart(part)) : 1;
    std::string added;
    editType("Add a device",
             [&](Design& design, const std::string& type) { added = addSlot(design, type, part, u, m_parts); });
    pick(added);
}

Item RackView::itemAt(QPointF pixel) const
{
    const Elevation front = elevation();
    const Fabric& fabric = m_editor.snapshot().cluster->fabric;
    const Slot* slot = front.slotAt(pixel);
    if (!slot || !front.deviceOf(*slot).valid())
        return front.switchTrayAt(pixel);
    const LinkId link = DeviceFace(fabric, front.deviceOf(*slot), front.plateOf(*slot)).linkAt(pixel);
    return link.valid() ? Item{ItemKind::Links, {linkName(fabric, link)}}
                        : Item{ItemKind::Devices, {deviceName(fabric, front.deviceOf(*slot))}};
}

void RackView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    const Elevation front = elevation();
    front.paint(painter);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(theme().text, 1.6));
    for (const Slot& slot : front.type().slots)
        if (slot.name == m_picked)
            painter.drawRoundedRect(front.plateOf(slot), 2, 2);
    if (m_ghost)
        fillRounded(painter, front.plateAt(m_ghost->first, m_ghost->second), withAlpha(theme().accent, 0.6), 2);
    else if (front.type().slots.empty())
        paintAdvice(painter, QRectF(rect()).adjusted(30, 0, 0, 0), "An empty rack",
                    "Drag servers and switches in from the list on the left.");
    paintLegend(painter, {0, height() - legendHeightPx, 1.0 * width(), legendHeightPx}, m_editor.snapshot(), 0);
    if (const Item item = m_hover ? itemAt(*m_hover) : Item(); !item.empty())
        paintCallout(painter, rect(), *m_hover,
                     describe(m_editor.snapshot(), item, membersOf(*m_editor.snapshot().cluster, item)).brief());
}

void RackView::mousePressEvent(QMouseEvent* event)
{
    const Elevation front = elevation();
    const Slot* slot = front.slotAt(event->position());
    const Item item = itemAt(event->position());
    m_hover.reset();
    if (m_editor.navigation().tool() == ToolKind::Break) {
        m_editor.analysis().toggleFailure(item);
        return;
    }
    if (item.kind == ItemKind::ScaleUp)
        m_editor.selection().select(item);
    else if (!item.empty())
        m_editor.selection().select(
            {ItemKind::Devices, {deviceName(m_editor.snapshot().cluster->fabric, front.deviceOf(*slot))}});
    pick(slot ? slot->name : "");
    m_press = slot ? std::optional(event->position()) : std::nullopt;
}

void RackView::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_press)
        m_hover = event->position();
    else if (m_ghost || (event->position() - *m_press).manhattanLength() > 4)
        for (const Slot& slot : m_editor.selection().rackType().slots)
            if (slot.name == m_picked)
                placeGhost(event->position().y(), heightOf(slot, m_parts), slot.name);
    update();
}

void RackView::mouseReleaseEvent(QMouseEvent*)
{
    if (const auto ghost = std::exchange(m_ghost, {}); ghost && m_press)
        editType("Move a device",
                 [&](Design& design, const std::string& type) { moveSlot(design, type, m_picked, ghost->first); });
    m_press.reset();
    update();
}

void RackView::mouseDoubleClickEvent(QMouseEvent* event)
{
    mousePressEvent(event);
    m_press.reset();
    if (m_editor.navigation().tool() != ToolKind::Break && !itemAt(event->position()).empty() &&
        firstGpuOf(m_editor.snapshot().cluster->fabric, m_editor.selection().members()).valid())
        m_editor.navigation().setView(ViewKind::Inside);
}

void RackView::leaveEvent(QEvent*)
{
    m_hover.reset();
    update();
}

} // namespace fabricscape
