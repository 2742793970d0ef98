#include "tests/window/window_fixture.h"
#include "widgets/files/design_files.h"

#include <QComboBox>
#include <QListWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QTemporaryDir>
#include <QTextBlock>
#include <QTextBrowser>

namespace fabricscape {

TEST_F(Window, EveryActionHasATooltipAndKeysOfItsOwn)
{
    std::set<QKeySequence> keys;
    for (const QMenu* menu : window.findChild<QMenuBar*>()->findChildren<QMenu*>()) {
        std::set<QKeySequence> mnemonics;
        for (const QAction* action : menu->actions()) {
            SCOPED_TRACE(action->text().toStdString());
            EXPECT_TRUE(action->isSeparator() || action->menu() || action->toolTip() != action->text().remove('&'));
            EXPECT_TRUE(!action->text().contains('&') ||
                        mnemonics.insert(QKeySequence::mnemonic(action->text())).second);
            for (const QKeySequence& key : action->shortcuts())
                EXPECT_TRUE(keys.insert(key).second);
        }
    }
}

TEST_F(Window, EveryControlHasANameAndTakesTheKeyboard)
{
    open("lesson:8-things-break");
    window.scenePlayer().setStudying(false);
    for (std::size_t page = 0; page < enumCount<ViewKind>; ++page) {
        editor.navigation().setView(static_cast<ViewKind>(page));
        editor.navigation().setShelf(static_cast<ShelfKind>(page % enumCount<ShelfKind>));
        editor.navigation().setPanel(static_cast<PanelKind>(page % indexOf(PanelKind::Option)));
        settle();
        for (const QWidget* each : window.findChildren<QWidget*>()) {
            const auto* pushed = qobject_cast<const QAbstractButton*>(each);
            if (!each->isVisible() || !each->isEnabled() ||
                !(pushed || each->inherits("QComboBox") || each->inherits("QSlider") || each->inherits("QSpinBox") ||
                  each->inherits("QTableView")))
                continue;
            EXPECT_TRUE(!each->accessibleName().isEmpty() || (pushed && !pushed->text().isEmpty()))
                << each->metaObject()->className();
            // The arrow keys move within a group.
            EXPECT_TRUE(each->focusPolicy() & Qt::TabFocus || (pushed && (pushed->group() || pushed->autoExclusive())))
                << each->accessibleName().toStdString();
        }
    }
}

TEST_F(Window, PanelsComeWhenTheyAreNeeded)
{
    open("preset:superpod-h100");
    const int widthPx = floor().width();
    EXPECT_GT(widthPx, 0.75 * window.width());
    press(Qt::Key_F9);
    EXPECT_GT(floor().width(), 0.95 * window.width());
    editor.analysis().setFailures({{{"R37-spine1"}}});
    settle();
    EXPECT_EQ(floor().width(), widthPx);
    press(Qt::Key_R);
    EXPECT_TRUE(control("Leaf rack")->isVisible());
}

TEST_F(Window, TheManualOpensAndItsLinksLeadSomewhere)
{
    press(Qt::Key_F1);
    auto* page = window.findChild<QTextBrowser*>();
    auto* contents = page->parentWidget()->findChild<QListWidget*>();
    EXPECT_EQ(contents->count(), QDir(":/docs").entryList({"*.md"}).size());
    for (int row = 0; row < contents->count(); ++row) {
        contents->setCurrentRow(row);
        EXPECT_EQ(page->document()->begin().text(), contents->item(row)->text());
        const QString text = qText(readTextFile(":" + page->source().path()));
        for (const QRegularExpressionMatch& link : QRegularExpression(R"(\]\(([^)]+)\))").globalMatch(text)) {
            const QUrl url = page->source().resolved(link.captured(1));
            ASSERT_TRUE(QFile::exists(":" + url.path())) << url.toString().toStdString();
            EXPECT_TRUE(!url.hasFragment() ||
                        qText(readTextFile(":" + url.path()))
                            .contains("# " + url.fragment().replace('-', ' ') + "\n", Qt::CaseInsensitive))
                << url.toString().toStdString();
        }
    }
}

TEST_F(Window, AnImportListsItsGuessesAndACaptureIsLaidOverIt)
{
    const QString samples = FABRICSCAPE_SOURCE_DIR "/tests/samples/inputs/";
    open(samples + "small.ibnetdiscover");
    ASSERT_TRUE(QTest::qWaitFor([&] { return control("Import")->isEnabled(); }, 60'000));
    EXPECT_THAT(textOf("summary"), HasSubstr("4 hosts with 8 GPUs"));
    click(control("Import"));
    EXPECT_GT(editor.snapshot().traffic->timeS.value_or(0), 0);

    const QTemporaryDir folder;
    writeFile(folder.filePath("built.dot"), [&](const Sink& sink) {
        sink(qText(readTextFile(samples + "small.dot")).remove(R"("leaf2":"swp6" -- "spine1":"swp4")").toStdString());
    });
    window.files().checkAgainst(folder.filePath("built.dot"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return control("Check")->isEnabled(); }, 60'000));
    click(control("Check"));
    EXPECT_EQ(textOf("wiring"), "1 cable is missing.");
    EXPECT_EQ(editor.snapshot().floor->pins.at(0).text, "1 missing");

    writeFile(folder.filePath("new.fabric.json"), [](const Sink& sink) { sink(R"({"fabricscape_format": 99})"); });
    open(folder.filePath("new.fabric.json"));
    EXPECT_THAT(window.findChild<QMessageBox*>()->text().toStdString(), HasSubstr("newer Fabricscape"));
    EXPECT_EQ(cluster().bill.gpus, 8);
}

TEST_F(Window, AnImportsColumnsAndDevicesCanBeCorrected)
{
    const QTemporaryDir folder;
    writeFile(folder.filePath("sheet.csv"), [](const Sink& sink) { sink("Here,There\nkx1,qb1\nkx2,qb1\nzv1,qb1\n"); });
    const auto pick = [&](const QString& name, const QString& choice) {
        const auto findBox = [&] {
            const QList<QComboBox*> boxes = window.findChildren<QComboBox*>();
            const auto box = std::ranges::find_if(
                boxes, [&](QComboBox* each) { return each->isVisible() && each->accessibleName() == name; });
            return box == boxes.end() ? nullptr : *box;
        };
        ASSERT_TRUE(QTest::qWaitFor([&] { return findBox() && textOf("summary") != "Reading…"; }, 60'000))
            << name.toStdString();
        Q_EMIT findBox()->activated(findBox()->findText(choice));
    };
    open(folder.filePath("sheet.csv"));
    pick("Role of Here", "From device");
    EXPECT_FALSE(control("Import")->isEnabled());
    pick("Role of There", "To device");
    pick("Kind of zv1", "Host without GPUs");
    ASSERT_TRUE(QTest::qWaitFor([&] { return control("Import")->isEnabled(); }, 60'000));
    EXPECT_THAT(textOf("summary"), HasSubstr("3 hosts with 2 GPUs, 1 switch"));
    click(control("Import"));
    EXPECT_EQ(cluster().bill.gpus, 2);
}

TEST_F(Window, TheCommandSearchRunsWhatIsTyped)
{
    open("preset:two-servers");
    press(Qt::Key_P, Qt::ControlModifier);
    fill("search", "money goes");
    press(Qt::Key_Return);
    EXPECT_EQ(editor.navigation().view(), ViewKind::Money);
}

TEST_F(Window, TheStartScreenLeadsToAStoryALessonAndASite)
{
    open("preset:superpod-h100");
    const auto startWith = [&](const QString& way) {
        document.undoStack().setClean();
        choose("S&tart…");
        click(control(way));
    };
    startWith("Tell the story of this one");
    EXPECT_EQ(editor.navigation().view(), ViewKind::Title);
    startWith("Type in my buildings…");
    EXPECT_THAT(document.design().rows, testing::IsEmpty());
    press(Qt::Key_Return);
    EXPECT_FALSE(document.design().halls.empty());
    startWith("Scale-up against scale-out");
    EXPECT_TRUE(window.scenePlayer().isStudying());
}

} // namespace fabricscape
