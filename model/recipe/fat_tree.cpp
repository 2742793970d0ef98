#include "model/recipe/fat_tree.h"

#include "model/base/arithmetic.h"
#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/recipe/leaf_tier.h"
#include <fmt/ranges.h>

namespace fabricscape {
namespace {

/// The fewest switches that share `uplinks` evenly and for which `fits(links from each lower switch)` holds.
template <class Fits>
int fewestDividing(int uplinks, Fits fits)
{
    for (int count = 1; count < uplinks; ++count)
        if (uplinks % count == 0 && fits(uplinks / count))
            return count;
    return uplinks;
}

/// Like `fewestDividing`, for uplinks that oversubscription has thinned. Switches that could take more uplinks can take
/// these too, if not quite evenly, so 11 uplinks get the 4 switches that 12 would, and not 11.
template <class Fits>
int fewestForThinned(int uplinks, int unthinned, Fits fits)
{
    int fewest = uplinks;
    for (int more = uplinks; more <= unthinned; ++more)
        fewest = std::min(fewest, fewestDividing(more, fits));
    return fewest;
}

/// Leaf groups as they fall into blocks and pods, with the measures that size the tiers above them.
struct TreeShape {
    LeafGroups groups;
    int pods = 0;
    int mostBlocksInPod = 0;
    int mostLeavesInBlock = 0; ///< With fewer than four tiers, a pod is one block.
};

/// The tiers above one recipe's leaves. Switch counts here are for one copy of the fabric; see LeafTier.
class FatTree {
public:
    FatTree(const Recipe& recipe, const Catalog& catalog, std::span<const ServerBatch> drawnRacks)
        : m_recipe(recipe), m_leaves(recipe, catalog, drawnRacks), m_leaf(catalog.switchPart(recipe.leafSwitch)),
          m_spine(recipe.spineSwitch.empty() ? m_leaf : catalog.switchPart(recipe.spineSwitch)),
          m_core(recipe.coreSwitch.empty() ? m_leaf : catalog.switchPart(recipe.coreSwitch)),
          m_spinesByRail(recipe.railSpines ? m_leaves.rails() : 1),
          m_domainsJoinRails(catalog.system(recipe.system).domainGpus >= m_leaves.gpusPerServer())
    {
        m_leaves.requireUsable(m_spine);
        m_leaves.requireUsable(m_core);
    }

    bool fits(int tiers) const
    {
        if (tiers == 1)
            return m_leaves.oneSwitchIsEnough();
        const TreeShape shape = shapeFor(tiers);
        return podFits(shape, tiers) && shape.pods <= mostPods(tiers);
    }

    /// Returns 0 if no number of tiers is enough.
    int fewestTiers() const
    {
        const bool severalPods = m_recipe.podGpus > 0 && m_recipe.gpus > m_recipe.podGpus;
        for (int tiers = severalPods ? 3 : 1; tiers <= mostTiers; ++tiers)
            if (fits(tiers))
                return tiers;
        return 0;
    }

    /// The most GPUs that this many tiers can join. It assumes that the recipe asks for more than that.
    double capacity(int tiers) const
    {
        if (tiers == 1)
            return m_leaves.serversOnOneSwitch() * m_leaves.gpusPerServer();
        const TreeShape shape = shapeFor(tiers);
        if (hasPods(tiers))
            return 1.0 * serversIn(splitBy(Scope::Pod, shape.groups).front()) * m_leaves.gpusPerServer() *
                   mostPods(tiers);
        // A set of leaves that the end of a hall leaves part-filled still takes its ports on the spines.
        const double whenFull = 1.0 * mostSetsInTwoTiers() * m_leaves.serversPerSet() * m_leaves.gpusPerServer();
        double gpus = 0;
        int sets = 0;
        for (const LeafGroup& group : shape.groups)
            gpus += (sets += group.leafSets) <= mostSetsInTwoTiers() ? group.servers * m_leaves.gpusPerServer() : 0;
        return whenFull < m_recipe.gpus ? whenFull : gpus;
    }

