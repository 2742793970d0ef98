#pragma once

#include "model/traffic/spray.h"

namespace fabricscape {

/// The definition of spraying, with no shortcuts: lists every shortest path of one flow and shares the bytes by the
/// product of capacities. False when there is no path.
inline bool sprayPlainly(std::span<const Edge> edges, NodeId firstEndpoint, const NodeFlow& flow,
                         std::vector<double>& bytes)
{
    struct Path {
        NodeId at;
        double weight;
        std::vector<std::size_t> arcs;
    };

    std::vector<Path> paths{{flow.from, 1, {}}};
    std::vector<NodeId> nearer;
    while (!paths.empty()) {
        double total = 0;
        for (const Path& path : paths) {
            total += path.at == flow.to ? path.weight : 0;
            nearer.push_back(path.at);
        }
        if (total > 0) {
            for (const Path& path : paths)
                for (const std::size_t arc : path.arcs)
                    bytes[arc] += path.at == flow.to ? flow.bytes * path.weight / total : 0;
            return true;
        }
        std::vector<Path> longer;
        for (const Path& path : paths) {
            for (std::size_t arc = 0; arc < 2 * edges.size() && (path.arcs.empty() || path.at < firstEndpoint); ++arc) {
                const Edge& edge = edges[arc / 2];
                const auto [from, to] = arc % 2 == 0 ? std::pair(edge.a, edge.b) : std::pair(edge.b, edge.a);
                if (from == path.at && edge.capacity > 0 && std::ranges::find(nearer, to) == nearer.end()) {
                    longer.push_back({to, path.weight * edge.capacity, path.arcs});
                    longer.back().arcs.push_back(arc);
                }
            }
        }
        paths = longer;
    }
    return false;
}

} // namespace fabricscape
