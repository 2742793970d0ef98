#include "model/recipe/fat_tree.h"

#include "model/base/arithmetic.h"
#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/recipe/rack_fit.h"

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

/// One recipe's tree. Switch counts here are for one copy: a plane, or a rail of a plane in a rail-only fabric.
class FatTree {
public:
    FatTree(const Recipe& recipe, const Catalog& catalog)
        : m_recipe(recipe), m_catalog(catalog), m_system(catalog.system(recipe.system)),
          m_leaf(catalog.switchPart(recipe.leafSwitch)),
          m_spine(recipe.spineSwitch.empty() ? m_leaf : catalog.switchPart(recipe.spineSwitch)),
          m_core(recipe.coreSwitch.empty() ? m_leaf : catalog.switchPart(recipe.coreSwitch)),
          m_homes(recipe.dualHomed ? 2 : 1), m_gbps(m_system.adapterGbps / recipe.planes / m_homes),
          m_rails(m_system.gpusPerServer), m_railOnly(recipe.topology == Topology::RailOnly),
          m_copies(recipe.planes * (m_railOnly ? m_rails : 1)), m_servers(divideUp(recipe.gpus, m_rails))
    {
        checkParts();
        m_plan.system = m_system;
        m_plan.servers = m_servers;
        m_plan.rackPowerW = recipe.rackPowerW > 0 ? recipe.rackPowerW : m_system.rackPowerW;
        m_plan.leafPlacement = recipe.leafPlacement != LeafPlacement::Auto ? recipe.leafPlacement
                               : recipe.topology == Topology::TopOfRack    ? LeafPlacement::Top
                                                                           : LeafPlacement::End;
        sizeUnit();
        m_unitLeaves *= m_homes;
    }

    /// The most GPUs that so many tiers can join.
    std::int64_t capacity(int tiers) const
    {
        const std::int64_t unitGpus = std::int64_t{m_unitServers} * m_rails;
        if (tiers == 1)
            return m_recipe.dualHomed ? 0 : std::int64_t{oneSwitchServers()} * m_rails;
        if (m_recipe.railSpines)
            return tiers == 2                 ? unitsPerPod(3) * unitGpus
                   : tiers == 3 && podFits(3) ? unitsPerPod(3) * unitGpus * (ports(m_core) / m_rails)
                                              : 0;
        if (tiers == 2)
            return ports(m_spine) / m_unitLeaves * unitGpus;
        return (podFits(tiers) ? unitsPerPod(tiers) : 0) * unitGpus * ports(m_core);
    }

    /// 0 when no number of tiers is enough.
    int fewestTiers() const
    {
        const bool severalPods = m_recipe.podGpus > 0 && m_recipe.gpus > m_recipe.podGpus;
        for (int tiers = severalPods ? 3 : 1; tiers <= mostTiers; ++tiers)
            if (capacity(tiers) >= m_recipe.gpus)
                return tiers;
        return 0;
    }

    void requirePodFits(int tiers) const
    {
        const int unitGpus = m_unitServers * m_rails;
        if (tiers >= 3 && m_recipe.podGpus % unitGpus != 0)
            refuse("a pod is whole units of {} GPUs, and {} is not; {} would do", formatCount(unitGpus),
                   formatCount(m_recipe.podGpus), formatCount(divideUp(m_recipe.podGpus, unitGpus) * unitGpus));
        if (tiers >= 3 && !podFits(tiers))
            refuse("a pod of {} GPUs needs more than the {} ports of a {}; choose a smaller pod, a larger switch or "
                   "more oversubscription",
                   formatCount(1.0 * unitsPerPod(tiers) * unitGpus), ports(tiers == 3 ? m_spine : m_core),
                   (tiers == 3 ? m_spine : m_core).name);
    }

    int leafPorts() const { return ports(m_leaf); }

    FabricPlan leavesOnly()
    {
        addLeaves(m_unitServers, m_unitLeaves);
        m_plan.layers.back().downlinks = m_downlinks;
        return m_plan;
    }

    FabricPlan plan(int tiers)
    {
        if (tiers == 1)
            planOneTier();
        else
            planTiers(tiers);
        return m_plan;
    }

private:
    int ports(const SwitchPart& part) const { return part.portsAt(m_gbps); }

    int units() const { return divideUp(m_servers, m_unitServers); }

    int thinned(int links) const
    {
        return std::max(1, static_cast<int>(std::lround(links / m_recipe.oversubscription)));
    }

    bool fitsWithUplinks(int downlinks, const SwitchPart& part) const
    {
        return downlinks + thinned(downlinks) <= ports(part);
    }

