#include "model/base/quantity.h"
#include "model/base/random.h"
#include "model/bill/plant_supply.h"
#include "model/design/design_file.h"
#include "model/edit/add_switches.h"
#include "model/edit/rack_edits.h"
#include "model/edit/site_edits.h"
#include "model/reliability/failures.h"
#include "tests/model/options/option_fixtures.h"
#include "tests/model/site/rack_list.h"

namespace fabricscape {
namespace {

const Recipe twoPlanesOfGb300{.gpus = limits::gpus,
                              .system = "gb300-nvl72",
                              .planes = 2,
                              .protocol = FabricProtocol::SpectrumX,
                              .siting = Siting::AsManyAsFit};

Design siteOf(const Buildings& buildings)
{
    Design site{.parts = catalog().withoutDevices()};
    addBuildings(site, buildings);
    return site;
}

/// Four halls with columns, of about 4,400 GB300s each.
Design fourSmallBuildings()
{
    return siteOf({.count = 4, .size = {60, 36}, .powerLimitW = 10e6, .columns = {{9, 9}}});
}

Recipe asking(int gpus, Recipe recipe = twoPlanesOfGb300)
{
    recipe.gpus = gpus;
    recipe.siting = Siting::GivenHalls;
    return recipe;
}

/// Halls of any size and place, which may share a wall, with columns, keep-outs and doors.
Design randomSite(Random& random)
{
    Design site{.parts = catalog().withoutDevices()};
    Point corner{random.between(-50, 50) * 1.37, random.between(-50, 50) * 0.73};
    for (int halls = random.between(1, 4); halls > 0; --halls) {
        const Point size{random.between(90, 600) / 10.0, random.between(90, 450) / 10.0};
        site.halls.push_back(
            {hallNameAt(site.halls.size()), Box{0, 0, size.xM, size.yM}.moved(corner), random.between(20, 90) * 1e5});
        if (random.below(3) > 0)
            setColumnGrid(site, HallId(site.halls.size() - 1),
                          {{random.between(35, 120) / 10.0, random.between(35, 120) / 10.0}});
        for (int areas = random.between(0, 2); areas > 0; --areas)
            site.halls.back().keepOuts.push_back({{random.fraction() * size.xM, random.fraction() * size.yM,
                                                   1.0 * random.between(1, 9), 1.0 * random.between(1, 9)}});
        const double streetM = random.below(4) == 0 ? 0 : random.between(3, 60);
        const Box& walls = site.halls.back().bounds;
        corner = random.below(2) == 0 ? Point{walls.rightM() + streetM, walls.yM + random.between(0, 20)}
                                      : Point{walls.xM + random.between(0, 20), walls.bottomM() + streetM};
    }
    numberKeepOuts(site);
    return site;
}

Recipe randomSiteRecipe(Random& random)
{
    const std::array systems{"gb300-nvl72", "gb200-nvl72", "dgx-h100", "dgx-b300", "trn2-ultraserver", "esun-144"};
    Recipe recipe{.gpus = limits::gpus, .system = systems[random.below(systems.size())], .siting = Siting::AsManyAsFit};
    recipe.topology = random.below(4) == 0 ? Topology::TopOfRack : Topology::Rail;
    recipe.planes = catalog().system(recipe.system).adapterGbps >= 400 ? random.between(1, 2) : 1;
    recipe.oversubscription = random.between(1, 3);
    recipe.protocol = random.below(2) == 0 ? FabricProtocol::SpectrumX : FabricProtocol::Auto;
    recipe.coolingRedundancy = static_cast<Redundancy>(random.below(3));
    recipe.powerRedundancy = static_cast<Redundancy>(random.below(3));
    if (random.below(4) == 0 && catalog().system(recipe.system).managementPorts > 0)
        recipe.otherNetworks = {Network::Management};
    return recipe;
}

/// FABRICSCAPE_ROUNDS asks for a longer search than the usual one.
int siteRounds()
{
    const char* asked = std::getenv("FABRICSCAPE_ROUNDS");
    return (asked ? std::stoi(asked) : 500) / 10;
}

std::vector<GpuId> cutOffBy(const Design& design, std::vector<std::string> names, double remaining = 0)
{
    return snapshotOf(design, CollectiveWorkload(), {{std::move(names), remaining}}).impact->traffic->cutOff;
}

} // namespace

TEST(Sites, SeededSitesAreBuildableByTheirRackListsAlone)
{
    std::map<SiteLimit, int> limitsSeen;
    for (int seed = 0; seed < siteRounds(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Design site = randomSite(random);
        const Recipe recipe = randomSiteRecipe(random);
        FilledSite most;
        if (const std::string refusal = refusalOf([&] { most = fillSite(site, recipe, catalog()); });
            most.mostGpus == 0) {
            EXPECT_THAT(refusal, HasSubstr("no hall has the clear floor"));
            continue;
        }
        ++limitsSeen[most.limitedBy];
        const Cluster full = buildCluster(most.design);
        EXPECT_THAT(messagesOf(full), IsEmpty());
        EXPECT_EQ(full.bill.gpus, most.mostGpus);
        EXPECT_GE(expectBuildable(full), most.limitedBy == SiteLimit::Power ? 0.9 : 0);
        EXPECT_THAT(refusalOf([&] { fillSite(site, asking(most.mostGpus + 1, recipe), catalog()); }),
                    HasSubstr("What would fit"));

        const int perServer = catalog().system(recipe.system).gpusPerServer;
        const int gpus = random.between(1, most.mostGpus / perServer) * perServer;
        const Cluster part = buildCluster(fillSite(site, asking(gpus, recipe), catalog()).design);
        EXPECT_THAT(messagesOf(part), IsEmpty());
        EXPECT_EQ(part.bill.gpus, gpus);
        expectBuildable(part);
    }
    EXPECT_GT(limitsSeen[SiteLimit::Power], 0);
    EXPECT_GT(limitsSeen[SiteLimit::Floor], 0);
}

TEST(Sites, InventedHallsKeepTheSameRules)
{
    for (int seed = 0; seed < siteRounds() / 2; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Recipe recipe = randomSiteRecipe(random);
        recipe.gpus = random.between(1, 6000);
        recipe.hallPowerW = random.between(2, 12) * 1e6;
        expectBuildable(clusterOf(recipe));
    }
}

TEST(Sites, SaysWhatEndsFirstAndWhatWouldFit)
{
    const Design site = fourSmallBuildings();
    const FilledSite most = fillSite(site, twoPlanesOfGb300, catalog());
    EXPECT_EQ(most.limitedBy, SiteLimit::Power);
    EXPECT_THAT(refusalOf([&] { fillSite(site, asking(36'000), catalog()); }),
                testing::AllOf(HasSubstr("power ends first"), HasSubstr(formatCount(most.mostGpus))));

    // Two tiers of 64-port switches end at 64² / 2 GPUs.
    const FilledSite twoTiers =
        fillSite(site, {.gpus = limits::gpus, .tiers = 2, .siting = Siting::AsManyAsFit}, catalog());
    EXPECT_EQ(twoTiers.limitedBy, SiteLimit::Network);
    EXPECT_EQ(twoTiers.mostGpus, 2048);
    EXPECT_EQ(fillSite(siteOf({.size = {30, 20}}), twoPlanesOfGb300, catalog()).limitedBy, SiteLimit::Floor);
    EXPECT_THAT(refusalOf([] { fillSite(siteOf({.floorLoadPa = 12'000}), twoPlanesOfGb300, catalog()); }),
                HasSubstr("bears 12 kPa"));
}

TEST(Sites, NothingIsBuiltOutsideTheWallsOfAnLOrAU)
{
    for (int seed = 0; seed < siteRounds(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Point size{1.0 * random.between(40, 70), 1.0 * random.between(30, 60)};
        Design site = siteOf({.count = 1, .size = size, .powerLimitW = 1e6 * random.between(3, 12)});
        // The notch is at the start, the middle or the end of the south wall or the east wall.
        const Point notch{size.xM * random.between(3, 5) / 10, size.yM * random.between(3, 5) / 10};
        const double along = random.between(0, 2) / 2.0;
        const Point room = size - notch;
        const Point corner = random.below(2) == 0 ? Point{along * room.xM, room.yM} : Point{room.xM, along * room.yM};
        site.halls[0].keepOuts = {{{corner.xM, corner.yM, notch.xM, notch.yM}, KeepOutKind::Outdoors, 1}};
        const Box outdoors = site.halls[0].placeOf(site.halls[0].keepOuts[0]);

        const Cluster cluster = buildCluster(fillSite(site, randomSiteRecipe(random), catalog()).design);
        EXPECT_THAT(messagesOf(cluster), IsEmpty());
        for (const TrayLine& line : cluster.cabling.trays.lines)
            EXPECT_FALSE(outdoors.grown(0.1).overlaps(Box::between(line.pointAt(line.fromMm), line.pointAt(line.toMm))))
                << line.name;
        for (const PlantUnit& unit : cluster.design().plant)
            EXPECT_FALSE(outdoors.grown(0.7).overlaps(unit.bounds)) << unit.name();
    }
}

TEST(Sites, NoCrossTrayPassesThroughAColumn)
{
    for (int seed = 0; seed < siteRounds(); ++seed) {
        Random random(seed);
        const Design site = siteOf({.count = 1,
                                    .size = {1.0 * random.between(50, 70), 1.0 * random.between(30, 50)},
                                    .powerLimitW = 1e6 * random.between(4, 12),
                                    .columns = {{1.0 * random.between(8, 14), 1.0 * random.between(8, 14)}}});
        const Cluster cluster = buildCluster(fillSite(site, randomSiteRecipe(random), catalog()).design);
        const Hall& hall = cluster.design().halls.front();
        for (const Tray& tray : cluster.design().trays) {
            const Box course = Box::between(tray.from, tray.to);
            EXPECT_TRUE(std::ranges::none_of(
                hall.keepOuts, [&](const KeepOut& column) { return hall.placeOf(column).overlaps(course); }))
                << seed << " " << tray.name;
        }
    }
}

TEST(Sites, HallsThatNothingReachesStayEmpty)
{
    Design site = siteOf({.count = 3, .size = {30, 30}, .powerLimitW = 1e6});
    site.halls.back().bounds.xM = 5000;
    const FilledSite filled = fillSite(site, {.gpus = limits::gpus, .siting = Siting::AsManyAsFit}, catalog());
    const Cluster cluster = buildCluster(filled.design);
    EXPECT_EQ(filled.limitedBy, SiteLimit::Network);
    EXPECT_THAT(messagesOf(cluster), IsEmpty());
    EXPECT_GT(cluster.bill.byHall[1].powerW, 0);
    EXPECT_EQ(cluster.bill.byHall[2].powerW, 0);
}

TEST(Sites, PodsStayInOneBuildingAndItsLossStopsNoOther)
{
    const Design design = fillSite(fourSmallBuildings(), twoPlanesOfGb300, catalog()).design;
    const Cluster cluster = buildCluster(design);
    std::map<int, std::set<HallId>> hallsOfPod;
    for (const Rack& rack : cluster.fabric.racks)
        hallsOfPod[rack.groups.pod].insert(rack.hall);
    EXPECT_EQ(hallsOfPod.extract(0).mapped().size(), 4) << "the cores are spread";
    EXPECT_THAT(hallsOfPod, testing::Each(testing::Pair(testing::_, testing::SizeIs(1))));

    for (std::size_t hall = 0; hall < design.halls.size(); ++hall) {
        const auto isInHall = [&](const Gpu& gpu) { return cluster.fabric.rackOf(gpu.server).hall == HallId(hall); };
        EXPECT_EQ(cutOffBy(design, {"hall:" + design.halls[hall].name}).size(),
                  std::ranges::count_if(cluster.fabric.gpus, isInHall));
    }
}

TEST(Sites, NoCutOfADuctOrCrossTrayTakesBothPlanes)
{
    Design touching = siteOf({.count = 3, .size = {40, 30}, .powerLimitW = 2e6, .streetM = 0});
    for (const Design& site : {fourSmallBuildings(), touching}) {
        const Cluster cluster = buildCluster(fillSite(site, twoPlanesOfGb300, catalog()).design);
        std::set<int> planesInDucts;
        for (const Tray& tray : cluster.design().trays) {
            std::set<int> planes;
            for (const LinkId link : linksOf(cluster, findTarget(cluster, tray.name).value()))
                planes.insert(cluster.fabric.links[link].plane);
            EXPECT_LE(planes.size(), 1) << tray.name;
            if (tray.kind == TrayKind::Duct)
                planesInDucts.merge(planes);
        }
        EXPECT_THAT(planesInDucts, ElementsAre(0, 1));
        EXPECT_THAT(cutOffBy(cluster.design(), {"duct-1"}), IsEmpty());
    }
}

TEST(Sites, OnePlaneTakesNoShortCutThroughAnotherBuilding)
{
    const Cluster cluster = clusterOf({.gpus = 4096, .hallPowerW = 0.8e6});
    ASSERT_GE(cluster.design().halls.size(), 6);
    const TrayNetwork& trays = cluster.cabling.trays;
    for (const BundleId id : cluster.cabling.bundles.ids()) {
        const Bundle& bundle = cluster.cabling.bundles[id];
        for (const Leg& leg : cluster.cabling.legsOf(id))
            ASSERT_THAT(
                hallAt(cluster.design(), trays.pointOf(leg.to)),
                testing::AnyOf(HallId(), cluster.fabric.racks[bundle.a].hall, cluster.fabric.racks[bundle.b].hall));
    }
}

TEST(Sites, AnOptionKeepsTheBuildings)
{
    const Design design = fillSite(fourSmallBuildings(), twoPlanesOfGb300, catalog()).design;
    EXPECT_TRUE(questionAbout(readDesign(writeDesign(design), {})).basis.isPlain);
    const Design varied = designWith(design, {{"oversubscription", "3"}});
    EXPECT_EQ(varied.halls, design.halls);
    EXPECT_THAT(messagesOf(buildCluster(varied)), IsEmpty());
    EXPECT_THAT(refusalOf([&] {
                    designWith(design, {{"gpus", std::to_string(2 * design.recipe.gpus)}});
                }),
                HasSubstr("power ends first"));
}

// 72 racks of 142 kW put 128 kW each into liquid. A loop has at most four working units of 2 MW, which is 55 racks.
TEST(Plant, ASpareCoversOneFailureAndNoMore)
{
    Recipe recipe{.gpus = 72 * 72, .system = "gb300-nvl72"};
    const Design spared = buildDesign(recipe, catalog());
    EXPECT_EQ(countPlant(spared, PlantKind::CoolantUnit), 4 + 1 + 2 + 1);
    const auto sharingWithFirst = [&](PlantKind kind) {
        std::vector<std::string> names;
        for (const PlantUnit& unit : spared.plant)
            if (unit.kind == kind && unit.racks.front().first == 1)
                names.push_back(unit.name());
        return names;
    };
    const std::vector<std::string> loop = sharingWithFirst(PlantKind::CoolantUnit);
    ASSERT_EQ(loop.size(), 5);
    ASSERT_EQ(sharingWithFirst(PlantKind::PowerFeed).size(), 4);
    EXPECT_THAT(cutOffBy(spared, {loop[0], "feed-1"}), IsEmpty());
    // Three units take 6 MW, which is 46 racks of 129 kW with their optics.
    EXPECT_EQ(cutOffBy(spared, {loop[0], loop[1]}).size(), (55 - 46) * 72);
    EXPECT_THAT(cutOffBy(spared, {"feed-1", "feed-2"}), testing::Not(IsEmpty()));

    recipe.coolingRedundancy = Redundancy::None;
    const Design bare = buildDesign(recipe, catalog());
    EXPECT_EQ(countPlant(bare, PlantKind::CoolantUnit), 6);
    EXPECT_EQ(cutOffBy(bare, {"cdu-1"}).size(), 13 * 72);
    EXPECT_EQ(cutOffBy(bare, {"CDU 1"}, 0.5).size(), (13 - 7) * 72);
    recipe.coolingRedundancy = Redundancy::Doubled;
    EXPECT_EQ(countPlant(buildDesign(recipe, catalog()), PlantKind::CoolantUnit), 12);
}

TEST(Plant, TheBuildingIsOutsideThePurchaseAndItPower)
{
    Design design = buildDesign({.gpus = 576, .system = "gb200-nvl72"}, catalog());
    const Bill withPlant = buildCluster(design).bill;
    design.plant.clear();
    const Bill without = buildCluster(design).bill;
    EXPECT_EQ(withPlant.totals.costUsd, without.totals.costUsd);
    EXPECT_EQ(withPlant.totals.powerW, without.totals.powerW);
    EXPECT_DOUBLE_EQ(withPlant.buildingCostUsd, 12 * withPlant.totals.powerW);
}

TEST(Plant, ARowAndAPodFailWithAllTheirGpus)
{
    const Design design = buildDesign({.gpus = 4096}, catalog());
    EXPECT_EQ(cutOffBy(design, {"pod-2"}).size(), 1024);
    const Cluster cluster = buildCluster(design);
    const std::vector<ListedRack> racks = listRacks(cluster);
    // R1's row starts with it, and runs on while the racks touch.
    std::size_t gpuRacks = 0;
    for (std::size_t rack = 0;
         rack == 0 || std::abs(racks[rack].sidesM[0] - racks[rack - 1].sidesM[2]) < listToleranceM; ++rack)
        gpuRacks += racks[rack].kind == "gpu" ? 1 : 0;
    EXPECT_EQ(cutOffBy(design, {"row-R2"}).size(), gpuRacks * 32);
}

TEST(DrawnFloor, AddedSwitchesAndPlantKeepTheRules)
{
    for (int seed = 0; seed < siteRounds() / 4; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Design design = siteOf({.count = 2, .size = {54, 45}});
        const bool isLiquid = random.below(2) == 0;
        design.parts = catalog();
        design.rackTypes =
            buildDesign({.gpus = 720, .system = isLiquid ? "gb200-nvl72" : "dgx-h100"}, catalog()).rackTypes;
        const Direction direction = random.below(3) == 0 ? Direction::South : Direction::East;
        for (const Hall& hall : std::vector(design.halls)) {
            const RackBlock block{design.rackTypes.front().name, hall.bounds.corner() + Point{3, 3}, direction,
                                  random.between(4, 26), 2 * random.between(1, 3)};
            addRacks(design, block);
        }
        addSwitches(design, {.planes = random.between(1, 2), .protocol = FabricProtocol::SpectrumX}, catalog());
        const std::size_t computeLinks = buildCluster(design).fabric.links.size();
        addOtherNetworks(design, {.otherNetworks = {Network::FrontEnd, Network::Management}}, catalog());
        const Cluster cluster = buildCluster(design);
        EXPECT_THAT(messagesOf(cluster), IsEmpty());
        EXPECT_EQ(cluster.bill.network(Network::Compute).links, computeLinks);
        EXPECT_EQ(cluster.bill.network(Network::Management).linksByTier.front(), cluster.bill.servers);
        for (const Hall& hall : design.halls) {
            std::vector<ListedRack> racks = listRacks(cluster);
            std::erase_if(racks, [&](const ListedRack& rack) { return rack.hall != hall.name; });
            EXPECT_EQ(firstFaultIn(hall, racks), "");
        }
    }
}

TEST(DrawnFloor, AGeneratedFloorTakesItsSwitchesAgain)
{
    for (const Recipe& recipe : {Recipe{.gpus = 4096}, Recipe{.gpus = 9072,
                                                       .system = "gb300-nvl72",
                                                       .planes = 2,
                                                       .hallPowerW = 10e6,
                                                       .protocol = FabricProtocol::SpectrumX}}) {
        Design design = buildDesign(recipe, catalog());
        const Bill before = buildCluster(design).bill;
        addSwitches(design, {.planes = recipe.planes, .protocol = recipe.protocol}, catalog());
        const Cluster after = buildCluster(design);
        EXPECT_THAT(messagesOf(after), IsEmpty());
        EXPECT_EQ(after.bill.network(Network::Compute).linksByTier.front(),
                  before.network(Network::Compute).linksByTier.front());
    }
}

} // namespace fabricscape
