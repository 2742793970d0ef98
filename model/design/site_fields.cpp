#include "model/design/site_fields.h"

#include "model/base/quantity.h"

#include <fast_float/fast_float.h>
#include <fmt/ranges.h>

namespace fabricscape {
namespace {

constexpr Bounds serialNumbers{1, 1e9};

void visitEnds(FieldVisitor& fields, Point& from, Point& to)
{
    using enum Presence;
    fields.number({"from_x_m", Required, "From X, m"}, from.xM, floorCoordinates);
    fields.number({"from_y_m", Required, "From Y, m"}, from.yM, floorCoordinates);
    fields.number({"to_x_m", Required, "To X, m"}, to.xM, floorCoordinates);
    fields.number({"to_y_m", Required, "To Y, m"}, to.yM, floorCoordinates);
}

PlaneSet parsePlanes(std::string_view text)
{
    PlaneSet planes;
    for (const std::string_view number : splitAt(text, ",; "))
        planes.bits |= 1U << (parseCount(number, 1, limits::planes) - 1);
    return planes;
}

/// Each line is "x y x y ...", and a semicolon ends it.
std::string formatDrawing(const LineDrawing& drawing)
{
    std::string text;
    for (const std::vector<Point>& line : drawing.lines) {
        for (const Point point : line)
            fmt::format_to(std::back_inserter(text), "{} {} ", point.xM, point.yM);
        text.back() = ';';
    }
    return text;
}

LineDrawing parseDrawing(std::string_view text)
{
    const auto coordinateIn = [](std::string_view word) {
        double value = -1;
        if (fast_float::from_chars(word.data(), word.data() + word.size(), value).ptr != word.data() + word.size() ||
            !(value >= 0 && value <= floorExtents.highest))
            refuse("{} is not a coordinate from 0 to {}", inQuotes(word), formatCount(floorExtents.highest));
        return value;
    };
    LineDrawing drawing{.extent = {limits::smallestExtentM, limits::smallestExtentM}};
    std::size_t points = 0;
    for (const std::string_view lineText : splitAt(text, ";")) {
        const std::vector<std::string_view> words = splitAt(lineText, " ");
        if (words.size() % 2 != 0)
            refuse("each line needs an x and a y for every point");
        points += words.size() / 2;
        if (points > limits::floorPlanPoints)
            refuse("it is over the limit of {} points", formatCount(limits::floorPlanPoints));
        std::vector<Point>& line = drawing.lines.emplace_back();
        for (std::size_t word = 0; word < words.size(); word += 2) {
            line.push_back({coordinateIn(words[word]), coordinateIn(words[word + 1])});
            drawing.extent = {std::max(drawing.extent.xM, line.back().xM), std::max(drawing.extent.yM, line.back().yM)};
        }
    }
    return drawing;
}

} // namespace

std::string formatPlanes(PlaneSet planes)
{
    std::vector<int> numbers;
    for (int plane = 0; planes.bits != 0 && plane < limits::planes; ++plane)
        if (planes.admits(plane))
            numbers.push_back(plane + 1);
    return fmt::format("{}", fmt::join(numbers, ", "));
}

void visitFields(FieldVisitor& fields, Box& box)
{
    using enum Presence;
    fields.number({"x_m", Required, "X, m"}, box.xM, floorCoordinates);
    fields.number({"y_m", Required, "Y, m"}, box.yM, floorCoordinates);
    fields.number({"width_m", Required, "Width, m"}, box.widthM, floorExtents);
    fields.number({"depth_m", Required, "Depth, m"}, box.depthM, floorExtents);
}

void visitFields(FieldVisitor& fields, KeepOut& keepOut)
{
    fields.integer({"number", Presence::IfSet}, keepOut.number, {0, serialNumbers.highest});
    fields.choice({"kind", Presence::IfSet, "Kind"}, keepOut.kind);
    visitFields(fields, keepOut.bounds);
}

void visitFields(FieldVisitor& fields, Hall& hall)
{
    using enum Presence;
    fields.text({"name", Required, "Name"}, hall.name);
    visitFields(fields, hall.bounds);
    fields.number({"power_limit_w", Defaulted}, hall.powerLimitW, {1, 1e11});
    fields.number({"floor_load_pa", IfSet}, hall.floorLoadPa, {0, 1e9});
    fields.list({"keep_outs", IfSet}, hall.keepOuts, limits::keepOuts);
}

void visitFields(FieldVisitor& fields, Tray& tray)
{
    using enum Presence;
    fields.text({"name", Required, "Name"}, tray.name);
    fields.choice({"kind", Defaulted, "Kind"}, tray.kind);
    visitEnds(fields, tray.from, tray.to);
    fields.integer({"runs", IfSet, "Trays or conduits"}, tray.size.runs, trayRuns);
    fields.number({"width_m", IfSet, "Width or diameter of each, m"}, tray.size.widthM, trayWidths);
    std::string planes = formatPlanes(tray.planes);
    fields.text({"planes", IfSet, "Only for these planes"}, planes);
    tray.planes = within("the planes of " + inQuotes(tray.name), [&] { return parsePlanes(planes); });
}

void visitFields(FieldVisitor& fields, PlantUnit& unit)
{
    using enum Presence;
    fields.choice({"kind"}, unit.kind);
    fields.integer({"number"}, unit.number, serialNumbers);
    visitFields(fields, unit.bounds);
    fields.choice({"facing", IfSet}, unit.facing);
    fields.number({"capacity_w", Required, "Capacity, W"}, unit.capacityW, {1, 1e11});
    std::string racks = formatRackRanges(unit.racks);
    fields.text({"racks", IfSet, "Serves these racks"}, racks);
    unit.racks = within("the racks of " + unit.name(), [&] { return parseRackRanges(racks); });
}

void visitFields(FieldVisitor& fields, DimensionLine& line)
{
    fields.integer({"number"}, line.number, serialNumbers);
    visitEnds(fields, line.from, line.to);
}

void visitFields(FieldVisitor& fields, FloorPlan& plan)
{
    using enum Presence;
    fields.number({"x_m", IfSet, "X, m"}, plan.corner.xM, floorCoordinates);
    fields.number({"y_m", IfSet, "Y, m"}, plan.corner.yM, floorCoordinates);
    fields.number({"width_m", IfSet, "Width, m"}, plan.widthM, floorExtents);
    fields.number({"cad_east_m", IfSet}, plan.cornerInCad.xM, {-1e12, 1e12});
    fields.number({"cad_south_m", IfSet}, plan.cornerInCad.yM, {-1e12, 1e12});
    std::string image = plan.imageBase64 ? *plan.imageBase64 : "";
    fields.text({"image_base64", IfSet}, image);
    if (!plan.imageBase64 && !image.empty())
        plan.imageBase64 = std::make_shared<const std::string>(std::move(image));
    std::string lines = plan.drawing ? formatDrawing(*plan.drawing) : "";
    fields.text({"lines", IfSet}, lines);
    if (!plan.drawing && !lines.empty())
        plan.drawing =
            std::make_shared<const LineDrawing>(within("floor_plan.lines", [&] { return parseDrawing(lines); }));
}

} // namespace fabricscape
