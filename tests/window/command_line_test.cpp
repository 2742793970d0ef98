#include "tests/window/window_fixture.h"

#include "tests/window/command_line_fixture.h"
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

namespace fabricscape {

TEST_F(CommandLine, MakesReportsAndSimulates)
{
    ASSERT_EQ(run("new --gpus 1,024 --system dgx-h100 --switch qm9700 --oversubscription 1:4 -o a.fabric.json"), 0);
    const QJsonDocument report = json("report a.fabric.json");
    EXPECT_EQ(report["networks"]["compute"]["switches_by_tier"], QJsonArray({32, 4}));
    double costUsd = 0;
    for (const auto& line : report["bill"].toArray())
        costUsd += line.toObject()["cost_usd"].toDouble();
    EXPECT_DOUBLE_EQ(costUsd, report["cost_usd"].toDouble());

    const QJsonDocument slowed =
        json("simulate a.fabric.json --collective all-to-all --bytes 1GB --ideal --fail R37-spine1 --loads loads.csv");
    EXPECT_EQ(slowed["status"], "slowed");
    EXPECT_NEAR(slowed["time_s"].toDouble(), 0.080, 1e-12);
    EXPECT_NEAR(slowed["healthy_time_s"].toDouble(), 0.060, 1e-12);
    EXPECT_EQ(std::ranges::count(readTextFile(folder.filePath("loads.csv")), '\n'), 1 + 2 * (1024 + 32 * 6));

    const QJsonDocument stopped =
        json("simulate a.fabric.json --collective all-reduce --bytes 1GB --fail R1-server1:1 --fail R1-server1:2");
    EXPECT_TRUE(stopped["time_s"].isNull());
    EXPECT_EQ(stopped["cut_off_gpus"], 2);
}

TEST_F(CommandLine, BadInputExitsWith2AndNamesTheCause)
{
    write("bad.json", "{\"fabricscape_format\": 1,\n \"rowz\": []}");
    EXPECT_THAT(refusal("report bad.json"), HasSubstr("bad.json: rowz: unknown key"));
    EXPECT_THAT(refusal("report none.json"), HasSubstr("none.json: cannot be read"));
    EXPECT_THAT(refusal("report preset:none"), HasSubstr("two-servers"));
    EXPECT_THAT(refusal("report preset:two-servers --loud"), HasSubstr("--loud"));
    EXPECT_THAT(refusal("new --gpus many -o a.json"), HasSubstr("--gpus: expected a number"));
    EXPECT_THAT(refusal("new --gpus 100000 --tiers 3 -o a.json"), HasSubstr("65,536"));
    EXPECT_FALSE(QFile::exists(folder.filePath("a.json")));
    EXPECT_THAT(refusal("simulate preset:two-servers --collective all-reduce --bytes 1GB --fail R9"),
                HasSubstr("\"R9\""));
    EXPECT_THAT(refusal("export preset:two-servers --as links -o missing/a.csv"), HasSubstr("cannot be written"));
}

TEST_F(CommandLine, RoutingFollowsTheDesignUnlessAFlagSaysOtherwise)
{
    ASSERT_EQ(run("new --gpus 1024 --switch tomahawk5 -o a.fabric.json"), 0);
    const auto secondsWith = [&](const QString& flags) {
        return json("simulate a.fabric.json --collective permutation --bytes 1GB " + flags)["time_s"].toDouble();
    };
    EXPECT_EQ(secondsWith(""), secondsWith("--routing ecmp"));
    EXPECT_GT(secondsWith(""), secondsWith("--routing spray"));
}

TEST_F(CommandLine, AFlagOverridesTheSceneThatIsRendered)
{
    const auto picture = [&](const QString& flags) {
        EXPECT_EQ(run("render \"" FABRICSCAPE_SOURCE_DIR
                      "/tests/samples/format-1.fabric.json\" --scene Third -o a.png " +
                      flags),
                  0)
            << errors;
        return QImage(folder.filePath("a.png"));
    };
    EXPECT_EQ(picture("--view rack"), picture(""));
    EXPECT_NE(picture("--view floor"), picture(""));
}

TEST_F(CommandLine, CheckExitsWith1OnErrors)
{
    Design design = loadDesign("preset:two-servers");
    design.halls.clear();
    saveDesign(design, folder.filePath("a.json"));
    EXPECT_EQ(run("check a.json --json"), 1);
    EXPECT_EQ(QJsonDocument::fromJson(output)["problems"][0]["where"], "R1");
}

TEST_F(CommandLine, EveryPresetPassesCheck)
{
    ASSERT_EQ(json("presets")["presets"].toArray().size(), presetNames().size());
    for (const QString& name : presetNames())
        EXPECT_EQ(run("check preset:" + name), 0) << output.toStdString();
}

TEST_F(CommandLine, ReadsUtf16)
{
    const QString text =
        QChar(QChar::ByteOrderMark) +
        QString::fromStdString(readTextFile(":/presets/two-servers.fabric.json")).replace('\n', "\r\n");
    write("a.json", {reinterpret_cast<const char*>(text.utf16()), 2 * static_cast<std::size_t>(text.size())});
    EXPECT_EQ(json("report a.json")["gpus"], 16);
}

TEST_F(CommandLine, AnImportOfBytesThatAreNotTextOpensAgain)
{
    write("a.csv", "from,to\nnode1,leaf\xff\nnode2,leaf\xfe\n");
    ASSERT_EQ(run("import a.csv --encoding windows-1252 -o a.json"), 0) << errors;
    EXPECT_EQ(json("report a.json")["gpus"], 2);
}

TEST_F(CommandLine, RendersEveryViewWithoutADisplay)
{
    for (const QString view : {"floor", "topology", "rack", "window"}) {
        ASSERT_EQ(run("render preset:superpod-h100 -o a.png --size 800x450 --theme light --view " + view), 0) << errors;
        const QImage image(folder.filePath("a.png"));
        EXPECT_EQ(image.size(), QSize(800, 450));
        std::set<QRgb> colors;
        for (int x = 0; x < image.width(); ++x)
            colors.insert({image.pixel(x, 225), image.pixel(x, 330)});
        EXPECT_GT(colors.size(), 4) << view.toStdString();
        EXPECT_GT(image.pixelColor(1, 1).lightness(), 200);
    }
}

TEST_F(CommandLine, RanksRisksAndGivesTheUptime)
{
    const QJsonDocument risks = json("risks preset:superpod-h100 --collective all-to-all --bytes 1GB --curve-seeds 1");
    EXPECT_EQ(risks["single_points_of_failure"]["links"], 1024);
    EXPECT_EQ(risks["risks"][0]["status"], "stopped");
    EXPECT_EQ(risks["curves"]["spray"][0]["mean"], 1);
    ASSERT_EQ(run("new --gpus 1024 --media optical -o a.json"), 0);
    const QJsonDocument uptime = json("reliability a.json --link-mttf-years 5 --checkpoint-s 60");
    EXPECT_NEAR(uptime["minutes_to_first_server_link_failure"].toDouble(), 5 * 365 * 1440 / 1024.0, 1e-6);
    double perDay = 0;
    for (const auto& cause : uptime["by_cause"].toArray())
        perDay += cause.toObject()["per_day"].toDouble();
    EXPECT_NEAR(uptime["hours_between_interruptions"].toDouble(), 24 / perDay, 1e-9);
}

TEST_F(CommandLine, ComparesTwoDesigns)
{
    ASSERT_EQ(run("new --gpus 1024 --oversubscription 4 -o thin.json"), 0);
    const QJsonDocument both = json("compare preset:superpod-h100 thin.json --collective all-to-all --ideal");
    EXPECT_EQ(both["change"]["switches"], -12);
    EXPECT_NEAR(both["b"]["time_s"].toDouble(), 0.060, 1e-9);
}

TEST_F(CommandLine, WritesEveryKindOfPictureTheSameTwice)
{
    const auto bytesOf = [&](const QString& name) {
        QFile file(folder.filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    };
    ASSERT_EQ(run("new --gpus 64 --name \"<b>x</b> & co\" -o a.json"), 0);
    for (const auto& [name, magic] : {std::pair("a.png", "PNG"),
                                      {"a.svg", "&lt;b&gt;x&lt;/b&gt; &amp; co"},
                                      {"a.pdf", "%PDF"},
                                      {"a.gif", "GIF89a"},
                                      {"a.mp4", "ftyp"}}) {
        const QString command = QString("render a.json --size 320x180 --seconds 0.2 -o ") + name;
        ASSERT_EQ(run(command), 0) << errors;
        const QByteArray first = bytesOf(name);
        EXPECT_TRUE(first.contains(magic)) << name;
        ASSERT_EQ(run(command), 0);
        EXPECT_TRUE(bytesOf(name) == first) << name;
    }
    ASSERT_EQ(run("export lesson:3-all-reduce --as deck -o deck.pdf"), 0) << errors;
    EXPECT_EQ(bytesOf("deck.pdf").count("/Type /Page\n"), loadDesign("lesson:3-all-reduce").scenes.size());
    ASSERT_EQ(run("export a.json --as pdf -o report.pdf"), 0) << errors;
    EXPECT_GT(bytesOf("report.pdf").count("/Type /Page\n"), 4);
    ASSERT_EQ(run("render a.json --hide-prices -o a.svg"), 0);
    EXPECT_FALSE(bytesOf("a.svg").contains('$'));
    EXPECT_THAT(refusal("render lesson:5-tiers --scene nowhere -o a.png"), HasSubstr("\"Rails\""));
    path = "/nowhere";
    EXPECT_THAT(refusal("render a.json -o b.mp4"), HasSubstr("needs the ffmpeg program"));
}

TEST_F(CommandLine, EveryExportIsTheSameTwice)
{
    for (const QString format : {"links", "bill", "xlsx", "dot", "slurm", "slurm-tree", "simai", "netbox"}) {
        std::array<QByteArray, 2> runs;
        for (QByteArray& bytes : runs) {
            ASSERT_EQ(run("export preset:superpod-gb200 --as " + format + " -o " + format), 0) << errors;
            QFile file(folder.filePath(format == "netbox" ? "netbox/8-cables.csv" : format));
            ASSERT_TRUE(file.open(QIODevice::ReadOnly));
            bytes = file.readAll();
        }
        EXPECT_TRUE(runs[0].size() > 100 && runs[0] == runs[1]) << format.toStdString();
    }
    EXPECT_EQ(json("compare preset:superpod-gb200 links --wiring")["missing"], QJsonArray());
    EXPECT_EQ(json("import simai -o a.json")["gpus"], 2304);
}

TEST_F(CommandLine, EveryCommandInTheDocsRuns)
{
    ASSERT_TRUE(QFile::link(FABRICSCAPE_SOURCE_DIR "/tests", folder.filePath("tests")));
    const QRegularExpression command("^(?:build/fabricscape|scripts/run) (?!preset:)([^#\n]+)",
                                     QRegularExpression::MultilineOption);
    int commands = 0;
    for (const QString& page : QDir(":/docs").entryList({"*.md"}) + QStringList("../README.md")) {
        for (const QRegularExpressionMatch& match :
             command.globalMatch(QString::fromStdString(readTextFile(":/docs/" + page)))) {
            commands += match.captured(1).trimmed().isEmpty() ? 0 : 1;
            EXPECT_TRUE(match.captured(1).trimmed().isEmpty() || run(match.captured(1)) == 0)
                << match.captured().toStdString() << errors;
        }
    }
    EXPECT_GT(commands, 10);
}

} // namespace fabricscape