    void requirePodFits(int tiers) const
    {
        if (m_recipe.railSpines && tiers == mostTiers)
            refuse("spines for each rail make a fabric of two or three tiers, not four; use larger pods, a larger "
                   "switch, or spines that the rails share");
        if (m_recipe.railSpines && tiers == 2 && !m_domainsJoinRails)
            refuse("without cores, traffic changes rails over scale-up, so a domain must hold all {} GPUs of a server; "
                   "use larger domains, or three tiers",
                   m_leaves.gpusPerServer());
        if (!hasPods(tiers))
            return;
        const TreeShape shape = shapeFor(tiers);
        if (podFits(shape, tiers))
            return;
        const SwitchPart& full = tiers == mostTiers && blockFits(shape) ? m_core : m_spine;
        refuse("a pod of {} GPUs needs more than the {} ports of a {}; choose a smaller pod, a larger switch or more "
               "oversubscription",
               formatCount(1.0 * serversIn(splitBy(Scope::Pod, shape.groups).front()) * m_leaves.gpusPerServer()),
               ports(full), full.name);
    }

    int leafPorts() const { return ports(m_leaf); }

    FabricPlan plan(int tiers) const
    {
        if (tiers == 1)
            return m_leaves.planOneSwitch();
        const int downlinks = m_leaves.downlinks();
        const int leafUplinks = tiers == 2 ? thinned(downlinks) : downlinks;
        if (downlinks + leafUplinks > ports(m_leaf))
            refuse("a leaf with {} downlinks needs {} uplinks, and a {} has {} ports in all", downlinks, leafUplinks,
                   m_leaf.name, ports(m_leaf));
        const TreeShape shape = shapeFor(tiers);
        FabricPlan plan = m_leaves.plan(shape.groups);
        for (LeafGroup& group : plan.leafGroups) {
            group.place.pod = hasPods(tiers) ? group.place.pod : 0;
            group.place.block = tiers == mostTiers ? group.place.block : 0;
        }
        if (tiers == 2)
            addSpinesAtTop(plan, shape);
        else if (m_recipe.railSpines)
            addRailSpinesAndCores(plan, shape);
        else if (tiers == 3)
            addSpinesAndCores(plan, shape);
        else
            addThreeTiers(plan, shape);
        return plan;
    }

private:
    int ports(const SwitchPart& part) const { return m_leaves.portsOf(part); }

    bool hasPods(int tiers) const { return tiers > 2 || (tiers == 2 && m_recipe.railSpines); }

    int mostSetsInTwoTiers() const { return ports(m_spine) / m_leaves.leavesPerSet(); }

    int thinned(int links) const
    {
        return std::max(1, static_cast<int>(std::lround(links / m_recipe.oversubscription)));
    }

    bool fitsWithUplinks(int downlinks, const SwitchPart& part) const
    {
        return downlinks + thinned(downlinks) <= ports(part);
    }

    TreeShape shapeFor(int tiers) const
    {
        const int setsUnderSpine = std::max(1, ports(m_spine) / 2 / m_leaves.leavesPerSet());
        const int podServers = divideUp(m_recipe.podGpus, m_leaves.gpusPerServer());
        TreeShape shape;
        if (!hasPods(tiers))
            shape.groups = m_leaves.groupsOnFewestLeaves(mostSetsInTwoTiers());
        else if (tiers < mostTiers)
            shape.groups = m_leaves.groups({podServers > 0 ? 0 : setsUnderSpine, 1, podServers});
        else
            shape.groups = m_leaves.groups({setsUnderSpine, podServers > 0 ? 0 : ports(m_core) / 2, podServers});
        shape.pods = shape.groups.back().place.pod;
        for (const std::span<const LeafGroup> block : splitBy(Scope::Block, shape.groups)) {
            shape.mostBlocksInPod = std::max(shape.mostBlocksInPod, block.front().place.block);
            shape.mostLeavesInBlock = std::max(shape.mostLeavesInBlock, leafSetsIn(block) * m_leaves.leavesPerSet());
        }
        return shape;
    }

