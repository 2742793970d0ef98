#include "model/bill/order.h"
#include "model/exchange/price_list.h"
#include "model/fabric/wiring_comparison.h"
#include "model/handover/dxf_writer.h"
#include "model/handover/schedule_files.h"
#include "tests/model/fixtures.h"

namespace fabricscape {
namespace {

const std::array<Recipe, 6> handedOverRecipes{{
    {.gpus = 1024, .halls = 2, .buildPhases = 2},
    {.gpus = 512,
     .leafSwitch = "sn5600",
     .planes = 2,
     .patchPanels = 3,
     .otherNetworks = {Network::Storage, Network::Management}},
    {.gpus = 256, .topology = Topology::TopOfRack},
    {.gpus = 512, .patchPanels = 1},
    {.gpus = 576, .system = "gb200-nvl72", .buildPhases = 2, .scaleUpGpus = 288},
    {.gpus = 128, .system = "tpu-v4"},
}};

std::vector<ScheduleRow> rowsOf(const HandOverScope& scope, ScheduleSplit split = ScheduleSplit::None)
{
    const CableSchedule schedule(scope, split);
    std::vector<ScheduleRow> rows;
    for (std::size_t part = 0; part < schedule.partCount(); ++part)
        schedule.forEachRow(part, [&](const ScheduleRow& row) { rows.push_back(row); });
    return rows;
}

std::string scheduleCsvOf(const Cluster& cluster)
{
    std::string text;
    writeScheduleCsv(CableSchedule(HandOverScope::of(cluster), ScheduleSplit::None),
                     [&](std::string_view piece) { text += piece; });
    return text;
}

TEST(HandOver, TheScheduleUsesUpExactlyTheCablesOfTheOrder)
{
    for (const Recipe& recipe : handedOverRecipes) {
        SCOPED_TRACE(&recipe - handedOverRecipes.data());
        const Cluster cluster = clusterOf(recipe);
        std::map<std::tuple<std::string, double, int>, double> ordered;
        for (const OrderLine& line : orderOf(cluster))
            if (line.lengthM > 0 && !line.isSpare)
                ordered[{line.part, line.lengthM, line.buildPhase}] += line.count;
        std::map<std::tuple<std::string, double, int>, double> scheduled;
        std::set<std::string> labels;
        for (const ScheduleRow& row : rowsOf(HandOverScope::of(cluster), ScheduleSplit::Row)) {
            EXPECT_TRUE(labels.insert(row.label).second) << row.label;
            if (!row.item.empty())
                ++scheduled[{row.item, row.lengthM, row.buildPhase}];
        }
        // The copper inside a torus rack is bought, but comes fitted.
        if (recipe.system == "tpu-v4")
            std::erase_if(ordered,
                          [&](const auto& line) { return catalog().findMedium(std::get<0>(line.first)).valid(); });
        EXPECT_EQ(scheduled, ordered);
    }
}

TEST(HandOver, TheScheduleReadsBackIntoTheWiringCheckWithNothingAmiss)
{
    for (const Recipe& recipe : std::span(handedOverRecipes).first(5)) {
        SCOPED_TRACE(&recipe - handedOverRecipes.data());
        Design design = buildDesign(recipe, catalog());
        design.naming = {"{hall}/{row:2}-{position:2}", "{from-rack} U{from-u} P{from-port}"};
        const Cluster cluster = buildCluster(design);
        const Cluster read = importedFrom(scheduleCsvOf(cluster), {.keepsStrayCables = true});
        EXPECT_EQ(read.fabric.links.size(), cluster.fabric.links.size());
        EXPECT_EQ(compareWiring(cluster.fabric, read.fabric).size(), 0);
    }
}

TEST(HandOver, ALinkBetweenBuildingsIsAnUnbrokenChainThatIsLongEnough)
{
    const Cluster cluster = clusterOf(handedOverRecipes[0]);
    const SiteNames names(cluster.fabric);
    std::map<std::string, std::vector<ScheduleRow>> byLink;
    std::set<std::string> takenPorts;
    for (const ScheduleRow& row : rowsOf(HandOverScope::of(cluster))) {
        byLink[row.link].push_back(row);
        for (const CableEnd& end : row.ends)
            EXPECT_TRUE(takenPorts.insert(end.device + ":" + end.port).second);
    }
    int chains = 0;
    for (const LinkId id : cluster.fabric.links.ids()) {
        const std::vector<ScheduleRow>& rows = byLink.at(names.label(id));
        if (rows.size() == 1)
            continue;
        ++chains;
        ASSERT_EQ(rows.size(), 3);
        EXPECT_THAT(rows[1].piece, testing::MatchesRegex("trunk-[0-9]+ strands [0-9]+ to [0-9]+"));
        EXPECT_THAT(rows[1].route, HasSubstr("duct-"));
        EXPECT_EQ(rows[0].ends[1].device, rows[1].ends[0].device);
        EXPECT_EQ(rows[1].ends[1].device, rows[2].ends[0].device);
        EXPECT_NE(rows[0].ends[0].building, rows[2].ends[1].building);
        EXPECT_GE(rows[0].lengthM + rows[1].lengthM + rows[2].lengthM, cluster.cabling.routeM(id));
    }
    EXPECT_GT(chains, 0);
}

TEST(HandOver, ALinkOfTwoCordsThroughPanelsReadsBackAsOne)
{
    const Cluster cluster = clusterOf({.gpus = 576, .system = "gb300-nvl72", .leafSwitch = "sn5600", .halls = 2});
    ASSERT_TRUE(std::ranges::any_of(rowsOf(HandOverScope::of(cluster)),
                                    [](const ScheduleRow& row) { return row.label.ends_with("/2.2"); }));
    EXPECT_THAT(compareWiring(cluster.fabric, importedFrom(scheduleCsvOf(cluster), {.keepsStrayCables = true}).fabric),
                IsEmpty());
}

TEST(HandOver, ThePhasesShareOutTheRows)
{
    const Cluster cluster = clusterOf(handedOverRecipes[0]);
    const std::size_t first = rowsOf(HandOverScope::of(cluster, 1)).size();
    EXPECT_GT(first, 0);
    EXPECT_EQ(first + rowsOf(HandOverScope::of(cluster, 2)).size(), rowsOf(HandOverScope::of(cluster)).size());
}

TEST(HandOver, APortIsAlsoGivenAsItsFaceplateHasIt)
{
    // A QM9700 has 32 cages of two ports, so port 33 is the first in cage 17.
    std::set<std::string> faceplates;
    for (const ScheduleRow& row : rowsOf(HandOverScope::of(clusterOf({.gpus = 512}))))
        if (row.ends[0].port == "33")
            faceplates.insert(row.ends[0].faceplate);
    EXPECT_THAT(faceplates, ElementsAre("cage 17 port 1"));
}

TEST(HandOver, ACageTakesThePlugOfOneCable)
{
    // A DGX H100's cage has two rails, and a leaf's cage two servers, so copper forced between them is crossed.
    Design design = buildDesign({.gpus = 512}, catalog());
    design.linkChanges.push_back({.link = "R1-server1:1", .medium = "active-copper", .lengthM = 2});
    std::map<std::string, std::set<std::string>> cablesByCage;
    for (const ScheduleRow& row : rowsOf(HandOverScope::of(buildCluster(design))))
        for (const CableEnd& end : row.ends)
            if (isCopper(row.medium))
                cablesByCage[end.device + end.faceplate.substr(0, end.faceplate.find(" port"))].insert(
                    row.piece.starts_with("leg of ") ? row.piece.substr(7) : row.label);
    EXPECT_FALSE(cablesByCage.empty());
    EXPECT_THAT(cablesByCage, testing::Each(testing::Pair(testing::_, testing::SizeIs(1))));
}

TEST(HandOver, APatternThatRepeatsANameIsRefused)
{
    const Cluster cluster = clusterOf({.gpus = 256});
    const auto refusalFor = [&](const Naming& naming) {
        return refusalOf([&] { SiteNames(cluster.fabric, naming).requireDistinctLabels(); });
    };
    EXPECT_THAT(refusalFor({"{hall}"}), HasSubstr("names both"));
    EXPECT_THAT(refusalFor({"", "{from-rack}"}), HasSubstr("labels both"));
    EXPECT_THAT(refusalFor({"{floor}"}), HasSubstr("position"));
    EXPECT_THAT(refusalFor({"{rack"}), HasSubstr("not closed"));
    EXPECT_EQ(SiteNames(cluster.fabric, {"B{Hall Number}-{rack:3}"}).rack(RackId(1)), "B1-002");
}

TEST(HandOver, TheOrderPricesACordByItsLengthAndTakesPartNumbersFromThePriceList)
{
    Design design = buildDesign({.gpus = 256}, catalog());
    applyPriceList(design.parts,
                   "Part;Length (m);Price;P/N\ncord-multimode-mpo;;40;MM-{length}\ncord-multimode-mpo;10;;TEN\n"
                   "qm9700;;;MQM9700-NS2F\n");
    std::set<std::string> numbers;
    for (const OrderLine& line : orderOf(buildCluster(design))) {
        numbers.insert(line.partNumber);
        if (line.catalogPart == "cord-multimode-mpo") {
            EXPECT_EQ(line.unitCostUsd, 40 + 2.5 * line.lengthM);
            EXPECT_EQ(line.partNumber, line.lengthM == 10 ? "TEN" : fmt::format("MM-{}", line.lengthM));
        }
    }
    EXPECT_THAT(numbers, testing::IsSupersetOf({"TEN", "MQM9700-NS2F"}));
}

TEST(HandOver, TheDrawingHasEveryRackAsAClosedOutlineAndKeepsTextAsText)
{
    Design design = buildDesign(handedOverRecipes[0], catalog());
    design.halls[0].name = "Saal ü\n0\nEOF %%d";
    const Cluster cluster = buildCluster(design);
    std::string text;
    writeDxf(drawSite(HandOverScope::of(cluster, 1)), [&](std::string_view piece) { text += piece; });
    EXPECT_THAT(text, HasSubstr("\nSaal \\U+00FC 0 EOF \\U+0025\\U+0025d\n"));

    std::size_t outlines = 0;
    for (std::size_t at = text.find("LWPOLYLINE"); at != std::string::npos; at = text.find("LWPOLYLINE", at + 1))
        outlines += text.find("\n  8\nRACKS\n", at) < text.find("\n 90\n4\n 70\n1\n", at) ? 1 : 0;
    EXPECT_EQ(outlines, std::ranges::count(cluster.fabric.racks, 1, &Rack::buildPhase));
}

} // namespace
} // namespace fabricscape