    int unitsUnderSpine() const { return std::max(1, ports(m_spine) / 2 / m_unitLeaves); }

    int oneSwitchServers() const
    {
        const int downlinks = m_recipe.leafDownlinks > 0 ? m_recipe.leafDownlinks : ports(m_leaf);
        return m_railOnly ? downlinks : downlinks / m_rails;
    }

    int unitsPerPod(int tiers) const
    {
        if (m_recipe.podGpus > 0)
            return divideUp(m_recipe.podGpus, m_unitServers * m_rails);
        return tiers == 3 ? unitsUnderSpine() : unitsUnderSpine() * (ports(m_core) / 2);
    }

    bool podFits(int tiers) const
    {
        return tiers == 3
                   ? fitsWithUplinks(unitsPerPod(3) * m_unitLeaves / (m_recipe.railSpines ? m_rails : 1), m_spine)
                   : fitsWithUplinks(divideUp(unitsPerPod(4), unitsUnderSpine()), m_core);
    }

    void checkParts() const
    {
        if (m_system.adapterGbps == 0)
            refuse("{} has no network adapters, so it cannot join a fat tree", m_system.name);
        if (m_recipe.dualHomed && (m_recipe.planes > 1 || m_railOnly))
            refuse("dual-homing splits each adapter within one fabric, so it goes with neither planes nor rail-only");
        if (m_recipe.railSpines && (m_recipe.topology != Topology::Rail || m_recipe.dualHomed))
            refuse("spines for each rail need the rail topology, without dual-homing");
        if (m_system.adapterGbps % m_recipe.planes != 0)
            refuse("a {} adapter does not split into {} equal planes", formatSpeed(m_system.adapterGbps),
                   m_recipe.planes);
        for (const SwitchPart* part : {&m_leaf, &m_spine, &m_core}) {
            if (part->switchesCircuits)
                refuse("{} only turns mirrors; it serves a torus, not a fat tree", part->name);
            if (ports(*part) < 2)
                refuse(
                    "the ports of a {} run at {} at most, and the links are {}; choose a faster switch or more planes",
                    part->name, formatSpeed(part->fastestPortGbps), formatSpeed(m_gbps));
            if (part->protocol != m_leaf.protocol)
                refuse("{} speaks {} and {} speaks {}; choose switches of one protocol", m_leaf.name,
                       titleOf(m_leaf.protocol), part->name, titleOf(part->protocol));
        }
        if (m_recipe.leafDownlinks > ports(m_leaf))
            refuse("a {} has {} ports of {}, too few for {} downlinks", m_leaf.name, ports(m_leaf), formatSpeed(m_gbps),
                   m_recipe.leafDownlinks);
    }

    /// The most servers that fit a rack beside the `leavesFor(servers)` leaves that they need there.
    template <class LeavesFor>
    int serversBeside(LeavesFor leavesFor) const
    {
        const RackShare rack = emptyRack(m_plan.rackPowerW);
        int servers = serversThatFit(m_system, rack, m_catalog);
        while (m_plan.leafPlacement != LeafPlacement::End &&
               serversThatFit(m_system, rack - shareOf(m_leaf, m_catalog) * leavesFor(servers), m_catalog) < servers)
            --servers;
        return servers;
    }

    void sizeUnit()
    {
        m_downlinks = m_recipe.leafDownlinks > 0 ? m_recipe.leafDownlinks : ports(m_leaf) / 2;
        if (m_recipe.topology != Topology::TopOfRack) {
            m_unitServers = m_downlinks;
            m_unitLeaves = m_railOnly ? 1 : m_rails;
            return;
        }
        const int leafServers = m_downlinks / m_rails;
        if (leafServers == 0)
            refuse("a top-of-rack leaf needs {} downlinks for one server, and has {}", m_rails, m_downlinks);
        m_downlinks = leafServers * m_rails;
        if (m_plan.leafPlacement == LeafPlacement::End) {
            m_unitLeaves = m_rails;
            m_unitServers = leafServers * m_rails;
            return;
        }
        const int rackServers =
            serversBeside([&](int servers) { return divideUp(servers, leafServers) * m_copies * m_homes; });
        if (m_system.serversPerSystem > 1 && leafServers < rackServers) {
            m_unitServers = rackServers;
            m_unitLeaves = divideUp(rackServers, leafServers);
        } else {
            m_unitServers = m_recipe.leafDownlinks > 0 ? leafServers : std::min(leafServers, rackServers);
            m_unitLeaves = 1;
        }
        if (m_recipe.leafDownlinks == 0)
            m_downlinks = divideUp(m_unitServers, m_unitLeaves) * m_rails;
    }

