#include "model/exchange/xml_archive.h"
#include "tests/window/command_line_fixture.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

namespace fabricscape {
namespace {

constexpr auto storyWithTraps = R"json({"fabricscape_format": 2, "name": "Plan for $3B", "recipe": {"gpus": 256},
  "options": [{"name": "Thin, $2M less", "settings": {"oversubscription": "4"}}],
  "scenes": [
    {"name": "</script><b>&{{story}}%1", "caption": "Mine\u000b <i>stays</i>. It costs {cost}. We pay 40 million euros.", "notes": "Say {gpus}."},
    {"name": "Money", "view": "money"},
    {"name": "Parts", "view": "bill"},
    {"name": "Choice", "view": "options", "option": "Thin, $2M less", "caption": "My own words."}]})json";

/// Every text and every chart's value in a part. Parsing refuses XML that is not well formed.
std::string textsIn(XmlArchive& archive, const std::string& part)
{
    std::string texts;
    archive.parse(part, {.closed = [&](std::string_view name, std::string_view text) {
                      if (name == "t" || name == "v")
                          texts.append(text).append("|");
                  }});
    return texts;
}

QJsonObject storyIn(const QByteArray& page)
{
    const QByteArray start = R"(id="story">)";
    const qsizetype first = page.indexOf(start) + start.size();
    return QJsonDocument::fromJson(page.mid(first, page.indexOf("</script>", first) - first)).object();
}

} // namespace

TEST_F(CommandLine, APowerPointFileHasItsOwnTextsNotesChartsAndTables)
{
    using testing::HasSubstr;
    write("a.json", storyWithTraps);
    ASSERT_EQ(run("export a.json --as pptx -o a.pptx"), 0) << errors;
    const std::string bytes = bytesOf("a.pptx").toStdString();
    XmlArchive archive(bytes, 100'000'000);
    EXPECT_THAT(textsIn(archive, "ppt/slides/slide1.xml"), HasSubstr("Plan for $3B|256 GPUs"));
    EXPECT_THAT(textsIn(archive, "ppt/slides/slide2.xml"),
                HasSubstr("</script><b>&{{story}}%1|Mine  <i>stays</i>. It costs $"));
    EXPECT_THAT(textsIn(archive, "ppt/slides/slide2.xml"), HasSubstr("They leave out"));
    EXPECT_EQ(textsIn(archive, "ppt/notesSlides/notesSlide2.xml"), "Say 256 GPUs.|");
    EXPECT_TRUE(archive.has("ppt/media/image2.gif"));
    // 32 servers of $300,000.
    EXPECT_THAT(textsIn(archive, "ppt/charts/chart1.xml"), HasSubstr("Energy for 5 years|9.6|"));
    EXPECT_TRUE(archive.has("ppt/embeddings/chart1.xlsx"));
    EXPECT_THAT(textsIn(archive, "ppt/slides/slide4.xml"), HasSubstr("DGX H100|"));
    EXPECT_THAT(textsIn(archive, "ppt/slides/slide5.xml"), HasSubstr("My own words."));
    for (const char* part :
         {"[Content_Types].xml", "ppt/presentation.xml", "ppt/slideMasters/slideMaster1.xml", "ppt/theme/theme1.xml"})
        EXPECT_NO_THROW(textsIn(archive, part));

    ASSERT_EQ(run("export a.json --as pptx --hide-prices -o b.pptx"), 0) << errors;
    const std::string hiddenBytes = bytesOf("b.pptx").toStdString();
    XmlArchive hidden(hiddenBytes, 100'000'000);
    std::string all = textsIn(hidden, "ppt/charts/chart1.xml") + textsIn(hidden, "ppt/charts/chart2.xml");
    for (int slide = 1; slide <= 5; ++slide)
        all += textsIn(hidden, fmt::format("ppt/slides/slide{}.xml", slide));
    EXPECT_THAT(all, testing::Not(testing::ContainsRegex(R"(\$|euros|dollars)")));
    EXPECT_THAT(all, HasSubstr("Megawatts"));
}

TEST_F(CommandLine, AWebPageHoldsItsResultsAndKeepsTextAsText)
{
    write("a.json", storyWithTraps);
    ASSERT_EQ(run("export a.json --as html --hide-prices -o a.html"), 0) << errors;
    const QByteArray page = bytesOf("a.html");
    EXPECT_EQ(page.count("</script>"), 2);
    EXPECT_FALSE(page.contains("<i>"));
    EXPECT_FALSE(page.contains("://"));
    EXPECT_FALSE(QString(page).contains(QRegularExpression(R"(\$\d|euros)")));
    const QJsonObject story = storyIn(page);
    const QJsonArray pages = story["pages"].toArray();
    ASSERT_EQ(pages.size(), 5);
    const QJsonValue first = pages[0]["views"][0];
    EXPECT_EQ(first["title"].toString(), "</script><b>&{{story}}%1");
    EXPECT_FALSE(first["ways"].toArray().empty());
    EXPECT_EQ(story["floors"][0]["racks"].toArray().size(), 8 * json("report a.json")["racks"].toInt());
    const QJsonValue failures = pages[4];
    const QJsonArray labels = failures["controls"][0]["labels"].toArray();
    const auto rack = std::find(labels.begin(), labels.end(), "A rack") - labels.begin();
    EXPECT_EQ(failures["views"][rack]["answer"].toString(), "Stopped");
}

TEST_F(CommandLine, CheckFindsAMistypedFigureAndATaskWithoutAnAnswer)
{
    write("a.json", R"({"fabricscape_format": 2, "recipe": {"gpus": 64}, "scenes": [{"name": "One", "caption": "{gpsu}",
        "task": {"kind": "number", "question": "How long?", "figure": "run-time"}}]})");
    const QJsonArray problems = json("check a.json")["problems"].toArray();
    ASSERT_EQ(problems.size(), 2);
    EXPECT_THAT(problems[0]["message"].toString().toStdString(), testing::HasSubstr("Did you mean {gpus}?"));
    EXPECT_THAT(problems[1]["message"].toString().toStdString(), testing::HasSubstr("has no value"));
}

} // namespace fabricscape
