#include "model/design/hall_shape.h"

#include <boost/polygon/polygon.hpp>

namespace fabricscape {

std::vector<Box> outdoorsOf(const Hall& hall)
{
    std::vector<Box> outdoors;
    for (const KeepOut& keepOut : hall.keepOuts)
        if (keepOut.kind == KeepOutKind::Outdoors)
            outdoors.push_back(hall.placeOf(keepOut));
    return outdoors;
}

std::vector<Box> wallsOf(const Hall& hall, double insetM)
{
    const auto inMillimeters = [](const Box& box) {
        return boost::polygon::rectangle_data<int>(toMillimeters(box.xM), toMillimeters(box.yM),
                                                   toMillimeters(box.rightM()), toMillimeters(box.bottomM()));
    };
    boost::polygon::polygon_90_set_data<int> floor;
    boost::polygon::polygon_90_set_data<int> outdoors;
    floor.insert(inMillimeters(hall.bounds.grown(-insetM)));
    for (const Box& box : outdoorsOf(hall))
        outdoors.insert(inMillimeters(box.grown(insetM)));
    std::vector<boost::polygon::polygon_90_with_holes_data<int>> buildings;
    boost::polygon::assign(buildings, boost::polygon::operators::operator-(floor, outdoors));

    std::vector<Box> walls;
    const auto addRing = [&](const auto& ring) {
        std::vector<Point> corners;
        for (const auto& corner : ring)
            corners.push_back({corner.x() / 1000.0, corner.y() / 1000.0});
        for (std::size_t corner = 0; corner < corners.size(); ++corner)
            walls.push_back(Box::between(corners[corner], corners[(corner + 1) % corners.size()]));
    };
    for (const auto& building : buildings) {
        addRing(building);
        std::for_each(building.begin_holes(), building.end_holes(), addRing);
    }
    return walls;
}

double shiftOffDuctsM(const Box& label, const Hall& hall, std::span<const Tray> trays)
{
    for (Box moved = label; moved.rightM() <= hall.bounds.rightM();) {
        const auto crossing = std::ranges::find_if(trays, [&](const Tray& tray) {
            return tray.from.xM == tray.to.xM && moved.overlaps(Box::between(tray.from, tray.to));
        });
        if (crossing == trays.end())
            return moved.xM - label.xM;
        moved.xM = crossing->from.xM;
    }
    return 0;
}

std::vector<Box> indoorPiecesOf(const Box& line, const std::vector<Box>& outdoors, double clearM)
{
    // The work is done as if the line ran east.
    const auto oriented = [&](const Box& box) { return line.depthM == 0 ? box : transposed(box); };
    std::vector<Box> crossed;
    for (const Box& box : outdoors)
        if (box.grown(clearM).overlaps(line))
            crossed.push_back(oriented(box.grown(clearM)));
    std::ranges::sort(crossed, {}, &Box::xM);

    const Box whole = oriented(line);
    std::vector<Box> pieces;
    double fromM = whole.xM;
    const auto addPieceUpTo = [&](double toM) {
        if (toM - fromM > halfMillimeterM)
            pieces.push_back(oriented(Box::between(Point{fromM, whole.yM} + Point{}, Point{toM, whole.yM} + Point{})));
    };
    for (const Box& box : crossed) {
        addPieceUpTo(box.xM);
        fromM = std::max(fromM, box.rightM());
    }
    addPieceUpTo(whole.rightM());
    return pieces;
}

} // namespace fabricscape