    bool blockFits(const TreeShape& shape) const { return 2 * shape.mostLeavesInBlock <= ports(m_spine); }

    bool podFits(const TreeShape& shape, int tiers) const
    {
        const int leavesUnderSpine = shape.mostLeavesInBlock / m_spinesByRail;
        if (tiers == 2)
            return leavesUnderSpine <= ports(m_spine) && (m_domainsJoinRails || !m_recipe.railSpines);
        if (tiers == 3)
            return fitsWithUplinks(leavesUnderSpine, m_spine);
        return !m_recipe.railSpines && blockFits(shape) && fitsWithUplinks(shape.mostBlocksInPod, m_core);
    }

    int mostPods(int tiers) const { return tiers == 2 ? 1 : ports(m_core) / m_spinesByRail; }

    /// How many switches of the top tier share the uplinks of one stripe, which has `lowerSwitches` in all pods.
    int topSwitchesPerStripe(int unthinned, int lowerSwitches) const
    {
        return fewestForThinned(thinned(unthinned), unthinned,
                                [&](int each) { return each * lowerSwitches <= ports(m_core); });
    }

    /// The fewest spines for one rail of a pod that leave half their ports free for cores at 1:1. Failing that, there
    /// is one spine per uplink of a leaf.
    int spinesPerRail(const TreeShape& shape, int leafUplinks) const
    {
        const int leaves = shape.mostLeavesInBlock / m_spinesByRail;
        return fewestForThinned(leafUplinks, m_leaves.downlinks(),
                                [&](int each) { return 2 * each * leaves <= ports(m_spine); });
    }

    void addSpinesAtTop(FabricPlan& plan, const TreeShape& shape) const
    {
        const int uplinks = thinned(m_leaves.downlinks());
        const int spines = m_recipe.railSpines ? spinesPerRail(shape, uplinks) * m_spinesByRail
                                               : fewestForThinned(uplinks, m_leaves.downlinks(), [&](int each) {
                                                     return each * shape.mostLeavesInBlock <= ports(m_spine);
                                                 });
        m_leaves.addTier(plan, Role::Spine, m_spine, m_recipe.railSpines ? Scope::Pod : Scope::Campus, spines,
                         Pattern::FullMesh, uplinks);
    }

    /// Spine i of every rail goes to core group i.
    void addRailSpinesAndCores(FabricPlan& plan, const TreeShape& shape) const
    {
        const int leafUplinks = m_leaves.downlinks();
        const int spines = spinesPerRail(shape, leafUplinks);
        const int spineDownlinks = shape.mostLeavesInBlock / m_spinesByRail * leafUplinks / spines;
        m_leaves.addTier(plan, Role::Spine, m_spine, Scope::Pod, spines * m_spinesByRail, Pattern::FullMesh,
                         leafUplinks);
        m_leaves.addTier(plan, Role::Core, m_core, Scope::Campus,
                         spines * topSwitchesPerStripe(spineDownlinks, shape.pods * m_spinesByRail), Pattern::Striped,
                         thinned(spineDownlinks));
    }

    void addSpinesAndCores(FabricPlan& plan, const TreeShape& shape) const
    {
        const int spines = m_leaves.downlinks();
        m_leaves.addTier(plan, Role::Spine, m_spine, Scope::Pod, spines, Pattern::FullMesh, spines);
        m_leaves.addTier(plan, Role::Core, m_core, Scope::Campus,
                         spines * topSwitchesPerStripe(shape.mostLeavesInBlock, shape.pods), Pattern::Striped,
                         thinned(shape.mostLeavesInBlock));
    }

