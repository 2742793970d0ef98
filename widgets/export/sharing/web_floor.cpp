#include "widgets/export/sharing/web_floor.h"

#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/floor/floor_painter.h"
#include "widgets/paint/marks.h"

namespace fabricscape {
namespace {

std::string describeContents(const Fabric& fabric, RackId rack)
{
    double gpus = 0;
    double servers = 0;
    for (const DeviceId device : fabric.devicesIn(rack)) {
        gpus += fabric.gpusOf(device).size();
        servers += fabric.devices[device].isServer() ? 1 : 0;
    }
    const double switches = fabric.devicesIn(rack).size() - servers;
    std::vector<std::string> contents;
    if (servers > 0)
        contents.push_back(gpus > 0 ? withChipWords(fabric, counted(gpus, "GPU")) : counted(servers, "server"));
    if (switches > 0)
        contents.push_back(counted(switches, "network switch", "network switches"));
    return contents.empty() ? fabric.typeOf(rack).name : "A rack of " + listed(contents, "and");
}

/// Encodes the floor as JSON. Each rack is eight numbers: its box in meters (four numbers), its rack number, its power
/// in kilowatts, and two indices into `words`, for its contents and its location.
QJsonObject floorOf(const ShownSnapshot& snapshot)
{
    const Fabric& fabric = snapshot.cluster->fabric;
    QJsonArray racks;
    QJsonArray words;
    std::map<std::string, int> places;
    const auto placeOfWords = [&](const std::string& text) {
        const auto [entry, isNew] = places.try_emplace(text, words.size());
        if (isNew)
            words.append(qText(snapshot.forAudience(text)));
        return entry->second;
    };
    for (const RackId id : fabric.racks.ids()) {
        const Rack& rack = fabric.racks[id];
        for (const double meters : {rack.bounds.xM, rack.bounds.yM, rack.bounds.widthM, rack.bounds.depthM})
            racks.append(roundedTo(meters, 100));
        racks << rack.number << roundedTo(snapshot.cluster->bill.rackPowerW[id] / 1000, 10)
              << placeOfWords(describeContents(fabric, id)) << placeOfWords(placeOf(fabric, id));
    }
    return {{"racks", racks}, {"words", words}};
}

/// Encodes the racks' colors as runs: pairs of a color and the number of consecutive racks that have it.
QJsonArray colorRunsOf(const ShownSnapshot& snapshot)
{
    std::vector<std::pair<QRgb, int>> runs;
    for (const RackId rack : snapshot.cluster->fabric.racks.ids()) {
        const QRgb color = rackColorOf(snapshot, rack).rgb();
        if (runs.empty() || runs.back().first != color)
            runs.emplace_back(color, 0);
        ++runs.back().second;
    }
    QJsonArray flat;
    for (const auto& [color, count] : runs)
        flat << QColor(color).name() << count;
    return flat;
}

} // namespace

double roundedTo(double value, double perUnit)
{
    return std::round(value * perUnit) / perUnit;
}

QJsonObject WebFloors::describe(const Slide::Pane& pane)
{
    const QJsonValue floor = floorOf(*pane.snapshot);
    const auto index = std::find(m_floors.constBegin(), m_floors.constEnd(), floor) - m_floors.constBegin();
    if (index == m_floors.size())
        m_floors.append(floor);
    // In 3D it is the racks' tops that are seen.
    const bool isPlan = pane.camera.pose.isPlan();
    const auto pixelOf = [&](Point point) {
        return pane.camera.toScreen(point, isPlan ? 0 : rackHeightM) + pane.area.topLeft();
    };
    const QPointF origin = pixelOf({0, 0});
    const QPointF east = pixelOf({1, 0}) - origin;
    const QPointF south = pixelOf({0, 1}) - origin;
    return {{"floor", static_cast<int>(index)},
            {"toPixels", QJsonArray{east.x(), east.y(), south.x(), south.y(), origin.x(), origin.y()}},
            {"area", QJsonArray{pane.area.x(), pane.area.y(), pane.area.width(), pane.area.height() - legendHeightPx}},
            {"colors", isPlan ? colorRunsOf(*pane.snapshot) : QJsonArray()}};
}

} // namespace fabricscape
