#include "model/report/plain_words.h"
#include "model/story/money_story.h"
#include "model/story/scene_checks.h"
#include "model/story/task_answers.h"
#include "model/story/tour.h"
#include "tests/model/options/option_fixtures.h"

#include <numeric>

namespace fabricscape {
namespace {

Solution solutionOf(const Task& task, const Recipe& recipe = {.gpus = 256})
{
    return solveTask(std::make_shared<const Design>(buildDesign(recipe, catalog())), {.task = task}, shippedParts());
}

double sumOf(const std::vector<MoneyPart>& parts)
{
    return std::transform_reduce(parts.begin(), parts.end(), 0.0, std::plus(),
                                 [](const MoneyPart& part) { return part.amount; });
}

} // namespace

TEST(Story, ACaptionLosesOnlyTheSentencesThatCannotBeFilled)
{
    const CaptionFiller filler(snapshotOf(buildDesign({.gpus = 16}, catalog()), CollectiveWorkload()), false);
    EXPECT_EQ(filler.fill("{ GPUs } in all. It runs for {run-time}.\nA set {a, b} and {nothing}."),
              "16 GPUs in all. \nA set {a, b} and {nothing}.");
    EXPECT_THAT(findMistypedFigures("{gpus} {a, b} {netwrk-cost} {zzz}"),
                ElementsAre(testing::FieldsAre("netwrk-cost", "network-cost"), testing::FieldsAre("zzz", "")));
}

TEST(Story, PricesThatAnAuthorTypedAreFound)
{
    for (const char* text : {"$5", "about US$ 3.2B", "€40 million", "40 million euros", "1,200 USD", "12k$"})
        EXPECT_TRUE(quotesAPrice(text)) << text;
    for (const char* text : {"450,000 GPUs", "5 MW in Europe", "{cost}", "3 European sites"})
        EXPECT_FALSE(quotesAPrice(text)) << text;
    EXPECT_EQ(withoutPrices("The $3.2B plan"), "The … plan");
}

TEST(Story, TheMoneyIsTheBillWithBuildingsAndEnergy)
{
    for (const Recipe& recipe :
         {Recipe{.gpus = 8}, Recipe{.gpus = 2048}, Recipe{.gpus = 1152, .system = "gb200-nvl72"}}) {
        Cluster cluster = clusterOf(recipe);
        const MoneyStory money = tellMoney(cluster);
        EXPECT_NEAR(money.total, cluster.bill.ownershipUsd + cluster.bill.buildingCostUsd, 0.01);
        EXPECT_NEAR(sumOf(money.network), cluster.bill.networkTotals().costUsd, 0.01);
        hidePrices(cluster);
        EXPECT_NEAR(tellMoney(cluster).total, cluster.bill.facilityPowerW, 0.01);
    }
}

TEST(Story, ATourSpeaksPlainlyAndEndsOnACheaperOption)
{
    Design design = buildDesign({.gpus = 4096, .oversubscription = 3}, catalog());
    design.jobs = {smallJob()};
    const Cluster cluster = buildCluster(design);
    addTour(design, makeTour(questionAbout(design), cluster, shippedParts()));
    validate(design);
    EXPECT_EQ(design.scenes.front().view, ViewKind::Title);
    EXPECT_THAT(findMistypedScenes(design), IsEmpty());
    const Design chosen = designWith(design, findOption(design, design.scenes.back().choice.option).value().settings);
    EXPECT_LT(buildCluster(chosen).bill.totals.costUsd, cluster.bill.totals.costUsd);
    for (const Scene& scene : design.scenes) {
        const CaptionFiller filler(stageScene(std::make_shared<const Design>(design), scene, shippedParts()),
                                   scene.isPlain);
        EXPECT_THAT(filler.fill(scene.caption + " " + scene.notes),
                    testing::Not(testing::ContainsRegex("R[0-9]+-|:1|spine|leaf|leaves,|thinned|Pod")));
    }
}

TEST(Tasks, AnswersFollowTheDesign)
{
    // An H100 has 450 GB/s of NVLink and a 400G adapter; a B200 has twice the NVLink.
    Task gap{.kind = TaskKind::Number, .question = "?", .explanation = "It is {answer}.", .figure = "speed-gap"};
    EXPECT_EQ(solutionOf(gap).explanation, "It is 9 times.");
    EXPECT_DOUBLE_EQ(solutionOf(gap, {.gpus = 256, .system = "dgx-b200"}).number, 18);
    EXPECT_TRUE(isNearEnough(9.4, solutionOf(gap), gap));
    EXPECT_FALSE(isNearEnough(9.5, solutionOf(gap), gap));

    Task choice{.kind = TaskKind::Choice,
                .question = "?",
                .figure = "servers",
                .settings = {{"gpus", "1024"}},
                .isRatio = true,
                .choices = {{"same", "1"}, {"more", "5"}, {"far more", "16"}}};
    EXPECT_THAT(solutionOf(choice).isRight, ElementsAre(false, true, false));
    choice.choices = {{"small", "gpus=64"}, {"large", "gpus=4,096"}};
    EXPECT_THAT(solutionOf(choice).outcomes, ElementsAre("8 servers", "512 servers"));
    choice.choices = {{"one", "optics=lpo"}, {"other", "optics=dsp"}};
    EXPECT_THAT(refusalOf([&] { solutionOf(choice); }), HasSubstr("cannot tell the choices apart"));

    gap.failures = {{{"leaf 1"}}};
    EXPECT_THAT(refusalOf([&] { solutionOf(gap); }), HasSubstr("no part \"leaf 1\" to break"));
}

TEST(Tasks, ANumberIsReadAsStudentsTypeIt)
{
    for (const char* typed : {"1500", " 1,500 ", "1 500 gb/s", "1500GB/s"})
        EXPECT_EQ(readAnswer(typed, Unit::Gbs), 1500) << typed;
    EXPECT_EQ(readAnswer("$12,5M", Unit::MillionUsd), 12.5);
    EXPECT_THAT(refusalOf([] { readAnswer("1.5 TB/s", Unit::Gbs); }), HasSubstr("in GB/s"));
    EXPECT_THAT(refusalOf([] { readAnswer("many", Unit::Count); }), HasSubstr("a number"));
}

TEST(Tasks, AGoalMustBeWithinReachOfTheControls)
{
    const auto design = std::make_shared<const Design>(buildDesign({.gpus = 1024}, catalog()));
    const auto wayToSpines = [&](double most) {
        return describeWayToGoal(
            design, {.controls = {"oversubscription=1,2,4"}, .task = {.goals = {{.figure = "spines", .atMost = most}}}},
            shippedParts());
    };
    // 1,024 uplinks fill 16 spines of 64 ports.
    EXPECT_THAT(wayToSpines(5), HasSubstr("oversubscription=4"));
    EXPECT_THAT(refusalOf([&] { wayToSpines(3); }), HasSubstr("no setting"));
    EXPECT_THAT(refusalOf([&] { wayToSpines(16); }), HasSubstr("met before"));
}

} // namespace fabricscape