    /// Spines in each block, cores in each pod, and super-cores for the campus.
    void addThreeTiers(FabricPlan& plan, const TreeShape& shape) const
    {
        const int spines = m_leaves.downlinks();
        const int spineUplinks = shape.mostLeavesInBlock;
        const int coresPerStripe = fewestDividing(
            spineUplinks, [&](int each) { return fitsWithUplinks(each * shape.mostBlocksInPod, m_core); });
        const int cores = spines * coresPerStripe;
        const int coreDownlinks = shape.mostBlocksInPod * spineUplinks / coresPerStripe;
        const int coreUplinks = thinned(coreDownlinks);
        // Thin stripes share a switch, where one has the ports for several.
        const int perStripe = topSwitchesPerStripe(coreDownlinks, shape.pods);
        const int superCores = perStripe > 1 ? cores * perStripe : fewestDividing(cores, [&](int stripes) {
            return stripes * coreUplinks * shape.pods <= ports(m_core);
        });
        m_leaves.addTier(plan, Role::Spine, m_spine, Scope::Block, spines, Pattern::FullMesh, spines);
        m_leaves.addTier(plan, Role::Core, m_core, Scope::Pod, cores, Pattern::Striped, spineUplinks);
        m_leaves.addTier(plan, Role::SuperCore, m_core, Scope::Campus, superCores, Pattern::Striped, coreUplinks);
    }

    const Recipe& m_recipe;
    LeafTier m_leaves;
    const SwitchPart& m_leaf;
    const SwitchPart& m_spine;
    const SwitchPart& m_core;
    int m_spinesByRail; ///< How many sets of spines a pod has: one for each rail, or one that they share.
    bool m_domainsJoinRails;
};

/// Lists the catalog's switches that could join the recipe's GPUs in `tiers` tiers.
std::vector<std::string> switchesThatFit(Recipe recipe, const Catalog& catalog, std::span<const ServerBatch> drawnRacks,
                                         int tiers)
{
    std::vector<std::string> ids;
    recipe.spineSwitch = recipe.coreSwitch = {};
    for (const SwitchPart& part : catalog.switches) {
        recipe.leafSwitch = part.id;
        try {
            if (const FatTree tree(recipe, catalog, drawnRacks); tree.fits(tiers))
                ids.push_back(fmt::format("{} ({} ports)", part.id, tree.leafPorts()));
        } catch (const InputError&) {
            continue; // Too slow or too small for this system: not one to offer.
        }
    }
    return ids;
}

} // namespace

FabricPlan planFatTree(const Recipe& recipe, const Catalog& catalog, std::span<const ServerBatch> drawnRacks)
{
    const FatTree tree(recipe, catalog, drawnRacks);
    if (recipe.tiers > 0 && tree.fits(recipe.tiers))
        return tree.plan(recipe.tiers);
    const int fewest = tree.fewestTiers();
    if (recipe.tiers == 0 && fewest > 0)
        return tree.plan(fewest);

    const int tiers = recipe.tiers > 0 ? recipe.tiers : recipe.railSpines ? 3 : mostTiers;
    tree.requirePodFits(tiers);
    if (tiers == 1 && tree.capacity(1) >= recipe.gpus)
        refuse("one switch cannot stand in the hall of every server; two tiers would do");
    std::vector<std::string> remedies;
    if (fewest > 0)
        remedies.push_back(counted(fewest, "tier"));
    if (const std::vector<std::string> larger = switchesThatFit(recipe, catalog, drawnRacks, tiers); !larger.empty())
        remedies.push_back("a larger switch: " + listed(larger, "or"));
    refuse("{} of {}-port switches {} at {} GPUs, and {} were asked for. What would fit: {}", counted(tiers, "tier"),
           tree.leafPorts(), tiers == 1 ? "ends" : "end", formatCount(tree.capacity(tiers)), formatCount(recipe.gpus),
           remedies.empty() ? "fewer GPUs, or more planes of slower links"
                            : fmt::format("{}", fmt::join(remedies, ", or ")));
}

} // namespace fabricscape
