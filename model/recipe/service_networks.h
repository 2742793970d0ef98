#pragma once

#include "model/recipe/rack_plan.h"

namespace fabricscape {

/// Sizes a front-end, storage or management network as the floor is planned: leaves in each section, spines in each
/// hall, and cores for the campus where there is more than one hall. Each tier is 3:1, unless its switch has fixed
/// uplinks.
class ServiceNetwork {
public:
    /// Adds its switch sets to the plan. Refuses a system that has no ports for the network.
    ServiceNetwork(Network network, FabricPlan& plan, const Catalog& catalog);

    /// These return how many switches a tier needs, given the size of the tier below.
    int leavesFor(int servers) const;
    int spinesFor(int leaves) const;
    int coresFor(int spines, int halls) const;

    /// The plan's switch set for a tier.
    std::size_t setOf(Role role) const { return m_firstSet + indexOf(role) - 1; }

    std::vector<Layer> layersUpTo(Role top, MediaPolicy media) const;

private:
    Network m_network;
    PortBank m_bank;
    std::size_t m_firstSet;
    int m_leafDownlinks;
    int m_leafUplinks;
    int m_uplinkGbps;
    int m_spinePorts;
};

} // namespace fabricscape
