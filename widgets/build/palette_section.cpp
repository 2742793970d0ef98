#include "model/base/quantity.h"
#include "model/design/rack_load.h"
#include "model/edit/type_edits.h"
#include "widgets/build/build_feature.h"
#include "widgets/build/property_dialogs.h"
#include "widgets/build/rack_view.h"
#include "widgets/files/design_files.h"

#include <QMouseEvent>

#include <fmt/format.h>

namespace fabricscape {
namespace {

/// A card that can be clicked, or dragged onto `target`.
class DragCard : public PaintedButton {
public:
    /// `carry` is called during a drag with the pointer's pixel on the target, or with nothing while it is off the
    /// target. `drop` is called if the drag ends on the target.
    DragCard(const QString& name, int height, Paint paint, QWidget& target,
             std::function<void(std::optional<QPointF>)> carry, std::function<void(QPointF)> drop)
        : PaintedButton(name, height, std::move(paint)), m_target(target), m_carry(std::move(carry)),
          m_drop(std::move(drop))
    {
        setCursor(Qt::OpenHandCursor);
    }

protected:
    void mouseMoveEvent(QMouseEvent* event) override
    {
        PaintedButton::mouseMoveEvent(event);
        if (event->buttons().testFlag(Qt::LeftButton) && !rect().contains(event->pos()))
            m_carry(onTarget(event));
    }

    void mouseReleaseEvent(QMouseEvent* event) override
    {
        PaintedButton::mouseReleaseEvent(event);
        if (const std::optional<QPointF> pixel = onTarget(event); pixel && event->button() == Qt::LeftButton)
            m_drop(*pixel);
    }

private:
    std::optional<QPointF> onTarget(const QMouseEvent* event) const
    {
        const QPointF pixel = m_target.mapFromGlobal(event->globalPosition());
        return m_target.isVisible() && QRectF(m_target.rect()).contains(pixel) ? std::optional(pixel) : std::nullopt;
    }

    QWidget& m_target;
    std::function<void(std::optional<QPointF>)> m_carry;
    std::function<void(QPointF)> m_drop;
};

void paintCardText(QPainter& painter, const QRectF& area, const std::string& title, const std::string& detail)
{
    drawLine(painter, {area.x(), area.center().y() - 16, area.width() - 4, 17}, qText(title), uiFont(13), theme().text);
    drawLine(painter, {area.x(), area.center().y(), area.width() - 4, 16}, qText(detail), uiFont(11), theme().muted);
}

/// Rack types for the floor, or servers and switches while the Rack view is open.
class PaletteSection : public Section {
public:
    PaletteSection(Editor& editor, const RackDropTarget& floor, RackView& rack)
        : Section(editor), m_floor(floor), m_rack(rack)
    {
        connect(&navigation(), &Navigation::viewChanged, this, &PaletteSection::refill);
        connect(&navigation(), &Navigation::toolChanged, this, qOverload<>(&QWidget::update));
        connect(&selection(), &Selection::rackTypeChanged, this, qOverload<>(&QWidget::update));
    }

protected:
    void fill() override
    {
        const Catalog parts = editor().availableParts();
        if (navigation().view() != ViewKind::Rack) {
            addTitle("Drag onto the floor");
            for (const RackType& type : offeredRackTypes(editor().design(), shippedCatalog()))
                if (std::ranges::none_of(type.slots, &Slot::isOwnName)) // An imported rack is one of a kind.
                    addRackCard(type, parts);
            body().addWidget(commandButton("+ New rack type", newRackType));
            return;
        }
        addTitle("Drag servers into the rack");
        for (const SystemPart& part : parts.systems)
            addPartCard(part, fmt::format("{}, {} U, {}", counted(part.gpusPerServer, "GPU"), part.heightU,
                                          formatPower(part.powerW / part.serversPerSystem)));
        addTitle("Switches");
        for (const SwitchPart& part : parts.switches)
            addPartCard(part, fmt::format("{} × {}, {} U, {}", part.portsAt(part.fastestPortGbps),
                                          formatSpeed(part.fastestPortGbps), part.heightU, titleOf(part.protocol)));
        body().addWidget(commandButton("+ Make a part", choosePartToEdit));
    }

private:
    void addRackCard(const RackType& type, const Catalog& parts)
    {
        const RackLoad load = loadOf(type, parts);
        const std::string detail =
            type.holdsScaleUpSwitches
                ? "For domains beyond a system's own"
                : (load.gpus > 0 ? counted(load.gpus, "GPU") : counted(load.switches, "switch", "switches")) + ", " +
                      formatPower(load.powerW);
        const auto paint = [this, type, detail](QPainter& painter, const QRectF& area) {
            const bool isInHand = navigation().tool() == ToolKind::Racks && selection().rackType().name == type.name;
            fillRounded(painter, area, isInHand ? blend(theme().raised, theme().accent, 0.3) : theme().raised, 6);
            const QRectF icon(8, 5, 18, area.height() - 10);
            fillRounded(painter, icon, theme().canvas, 2);
            const double pitch = (icon.height() - 4) / std::max<std::size_t>(4, type.slots.size());
            for (std::size_t index = 0; index < type.slots.size(); ++index)
                painter.fillRect(
                    QRectF(icon.x() + 3, icon.bottom() - 2 - (index + 0.85) * pitch, icon.width() - 6, pitch * 0.7),
                    colorOf(type.slots[index].role));
            paintCardText(painter, area.adjusted(35, 0, 0, 0), type.name, detail);
        };
        const auto carry = [this, name = type.name](std::optional<QPointF> pixel) {
            selection().setRackType(name);
            m_floor.carry(pixel);
        };
        auto* card = new DragCard(qText(type.name), 42, paint, m_floor.widget, carry, [this, carry](QPointF pixel) {
            carry({});
            m_floor.drop(pixel);
        });
        card->setToolTip(plainTip(qText(type.name) + "\nDrag it onto the floor, or click it and then drag out rows."));
        connect(card, &QAbstractButton::clicked, this, [this, name = type.name] {
            selection().setRackType(name);
            navigation().chooseTool(ToolKind::Racks);
        });
        body().addWidget(card);
    }

    void addPartCard(const Part& part, const std::string& detail)
    {
        const auto paint = [name = part.name, detail](QPainter& painter, const QRectF& area) {
            fillRounded(painter, area, theme().raised, 6);
            paintCardText(painter, area.adjusted(9, 0, 0, 0), name, detail);
        };
        auto* card = new DragCard(
            qText(part.name), 38, paint, m_rack,
            [this, id = part.id](std::optional<QPointF> pixel) { m_rack.carryPart(id, pixel); },
            [this, id = part.id](QPointF pixel) { m_rack.dropPart(id, pixel); });
        card->setToolTip(
            plainTip(qText(part.name) + "\nDrag it into the rack, or click to add it at the lowest free place."));
        connect(card, &QAbstractButton::clicked, this, [this, id = part.id] { m_rack.dropPart(id, {}); });
        body().addWidget(card);
    }

    RackDropTarget m_floor;
    RackView& m_rack;
};

} // namespace

Section* makePaletteSection(Editor& editor, const RackDropTarget& floor, RackView& rack)
{
    return new PaletteSection(editor, floor, rack);
}

} // namespace fabricscape
