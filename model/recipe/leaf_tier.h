#pragma once

#include "model/recipe/fabric_plan.h"
#include <functional>

namespace fabricscape {

/// Sizes the lowest tier of a recipe's network: how servers share leaves, and how both fill racks.
///
/// The switches of a fabric come in copies that no link joins: one for each plane, or in a rail-only fabric one for
/// each rail of each plane. Counts of leaves here are for one copy.
class LeafTier {
public:
    /// `drawnRacks` are the servers of an existing floor. If it is empty, the recipe's GPU count decides. Refuses parts
    /// that do not go together.
    LeafTier(const Recipe& recipe, const Catalog& catalog, std::span<const ServerBatch> drawnRacks);

    int portsOf(const SwitchPart& part) const { return part.portsAt(m_gbps); }

    /// Refuses a switch that cannot be part of this network.
    void requireUsable(const SwitchPart& part) const;

    int rails() const { return std::max(1, m_system.adapters()); }

    int gpusPerServer() const { return m_system.gpusPerServer; }

    int downlinks() const { return m_downlinks; }

    int leavesPerSet() const { return m_leavesPerSet; }

    int serversPerSet() const { return m_serversPerSet; }

    /// The smallest groups that fill their leaves well.
    LeafGroups groups(PodLimits limits) const;
    /// Groups for a fabric without pods. They are larger where that saves leaves, or keeps them within `mostSets`.
    LeafGroups groupsOnFewestLeaves(int mostSets) const;
    /// The servers and their leaves, without uplinks.
    FabricPlan plan(LeafGroups groups) const;

    /// How many servers one switch in each copy can join.
    int serversOnOneSwitch() const;
    bool oneSwitchIsEnough() const;
    FabricPlan planOneSwitch() const;

    /// Adds `count` switches for each copy to every group of `scope`, and the layer that leads up to them.
    void addTier(FabricPlan& plan, Role role, const SwitchPart& part, Scope scope, int count, Pattern pattern,
                 int uplinksBelow) const;

private:
    /// Gives the number of leaves that share a rack with the given number of servers.
    using LeavesBeside = std::function<int(int servers)>;

    struct RackFilling {
        int servers = 0;
        double powerLimitW = 0;
    };

    void checkParts() const;
    void formBatches(std::span<const ServerBatch> drawnRacks);
    void sizeRails();
    void sizeTopOfRack();
    void chooseGroupSize(int fewestSets);
    double rackPowerBeside(const LeavesBeside& leaves) const;
    RackFilling fillRack(LeafPlacement placement, const LeavesBeside& leaves) const;
    FabricPlan planPlaced(LeafGroups groups, int leavesPerSet, LeafPlacement placement) const;

    const Recipe& m_recipe;
    const Catalog& m_catalog;
    const SystemPart& m_system;
    const SwitchPart& m_leaf;
    int m_homes; ///< How many leaves of one fabric each adapter goes to.
    int m_gbps;
    int m_copies;
    int m_servers;
    double m_rackPowerW;
    LeafPlacement m_placement = LeafPlacement::End;
    std::vector<ServerBatch> m_batches;
    int m_largestBatch = 1;
    int m_mostServersInHall = 0;
    int m_downlinks = 0;
    int m_leavesPerSet = 1;
    int m_serversPerSet = 1;
    int m_serversPerGroup = 1;
};

} // namespace fabricscape
