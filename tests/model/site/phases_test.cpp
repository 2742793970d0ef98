#include "model/base/random.h"
#include "model/bill/order.h"
#include "model/design/build_phases.h"
#include "model/design/design_file.h"
#include "model/edit/phase_edits.h"
#include "model/edit/site_edits.h"
#include "model/fabric/names.h"
#include "model/handover/panel_plan.h"
#include "tests/model/fixtures.h"

namespace fabricscape {
namespace {

std::shared_ptr<const Cluster> sharedCluster(const Design& design)
{
    return std::make_shared<const Cluster>(buildCluster(design));
}

/// All that an installer would have to redo if it changed, by link.
std::map<std::string, std::string> cablesAsLaid(const Cluster& cluster)
{
    const Fabric& fabric = cluster.fabric;
    const PanelPlan panels(fabric, cluster.cabling);
    std::map<std::string, std::string> cables;
    for (const LinkId id : fabric.links.ids()) {
        const Cable& cable = cluster.cabling.cables[id];
        std::string& words = cables[linkName(fabric, id)];
        words = fmt::format("{} {} {} {}", upperEndName(fabric, id), nameOf(cable.kind), cable.routeMm, cable.boughtMm);
        for (const Leg& leg : cluster.cabling.legsOf(cable.bundle))
            words += fmt::format(" {},{}", cluster.cabling.trays.pointOf(leg.to).xM,
                                 cluster.cabling.trays.pointOf(leg.to).yM);
        if (cable.patchPanels > 1) {
            const Patch& patch = panels.patchOf(id);
            words += fmt::format(" {}:{} {}:{} {} {}", panels.panelName(patch.panels, 0), patch.firstPosition,
                                 panels.trunkName(patch.trunk), patch.firstStrand, patch.cordsMm[0], patch.cordsMm[1]);
        }
    }
    return cables;
}

void expectSoundPhases(const Design& design)
{
    const auto finished = sharedCluster(design);
    EXPECT_THAT(errorsOf(*finished), IsEmpty());
    const auto finalCables = cablesAsLaid(*finished);
    const std::vector<OrderLine> order = orderOf(*finished);
    std::int64_t gpus = 0;
    double costUsd = 0;
    for (int phase = 1; phase <= finished->lastPhase(); ++phase) {
        SCOPED_TRACE(phase);
        const auto built = clusterByPhase(finished, phase);
        EXPECT_TRUE(std::ranges::includes(finalCables, cablesAsLaid(*built)));
        EXPECT_THAT(errorsOf(*built), IsEmpty());
        EXPECT_GT(runWorkload(*built, CollectiveWorkload{.collective = Collective::AllReduce}).timeS.value_or(0), 0);

        gpus += finished->phases[phase - 1].gpus;
        costUsd += finished->phases[phase - 1].totals.costUsd;
        double orderedUsd = 0;
        for (const OrderLine& line : order)
            orderedUsd += line.buildPhase <= phase ? line.costUsd() : 0;
        EXPECT_EQ(built->bill.gpus, gpus);
        EXPECT_NEAR(built->bill.totals.costUsd, costUsd, 0.01);
        EXPECT_NEAR(orderedUsd, costUsd, 0.01);
    }
    EXPECT_EQ(gpus, finished->bill.gpus);
}

TEST(Phases, NoCableMovesEveryPhaseRunsAndTheSumsHold)
{
    Random random(22);
    const auto oneOf = [&](auto... choices) { return std::array{choices...}[random.below(sizeof...(choices))]; };
    int built = 0;
    for (int round = 0; round < 24; ++round) {
        const Recipe recipe{.gpus = static_cast<int>(oneOf(600, 1152, 2000, 2880)),
                            .system = oneOf("dgx-h100", "gb200-nvl72", "gb300-nvl72"),
                            .leafSwitch = oneOf("qm9700", "sn5600"),
                            .topology = oneOf(Topology::Rail, Topology::Rail, Topology::TopOfRack),
                            .planes = oneOf(1, 1, 2),
                            .podGpus = oneOf(0, 576),
                            .halls = oneOf(0, 2, 3),
                            .buildPhases = oneOf(2, 3, 5),
                            .patchPanels = oneOf(0, 0, 1, 2, 3),
                            .otherNetworks = {oneOf(Network::Compute, Network::Storage)}};
        SCOPED_TRACE(round);
        Design design;
        if (refusalOf([&] {
                requireSound(buildCluster(design = buildDesign({recipe}, catalog())));
            }).starts_with("not refused")) {
            expectSoundPhases(design);
            ++built;
        } else {
            Recipe atOnce = recipe;
            atOnce.buildPhases = 1;
            EXPECT_NE(refusalOf([&] { requireSound(clusterOf(atOnce)); }), "not refused");
        }
    }
    EXPECT_GE(built, 12);
}

TEST(Phases, OtherTopologiesAndLargeDomainsAreBuiltInPhasesToo)
{
    for (const Recipe& recipe :
         {Recipe{.gpus = 1024, .topology = Topology::Dragonfly, .buildPhases = 3},
          Recipe{.gpus = 512, .topology = Topology::RailOnly, .buildPhases = 2},
          Recipe{.gpus = 512, .system = "tpu-v4", .buildPhases = 3},
          Recipe{.gpus = 1152, .system = "gb200-nvl72", .buildPhases = 3, .scaleUpGpus = 288},
          Recipe{.gpus = 2048, .spineSwitch = "arista-7800r3", .buildPhases = 2, .protocol = FabricProtocol::Roce}}) {
        SCOPED_TRACE(recipe.system + " " + std::string(nameOf(recipe.topology)));
        expectSoundPhases(buildDesign(recipe, catalog()));
    }
}

Design smallCampus(int phases)
{
    Design site{.parts = catalog().withoutDevices()};
    addBuildings(site, {.count = 4, .size = {40, 24}, .powerLimitW = 3e6});
    return fillSite(site, {.gpus = 4608, .system = "gb200-nvl72", .podGpus = 576, .buildPhases = phases}, catalog())
        .design;
}

TEST(Phases, ThePlannerEndsPhasesWithBuildingsAndKeepsEachAtFullSpeed)
{
    const Design design = smallCampus(2);
    const Cluster cluster = buildCluster(design);
    EXPECT_THAT(openingPhasesOfHalls(design, cluster.fabric.racks), ElementsAre(1, 1, 2, 2));
    EXPECT_EQ(cluster.phases[0].gpus, 2304);
    EXPECT_THAT(cluster.phases[0].oversubscriptionByTier, testing::Each(testing::Le(1)));
    // Day one has every core, and half of their ports wait for the other two buildings.
    const double coresUsd =
        cluster.bill.network(Network::Compute).switchesByTier[2] * *catalog().switchPart("qm9700").costUsd;
    EXPECT_NEAR(cluster.phases[0].inAdvanceUsd, coresUsd / 2, 1);
}

TEST(Phases, CoresWaitUntilThereAreTwoPodsToJoin)
{
    const auto finished = sharedCluster(buildDesign({.gpus = 2048, .podGpus = 1024, .buildPhases = 2}, catalog()));
    ASSERT_EQ(finished->bill.network(Network::Compute).switchesByTier.size(), 3);
    EXPECT_EQ(clusterByPhase(finished, 1)->bill.network(Network::Compute).switchesByTier.size(), 2);
}

TEST(Phases, ABuildingMovedByHandTakesItsOwnSwitchesAlong)
{
    Design design = smallCampus(1);
    const auto before = cablesAsLaid(buildCluster(design));
    RackNumbers second;
    for (const Rack& rack : placeRacks(design))
        if (rack.hall == HallId(1))
            second.push_back(rack.number);
    setBuildPhase(design, second, 2);
    EXPECT_THAT(openingPhasesOfHalls(design, placeRacks(design)), ElementsAre(1, 2, 1, 1));
    EXPECT_EQ(cablesAsLaid(buildCluster(design)).size(), before.size());
    expectSoundPhases(design);
    EXPECT_TRUE(readDesign(writeDesign(design), catalog()) == design);
}

TEST(Phases, APhaseWithoutItsSwitchesIsAnErrorThatOneCommandMends)
{
    Design design = buildDesign({.gpus = 1024, .buildPhases = 2}, catalog());
    RackNumbers switches;
    for (const Rack& rack : placeRacks(design))
        if (design.rackTypes[rack.type.index()].slots.front().role != Role::Server)
            switches.push_back(rack.number);
    setBuildPhase(design, switches, 2);
    EXPECT_THAT(errorsOf(buildCluster(design)),
                ElementsAre(HasSubstr("At the end of Phase 1: No link to a leaf for 512 GPUs")));
    bringSwitchesInTime(design);
    expectSoundPhases(design);
}

TEST(Phases, MorePhasesThanRacksAreRefused)
{
    EXPECT_THAT(refusalOf([] { buildDesign({.gpus = 144, .system = "gb200-nvl72", .buildPhases = 3}, catalog()); }),
                HasSubstr("too few for 3 phases"));
}

} // namespace
} // namespace fabricscape
