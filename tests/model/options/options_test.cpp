#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/base/random.h"
#include "model/design/design_file.h"
#include "model/design/rack_load.h"
#include "model/edit/rack_edits.h"
#include "model/edit/site_edits.h"
#include "model/options/comparison.h"
#include "model/options/network_search.h"
#include "model/options/option_edits.h"
#include "model/report/option_card.h"
#include "model/report/option_words.h"
#include "model/site/planner.h"
#include "tests/model/options/option_fixtures.h"

namespace fabricscape {
namespace {

Design designInTraining(const Recipe& recipe)
{
    Design design = buildDesign(recipe, catalog());
    design.jobs = {smallJob()};
    return design;
}

OptionFigures figuresOfOwnRun(const Design& design)
{
    return figuresOf(snapshotOf(design, chooseWorkload(startingWorkload(design), design.jobs, smallJob().name)));
}

OptionRow rowAt(double costUsd, double timeS)
{
    return {.figures = OptionFigures{.network = {costUsd}, .timeS = timeS}};
}

} // namespace

TEST(Options, EveryCombinationIsNamedForItsSettings)
{
    const std::vector variations{readVariation("--Planes", "1, 2,2"), readVariation("oversubscription", "1;4:1")};
    EXPECT_THAT(mapped(everyCombination(variations, catalog()), &Option::name),
                ElementsAre("1 plane, 1:1", "1 plane, 4:1", "2 planes, 1:1", "2 planes, 4:1"));
    EXPECT_THAT(refusalOf([] { readVariation("plains", "1"); }), HasSubstr("no setting \"plains\""));
    EXPECT_THAT(refusalOf([] { readVariation("optics", "dsp,lasers"); }), HasSubstr("optics: expected dsp"));
    EXPECT_THAT(refusalOf([] { readVariation("gpus", "1,024"); }), HasSubstr("semicolons"));
    const Variation many{"batch", std::vector<std::string>(77, "1")};
    EXPECT_THAT(refusalOf([&] {
                    everyCombination(std::vector{many, Variation{"pp", std::vector<std::string>(13, "1")}}, catalog());
                }),
                HasSubstr("1,001 combinations are over the limit of 1,000"));
    EXPECT_THAT(refusalOf([&] {
                    everyCombination(std::vector{variations[0], variations[0]}, catalog());
                }),
                HasSubstr("twice"));
}

TEST(Options, EverySettingReadsWhatItWrites)
{
    for (const Setting& setting : allSettings()) {
        std::vector<std::string> values = setting.usual;
        values.push_back(setting.get({}));
        for (const std::string& value : values) {
            Settable all;
            setting.set(all, value);
            EXPECT_EQ(setting.get(all), value) << setting.name;
            EXPECT_FALSE(describeValue(setting, value, catalog()).empty());
        }
    }
}

TEST(Options, FiguresAreThoseOfTheDesignDrawnAnewAndOfItsSavedFile)
{
    const Design design = designInTraining({.gpus = 512});
    const Question question = questionAbout(design);
    const auto rows = rowsOf(design, {readVariation("protocol", "infiniband,roce"), readVariation("planes", "1,2"),
                                      readVariation("oversubscription", "3")});
    for (const OptionRow& row : rows) {
        SCOPED_TRACE(row.option.name);
        ASSERT_TRUE(row.isPossible()) << row.whyImpossible;
        const Recipe recipe{.gpus = 512,
                            .planes = std::stoi(row.option.settings.at("planes")),
                            .oversubscription = 3,
                            .protocol = parseEnum<FabricProtocol>(row.option.settings.at("protocol"))};
        EXPECT_TRUE(row.figures == figuresOfOwnRun(designInTraining(recipe)));
        EXPECT_TRUE(row.figures ==
                    figuresOfOwnRun(readDesign(writeDesign(trialOf(question, row.option, shippedParts()).design), {})));
    }
}

TEST(Options, WhatCannotBeBuiltOrDoesNotFitStaysWithItsReason)
{
    Design design = designInTraining({.gpus = 512});
    const auto rows = rowsOf(design, {readVariation("planes", "1,7"), readVariation("sequence", "8192,2000000")});
    EXPECT_TRUE(rows[0].isPossible());
    EXPECT_THAT(rows[1].whyImpossible, HasSubstr("does not fit in memory"));
    EXPECT_FALSE(rows[2].figures || rows[2].whyImpossible.empty());
    EXPECT_THAT(rankOptions(rows, 10).isOnFrontier, ElementsAre(true, false, false, false));
}

TEST(Options, OneMoreServerAddsATierAndPricesStay)
{
    Design design = buildDesign({.gpus = 2048, .tiers = 2}, catalog());
    design.parts.switches.front().costUsd = 7;
    const Design grown = designWith(design, {{"gpus", "2056"}});
    EXPECT_EQ(buildCluster(grown).bill.network(Network::Compute).switchesByTier.size(), 3);
    EXPECT_EQ(grown.parts.switches.front().costUsd, 7);
    EXPECT_THAT(grown.name, HasSubstr("2,056"));
    EXPECT_FALSE(refusalOf([&] { designWith(design, {{"gpus", "2056"}, {"tiers", "2"}}); }).empty());
}

TEST(Options, AHandEditedDesignIsListedWithItsPlainRedrawing)
{
    const Design start = buildDesign({.gpus = 576}, catalog());
    for (const Settings& settings : {Settings{{"planes", "2"}},
                                     {{"optics", "cpo"}},
                                     {{"scale-up", "16"}},
                                     {{"system", "gb200-nvl72"}},
                                     {{"two-pathways", "yes"}}}) {
        SCOPED_TRACE(settings.begin()->first);
        Design design = readDesign(writeDesign(designWith(start, settings)), catalog());
        EXPECT_EQ(listedOptions(questionAbout(design)).size(), 1);
        moveRacks(design, {1}, {0, -0.3});
        EXPECT_THAT(listedOptions(questionAbout(design)), ElementsAre(designAsAnOption(), plainRedrawing()));
        EXPECT_EQ(designWith(design, {{"routing", "ecmp"}}).rows, design.rows);
        EXPECT_NE(designWith(design, plainRedrawing().settings).rows, design.rows);
    }
}

TEST(Options, BuildingsThatTheUserHasChangedStay)
{
    Design design = buildDesign({.gpus = 512}, catalog());
    design.halls.front().name = "The barn";
    design.halls.front().bounds.widthM += 30;
    EXPECT_EQ(designWith(design, {{"oversubscription", "4"}}).halls, design.halls);
}

TEST(Options, TimesOfUnlikeWorkDoNotDecide)
{
    const Design design = buildDesign({.gpus = 64}, catalog());
    const auto verdictOn = [&](std::string_view setting, std::string_view values) {
        const std::vector<OptionRow> rows = rowsOf(design, {readVariation(setting, values)});
        return describeBest(rows, rankOptions(rows, 0.02));
    };
    EXPECT_THAT(verdictOn("bytes", "1MB,1GB"), HasSubstr("different work"));
    EXPECT_THAT(verdictOn("gpus", "8,64"), HasSubstr("A has fewer GPUs"));
    EXPECT_THAT(verdictOn("optics", "dsp,lpo"), HasSubstr("is the cheapest within"));
    EXPECT_THAT(verdictOn("optics", "lpo"), HasSubstr("Only A"));
    EXPECT_THAT(refusalOf([&] { verdictOn("system", "dgx-h10"); }), HasSubstr("dgx-h10"));
}

TEST(Options, WhatIsTakenFromThePlannerOrTheLastOptionChangesNoFigure)
{
    for (const Recipe& recipe : {Recipe{.gpus = 512}, {.gpus = 2304, .system = "gb200-nvl72", .halls = 2}}) {
        Design design = designInTraining(recipe);
        design.jobs.front().gpus = 512;
        const std::vector variations{readVariation("optics", "dsp,lpo"), readVariation("planes", "1,2"),
                                     readVariation("two-pathways", "yes")};
        for (const OptionRow& row : rowsOf(design, variations)) {
            SCOPED_TRACE(row.option.name);
            const Design own = designWith(design, row.option.settings);
            EXPECT_EQ(row.figures, figuresOfOwnRun(own));
            EXPECT_EQ(analyzeOption(questionAbout(design), row.option, shippedParts()).cluster->problems.size(),
                      buildCluster(own).problems.size());
        }
    }
}

TEST(Options, OneOptionOfOtherWorkLeavesTheRestRanked)
{
    std::vector<OptionRow> rows{rowAt(9, 100), rowAt(5, 101), rowAt(1, 50)};
    rows.back().figures->work = "fewer GPUs";
    const Ranking ranking = rankOptions(rows, 0.02);
    EXPECT_EQ(ranking.winnerOf(Merit::Fastest), 0);
    EXPECT_EQ(ranking.winnerOf(Merit::Best), 1);
    EXPECT_THAT(remarkOnRow(rows, ranking, 2), HasSubstr("not ranked"));
}

TEST(Options, ATieIsNoMerit)
{
    std::vector<OptionRow> rows{rowAt(5, 100), rowAt(5, 101)};
    rows[0].figures->goodput = 0.9569;
    rows[1].figures->goodput = 0.9573;
    EXPECT_FALSE(rankOptions(rows, 0.02).hasMerit(1));
    rows[1].figures->goodput = 0.96;
    EXPECT_EQ(rankOptions(rows, 0.02).winnerOf(Merit::MostUseful), 1);
}

TEST(Options, GpusThatStandIdleAreWorkLost)
{
    const OptionFigures whole{.gpus = 100, .timeS = 1, .goodput = 1, .workingGpus = 100};
    OptionFigures fewer = whole;
    fewer.workingGpus = 92;
    EXPECT_NEAR(weigh(whole, fewer).value().lostShare, 0.08, 1e-12);
}

TEST(Options, TheFrontierAndTheBestEqualAPlainSearch)
{
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        Random random(seed);
        std::vector<OptionRow> rows(20);
        for (OptionRow& row : rows)
            row = rowAt(1.0 + random.below(8), 100.0 + random.below(8));
        const Ranking ranking = rankOptions(rows, 0.025);
        const auto costOfRow = [&](std::size_t row) { return rows[row].figures->network.costUsd; };
        const auto timeOfRow = [&](std::size_t row) { return *rows[row].figures->timeS; };
        const std::size_t best = ranking.winnerOf(Merit::Best).value();
        const double mostS = 1.025 * timeOfRow(ranking.winnerOf(Merit::Fastest).value());
        EXPECT_LE(timeOfRow(best), mostS);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            bool isBeaten = false;
            for (std::size_t other = 0; other < rows.size(); ++other)
                isBeaten = isBeaten || (costOfRow(other) <= costOfRow(row) && timeOfRow(other) <= timeOfRow(row) &&
                                        costOfRow(other) + timeOfRow(other) < costOfRow(row) + timeOfRow(row));
            EXPECT_EQ(ranking.isOnFrontier[row], !isBeaten);
            EXPECT_GE(timeOfRow(row), mostS / 1.025 - 1e-9);
            EXPECT_TRUE(timeOfRow(row) > mostS || costOfRow(row) >= costOfRow(best));
        }
    }
}