    void addTier(Role role, const SwitchPart& part, Scope scope, int count, Pattern pattern, int uplinksBelow)
    {
        const Role below = static_cast<Role>(indexOf(role) - 1);
        m_plan.switches.push_back({.part = part.id, .role = role, .scope = scope, .count = count * m_copies});
        m_plan.layers.push_back(
            {.from = below,
             .to = role,
             .scope = scope,
             .pattern = pattern,
             .gbps = m_gbps,
             .uplinks = uplinksBelow,
             .planes = role == Role::Leaf ? m_recipe.planes * m_homes : 1,
             .railsApart = m_railOnly ? role != Role::Leaf : m_recipe.railSpines && role == Role::Spine,
             .joinsPlanes = m_recipe.dualHomed && role == Role::Spine,
             .media = m_recipe.media});
        m_plan.layers.back().name = usualLayerName(m_plan.layers.back());
    }

    void addLeaves(int serversPerUnit, int leaves)
    {
        const bool inOrder = m_recipe.topology == Topology::TopOfRack;
        m_plan.serversPerUnit = serversPerUnit;
        m_plan.serversPerRack =
            serversBeside([&](int servers) { return divideUp(leaves * m_copies, divideUp(serversPerUnit, servers)); });
        const bool oneRack = m_plan.leafPlacement != LeafPlacement::End && serversPerUnit <= m_plan.serversPerRack;
        m_plan.racksStraddleUnits = serversPerUnit < m_servers && serversPerUnit % m_system.serversPerSystem != 0;
        addTier(Role::Leaf, m_leaf, oneRack ? Scope::Rack : Scope::Unit, leaves,
                inOrder ? Pattern::InOrder : Pattern::Rail, 0);
        if (m_plan.racksStraddleUnits)
            m_plan.layers.back().scope = Scope::Campus;
    }

    void planOneTier()
    {
        const RackShare besideLeaves = emptyRack(m_plan.rackPowerW) - shareOf(m_leaf, m_catalog) * m_copies;
        const int wholeServers = divideUp(m_servers, m_system.serversPerSystem) * m_system.serversPerSystem;
        if (m_recipe.leafPlacement == LeafPlacement::Auto &&
            howManyFit(shareOf(m_system, m_catalog), besideLeaves) >= wholeServers)
            m_plan.leafPlacement = LeafPlacement::Top;
        addLeaves(m_servers, 1);
    }

    /// Each rail of a pod gets the fewest spines that leave ports for their uplinks. Spine i of every rail goes to core
    /// group i.
    void planRailSpines(int tiers, int leafUplinks)
    {
        m_plan.unitsPerPod = std::min(unitsPerPod(3), units());
        const int spines =
            fewestDividing(leafUplinks, [&](int each) { return fitsWithUplinks(each * m_plan.unitsPerPod, m_spine); });
        addTier(Role::Spine, m_spine, Scope::Pod, spines * m_rails, Pattern::FullMesh, leafUplinks);
        if (tiers == 2)
            return;
        const int uplinks = thinned(m_plan.unitsPerPod * leafUplinks / spines);
        const int inStripe = divideUp(units(), m_plan.unitsPerPod) * m_rails;
        addTier(Role::Core, m_core, Scope::Campus,
                spines * fewestDividing(uplinks, [&](int each) { return each * inStripe <= ports(m_core); }),
                Pattern::Striped, uplinks);
    }

