#pragma once

#include "model/traffic/demands.h"
#include "model/traffic/live_network.h"
#include "model/traffic/spray.h"

namespace fabricscape {

/// Bytes on a link: from its end `a` to its end `b`, then back.
using LinkBytes = std::array<double, 2>;

inline void addBytes(LinkBytes& sum, const LinkBytes& more)
{
    sum = {sum[0] + more[0], sum[1] + more[1]};
}

enum class Routing : std::uint8_t { Spray, Ecmp };

constexpr auto enumNames(Routing)
{
    return namesInOrder("spray", "ecmp");
}

struct RoutingOptions {
    Routing routing = Routing::Spray;
    int queuePairs = 1; ///< Of each pair of GPUs, when hashing.
    std::uint64_t seed = 0;

    bool operator==(const RoutingOptions&) const = default;
};

/// Past so many connections hashing averages out, and the loads are the expected ones: those of spraying.
constexpr double mostHashedConnections = 20e6;

struct Routed {
    bool isExpectation = false; ///< Hashing was asked for, with more connections than that.
    double connections = 0;     ///< Those that were hashed.
    IdVector<LinkId, LinkBytes> bytes;
    /// How many connections were hashed onto each link between switches, from its end `a`. Empty if none is hashed.
    IdVector<LinkId, std::uint32_t> flowsUp;
    NodeDemands sprayed; ///< What the switches were asked to carry. It is empty if connections were hashed.
};

/// Demands between GPUs that share no island are dropped.
Routed route(const Fabric& fabric, const LiveNetwork& network, const Demands& demands, const RoutingOptions& options);

/// Taking a domain's own pairs out of an exchange leaves rounding dust, up to this share of the largest load. A load
/// below it counts as none.
constexpr double dustShare = 1e-12;

double largestLoad(const IdVector<LinkId, LinkBytes>& bytes);

} // namespace fabricscape
