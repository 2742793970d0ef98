#include "model/design/design_file.h"
#include "tests/model/fixtures.h"
#include <regex>

namespace fabricscape {
namespace {

std::string refusalOfFile(const std::string& json)
{
    return refusalOf([&] { readDesign(json, catalog()); });
}

const std::string scripted = R"({"fabricscape_format": 1,
  "rack_types": [{"name": "Pair", "slots": [{"name": "a", "part": "dgx-h100", "u": 1, "role": "server"},
                                           {"name": "top", "part": "QM9700", "u": 48, "role": "Leaf"}]}],
  "rows": [{"first_rack": 1, "racks": 2, "type": "pair", "x_m": 0, "Y_M": "1,5"}],
  "layers": [{"name": "Up", "from": "server", "to": "leaf", "scope": "rack", "pattern": "In Order", "gbps": 400}]})";

std::string scriptedWith(const std::string& old, const std::string& replacement)
{
    return std::string(scripted).replace(scripted.find(old), old.size(), replacement);
}

} // namespace

TEST(DesignFile, ComesBackWholeAndByteForByte)
{
    Design design = buildDesign({.name = "a\"b <b>é</b>\n=1+1", .gpus = 4096}, catalog());
    design.halls[0].keepOuts.push_back({{1, 2, 3, 4}, KeepOutKind::Door, 7});
    design.dimensionLines.push_back({3, {0, 0}, {4, 5}});
    design.trays.front().planes = {0b101};
    design.addedLinks.push_back({"R1-server1", "R9-leaf1:3", 200});
    design.linkChanges.push_back({"R1-server1:1", false, "multimode", 12.5});
    const std::string saved = writeDesign(design);
    EXPECT_TRUE(readDesign(saved, {}) == design);
    EXPECT_EQ(writeDesign(readDesign(saved, {})), saved);
}

TEST(DesignFile, TheSampleOfFormat1OpensWhole)
{
    const Cluster cluster = buildCluster(readDesign(sourceFile("tests/samples/format-1.fabric.json"), {}));
    EXPECT_THAT(cluster.bill.network(Network::Compute).switchesByTier, ElementsAre(8, 4));
    EXPECT_EQ(cluster.bill.network(Network::Management).linksByTier.at(0), 32);
    EXPECT_EQ(cluster.design().jobs.at(0).tensor, 8);
    EXPECT_EQ(cluster.design().collective.queuePairs, 4);
    EXPECT_EQ(cluster.design().scenes.at(0).failures.at(0).remaining, 0.5);
    EXPECT_EQ(cluster.design().scenarios.at(0).name, "Bad day");
    EXPECT_EQ(cluster.design().recipe.gpus, 256);
    EXPECT_THAT(messagesOf(cluster), IsEmpty());
}

TEST(DesignFile, TheSamplesOfFormat1LoseNoKey)
{
    // Saving adds two assumptions, two failure rates, and a number for each keep-out.
    const std::regex added(
        R"("air_cooling_limit_w": 70000, "building_usd_per_w": 12, |"scale_up_\w+_years": \d+, |"regroup_s": 30, |"number": \d+, )");
    // A baseline becomes an option, and so stands a level deeper.
    const auto withoutLayout = [](const std::string& json) {
        return std::regex_replace(json, std::regex(R"(\n *)"), "");
    };
    std::string plain = withoutLayout(sourceFile("tests/samples/format-1.fabric.json"));
    plain = replacedIn(plain, R"("baseline": 1)", R"("option": "8 GPUs of DGX H100")");
    plain = replacedIn(plain, R"("baselines": [)", R"("options": [{"name": "8 GPUs of DGX H100","design": )");
    plain = replacedIn(plain, R"(],"jobs")", R"(}],"jobs")");
    for (const auto& [name, expected] : {std::pair("tests/samples/format-1.fabric.json", plain),
                                         {"tests/samples/format-1-imported.fabric.json",
                                          withoutLayout(sourceFile("tests/samples/format-1-imported.fabric.json"))}})
        EXPECT_EQ(withoutLayout(std::regex_replace(writeDesign(readDesign(sourceFile(name), {})), added, "")),
                  replacedIn(expected, R"("fabricscape_format": 1)", R"("fabricscape_format": 2)"));
}

