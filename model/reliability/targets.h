#pragma once

#include "model/bill/cluster.h"

#include "model/fabric/scale_up_names.h"
#include <optional>

namespace fabricscape {

enum class TargetKind : std::uint8_t {
    Link,
    Transceiver,
    Switch,
    Server,
    Rack,
    Tray,
    Trunk,
    Plane,
    Gpu,
    Row,
    Pod,
    Hall,
    CoolantUnit,
    PowerFeed,
    ScaleUpLink,
    ScaleUpChip,
    ScaleUpTray
};

constexpr auto enumNames(TargetKind)
{
    return namesInOrder("link", "transceiver", "switch", "server", "rack", "tray", "trunk", "plane", "gpu", "row",
                        "pod", "hall", "cdu", "feed", "scale-up-link", "scale-up-chip", "scale-up-tray");
}

constexpr bool isInsideKind(TargetKind kind)
{
    return kind == TargetKind::ScaleUpLink || kind == TargetKind::ScaleUpChip || kind == TargetKind::ScaleUpTray;
}

constexpr TargetKind targetKindOf(PlantKind kind)
{
    return kind == PlantKind::CoolantUnit ? TargetKind::CoolantUnit : TargetKind::PowerFeed;
}

/// Something that can fail.
struct Target {
    TargetKind kind = TargetKind::Link;
    /// The links that the target is or contains. The links of its `devices` and its `stretch` are not listed here.
    std::vector<LinkId> links;
    std::vector<DeviceId> devices; ///< The devices that the target is or contains.
    RackId rack;
    GpuId gpu;
    std::optional<Leg> stretch; ///< The stretch of tray or duct that is cut.
    std::vector<RackId> racks;  ///< The racks of a row, pod or hall, or those that a coolant unit or feed serves.
    /// An index into the design's plant. Such a target lists no devices, because what its failure stops depends on the
    /// other units.
    std::optional<std::size_t> plantUnit;
    std::optional<InsidePart> inside; ///< This is set if the target is a scale-up link, chip or tray.
};

/// Finds a target by name, or returns nothing if there is none. The name can be that of a rack ("R12"), a device
/// ("R12-leaf3"), a link by either end ("R12-leaf3:33"), a transceiver ("R12-leaf3:cage17"), a whole tray or duct or
/// one place on it ("tray-3@14.4"), a plane ("plane-2"), a GPU ("gpu-500" or "R16-server3:gpu5"), or a trunk
/// ("trunk-5", or by a link in it, "trunk@R9-leaf1:33"). Also accepted are "row-R12" for the row that R12 stands in,
/// "pod-4", "hall:Hall A", "cdu-3", "feed-3" and the names described in scale_up_names.h.
std::optional<Target> findTarget(const Cluster& cluster, std::string_view name);

/// Works like `findTarget`, for coolant units and feeds only.
std::optional<Target> findPlantUnit(const Fabric& fabric, std::string_view name);

/// Returns the links that end in the target or run through it, sorted by id.
std::vector<LinkId> linksOf(const Cluster& cluster, const Target& target);

/// Whether a link's end sits in a pluggable module.
bool hasModuleAt(const Cluster& cluster, LinkId link, DeviceId end);
/// The plane's server links, and the switches that serve no other plane. Planes count from 0.
Target planeTarget(const Fabric& fabric, int plane);
std::string planeName(int plane);
/// Returns a name such as "hall:Hall A".
std::string hallTargetName(const Hall& hall);
Target insideTarget(const Fabric& fabric, const InsidePart& part);
/// Names a trunk by its first link, as in "trunk@R9-leaf1:33". Unlike the trunk's number, this name survives edits.
std::string trunkName(const Fabric& fabric, std::span<const LinkId> links);
/// Returns true for names such as "gpu-500" and "trunk-5". Their numbers count through the whole cluster, so an edit
/// can change what they refer to.
bool isPositional(std::string_view name);
/// Converts a positional name into one that refers to the same thing after edits. Other names are returned unchanged.
std::string stableName(const Cluster& cluster, std::string_view name);

} // namespace fabricscape