// A packet of 4,096 bytes has 26 more on InfiniBand, and 82 more on Ethernet.
TEST(Options, ProtocolsDifferByTheirHeadersAndOpticsNotInTime)
{
    Design design = buildDesign({.gpus = 512}, catalog());
    design.collective.bytes = 1e12;
    const auto rows =
        rowsOf(design, {readVariation("protocol", "infiniband,spectrum-x"), readVariation("optics", "dsp,lpo")});
    EXPECT_NEAR(*rows[2].figures->timeS / *rows[0].figures->timeS, 4178.0 / 4122, 1e-5);
    EXPECT_THAT(
        cautionsOnOptions(rows, rankOptions(rows, 0.02), catalog()),
        testing::IsSupersetOf({"The model cannot tell these apart in time: DSP optics and LPO optics.",
                               "These differ in time by less than the model's error: InfiniBand and Spectrum-X."}));
}

TEST(Options, AdoptingOneLeavesTheOthersAndTheScenesAsTheyWere)
{
    Design design = designInTraining({.gpus = 512, .leafSwitch = "qm9700"});
    for (const Settings& settings : {Settings{{"protocol", "roce"}, {"planes", "2"}},
                                     {{"oversubscription", "4"}},
                                     {{"system", "dgx-b300"}, {"switch", "sn5600"}},
                                     {{"pp", "2"}}})
        design.options.push_back(optionWith(settings, catalog()));
    design.scenes = {{.name = "Both", .choice = {design.options[0].name}}};
    const auto figuresByName = [](const Design& each) {
        const Question question = questionAbout(each);
        std::map<std::string, std::optional<OptionFigures>> figures;
        for (const OptionRow& row : weighOptions(question, listedOptions(question), shippedParts()))
            figures[row.option.name] = row.figures;
        return figures;
    };
    auto before = figuresByName(design);
    for (const Option& option : design.options) {
        SCOPED_TRACE(option.name);
        const Design adopted =
            readDesign(writeDesign(withOptionAdopted(questionAbout(design), option, shippedParts())), catalog());
        auto after = figuresByName(adopted);
        EXPECT_TRUE(after["The design"] == before[option.name]);
        EXPECT_TRUE(after["The design before"] == before["The design"]);
        for (const Option& other : design.options)
            EXPECT_TRUE(other == option || after[other.name] == before[other.name]) << other.name;
        const OptionsPlace& shown = adopted.scenes.front().choice;
        EXPECT_TRUE(after[shown.option] == before[design.options[0].name]);
        EXPECT_TRUE(after[shown.against] == before["The design"]);
    }
    EXPECT_THAT(refusalOf([&] { removeOption(design, design.options[0].name); }),
                HasSubstr("the scene \"Both\" shows"));
    renameOption(design, design.options[0].name, "Cheap");
    EXPECT_EQ(design.scenes.front().choice.option, "Cheap");
}