    void planTiers(int tiers)
    {
        const int leafUplinks = tiers == 2 ? thinned(m_downlinks) : m_downlinks;
        if (m_downlinks + leafUplinks > ports(m_leaf))
            refuse("a leaf with {} downlinks needs {} uplinks, and a {} has {} ports in all", m_downlinks, leafUplinks,
                   m_leaf.name, ports(m_leaf));
        addLeaves(m_unitServers, m_unitLeaves);
        m_plan.layers.back().downlinks = m_downlinks;
        if (m_recipe.topology == Topology::TopOfRack && m_copies * m_homes == 1)
            m_plan.switches.back().serversEach = m_downlinks / m_rails;

        if (m_recipe.railSpines)
            return planRailSpines(tiers, leafUplinks);
        if (tiers == 2) {
            const int spines =
                fewestDividing(leafUplinks, [&](int each) { return each * units() * m_unitLeaves <= ports(m_spine); });
            addTier(Role::Spine, m_spine, Scope::Campus, spines, Pattern::FullMesh, leafUplinks);
            return;
        }
        m_plan.unitsPerPod = std::min(unitsPerPod(tiers), units());
        const int pods = divideUp(units(), m_plan.unitsPerPod);
        const auto topPerStripe = [&](int uplinks) {
            return fewestDividing(uplinks, [&](int each) { return each * pods <= ports(m_core); });
        };
        if (tiers == 3) {
            const int spineUplinks = thinned(m_plan.unitsPerPod * m_unitLeaves);
            addTier(Role::Spine, m_spine, Scope::Pod, leafUplinks, Pattern::FullMesh, leafUplinks);
            addTier(Role::Core, m_core, Scope::Campus, leafUplinks * topPerStripe(spineUplinks), Pattern::Striped,
                    spineUplinks);
            return;
        }
        m_plan.unitsPerBlock = std::min(unitsUnderSpine(), m_plan.unitsPerPod);
        const int blocks = divideUp(m_plan.unitsPerPod, m_plan.unitsPerBlock);
        const int spineUplinks = m_plan.unitsPerBlock * m_unitLeaves;
        const int coresPerStripe =
            fewestDividing(spineUplinks, [&](int each) { return fitsWithUplinks(each * blocks, m_core); });
        const int cores = leafUplinks * coresPerStripe;
        const int coreUplinks = thinned(blocks * spineUplinks / coresPerStripe);
        // Thin stripes share a switch, where one has the ports for several.
        const int superCores =
            topPerStripe(coreUplinks) > 1
                ? cores * topPerStripe(coreUplinks)
                : fewestDividing(cores, [&](int stripes) { return stripes * coreUplinks * pods <= ports(m_core); });
        addTier(Role::Spine, m_spine, Scope::Block, leafUplinks, Pattern::FullMesh, leafUplinks);
        addTier(Role::Core, m_core, Scope::Pod, cores, Pattern::Striped, spineUplinks);
        addTier(Role::SuperCore, m_core, Scope::Campus, superCores, Pattern::Striped, coreUplinks);
    }

    const Recipe& m_recipe;
    const Catalog& m_catalog;
    const SystemPart& m_system;
    const SwitchPart& m_leaf;
    const SwitchPart& m_spine;
    const SwitchPart& m_core;
    int m_homes; ///< Leaves of one fabric that each adapter goes to.
    int m_gbps;
    int m_rails;
    bool m_railOnly;
    int m_copies;
    int m_servers;
    int m_downlinks = 0;
    int m_unitServers = 0;
    int m_unitLeaves = 0;
    FabricPlan m_plan;
};

/// The switches of the catalog that would hold the recipe's GPUs in so many tiers.
std::vector<std::string> switchesThatFit(Recipe recipe, const Catalog& catalog, int tiers)
{
    std::vector<std::string> ids;
    recipe.spineSwitch = recipe.coreSwitch = {};
    for (const SwitchPart& part : catalog.switches) {
        recipe.leafSwitch = part.id;
        try {
            if (const FatTree tree(recipe, catalog); tree.capacity(tiers) >= recipe.gpus)
                ids.push_back(fmt::format("{} ({} ports)", part.id, tree.leafPorts()));
        } catch (const InputError&) {
            continue; // Too slow or too small for this system: not one to offer.
        }
    }
    return ids;
}

} // namespace

FabricPlan planLeaves(const Recipe& recipe, const Catalog& catalog)
{
    return FatTree(recipe, catalog).leavesOnly();
}

FabricPlan planFatTree(const Recipe& recipe, const Catalog& catalog)
{
    FatTree tree(recipe, catalog);
    const int fewest = tree.fewestTiers();
    const int tiers = recipe.tiers > 0 ? recipe.tiers : fewest > 0 ? fewest : mostTiers;
    tree.requirePodFits(tiers);
    if (tree.capacity(tiers) >= recipe.gpus)
        return tree.plan(tiers);

    std::vector<std::string> remedies;
    if (fewest > tiers)
        remedies.push_back(counted(fewest, "tier"));
    if (const std::vector<std::string> larger = switchesThatFit(recipe, catalog, tiers); !larger.empty())
        remedies.push_back("a larger switch: " + listed(larger, "or"));
    refuse("{} of {}-port switches {} at {} GPUs, and {} were asked for. What would fit: {}", counted(tiers, "tier"),
           tree.leafPorts(), tiers == 1 ? "ends" : "end", formatCount(tree.capacity(tiers)), formatCount(recipe.gpus),
           remedies.empty() ? "fewer GPUs, or more planes of slower links"
                            : fmt::format("{}", fmt::join(remedies, ", or ")));
}

} // namespace fabricscape
