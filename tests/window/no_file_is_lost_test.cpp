#include "tests/window/command_line_fixture.h"
#include "tests/window/window_fixture.h"

#include "model/edit/rack_edits.h"
#include "widgets/document/autosave.h"
#include "widgets/files/design_files.h"

#include <QMessageBox>
#include <QStandardPaths>

namespace fabricscape {

namespace {

void rename(Document& document, const std::string& name)
{
    document.editOrRefuse("Rename", [&](Design& design) { design.name = name; });
}

/// Saves the smallest preset under another name, as a script would.
void saveNamed(const QString& path, const std::string& name)
{
    Design design = loadDesign("preset:two-servers");
    design.name = name;
    saveDesign(design, path);
}

/// While it lives, it answers every question with one button.
class Answerer {
public:
    explicit Answerer(QMessageBox::StandardButton answer)
    {
        QObject::connect(&m_timer, &QTimer::timeout, [this, answer] {
            if (auto* question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                ++m_questions;
                question->button(answer)->click();
            }
        });
        m_timer.start(1);
    }

    int questions() const { return m_questions; }

private:
    QTimer m_timer;
    int m_questions = 0;
};

} // namespace

TEST_F(CommandLine, AnOutputNeverReplacesAnInput)
{
    ASSERT_EQ(run("new --gpus 16 -o design"), 0);
    ASSERT_EQ(run("export design --as dot -o capture"), 0);
    write("prices", "part,unit_cost_usd\nqm9700,1\n");
    write("flows", "source,destination,bytes\n0,8,1GB\n");
    write("model", "{}");
    ASSERT_TRUE(QDir(folder.path()).mkdir("sub"));
    for (const auto& [input, command] : std::vector<std::pair<QString, QString>>{
             {"design", "export design --as links -o "},
             {"design", "simulate design --collective all-reduce --bytes 1GB --loads "},
             {"design", "simulate design --flows flows --routing ecmp --finish-times "},
             {"flows", "simulate design --flows flows --loads "},
             {"prices", "export design --as bill --prices prices -o "},
             {"capture", "import capture -o "},
             {"model", "train design --model model --save "}}) {
        const QByteArray before = bytesOf(input);
        QFile::link(folder.filePath(input), folder.filePath("link-to-" + input));
        for (const QString& path : QStringList{input, "sub/../" + input, "link-to-" + input}) {
            EXPECT_THAT(refusal(command + path), HasSubstr("is the same file as"));
            EXPECT_EQ(bytesOf(input), before);
        }
    }
    EXPECT_THAT(refusal("simulate design --flows flows --routing ecmp --loads new --finish-times ./new"),
                HasSubstr("is the same file as"));
    EXPECT_EQ(run("train design --model llama3-8b --tp 8 --batch 64 --name Kept --save design"), 0) << errors;
    EXPECT_TRUE(bytesOf("design").contains("Kept"));
}

TEST_F(CommandLine, AFullDiskKeepsTheOldFile)
{
    shellPrefix = "trap '' XFSZ; ulimit -f 24; ";
    for (const auto& [name, command] :
         std::vector<std::pair<QString, QString>>{{"a.xlsx", "export preset:llama3-roce --as xlsx -o a.xlsx"},
                                                  {"a.csv", "export preset:superpod-h100 --as links -o a.csv"},
                                                  {"a.pdf", "export preset:superpod-h100 --as pdf -o a.pdf"},
                                                  {"a.png", "render preset:superpod-h100 -o a.png"},
                                                  {"a.mp4", "render preset:superpod-h100 --seconds 0.3 -o a.mp4"},
                                                  {"a.gif", "render preset:superpod-h100 --seconds 0.3 -o a.gif"},
                                                  {"sites.csv", "export preset:superpod-h100 --as netbox -o ."}}) {
        write(name, "old");
        EXPECT_THAT(refusal(command), HasSubstr("cannot be written"));
        EXPECT_EQ(bytesOf(name), "old") << name.toStdString();
    }
    EXPECT_EQ(QDir(folder.path()).entryList(QDir::Files).size(), 7) << "nothing half written is left";

    // A file this small fits in the write buffer, so the failure comes only at the end.
    shellPrefix = "trap '' XFSZ; ulimit -f 1; ";
    EXPECT_THAT(refusal("export preset:two-servers --as links -o a.csv"), HasSubstr("cannot be written"));
    EXPECT_EQ(bytesOf("a.csv"), "old");
}

TEST_F(CommandLine, AnEndingMayNotNameAnotherFormat)
{
    for (const char* command :
         {"export preset:two-servers --as deck -o x.pptx", "export preset:two-servers --as links -o x.XLSX",
          "export preset:two-servers --as pdf -o x.txt", "export preset:two-servers --as netbox -o x.zip",
          "new --gpus 8 -o x.csv", "simulate preset:two-servers --collective all-reduce --bytes 1GB --loads x.json"})
        EXPECT_THAT(refusal(command), HasSubstr("names another format"));
    EXPECT_TRUE(QDir(folder.path()).isEmpty());
    for (const char* name : {"x", "x.v2", "x.txt", "x.GV"})
        EXPECT_EQ(run(QString("export preset:two-servers --as dot -o ") + name), 0) << errors;
}

TEST_F(CommandLine, ATorusHasNoPlaneToFail)
{
    EXPECT_THAT(refusal("render preset:tpu-v4-pod --fail plane-1 -o a.png"), HasSubstr("plane-1"));
}

/// The test runs itself as a child, which edits, waits for its autosave, and is killed.
TEST(Autosaving, AKilledProgramRecoversItsEdits)
{
    Document document;
    Autosave autosave(document);
    if (qEnvironmentVariableIsSet("FABRICSCAPE_TEST_CHILD")) {
        document.open(loadDesign("preset:superpod-h100"), {"plan.fabric.json"});
        document.editOrRefuse("Delete", [](Design& design) { deleteRacks(design, {1, 2}); });
        QTest::qWait(120'000);
        return;
    }
    QProcess child;
    child.setEnvironment(QProcess::systemEnvironment() << "FABRICSCAPE_TEST_CHILD=1");
    child.start(FABRICSCAPE_WINDOW_TESTS, {"--gtest_filter=Autosaving.AKilledProgramRecoversItsEdits"});
    const QString folder = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
    ASSERT_TRUE(QTest::qWaitFor([&] { return !QDir(folder).entryList({"*.base"}).empty(); }, 60'000));
    EXPECT_TRUE(Autosave::findRecoveries().empty()) << "the copy of a running program is not offered";
    child.kill();
    child.waitForFinished();

    ASSERT_EQ(Autosave::findRecoveries().size(), 1);
    autosave.recover(Autosave::findRecoveries().front());
    EXPECT_EQ(placeRacks(document.design()).size(), 35);
    EXPECT_EQ(document.path(), "plan.fabric.json");
    EXPECT_TRUE(document.isModified());
    EXPECT_TRUE(Autosave::findRecoveries().empty());
    autosave.discardOwnCopy();
}

TEST(Autosaving, AnExceptionKeepsTheCopyAndAnOutdatedOneNeverReplacesNewerWork)
{
    const QTemporaryDir folder;
    const QString path = folder.filePath("a.fabric.json");
    saveNamed(path, "First");
    const auto editAndRunOutOfMemory = [&](const std::string& name) {
        Document document;
        const Autosave autosave(document);
        document.open(loadDesign(path), FileVersion::of(path));
        rename(document, name);
        throw std::bad_alloc();
    };
    EXPECT_THROW(editAndRunOutOfMemory("Older"), std::bad_alloc);
    saveNamed(path, "Second");
    EXPECT_THROW(editAndRunOutOfMemory("Newer"), std::bad_alloc);

    std::map<std::string, QString> pathOfRecovered;
    for (const RecoveryCopy& recovery : Autosave::findRecoveries()) {
        Document document;
        Autosave autosave(document);
        autosave.recover(recovery);
        pathOfRecovered[document.design().name] = document.path();
        autosave.discardOwnCopy();
    }
    EXPECT_EQ(pathOfRecovered, (std::map<std::string, QString>{{"Newer", path}, {"Older (recovered)", ""}}));
    EXPECT_TRUE(Autosave::findRecoveries().empty());
}

TEST_F(Window, AFileThatAnotherProgramChangedIsReloadedOrAskedAbout)
{
    const QTemporaryDir folder;
    const QString path = folder.filePath("a.fabric.json");
    saveNamed(path, "First");
    open(path);
    saveNamed(path, "By a script");
    ASSERT_TRUE(QTest::qWaitFor([&] { return editor.design().name == "By a script"; }, 30'000));
    EXPECT_FALSE(document.isModified());

    rename(document, "Mine");
    saveNamed(path, "By a second window");
    {
        const Answerer keepMine(QMessageBox::Cancel);
        ASSERT_TRUE(QTest::qWaitFor([&] { return keepMine.questions() == 1; }, 30'000));
        EXPECT_FALSE(window.files().save());
        EXPECT_EQ(keepMine.questions(), 2);
        EXPECT_EQ(document.design().name, "Mine");
        EXPECT_EQ(loadDesign(path).name, "By a second window");
    }
    const Answerer replace(QMessageBox::Discard);
    EXPECT_TRUE(window.files().save());
    EXPECT_EQ(loadDesign(path).name, "Mine");
    EXPECT_TRUE(window.files().save());
    EXPECT_EQ(replace.questions(), 1);
}

TEST_F(Window, SaveAsOffersTheNameOfTheFile)
{
    const QTemporaryDir folder;
    const QString path = folder.filePath("Hall B.fabric.json");
    saveNamed(path, "Untitled");
    open(path);
    const FileChooser chooser(folder.filePath("other.fabric.json"));
    EXPECT_TRUE(window.files().saveAs());
    EXPECT_EQ(chooser.offered(), path);
}

} // namespace fabricscape
