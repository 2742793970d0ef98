#include "widgets/paint/story/story_pictures.h"

#include "model/base/quantity.h"
#include "model/story/link_anatomy.h"
#include "widgets/controls/painting.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/marks.h"

namespace fabricscape {
namespace {

constexpr QSizeF anatomyPage(900, 500);
constexpr double signalYPx = 150;

void paintPiece(QPainter& painter, const QRectF& area, const QString& name, const QColor& color, bool isLeftOut = false)
{
    painter.setPen(QPen(color, 1.5, isLeftOut ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(isLeftOut ? QBrush() : QBrush(color));
    painter.drawRoundedRect(area, 5, 5);
    drawWrapped(painter, area.adjusted(3, 0, -3, 0), name, uiFont(14, QFont::DemiBold),
                isLeftOut ? theme().muted : inkOn(color), Qt::AlignCenter);
}

/// Paints one end of the link, mirrored if `isAtRight`. `module` is null if the optics are built into the switch.
void paintLinkEnd(QPainter& painter, const MediumPart* module, bool isServer, bool isAtRight)
{
    const auto placed = [&](double xPx, double widthPx, double heightPx) {
        return QRectF(isAtRight ? anatomyPage.width() - xPx - widthPx : xPx, signalYPx - heightPx / 2, widthPx,
                      heightPx);
    };
    const QRectF shell = placed(140, 200, 124);
    painter.setPen(QPen(scaleOutInk(), 2, module ? Qt::SolidLine : Qt::DashLine));
    painter.setBrush(theme().panel);
    painter.drawRoundedRect(shell, 8, 8);
    painter.fillRect(placed(100, 160, 5), theme().muted);
    paintPiece(painter, placed(16, 96, 100), isServer ? "A GPU's adapter" : "A switch",
               isServer ? gpuColor() : colorOf(Role::Leaf));
    const bool cleansSignal = module && !module->linear;
    if (!cleansSignal)
        painter.fillRect(placed(154, 80, 80), theme().panel);
    paintPiece(painter, placed(154, 80, 80), cleansSignal ? "Clean-up chip" : "No clean-up chip", powerColor(0.6),
               !cleansSignal);
    paintPiece(painter, placed(248, 80, 80), isAtRight ? "Light sensor" : "Laser", scaleOutInk());
    drawLine(painter, {shell.x() - 30, shell.y() - 34, shell.width() + 60, 28},
             module ? "Transceiver" : "Optics in the switch", uiFont(19, QFont::DemiBold), theme().text,
             Qt::AlignHCenter);
    drawLine(painter, {shell.x() - 30, shell.bottom() + 6, shell.width() + 60, 28},
             module ? qText(formatPower(module->powerW)) : "counted with the switch",
             uiFont(module ? 22 : 15, QFont::Bold), theme().text, Qt::AlignHCenter);
    if (module)
        drawLine(painter, {shell.x() - 30, shell.bottom() + 34, shell.width() + 60, 20}, qText(module->name),
                 uiFont(14), theme().muted, Qt::AlignHCenter);
}

void paintReaches(QPainter& painter, const LinkAnatomy& anatomy, double lengthM)
{
    const double longestM = std::max(lengthM, anatomy.module->reachM);
    drawLine(painter, {16, 300, 860, 28}, "How far a signal gets, to scale", uiFont(18, QFont::DemiBold), theme().text);
    QRectF line(16, 336, 170, 26);
    for (const auto& [name, meters, color] : {std::tuple("Plain copper", anatomy.copperReachM, theme().muted),
                                              {"This link needs", lengthM, gpuColor()},
                                              {"This transceiver", anatomy.module->reachM, scaleOutInk()}}) {
        if (meters == 0)
            continue;
        const double widthPx = std::max(2.0, 600 * meters / longestM);
        drawLine(painter, line, name, uiFont(16), theme().text);
        fillRounded(painter, {line.right(), line.y() + 3, widthPx, 20}, color, std::min(3.0, widthPx / 2));
        drawLine(painter, {line.right() + widthPx + 10, line.y(), 100, 26}, qText(formatLength(meters)),
                 uiFont(16, QFont::DemiBold), theme().text);
        line.translate(0, 34);
    }
}

void paintAnatomy(QPainter& painter, const Cluster& cluster, const LinkAnatomy& anatomy)
{
    const Fabric& fabric = cluster.fabric;
    const Link& link = fabric.links[anatomy.link];
    const double lengthM = cluster.cabling.routeM(anatomy.link);
    painter.fillRect(QRectF(340, signalYPx - 1.5, 220, 3), scaleOutInk());
    for (int pulse = 0; pulse < 5; ++pulse)
        fillRounded(painter, {358 + 42.0 * pulse, signalYPx - 5, 18, 10}, scaleOutInk(), 5);
    drawLine(painter, {340, signalYPx - 44, 220, 26}, "Flashes of light", uiFont(17, QFont::DemiBold), scaleOutInk(),
             Qt::AlignHCenter);
    drawLine(painter, {340, signalYPx + 14, 220, 24}, qText("in " + formatLength(lengthM) + " of glass fiber"),
             uiFont(15), theme().muted, Qt::AlignHCenter);
    for (const DeviceId end : {link.a, link.b}) {
        const SmallIndex medium = cluster.cabling.cageMedia[fabric.devices[end].cageOf(link.portAt(end))];
        paintLinkEnd(painter, medium == noPart ? nullptr : &fabric.parts().media[MediumId(medium)],
                     fabric.devices[end].isServer(), end == link.b);
    }
    drawLine(painter, {16, 6, 868, 24}, "One link, from left to right. The same parts also work the other way.",
             uiFont(15), theme().muted);
    paintReaches(painter, anatomy, lengthM);
    drawLine(painter, {16, 456, 868, 28},
             qText(fmt::format("This design has {} of this kind.", counted(anatomy.modules, "transceiver"))),
             uiFont(17), theme().text);
}

} // namespace

void paintTransceiver(QPainter& painter, QSizeF size, const Cluster& cluster)
{
    const std::optional<LinkAnatomy> anatomy = anatomyOfALink(cluster);
    paintFitted(painter, size, anatomyPage, [&] {
        anatomy ? paintAnatomy(painter, cluster, *anatomy)
                : paintAdvice(painter, {{}, anatomyPage}, "No transceivers",
                              "Every link of this design is copper, or a cable with its optics built in.");
    });
}

} // namespace fabricscape
