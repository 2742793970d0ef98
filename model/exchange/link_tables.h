#pragma once

#include "model/bill/cluster.h"
#include "model/exchange/csv_writer.h"
#include "model/fabric/findings.h"
#include "model/traffic/simulation.h"

namespace fabricscape {

/// Writes the from-to cable list, with one row per scale-out link.
void writeLinks(const Cluster& cluster, const Sink& sink);
/// A row for each loaded direction of a scale-out link.
void writeLoads(const Fabric& fabric, const Traffic& traffic, const Sink& sink);

/// Writes the bill, with one row per line. With its prices changed, the file can be loaded as a price list.
void writeBill(const Cluster& cluster, const Sink& sink);

/// A row for each rack and each coolant unit, with its place on the site.
void writeRackList(const Cluster& cluster, const Sink& sink);

/// True for every link but the copper inside a torus rack, which comes with it.
inline bool isCableToPull(const Fabric& fabric, const Link& link)
{
    return link.network != Network::ScaleUp || !fabric.devices[link.b].isServer();
}

/// The link's plane, counted from 1; empty if it does not belong to a single plane.
std::string planeNumberOf(const Link& link);
/// Visits the links for which `isCableToPull` holds, and reports progress.
void forEachCable(const Fabric& fabric, const std::function<void(LinkId, const Link&)>& visit);

/// In the order of the devices.
std::vector<std::string> allDeviceNames(const Fabric& fabric);

void writeFindings(std::span<const Finding> findings, const Sink& sink);

/// A line for each of the design's errors and of the `remarks`, after the mark that starts a comment in the format.
void writeComments(const Cluster& cluster, std::span<const std::string> remarks, std::string_view mark,
                   const Sink& sink);

} // namespace fabricscape
