#pragma once

#include "model/base/text.h"
#include "model/design/geometry.h"
#include "model/design/rack_ranges.h"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

/// The buildings of a design, and all that stands on its floor besides racks.
namespace fabricscape {

/// The usual measures of a data hall. They are estimates, unless a standard is named.
namespace standard {
constexpr double tileM = 0.6;
constexpr double rackDepthM = 1.2;
constexpr double rowPitchM = 2.7;
/// Also the width of the way along the walls.
constexpr double crossAisleM = 2.4;
constexpr double networkRackWidthM = 0.8;
constexpr double networkRackPowerW = 30'000;
constexpr double hallPowerW = 60e6;
constexpr double rackUnitM = 0.04445;
constexpr int racksPerRow = 24;
/// A row's tray runs this far behind its racks.
constexpr double trayOffsetM = 0.45;
/// BICSI 002: the longest unbroken row, and the longest with one end closed.
constexpr double longestRowM = 16;
constexpr double longestDeadEndRowM = 6;
/// The least clearance in front of a rack, which is also the narrowest cross aisle, and the least behind it.
constexpr double frontClearanceM = 1.2;
constexpr double rearClearanceM = 0.9;
/// TIA-942 advises the ordinary rating. Halls built for AI have the strong one, or more.
constexpr double ordinaryFloorLoadPa = 12'000;
constexpr double strongFloorLoadPa = 25'000;
} // namespace standard

enum class Direction : std::uint8_t { East, South };

constexpr auto enumNames(Direction)
{
    return namesInOrder("east", "south");
}

/// The side of a rack that its front is on.
enum class Facing : std::uint8_t { Unstated, North, East, South, West };

constexpr auto enumNames(Facing)
{
    return namesInOrder("unstated", "north", "east", "south", "west");
}

/// Here and in `opposite`, Unstated stays Unstated.
constexpr Facing turnedClockwise(Facing facing)
{
    return std::array{Facing::Unstated, Facing::East, Facing::South, Facing::West, Facing::North}[indexOf(facing)];
}

constexpr Facing opposite(Facing facing)
{
    return turnedClockwise(turnedClockwise(facing));
}

/// Returns the stated facing. If there is none, racks face south in a row that runs east, and otherwise east.
constexpr Facing frontOf(Facing stated, Direction row)
{
    return stated != Facing::Unstated ? stated : row == Direction::East ? Facing::South : Facing::East;
}

/// The strip of floor, `depthM` deep, along one side of a box.
inline Box stripBeside(const Box& box, Facing side, double depthM)
{
    switch (side) {
    case Facing::North: return {box.xM, box.yM - depthM, box.widthM, depthM};
    case Facing::East: return {box.rightM(), box.yM, depthM, box.depthM};
    case Facing::West: return {box.xM - depthM, box.yM, depthM, box.depthM};
    default: return {box.xM, box.bottomM(), box.widthM, depthM};
    }
}

/// A Door keep-out is the floor that must stay clear inside a door. The door itself is in the nearest wall. Outdoors is
/// a part of the hall's rectangle that lies outside its walls, such as the notch of an L.
enum class KeepOutKind : std::uint8_t { Area, Column, Door, Outdoors };

constexpr auto enumNames(KeepOutKind)
{
    return namesInOrder("area", "column", "door", "outdoors");
}

/// Floor on which no rack may stand.
struct KeepOut {
    Box bounds; ///< Measured from the hall's corner.
    KeepOutKind kind = KeepOutKind::Area;
    int number = 0; ///< Unique among the design's keep-outs.

    bool operator==(const KeepOut&) const = default;
};

struct Hall {
    std::string name;
    Box bounds;
    double powerLimitW = standard::hallPowerW; ///< The limit for everything in the hall together.
    std::vector<KeepOut> keepOuts;
    double floorLoadPa = 0; ///< What the floor bears under a rack; 0 if that is not stated.

    /// Where a keep-out lies on the site.
    Box placeOf(const KeepOut& keepOut) const { return keepOut.bounds.moved(bounds.corner()); }

    bool operator==(const Hall&) const = default;
};

enum class TrayKind : std::uint8_t { Tray, Duct };

constexpr auto enumNames(TrayKind)
{
    return namesInOrder("tray", "duct");
}

/// A number of trays of one width, stacked or side by side. For a duct, a number of conduits of that diameter.
struct TraySize {
    int runs = 0; ///< 0 if the size is not stated.
    double widthM = 0;

    bool isStated() const { return runs > 0 && widthM > 0; }

    bool operator==(const TraySize&) const = default;
};

/// The planes that may use a tray or duct: bit 0 for the first plane, and so on. With no bit set, all may.
struct PlaneSet {
    std::uint8_t bits = 0;

    /// Planes count from 0.
    bool admits(int plane) const { return bits == 0 || (bits >> plane & 1) == 1; }

    auto operator<=>(const PlaneSet&) const = default;
};

/// A straight cross tray or duct, along one of the floor's axes. The trays along rows are not saved: they follow the
/// racks.
struct Tray {
    std::string name;
    TrayKind kind = TrayKind::Tray;
    Point from;
    Point to;
    TraySize size;
    PlaneSet planes;

    bool operator==(const Tray&) const = default;
};

enum class PlantKind : std::uint8_t { CoolantUnit, PowerFeed };

constexpr auto enumNames(PlantKind)
{
    return namesInOrder("cdu", "feed");
}

/// A coolant unit or a power feed. Units that name the same racks share their load, and stand in for each other.
struct PlantUnit {
    PlantKind kind = PlantKind::CoolantUnit;
    int number = 1; ///< Coolant units and feeds are numbered separately.
    Box bounds;
    Facing facing = Facing::Unstated;
    double capacityW = 0; ///< The heat that it takes away, or the power that it gives.
    RackRanges racks;

    Direction rowDirection() const
    {
        return facing == Facing::East || facing == Facing::West ? Direction::South : Direction::East;
    }

    /// "cdu-3", "feed-12".
    std::string name() const { return fmt::format("{}-{}", nameOf(kind), number); }

    bool operator==(const PlantUnit&) const = default;
};

/// A distance that stays written on the floor.
struct DimensionLine {
    int number = 1;
    Point from;
    Point to;

    bool operator==(const DimensionLine&) const = default;
};

/// The lines of a drawing. They lie within `extent` of the origin, in any unit.
struct LineDrawing {
    std::vector<std::vector<Point>> lines;
    Point extent;

    bool operator==(const LineDrawing&) const = default;
};

/// A picture or a line drawing under the floor. Both are shared, since undo keeps many designs, and either may be null.
struct FloorPlan {
    std::shared_ptr<const std::string> imageBase64;
    Point corner;
    double widthM = 0;
    std::shared_ptr<const LineDrawing> drawing;
    /// Where `corner` is in the CAD file that the drawing came from, in meters east and south of that file's origin.
    Point cornerInCad;

    bool exists() const { return imageBase64 || drawing; }

    bool operator==(const FloorPlan& other) const;
};

} // namespace fabricscape