TEST(DesignFile, Format1LearnsItsSwitchesUsualProtocolsFromTheCatalog)
{
    const Design design = readDesign(sourceFile("tests/samples/format-1.fabric.json"), catalog());
    EXPECT_EQ(design.parts.switchPart("tomahawk5").usualProtocol, FabricProtocol::Roce);
    EXPECT_EQ(design.parts.switchPart("qm9700").slowestPortGbps, 400) << "its ports must not change";
}

TEST(DesignFile, TheSampleOfFormat2LosesNoKey)
{
    const std::string sample = sourceFile("tests/samples/format-2.fabric.json");
    EXPECT_EQ(writeDesign(readDesign(sample, {})), sample);
    EXPECT_EQ(buildCluster(readDesign(sample, {})).fabric.planes, 2);
}

TEST(DesignFile, EmbeddedPartsWinOverTheCatalog)
{
    Catalog dearer = catalog();
    dearer.systems[dearer.findSystem("dgx-h100")].costUsd = 1;
    EXPECT_EQ(readDesign(writeDesign(buildDesign({.gpus = 8}, catalog())), dearer).parts.system("dgx-h100").costUsd,
              300000);
}

TEST(DesignFile, AScriptMayLeaveOutPartsAndIgnoreCase)
{
    const Cluster cluster = buildCluster(readDesign(scripted, catalog()));
    EXPECT_EQ(cluster.fabric.links.size(), 16);
    EXPECT_EQ(cluster.fabric.racks[RackId(1)].bounds, (Box{0.6, 1.5, 0.6, 1.2}));
}

TEST(DesignFile, ARefusalNamesThePlaceAndTheCause)
{
    EXPECT_THAT(refusalOfFile(""), HasSubstr("empty"));
    EXPECT_THAT(refusalOfFile("{\n\"a\": ]"), HasSubstr("line 2"));
    EXPECT_THAT(refusalOfFile("{}"), HasSubstr("fabricscape_format: this key is missing"));
    EXPECT_THAT(refusalOfFile(R"({"fabricscape_format": 99, "wormholes": 1})"), HasSubstr("newer Fabricscape"));
    EXPECT_THAT(refusalOfFile(scriptedWith("\"racks\"", "\"rakcs\"")), HasSubstr("rows[0].rakcs: unknown key"));
    EXPECT_THAT(refusalOfFile(scriptedWith("\"racks\": 2", "\"racks\": 2.5")),
                HasSubstr("rows[0].racks: expected a whole number"));
    EXPECT_THAT(refusalOfFile(scriptedWith("\"racks\": 2", "\"racks\": 2, \"racks\": 3")), HasSubstr("twice"));
    EXPECT_THAT(refusalOfFile(scriptedWith("\"pair\"", "\"trio\"")), HasSubstr("no rack type \"trio\""));
    EXPECT_THAT(refusalOfFile(scriptedWith("QM9700", "abacus")), HasSubstr("no switch \"abacus\""));
    EXPECT_THAT(refusalOfFile(scriptedWith("In Order", "spiral")), HasSubstr("layers[0].pattern: expected rail"));
}

TEST(DesignFile, LimitsAreRefusedBeforeAnyWork)
{
    EXPECT_THAT(refusalOfFile(std::string(100000, '[')), HasSubstr("nested deeper"));
    EXPECT_THAT(refusalOfFile(scriptedWith("\"racks\": 2", "\"racks\": 900000")),
                HasSubstr("7,200,000 GPUs are over the limit"));
}

} // namespace fabricscape