TEST(Options, TheSearchFindsNothingWorseThanItSaw)
{
    const Question question = questionAbout(designInTraining({.gpus = 256}));
    const std::vector<OptionRow> tried = searchNetworks(question, 0.02, shippedParts());
    const std::vector<OptionRow> few = worthALook(tried, 0.02);
    ASSERT_FALSE(few.empty());
    EXPECT_LE(few.size(), enumCount<Merit>);
    const OptionFigures own = figuresOfOwnRun(*question.design);
    EXPECT_LT(few.front().figures->network.costUsd, own.network.costUsd);
    EXPECT_LE(*few.front().figures->timeS, 1.02 * *own.timeS);
}

TEST(Options, TheSearchKeepsEveryGpuOfAFullSite)
{
    Design site{.parts = catalog().withoutDevices()};
    addBuildings(site, {.count = 1, .size = {30, 30}, .powerLimitW = 1e6});
    const Design full = fillSite(site, {.gpus = limits::gpus, .siting = Siting::AsManyAsFit}, catalog()).design;
    const Question question = questionAbout(full);
    const std::vector<OptionRow> tried = searchNetworks(question, 0.02, shippedParts());
    EXPECT_TRUE(std::ranges::any_of(tried, &OptionRow::isPossible));
    for (const OptionRow& row : tried) {
        if (!row.isPossible())
            continue;
        EXPECT_EQ(row.figures->gpus, countGpus(full)) << row.option.name;
        // The list evaluates a found option without the search, and must get the same design.
        EXPECT_EQ(figuresOf(analyzeOption(question, row.option, shippedParts())).network.costUsd,
                  row.figures->network.costUsd)
            << row.option.name;
    }
}

