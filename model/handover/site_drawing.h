#pragma once

#include "model/handover/scope.h"

namespace fabricscape {

enum class DrawingLayer : std::uint8_t {
    Walls,
    Columns,
    KeepOuts,
    Existing,
    Later,
    Racks,
    RackFronts,
    CoolantUnits,
    PowerFeeds,
    Trays,
    Ducts,
    Panels,
    Names,
    TrayNames,
    HallNames,
    Dimensions,
};

/// As a DXF file names them.
constexpr auto enumNames(DrawingLayer)
{
    return namesInOrder("WALLS", "COLUMNS", "KEEP-OUTS", "EXISTING", "LATER", "RACKS", "RACK-FRONTS", "COOLANT-UNITS",
                        "POWER-FEEDS", "TRAYS", "DUCTS", "PANELS", "NAMES", "TRAY-NAMES", "HALL-NAMES", "DIMENSIONS");
}

/// The plan of a site in meters, from which both the DXF file and the printed sheets are made.
struct SiteDrawing {
    struct Outline {
        DrawingLayer layer = DrawingLayer::Walls;
        Box box;
        bool holdsSwitches = false; ///< Set for a rack without servers.
    };

    struct Stroke {
        DrawingLayer layer = DrawingLayer::Walls;
        Point from;
        Point to;
    };

    struct Lettering {
        DrawingLayer layer = DrawingLayer::Names;
        Point center;
        double heightM = 0;  ///< The height of a capital letter.
        bool runsUp = false; ///< It reads from south to north.
        std::string text;
    };

    std::vector<Outline> outlines;
    std::vector<Stroke> strokes;
    std::vector<Lettering> letterings;
    Box bounds;
    /// An offset east and south that aligns a DXF export with the floor plan that the site was read from.
    Point originInCad;
};

/// The racks and plant that the scope covers are on their own layers. Those of earlier phases are on Existing, and
/// those of later ones on Later, as are the trays and ducts that only later phases use.
SiteDrawing drawSite(const HandOverScope& scope);

} // namespace fabricscape
