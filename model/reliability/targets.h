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

/// Something that can fail.
struct Target {
    TargetKind kind = TargetKind::Link;
    std::vector<LinkId> links;     ///< Those that it is or holds; not those of its devices or its stretch.
    std::vector<DeviceId> devices; ///< Those that it is or holds.
    RackId rack;
    GpuId gpu;
    std::optional<Leg> stretch; ///< Of tray or duct.
    std::vector<RackId> racks;  ///< Of a row, pod or hall; or those that a coolant unit or feed serves.
    /// Index into the design's plant. What its failure stops depends on the other units, so it has no devices.
    std::optional<std::size_t> plantUnit;
    std::optional<InsidePart> inside; ///< Of a scale-up link, chip or tray.
};

/// "R12", "R12-leaf3", a link by either end ("R12-leaf3:33"), a transceiver ("R12-leaf3:cage17"), a tray or duct whole
/// or at one place ("tray-3@14.4"), "plane-2", a GPU ("gpu-500" or "R16-server3:gpu5"), or a trunk ("trunk-5", or by a
/// link in it, "trunk@R9-leaf1:33"). Also "row-R12" for the row that R12 stands in, "pod-4", "hall:Hall A", "cdu-3"
/// and "feed-3", and the names of scale_up_names.h. Empty if nothing has that name.
std::optional<Target> findTarget(const Cluster& cluster, std::string_view name);

/// The links that end in the target or run through it, in order.
std::vector<LinkId> linksOf(const Cluster& cluster, const Target& target);

/// Whether a link's end sits in a pluggable module.
bool hasModuleAt(const Cluster& cluster, LinkId link, DeviceId end);
/// The plane's server links, and the switches that serve no other plane. Planes count from 0.
Target planeTarget(const Fabric& fabric, int plane);
std::string planeName(int plane);
/// "hall:Hall A".
std::string hallTargetName(const Hall& hall);
Target insideTarget(const Fabric& fabric, const InsidePart& part);
/// "trunk@R9-leaf1:33", by the first link in it. Unlike its number, this stays with a trunk through edits.
std::string trunkName(const Fabric& fabric, std::span<const LinkId> links);
/// Whether a name is "gpu-500" or "trunk-5", which count through the whole cluster, and so shift with an edit.
bool isPositional(std::string_view name);
/// The name that stays with the same thing through edits. Any other name is given back as it is.
std::string stableName(const Cluster& cluster, std::string_view name);

} // namespace fabricscape