TEST(Options, FewerGpusAreNoSavingOfPower)
{
    // Each GPU of the smaller design draws 100 W more, which for its 900 GPUs is 90 kW.
    const OptionFigures first{
        .gpus = 1000, .all = {50e6, 1e6}, .years = 5, .usdPerGpuHour = 2, .timeS = 10, .goodput = 1};
    OptionFigures second = first;
    second.gpus = 900;
    second.all = {45e6, 900 * 1100};
    EXPECT_THAT(cardOf(first, second).figures.front().detail, HasSubstr("90 kW more power"));
}

// 1,000 GPUs at $2 an hour for 5 years are worth $87.6M, and a step of 10.1 s in place of 10 s loses 1/101 of that.
TEST(Options, TheCardNetsTheSavingAgainstTheLostWork)
{
    const OptionFigures first{
        .gpus = 1000, .all = {50e6}, .years = 5, .usdPerGpuHour = 2, .timeS = 10, .goodput = 1, .isTraining = true};
    OptionFigures second = first;
    second.all.costUsd = 48e6;
    second.timeS = 10.1;
    const OptionCard card = cardOf(first, second);
    EXPECT_THAT(mapped(card.figures, &OptionCard::Figure::label), ElementsAre("Saves", "Loses", "Net"));
    EXPECT_THAT(mapped(card.figures, &OptionCard::Figure::value),
                ElementsAre(formatMoney(2e6), formatPercent(1.0 / 101), formatMoney(2e6 - 87.6e6 / 101)));
}

} // namespace fabricscape
