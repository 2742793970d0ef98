#include "model/traffic/cut_off.h"

#include "model/base/arithmetic.h"

#include <set>

namespace fabricscape {

namespace {

/// Finds the GPUs that cannot reach a partner. GPUs that reach the same islands (see ReachId) are checked together.
class Separations {
public:
    Separations(const Fabric& fabric, const LiveNetwork& network)
        : m_fabric(fabric), m_network(network), m_isCutOff(network.reaches.size(), 0)
    {
    }

    void check(ReachId a, ReachId b)
    {
        const std::pair pair(a, b);
        if (std::exchange(m_latest, pair) == pair || !m_checked.insert(pair).second ||
            !sharedIslands(m_network, a, b).empty())
            return;
        m_isCutOff[companyOf(a) == companyOf(b) ? std::max(a, b) : companyOf(a) < companyOf(b) ? a : b] = 1;
    }

    void check(const Exchange& exchange)
    {
        const std::map<ReachId, DomainId> receiving = domainsByReach(exchange.receivers);
        for (const auto& [from, sendersDomain] : domainsByReach(exchange.senders))
            for (const auto& [to, receiversDomain] : receiving)
                if (!sendersDomain.valid() || sendersDomain != receiversDomain)
                    check(from, to);
    }

    bool isCutOff(GpuId gpu) const { return m_isCutOff[m_network.reachOf[gpu]] != 0; }

private:
    /// How many GPUs are on the largest island of the reach.
    std::uint32_t companyOf(ReachId reach) const
    {
        std::uint32_t gpus = 0;
        for (const IslandReach& each : m_network.reaches[reach])
            gpus = std::max(gpus, m_network.islandGpus[each.island]);
        return gpus;
    }

    /// Maps each reach to the domain that holds all the members with that reach, or to an invalid id if they are in
    /// several domains.
    std::map<ReachId, DomainId> domainsByReach(std::span<const GpuWeight> members) const
    {
        std::map<ReachId, DomainId> domains;
        for (const GpuWeight& member : members) {
            const DomainId own = m_fabric.gpus[member.gpu].domain;
            DomainId& shared = domains.try_emplace(m_network.reachOf[member.gpu], own).first->second;
            shared = shared == own ? own : DomainId();
        }
        return domains;
    }

    const Fabric& m_fabric;
    const LiveNetwork& m_network;
    IdVector<ReachId, std::uint8_t> m_isCutOff;
    std::set<std::pair<ReachId, ReachId>> m_checked;
    std::pair<ReachId, ReachId> m_latest;
};

} // namespace

std::vector<GpuId> findCutOff(const Fabric& fabric, const LiveNetwork& network, const Damage& damage,
                              const Demands& demands)
{
    std::vector<GpuId> cutOff;
    if (const bool allMeet = network.reaches.size() == 1 && !network.reaches.front().empty(); !allMeet) {
        Separations separations(fabric, network);
        for (const Flow& flow : demands.flows)
            separations.check(network.reachOf[flow.from], network.reachOf[flow.to]);
        for (const Exchange& exchange : demands.exchanges)
            separations.check(exchange);
        std::ranges::copy_if(demands.ranks, std::back_inserter(cutOff),
                             [&](GpuId gpu) { return separations.isCutOff(gpu); });
    }
    // A dead GPU or server stops a job even if the job never leaves it.
    if (!damage.devices.empty() || !damage.slowGpus.empty())
        std::ranges::copy_if(demands.ranks, std::back_inserter(cutOff),
                             [&](GpuId gpu) { return damage.hasKilled(fabric, gpu); });
    sortDistinct(cutOff);
    return cutOff;
}

} // namespace fabricscape
