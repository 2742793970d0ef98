#pragma once

#include "model/bill/cluster.h"

#include <optional>

namespace fabricscape {

enum class TargetKind : std::uint8_t { Link, Transceiver, Switch, Server, Rack, Tray, Trunk, Plane, Gpu };

constexpr auto enumNames(TargetKind)
{
    return namesInOrder("link", "transceiver", "switch", "server", "rack", "tray", "trunk", "plane", "gpu");
}

/// Something that can fail.
struct Target {
    TargetKind kind = TargetKind::Link;
    std::vector<LinkId> links;     ///< Those that it is or holds; not those of its devices or its stretch.
    std::vector<DeviceId> devices; ///< Those that it is or holds.
    RackId rack;
    GpuId gpu;
    std::optional<Leg> stretch; ///< Of tray or duct.
};

/// "R12", "R12-leaf3", a link by either end ("R12-leaf3:33"), a transceiver ("R12-leaf3:cage17"), a tray or duct whole
/// or at one place ("tray-3@14.4"), "trunk-5", "plane-2" or "gpu-500". Empty if nothing has that name.
std::optional<Target> findTarget(const Cluster& cluster, std::string_view name);

/// The links that end in the target or run through it, in order.
std::vector<LinkId> linksOf(const Cluster& cluster, const Target& target);

/// Whether a link's end sits in a pluggable module.
bool hasModuleAt(const Cluster& cluster, LinkId link, DeviceId end);
/// The plane's server links, and the switches that serve no other plane. Planes count from 0.
Target planeTarget(const Fabric& fabric, int plane);
std::string planeName(int plane);
std::string gpuName(GpuId gpu);

} // namespace fabricscape
