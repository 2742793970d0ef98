#include "model/base/quantity.h"
#include "model/design/built_ins.h"
#include "model/fabric/assemblies.h"
#include "model/fabric/names.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/inside/inside_builder.h"

namespace fabricscape {
namespace {

/// Something mounted in a rack, with the singular and plural nouns for its label.
struct Shelf {
    int u = 0;
    int heightU = 1;
    InsideScene::Look look = InsideScene::Look::Fixture;
    InsideScene::Subject subject;
    std::string noun;
    std::string plural;
};

/// Lists everything mounted in the rack, from the top down.
std::vector<Shelf> shelvesOf(const Fabric& fabric, RackId rack)
{
    using enum InsideScene::Look;
    std::vector<Shelf> shelves;
    for (const DeviceId device : fabric.devicesIn(rack)) {
        Shelf shelf{fabric.slotOf(device).u, fabric.heightOf(device), Switch,
                    {.device = device},      "network switch",        "network switches"};
        if (fabric.devices[device].isServer()) {
            const bool isTray = fabric.systemOf(device).serversPerSystem > 1 || fabric.systemOf(device).isTorusPod();
            shelf.look = Server;
            shelf.noun = isTray ? "compute tray" : "server";
            shelf.plural = shelf.noun + "s";
        }
        shelves.push_back(shelf);
    }
    for (const InsidePart& tray : switchTraysIn(fabric, rack)) {
        const InsideLayout& layout = fabric.layoutOf(tray.assembly);
        const InsideSwitch& holder = layout.switches[tray.holder];
        const std::string noun = layout.chips[holder.firstChip].gpus.count > 0 ? "switch tray" : "shared tray";
        if (const int u = placeOfPart(fabric, tray).u; u > 0)
            shelves.push_back({u, holder.heightU, Chip, {.inside = tray}, noun, noun + "s"});
    }
    for (const BuiltIn& builtIn : builtInsOf(fabric.typeOf(rack), fabric.parts())) {
        if (builtIn.kind == BuiltInKind::PowerShelf)
            shelves.push_back({builtIn.u, 1, Fixture, {}, "power shelf", "power shelves"});
        else if (builtIn.kind == BuiltInKind::ManagementSwitch)
            shelves.push_back({builtIn.u, 1, Fixture, {}, "management switch", "management switches"});
    }
    std::ranges::sort(shelves, std::greater(), &Shelf::u);
    return shelves;
}

} // namespace

void drawRack(InsideBuilder& builder, const OpenedEnclosure& enclosure, RackId rack, const QRectF& room)
{
    using enum InsideScene::Tone;
    const Fabric& fabric = builder.fabric;
    InsideScene& scene = builder.scene;
    const std::vector<Shelf> shelves = shelvesOf(fabric, rack);
    const QRectF frame(room.x() + 20, room.y() + 18, 78, room.height() - 18);
    scene.shapes.push_back({InsideScene::Look::Rack, frame});
    scene.words.push_back(
        {{room.x(), room.y() - 2, room.width(), 18}, qText("Rack " + rackName(fabric, rack) + ", from the side")});

    // Empty units are drawn thin, which leaves more height for the equipment.
    constexpr double emptyShare = 0.25;
    int fullU = 0;
    for (const Shelf& shelf : shelves)
        fullU += shelf.heightU;
    const double unitPx =
        (frame.height() - 8) / (fullU + emptyShare * std::max(0, fabric.typeOf(rack).heightU - fullU));
    double yPx = frame.y() + 4;
    int aboveU = fabric.typeOf(rack).heightU + 1;
    QRectF run;
    int inRun = 0;
    QRectF onSpine;
    QRectF withAdapters;
    double wordsTopPx = frame.y();
    for (std::size_t index = 0; index < shelves.size(); ++index) {
        const Shelf& shelf = shelves[index];
        yPx += emptyShare * unitPx * std::max(0, std::exchange(aboveU, shelf.u) - shelf.u - shelf.heightU);
        const QRectF area(frame.x() + 4, yPx + 0.6, frame.width() - 8, shelf.heightU * unitPx - 1.2);
        yPx += shelf.heightU * unitPx;
        scene.shapes.push_back({shelf.look, area, shelf.subject, {}, true});
        const DeviceId server = shelf.look == InsideScene::Look::Server ? shelf.subject.device : DeviceId();
        for (const GpuId gpu : server.valid() ? fabric.gpusOf(server) : IdRange<GpuId>({}, 0)) {
            const std::size_t count = fabric.gpusOf(server).size();
            const std::size_t columns = count > 4 && area.height() > 20 ? 4 : count;
            const std::size_t rows = (count + columns - 1) / columns;
            const std::size_t row = fabric.placeInServer(gpu) / columns;
            const double pitchPx = std::min(16.0, (area.height() - 1) / rows);
            const QRectF line(area.x() + 4, area.center().y() + (row - rows / 2.0 + 0.15) * pitchPx, area.width() - 8,
                              0.7 * pitchPx);
            scene.shapes.push_back({InsideScene::Look::Gpu,
                                    cellAcross(line, fabric.placeInServer(gpu) % columns, columns, 0.25),
                                    {.gpu = gpu},
                                    {},
                                    true});
        }
        if (server.valid() && fabric.systemOf(server).adapters() > 0)
            withAdapters |= area;
        if (shelf.look == InsideScene::Look::Chip ||
            (server.valid() && fabric.devices[server].firstGpu.valid() &&
             enclosureOf(fabric, fabric.devices[server].firstGpu).size() > fabric.gpusOf(server).size()))
            onSpine |= area;
        if (enclosure.servers == std::vector{server})
            scene.strokes.push_back({QPolygonF(area.adjusted(-1, -1, 1, 1)), Plain, 1.6});
        run |= area;
        ++inRun;
        if (index + 1 < shelves.size() && shelves[index + 1].noun == shelf.noun)
            continue;
        const double heightPx = shelf.plural.size() > 16 ? 30 : 16;
        const QRectF words(frame.right() + 26, std::max(wordsTopPx, run.center().y() - heightPx / 2),
                           room.right() - frame.right() - 18, heightPx);
        if (words.bottom() <= room.bottom() + 4)
            scene.words.push_back({words, qText(counted(inRun, shelf.noun, shelf.plural)),
                                   shelf.look == InsideScene::Look::Chip ? ScaleUp
                                   : server.valid()                      ? Plain
                                                                         : Muted});
        wordsTopPx = words.bottom();
        run = {};
        inRun = 0;
    }

    const auto addEdge = [&](const QRectF& along, double xPx, double wordsXPx, const QString& text,
                             InsideScene::Tone tone) {
        if (along.isNull())
            return;
        scene.strokes.push_back({{{xPx, along.top()}, {xPx, along.bottom()}}, tone, tone == ScaleUp ? 5.0 : 2.0});
        scene.words.push_back({{wordsXPx, frame.y(), 14, frame.height()}, text, tone, Qt::AlignCenter, 11, true});
    };
    addEdge(withAdapters, frame.left() - 1, frame.left() - 18, "network cables leave at the front", ScaleOut);
    const bool isSwitched =
        enclosure.assembly.valid() && fabric.layoutOf(enclosure.assembly).kind == ScaleUpKind::Switched;
    addEdge(onSpine, frame.right() + 1, frame.right() + 5,
            isSwitched ? "copper spine at the back" : "copper cables join them", ScaleUp);
}

} // namespace fabricscape
